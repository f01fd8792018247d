import type { Instant } from "../model/basics.ts";
import { counted, listed } from "../words.ts";
import {
  type CheckPause,
  type GuardRecord,
  type GuardSettings,
  isActive,
  mayHoldPauses,
  type Obstacle,
} from "./model.ts";

/** A check that has needed this many pauses within the window gets no more. GitOps tools sync every 3 to 10 minutes. */
export const MOST_PAUSES = 4;
export const PAUSE_WINDOW_MS = 3_600_000;

export const OFF_MESSAGE = "Guard is off.";
export const OBSERVING_MESSAGE = "Guard is on, but acts only in approve and enforce mode.";
const CLUSTER_PAUSED =
  "Its Cluster object is paused and no Machine is in trouble, so our pauses are lifted: a move would copy them.";
const UNREAD = "Its management cluster cannot be read.";

export interface GuardInput {
  settings: GuardSettings;
  /** Null while the management cluster cannot be read. */
  checks: CheckPause[] | null;
  /** The checks that we have paused since the last review. */
  justPaused: string[];
  /** `overdue`: it has lasted long enough to hand the cluster back. */
  obstacle: (Obstacle & { overdue: boolean }) | null;
  /** Its Cluster object is paused, as for a move, and no check would mark anything. */
  quietlyPaused: boolean;
  /** Why the last writes failed, once they have done so repeatedly. */
  failure: string | null;
  now: Instant;
}

export interface GuardReview {
  record: GuardRecord;
  toPause: string[];
  /** Whatever is ours comes off these. Someone else's pause stays. */
  toLift: string[];
}

type Standing = Pick<GuardRecord, "state" | "message" | "alert">;

/** Decides which of a cluster's checks should be on standby now. Repeating it with the same input changes nothing. */
export function reviewGuard(before: GuardRecord | null, input: GuardInput): GuardReview {
  const { settings, checks, obstacle, now } = input;
  const active = isActive(settings);
  const holding = active && !input.quietlyPaused && obstacle?.overdue !== true;
  const continues = before !== null && before.active && active && before.version === settings.guardVersion;
  // While we cannot repair, it may be the watchdog that removes our pauses.
  const pausedAt = recentPauses(continues && holding && obstacle === null ? before.pausedAt : {}, input);
  const isOverused = ({ name, pause }: CheckPause): boolean =>
    pause === "none" && (pausedAt[name]?.length ?? 0) >= MOST_PAUSES;
  const earlier = continues ? before.contested : [];
  const contested =
    checks === null || !active ? earlier : [...new Set([...earlier, ...namesOf(checks.filter(isOverused))])].sort();

  const isWanted = ({ name, pause, enforceable }: CheckPause): boolean =>
    holding && enforceable && pause !== "theirs" && !contested.includes(name);
  const lacking = checks?.filter((check) => isWanted(check) && (check.pause === "none" || check.mistagged)) ?? [];
  const surplus = checks?.filter((check) => !isWanted(check) && (check.pause === "ours" || check.mistagged)) ?? [];
  const paused = checks ? namesOf(checks.filter(({ pause }) => pause === "ours")) : (before?.paused ?? []);

  const standing = holding
    ? whileHolding(before, input, { lacking: lacking.length, paused: paused.length, contested })
    : whileHandingBack(input, checks === null ? mayHoldPauses(before) : surplus.length > 0);
  const sinceAt = before?.state === standing.state ? before.sinceAt : now;
  return {
    record: { ...standing, sinceAt, version: settings.guardVersion, active, paused, pausedAt, contested },
    toPause: obstacle === null ? namesOf(lacking) : [],
    toLift: namesOf(surplus),
  };
}

function namesOf(checks: CheckPause[]): string[] {
  return checks.map(({ name }) => name).sort();
}

function recentPauses(known: GuardRecord["pausedAt"], { justPaused, now }: GuardInput): GuardRecord["pausedAt"] {
  if (justPaused.length === 0) return known;
  const times = new Map(Object.entries(known));
  for (const name of justPaused) times.set(name, [...(times.get(name) ?? []), now]);
  const recent = [...times].map(([name, all]) => [name, all.filter((at) => at > now - PAUSE_WINDOW_MS)] as const);
  return Object.fromEntries(recent.filter(([, all]) => all.length > 0));
}

function whileHolding(
  before: GuardRecord | null,
  { checks, obstacle, failure }: GuardInput,
  { lacking, paused, contested }: { lacking: number; paused: number; contested: string[] },
): Standing {
  if (contested.length > 0) {
    const message =
      `Something keeps removing our pause from ${listed(contested)}, so that is left to the cluster, with no brakes. ` +
      "Stop whatever does so, such as a GitOps tool that replaces the object, and turn guard on again.";
    return { state: "CONTESTED", message, alert: "GuardContested" };
  }
  if (checks === null) {
    if (before?.state === "GUARDING") return { state: before.state, message: before.message, alert: null };
    return { state: "TAKING_OVER", message: `Its checks are not paused yet. ${UNREAD}`, alert: null };
  }
  if (lacking > 0 && failure !== null && obstacle === null)
    return { state: "TAKING_OVER", message: `Its checks cannot be paused. ${failure}`, alert: "GuardImpaired" };
  if (lacking > 0) {
    const message = obstacle ? `Its checks are not paused yet. ${obstacle.message}` : "Its checks are being paused.";
    return { state: "TAKING_OVER", message, alert: null };
  }
  const others = namesOf(checks.filter(({ pause }) => pause === "theirs"));
  const unenforceable = namesOf(checks.filter(({ pause, enforceable }) => pause === "none" && !enforceable));
  const sentences = [
    paused > 0 ? `Guard has ${counted(paused, "check")} on standby.` : "Guard is on, but it has no check to pause.",
    others.length > 0 && `Someone else has paused ${listed(others)}, so nobody enforces that.`,
    unenforceable.length > 0 &&
      `Fleetmedic cannot enforce ${listed(unenforceable)} as it is written, so that is left running.`,
  ];
  return { state: "GUARDING", message: sentences.filter(Boolean).join(" "), alert: null };
}

function whileHandingBack({ settings, checks, obstacle, failure }: GuardInput, remaining: boolean): Standing {
  const active = isActive(settings);
  const blocked = active && obstacle?.overdue ? obstacle : null;
  const alert = blocked && !blocked.shared ? "GuardImpaired" : null;
  const unable = blocked && `Fleetmedic cannot repair it, so its own checks do until it can. ${blocked.message}`;
  const observing = settings.guard && !settings.removing;
  const cause = unable ?? (active ? CLUSTER_PAUSED : observing ? OBSERVING_MESSAGE : OFF_MESSAGE);
  if (!remaining) return { state: active ? "HANDED_BACK" : observing ? "OBSERVING" : "OFF", message: cause, alert };
  const trouble = checks === null ? UNREAD : failure;
  if (trouble === null) return { state: "HANDING_BACK", message: `Our pauses are being lifted. ${cause}`, alert };
  // A management cluster that cannot be read has an alert of its own.
  const message = `Our pauses cannot be lifted yet. ${trouble}`;
  return { state: "HANDING_BACK", message, alert: checks === null ? alert : "GuardImpaired" };
}
