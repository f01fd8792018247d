import type { Instant } from "../model/basics.ts";

export type ConditionOwner = "NODE" | "MACHINE";

/** Exactly one of `status` and `statusNot` is set. */
export interface ConditionMatch {
  on: ConditionOwner;
  type: string;
  status: string | null;
  statusNot: string | null;
}

export type ConditionReading = [type: string, status: string, lastTransitionAt: Instant | null];

/** What history says of one Machine at one time. */
export type Moment = { at: Instant } & (
  | { kind: "conditions"; on: ConditionOwner; readings: ConditionReading[] }
  | { kind: "nodeGone" }
  /** Its deletion began, or it vanished. */
  | { kind: "removed" }
  /** Somebody else handed it over for repair. */
  | { kind: "handedOver" }
  /** A verdict that rules on these condition types had fired. */
  | { kind: "condemned"; types: string[] }
  /** We began a repair on account of these condition types. `givenUp`: it went on to fail or run out of time. */
  | { kind: "repair"; types: string[]; givenUp?: boolean }
);

export type SpellOutcome = "cleared" | "repaired" | "interrupted" | "ongoing";

export interface Spell {
  startAt: Instant;
  endAt: Instant | null;
  outcome: SpellOutcome;
}

interface OpenSpell {
  startAt: Instant;
  condemned: boolean;
  /** Something was done to the Machine, so whatever follows is not unaided. */
  touched: boolean;
  repaired: boolean;
  givenUp: boolean;
}

export function matchLabel({ type, status, statusNot }: ConditionMatch): string {
  return status === null ? `${type}!=${statusNot}` : `${type}=${status}`;
}

/** The cluster's own time is the better one after a poll or a gap, if it fits between our two readings. */
export function timeOfChange(stamp: Instant | null, lastReadAt: Instant, readAt: Instant): Instant {
  return stamp && stamp > lastReadAt ? Math.min(stamp, readAt) : readAt;
}

/** The unbroken stretches for which one Machine matched. `moments` are in order of time. */
export function spellsOf(moments: readonly Moment[], match: ConditionMatch): Spell[] {
  const spells: Spell[] = [];
  let open: OpenSpell | null = null;
  let lastReadAt = Number.NEGATIVE_INFINITY;
  for (const moment of moments) {
    if (moment.kind === "conditions") {
      if (moment.on !== match.on) continue;
      const [, status, transitionAt] = moment.readings.find(([type]) => type === match.type) ?? [];
      const matches =
        status !== undefined && (match.status === null ? status !== match.statusNot : status === match.status);
      const changedAt = timeOfChange(transitionAt ?? null, lastReadAt, moment.at);
      lastReadAt = moment.at;
      if (matches) open ??= { startAt: changedAt, condemned: false, touched: false, repaired: false, givenUp: false };
      else if (open) spells.push(closed(open, changedAt, open.touched ? "interrupted" : "cleared"));
      if (!matches) open = null;
    } else if (moment.kind === "removed") {
      // Every Node turns NotReady on its way out, which says nothing about timeouts.
      if (open) spells.push(closed({ ...open, repaired: open.repaired || open.condemned }, moment.at, "interrupted"));
      return spells;
    } else if (open && moment.kind === "nodeGone" && match.on === "NODE") {
      spells.push(closed(open, moment.at, "interrupted"));
      open = null;
    } else if (open) {
      noteIntervention(open, moment, match.type);
    }
  }
  return open ? [...spells, closed(open, null, "ongoing")] : spells;
}

function noteIntervention(open: OpenSpell, moment: Moment, type: string): void {
  if (moment.kind === "condemned") open.condemned ||= moment.types.includes(type);
  if (moment.kind !== "repair" && moment.kind !== "handedOver") return;
  open.touched = true;
  open.givenUp = moment.kind === "repair" && moment.givenUp === true;
  open.repaired ||= moment.kind === "repair" ? moment.types.includes(type) : open.condemned;
}

function closed({ startAt, repaired, givenUp }: OpenSpell, endAt: Instant | null, otherwise: SpellOutcome): Spell {
  return {
    startAt,
    endAt: endAt === null ? null : Math.max(startAt, endAt),
    outcome: repaired && !givenUp && endAt !== null ? "repaired" : otherwise,
  };
}
