import type { AlertName } from "../alerts/table.ts";
import type { Instant, Mode } from "../model/basics.ts";

/** `mayHoldPauses`: a pause of ours may be on one of its checks, or on its way there. */
export const GUARD_STATES = {
  OFF: { mayHoldPauses: false },
  /** Guard is on, but the cluster is only observed. */
  OBSERVING: { mayHoldPauses: false },
  TAKING_OVER: { mayHoldPauses: true },
  GUARDING: { mayHoldPauses: true },
  /** Something keeps removing our pause from a check, so that check is left running. */
  CONTESTED: { mayHoldPauses: true },
  HANDING_BACK: { mayHoldPauses: true },
  /** Guard is on, but the checks run again until some obstacle has gone. */
  HANDED_BACK: { mayHoldPauses: false },
} as const;
export type GuardState = keyof typeof GUARD_STATES;

/** What people have set for one cluster. */
export interface GuardSettings {
  guard: boolean;
  /** Raised by each `guard on` and `guard off` that covers the cluster. */
  guardVersion: number;
  mode: Mode;
  removing: boolean;
}

/** Where one cluster's guard stands. It is committed before any pause is written or lifted. */
export interface GuardRecord {
  state: GuardState;
  message: string;
  sinceAt: Instant;
  /** The `guardVersion` that it answers, and whether the settings then called for pauses. */
  version: number;
  active: boolean;
  /** The checks that were last seen with our pause. */
  paused: string[];
  /** By check, when it was paused within the last hour. */
  pausedAt: Record<string, Instant[]>;
  contested: string[];
  alert: AlertName | null;
}

/** One of a cluster's own checks. */
export interface CheckPause {
  name: string;
  pause: "none" | "ours" | "theirs";
  /** Our annotations on it name another Lease of ours, as after a move, or have outlasted our pause. */
  mistagged: boolean;
  /** False if it is malformed, or repairs in a way that none of our steps does. */
  enforceable: boolean;
}

/** Why we could not repair a cluster now. */
export interface Obstacle {
  message: string;
  /** It holds for the whole registration, whose one alert speaks for every cluster. */
  shared: boolean;
}

/** What is known of a management cluster's watchdog and of our Lease there. */
export interface WatchdogRecord {
  reporting: boolean;
  /** The watchdog's stamp on its latest lifting of our pauses that we have reported. */
  firedStamp: string | null;
  /** When that was reported, for as long as its alert fires. */
  firedAt: Instant | null;
  /** Whether the alert that no watchdog reports is raised. */
  missed: boolean;
  /** Why the Lease is not renewed, once that has lasted long enough for an alert. */
  leaseProblem: string | null;
}

export function isActive({ guard, mode, removing }: Omit<GuardSettings, "guardVersion">): boolean {
  return guard && mode !== "OBSERVE" && !removing;
}

export function mayHoldPauses(record: GuardRecord | null): boolean {
  return record !== null && GUARD_STATES[record.state].mayHoldPauses;
}
