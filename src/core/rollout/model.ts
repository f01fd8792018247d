import type { Instant, IntOrPercent, LabelSelector } from "../model/basics.ts";
import type { FleetEvent } from "../model/event.ts";

export type RolloutState =
  "RUNNING" | "AWAITING_PROMOTION" | "PAUSED" | "HALTED" | "ROLLING_BACK" | "ROLLED_BACK" | "COMPLETED";

export type MemberState =
  "WAITING" | "ACTIVATING" | "ACTIVE" | "SKIPPED" | "BLOCKED" | "REVERTING" | "REVERTED" | "LEFT";

export interface Wave {
  soakSeconds: number;
  manualGate: boolean;
}

export interface WaveRequest extends Wave {
  /** A size is cumulative: how many clusters have the version once this wave is done. */
  takes: { kind: "size"; size: IntOrPercent } | { kind: "selector"; selector: LabelSelector };
}

export interface RolloutPlan {
  waves: WaveRequest[];
  /** For the wave of the clusters that no other takes. */
  soakSeconds: number;
  shadowSeconds: number;
  manualGates: boolean;
  maxNewlyUnhealthy: IntOrPercent;
  maxLosingRepairs: IntOrPercent;
  maxRepairs: number | null;
  unreachableSeconds: number;
  unreachableTolerance: IntOrPercent;
  autoRollback: boolean;
}

/** `wave` indexes `Rollout.waves`. */
export type RolloutStage =
  | { kind: "planning"; sinceAt: Instant }
  | { kind: "shadow"; wave: number; sinceAt: Instant }
  | { kind: "soak"; wave: number; promoted: boolean; soaked?: true };

export interface RolloutPolicy {
  name: string;
  version: number;
  /** The version that was active at the start. */
  previousVersion: number | null;
  /** It was edited after the rollout completed, so the clusters that catch up no longer take this version. */
  replaced?: true;
}

export interface Rollout {
  id: string;
  /** A cluster takes all of their versions in one commit, and gives them all back in one. */
  policies: [RolloutPolicy, ...RolloutPolicy[]];
  plan: RolloutPlan;
  state: RolloutState;
  /** Names at most one Machine, as an example. Each member has its own `problem` and lists. */
  message: string;
  waves: Wave[];
  stage: RolloutStage;
  /** Set from a halt or an abort until a resume. */
  stop: { reason: string; at: Instant; alerted: boolean } | null;
  /** Set while it is paused: when that began, and how long the present wave had soaked by then. */
  pause?: { at: Instant; soakedMs: number };
  startedBy: string;
  startedAt: Instant;
  endedAt: Instant | null;
}

/** A Machine that counts against the version. */
export interface Harm {
  uid: string;
  name: string;
  /** Kept for a cluster's first few. */
  why?: { rule: string; evidence: string };
  /** It recovered between the two versions' deadlines, so no later look at it will find anything. */
  recovered?: true;
}

/** A Machine on which the versions differ in a way that may come to nothing. */
export interface Undecided extends Pick<Required<Harm>, "uid" | "name" | "why"> {
  /**
   * `sooner`: the new version has condemned it, and the old one's timer runs. It counts if it recovers by `untilAt`.
   * `timed`: a timer of the new version's runs. It counts if it does not.
   */
  kind: "sooner" | "timed";
  sinceAt: Instant;
  untilAt: Instant;
}

/** One cluster's part in a rollout. */
export interface Member extends Measure {
  clusterId: number;
  clusterName: string;
  /** A skipped member that still has a wave missed its deadline there, and counts against that wave's tolerance. */
  wave: number | null;
  state: MemberState;
  /** What was in force in it, in the order of `Rollout.policies`. */
  previousVersions: (number | null)[];
  problem: string | null;
  /** The problem with which it halted the rollout. It outlives `problem`, which a rollback clears. */
  haltedWith?: string | null;
  /** Where it stood when its cluster was removed, in case the cluster comes back. */
  leftFrom?: { state: MemberState; wave: number | null };
  /** Since when it has been unreachable, or has failed to take up its version. */
  troubleSinceAt: Instant | null;
  activatedAt: Instant | null;
  judgedAt: Instant | null;
  /** `judgedAt`, moved on by any time in which it could not be watched. */
  soakSinceAt: Instant | null;
  /** Verdicts and repairs count against the version from this time. */
  countedSinceAt: Instant | null;
}

/** What comparing the old and the new version found in one cluster. */
export interface Measure {
  machineCount: number;
  condemned: Harm[];
  /** Those that lose repairs. */
  losing: Harm[];
  undecided: Undecided[];
  repairs: number;
}

export interface RolloutRecords {
  rollout: Rollout;
  members: Member[];
}

/** A private copy of a rollout, which one step or command changes in place. */
export interface Run extends RolloutRecords {
  now: Instant;
  events: FleetEvent[];
}
