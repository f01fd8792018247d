import type { Instant } from "./basics.ts";
import type { FactorKey, NodeTraits } from "./incident.ts";
import type { TemplateRef } from "./policy.ts";
import type { Step } from "../steps/index.ts";
import type { Verdict } from "./verdict.ts";

// What the engine must remember across restarts. The store keeps these as opaque JSON. Every field is optional, so
// that a record written by another release can always be read.

/** Our own record of when a rule matched. */
export interface RuleTimer {
  /** The start of the present stretch; null while the rule does not match. */
  sinceAt: Instant | null;
  /** The cluster's own timestamp when we last looked, which tells whether a gap in our view hid a change. */
  stamp: Instant | null;
  /** Earlier stretches that may still fall in the rule's window, oldest first. */
  past: [from: Instant, to: Instant][];
}

export interface Chain {
  predecessorId: string;
  /** The Machines that were replaced on the way to this one, oldest first. */
  names: string[];
  /** When this Machine first became Ready. */
  readyAt: Instant | null;
}

/** Why a Machine that is still unhealthy gets no new repair. */
export interface Stop {
  kind: "declined" | "failed";
  message: string;
}

/** A set of Machines that stops working once half of them are down. */
export type Quorum = "controlPlane" | "etcd";

/** The repairs of one Machine for a fault that has come back soon after each. */
export interface RepairSeries {
  /** When the last of them closed. */
  endedAt: Instant;
  /** The conditions, taints and expressions that called for the last. */
  subjects: string[];
  /** The templates whose remediators have had their turn. */
  tried: TemplateRef[];
  /** How many of them made a request from a template. */
  requests: number;
  /** How many in a row made none, and ended because the fault cleared by itself. */
  flaps: number;
}

export interface MachineMemory {
  timers?: Record<string, RuleTimer>;
  /** The end of an outage, an update or a time powered off, from which its policy's timeouts run afresh. */
  timedFromAt?: Instant;
  /** When a rule that calls for repair first fired. */
  condemnedAt?: Instant;
  /** It is new, and its Node has not yet been Ready. */
  booting?: boolean;
  /** When we first saw an updater at work on its Node. */
  updatingSince?: Instant;
  /** By type, the Node conditions that a wrong clock stamped: the stamp, and that moment on our own clock. */
  restamped?: Record<string, [stamp: Instant, at: Instant]>;
  /** How far its Node's clock was last known to be out. A worker that takes over has to learn that afresh. */
  clockOffsetSeconds?: number;
  /** The quorums that a Node which is gone made it a member of. */
  quorums?: Quorum[];
  /** The zone of a Node that is gone. */
  zone?: string;
  /** Those of a Node that is gone. */
  nodeTraits?: NodeTraits;
  /** The computer that a Node which is gone ran on. */
  host?: string;
  /** When it appeared, for as long as it may still prove to be a replacement. */
  arrivedAt?: Instant;
  chain?: Chain;
  stop?: Stop;
  earlierRepairs?: RepairSeries;
  /** The budgets that keep its repair from starting, whatever else holds it too. */
  waitsForBudgets?: string[];
  /** Who was found to hold its Node's medik8s lease. */
  leaseHolder?: string;
  /** What explains it once it is gone, noted when its deletion began. */
  finalVerdict?: Verdict;
  /** The cordons and taints that could not be taken back, for as long as its Node shows them. */
  strayMarks?: Step[];
  /** When our marks were last taken back, and whether a hand-over of ours has shown ever since. */
  lastUndo?: { at: Instant; outlasted: boolean };
  /** The alert that its holds call for. Machines held for one cause share a key. */
  alert?: { key: string; sinceAt: Instant; raised: boolean };
}

export interface OutageMemory {
  zone: string | null;
  sinceAt: Instant;
  message: string;
  /** The thresholds that it meets, since policies may differ in theirs. */
  thresholds: string[];
  /** When its alert is due; null while a wider outage speaks for it. */
  announceAt: Instant | null;
  announced: boolean;
}

/** An incident that covers some of the cluster's Machines, kept until they have had their fresh timeouts. */
export interface IncidentMemory {
  id: string;
  factor: FactorKey;
  /** Whether the cluster's share of its alert is raised. */
  alerted: boolean;
  /** For a lost management cluster, since when this cluster has not been read. */
  lostAt?: Instant;
}

/** A pool in which a repair deleted a Machine and got no other. */
export interface MissingReplacement {
  pool: string | null;
  sinceAt: Instant;
}

export interface ClusterMemory {
  missingReplacements?: MissingReplacement[];
  incidents?: IncidentMemory[];
  /** When the loss of its management cluster is to be reported, if no incident has done so by then. */
  unreachableAnnounceAt?: Instant;
  unreachableAnnounced?: boolean;
  /** The end of the last long gap in our view that there were signals to doubt for. */
  gapEndedAt?: Instant;
  /** When that alert is to turn critical. */
  lostAnnounceAt?: Instant;
  /** The pools that have lost coverage and not regained it. `announceAt` is null while they have no Machines. */
  coverageLoss?: { pools: string[]; announceAt: Instant | null; announced: boolean };
  outages?: OutageMemory[];
  /** A repair made during an outage gave no Ready replacement, so no other is tried. */
  failedProbe?: { replacementUid: string | null };
}

export interface RepairMemory {
  controlPlane?: boolean;
  standIn?: boolean;
  /** It repairs a deleted Node during an outage. */
  probe?: boolean;
  /** The chain of the Machine under repair, which its replacement extends. */
  chainNames?: string[];
  /** The Machine's verdict when it started, unless a person asked for the repair of a healthy one. */
  verdict?: Verdict;
  /** The repairs after which this one's fault came back. */
  relapseAfter?: RepairSeries;
  /** The holds that its overrides cover, as `holdKey` names them. */
  overridden?: string[];
  /** The Machine, healthy when a person asked for this repair, has since been seen to go down. */
  wentDown?: boolean;
  /** It closed with its marks taken back and nothing having acted on them, so its budget is refunded. */
  unused?: boolean;
  recoveringSinceAt?: Instant;
  /** The latest step was taken back for a recovery that may not last. */
  lifted?: boolean;
  /** From here on it is too late to withdraw. */
  ownerActedAt?: Instant;
  /** When the Machine's deletion began, by its cluster's clock. */
  deletedAt?: Instant;
  replacementReady?: boolean;
  /** The alert about its pace is raised, and whether that only says that it is slow. */
  blockAnnounced?: boolean;
  onlySlow?: boolean;
  /** Since when its pending write has failed. */
  failingSinceAt?: Instant;
  /** How it closes once our marks are gone. */
  ending?: {
    state: "RECOVERED" | "WITHDRAWN" | "FAILED" | "TIMED_OUT";
    message: string;
    sinceAt: Instant;
    unused?: boolean;
  };
}
