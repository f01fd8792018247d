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
  maxRepairs: number | null;
  unreachableSeconds: number;
  unreachableTolerance: IntOrPercent;
  autoRollback: boolean;
}

/** `wave` indexes `Rollout.waves`. */
export type RolloutStage =
  | { kind: "planning"; sinceAt: Instant }
  | { kind: "shadow"; wave: number; sinceAt: Instant }
  | { kind: "soak"; wave: number; promoted: boolean };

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
  /** Names no cluster: a reader's scope may not hold them all. Each member has its own `problem`. */
  message: string;
  waves: Wave[];
  stage: RolloutStage;
  /** Set from a halt or an abort until a resume. */
  stop: { reason: string; at: Instant; alerted: boolean } | null;
  startedBy: string;
  startedAt: Instant;
  endedAt: Instant | null;
}

export interface MachineName {
  uid: string;
  name: string;
}

/** One cluster's part in a rollout. */
export interface Member {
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
  machineCount: number;
  condemned: MachineName[];
  repairs: number;
}

/** What comparing the old and the new version found in one cluster. */
export interface Measure {
  machineCount: number;
  condemned: MachineName[];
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
