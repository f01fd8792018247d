// What a rollout holds against a version: what it does to a Machine that the old version would not have done.
import { isNodeReady } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { MachineRecord } from "../model/record.ts";
import type { Finding } from "../model/verdict.ts";
import { repairRank } from "../preview/effect.ts";
import type { Comparison } from "../preview/shadow.ts";
import { traitsOf } from "../steps/index.ts";
import { timeText } from "../words.ts";
import type { Harm, Measure, Undecided } from "./model.ts";

/** A repair destroys the evidence, so a timeout that is cut by more than this factor gets no benefit of the doubt. */
const DRASTIC_CUT = 4;
/** How long a wave may wait for a timer of the new version's to run out. */
const LONGEST_WAIT_MS = 900_000;

type Assessment = { kind: "harm"; harm: Harm } | { kind: "undecided"; undecided: Undecided } | null;

function dueAt({ fired, deadlineAt }: Finding): Instant {
  return fired ? Number.NEGATIVE_INFINITY : (deadlineAt ?? Number.POSITIVE_INFINITY);
}

/** The finding that fires first, and of those that have fired, the one that waited longest. */
function foremost({ verdict }: MachineRecord, rules: "any" | "repairing"): Finding | undefined {
  return verdict.checks
    .flatMap(({ findings }) => findings)
    .filter((finding) => (rules === "any" || !finding.alertOnly) && dueAt(finding) !== Number.POSITIVE_INFINITY)
    .toSorted((a, b) => (dueAt(a) === dueAt(b) ? b.timeoutSeconds - a.timeoutSeconds : dueAt(a) - dueAt(b)))[0];
}

/** A timer on a Node that is down or still joining is what a policy is for. One on a Ready Node may be a mistake. */
function timesReadyNode({ observation }: MachineRecord, finding: Finding): boolean {
  return isNodeReady(observation.node) && finding.kind !== "NODE_STARTUP";
}

function assess({ before, after }: Comparison, rules: "any" | "repairing", now: Instant): Assessment {
  const { uid, name, deletingSince } = after.observation.machine;
  const [old, found] = [foremost(before, rules), foremost(after, rules)];
  if (found === undefined || deletingSince !== null) return null;
  const about = (what: string): Pick<Undecided, "uid" | "name" | "why"> => ({
    uid,
    name,
    why: { rule: found.rule, evidence: `${found.message} ${what}` },
  });
  const harm = (what: string): Assessment => ({ kind: "harm", harm: about(what) });
  const undecided = (kind: Undecided["kind"], untilAt: Instant, what: string): Assessment => ({
    kind: "undecided",
    undecided: { ...about(what), kind, sinceAt: now, untilAt },
  });
  if (old?.fired) {
    const released = repairRank(before.decision) === 0 && repairRank(after.decision) > 0;
    return released && !old.alertOnly ? harm(`The old version holds its repair. ${holdsOf(before)}`.trim()) : null;
  }
  if (old === undefined) {
    const what = found.alertOnly ? "No rule of the old version matches." : "The old version would not repair it.";
    if (found.fired) return harm(what);
    if (!timesReadyNode(after, found)) return null;
    const timed = `Its Node is Ready, but the rule fires after ${found.timeoutSeconds} s. ${what}`;
    return dueAt(found) - now > LONGEST_WAIT_MS ? harm(timed) : undecided("timed", dueAt(found), timed);
  }
  const waits = `The new version waits ${found.timeoutSeconds} s, and the old one ${old.timeoutSeconds} s.`;
  if (found.timeoutSeconds * DRASTIC_CUT < old.timeoutSeconds && dueAt(found) < dueAt(old)) {
    if (found.fired) return harm(waits);
    return dueAt(found) - now > LONGEST_WAIT_MS ? null : undecided("timed", dueAt(found), waits);
  }
  if (!found.fired) return null;
  // A rule that we time ourselves has no record while its version is not in force, and would start afresh each time.
  const untilAt = old.sinceAt === now ? (found.sinceAt ?? now) + old.timeoutSeconds * 1000 : dueAt(old);
  return untilAt < now ? null : undecided("sooner", untilAt, waits);
}

function holdsOf({ decision }: MachineRecord): string {
  return decision.holds.map(({ message }) => message).join(" ");
}

/** Rules that only alert are looked at too, or a version could page for every Machine and pass. */
function worstOf(comparison: Comparison, now: Instant): Assessment {
  const [repairing, any] = [assess(comparison, "repairing", now), assess(comparison, "any", now)];
  return repairing === null || (repairing.kind !== "harm" && any?.kind === "harm") ? any : repairing;
}

export interface ClusterEvidence {
  /** The Machines as they are stored. */
  machines: readonly MachineRecord[];
  present: readonly Comparison[];
  /** Machines as they were when a verdict was recorded against them, since they may have been replaced by now. */
  past: readonly { at: Instant; comparison: Comparison }[];
  /** What the last step left open. */
  undecided: readonly Undecided[];
}

/** Sorts a cluster's differences into harm, and those that only time can tell from harm. */
export function findHarm(evidence: ClusterEvidence, now: Instant): Omit<Measure, "repairs"> {
  const { machines, present, past } = evidence;
  const stored = new Map(machines.map((record) => [record.observation.machine.uid, record]));
  const compared = new Map(present.map((each) => [each.after.observation.machine.uid, each]));
  const earlier = new Map(evidence.undecided.map((each) => [each.uid, each]));
  const condemned = new Map<string, Harm>();
  const open = new Map<string, Undecided>();

  for (const { at, comparison } of past) {
    const found = worstOf(comparison, at);
    if (found?.kind === "harm") condemned.set(found.harm.uid, found.harm);
    if (found?.kind === "undecided" && found.undecided.kind === "sooner" && !earlier.has(found.undecided.uid)) {
      earlier.set(found.undecided.uid, found.undecided);
    }
  }
  for (const [uid, comparison] of compared) {
    const found = worstOf(comparison, now);
    if (found?.kind === "harm") condemned.set(uid, found.harm);
    if (found?.kind !== "undecided") continue;
    const known = earlier.get(uid);
    const same = known?.kind === found.undecided.kind && known.why.rule === found.undecided.why.rule;
    open.set(uid, same ? known : found.undecided);
  }
  for (const { uid, name, why, kind, untilAt } of open.values()) {
    // In shadow nothing records the new version's timers, so the first deadline that was seen is the one that counts.
    if (kind === "timed" && untilAt < now) condemned.set(uid, { uid, name, why });
  }
  for (const harm of matchingMost([...open.values()], stored)) condemned.set(harm.uid, harm);
  for (const [uid, each] of earlier) {
    const record = stored.get(uid);
    if (each.kind !== "sooner" || open.has(uid) || record === undefined) continue;
    if (!recoveredUnaided(record, compared.get(uid)?.before ?? record, each.untilAt)) continue;
    const recovered = `It recovered at ${timeText(record.verdict.sinceAt)}, before the old version would have acted.`;
    const why = { ...each.why, evidence: `${each.why.evidence} ${recovered}` };
    condemned.set(uid, { uid, name: each.name, why, recovered: true });
  }
  return {
    machineCount: machines.length,
    condemned: [...condemned.values()],
    losing: present.flatMap(({ after: { observation }, loss }) => {
      const { uid, name } = observation.machine;
      return loss ? { uid, name, why: { rule: loss.rule, evidence: loss.evidence } } : [];
    }),
    undecided: [...open.values()].filter(({ uid }) => !condemned.has(uid)),
  };
}

/** A rule that times most Ready Nodes of a cluster describes a healthy Node. There is no need to wait for it to fire. */
function matchingMost(open: readonly Undecided[], stored: ReadonlyMap<string, MachineRecord>): Harm[] {
  const onReady = open.filter(({ uid, kind }) => {
    const record = stored.get(uid);
    return kind === "timed" && record !== undefined && isNodeReady(record.observation.node);
  });
  const isMost = onReady.length > 1 && onReady.length * 2 > stored.size;
  return isMost ? onReady.map(({ uid, name, why }) => ({ uid, name, why })) : [];
}

/** One that is being replaced, or that a remediator worked on, says nothing of what waiting would have brought. */
function recoveredUnaided(stored: MachineRecord, underOld: MachineRecord, byAt: Instant): boolean {
  const { observation, verdict, decision, memory } = stored;
  const repairing = decision.remediationId !== null && decision.steps.some((step) => traitsOf(step).templateRef);
  const repaired =
    (memory.earlierRepairs?.requests ?? 0) > 0 && (memory.earlierRepairs?.endedAt ?? 0) >= verdict.sinceAt;
  const well = observation.machine.deletingSince === null && foremost(underOld, "repairing") === undefined;
  return well && verdict.state === "HEALTHY" && verdict.sinceAt <= byAt && !repairing && !repaired;
}
