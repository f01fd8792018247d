import type { Instant } from "../model/basics.ts";
import type { Factor } from "../model/incident.ts";
import type { HistoryEntry } from "../model/record.ts";

/** The entries that say what a cluster was like, as opposed to what we made of it. */
export type FactEntry = Extract<HistoryEntry, { kind: "CLUSTER" | "MACHINE" | "NODE" }> & { clusterId: number };

export type Difference = "ADDED" | "DROPPED" | "SOONER" | "LATER" | "SAME";
export type RealOutcome = "RECOVERED_UNAIDED" | "RECOVERED_AFTER_REPAIR" | "REPLACED" | "DELETED" | "UNRESOLVED";

/** One spell of bad health in which the policies in force, the drafts or both would have repaired a Machine. */
export interface ReplayedRepair {
  kind: Difference;
  clusterId: number;
  clusterName: string;
  machineUid: string;
  machineName: string;
  evidence: string;
  /** When the spell began. */
  sinceAt: Instant;
  currentAt: Instant | null;
  draftAt: Instant | null;
  /** The later time is a deadline that the Machine's history does not reach. */
  projected: boolean;
  outcome: RealOutcome;
  outcomeAt: Instant;
  spansGap: boolean;
}

export interface Gap {
  kind: "GAP";
  clusterId: number;
  clusterName: string;
  fromAt: Instant;
  toAt: Instant;
  reason: string;
}

export interface ReplayedIncident {
  factor: Factor;
  startedAt: Instant;
  /** Null if it outlasts the replay. */
  endedAt: Instant | null;
  mostFailedNodes: number;
}

export type ReplayFinding = ReplayedRepair | Gap;

export interface ReplaySummary {
  clusters: number;
  changes: number;
  added: number;
  addedRecoveredUnaided: number;
  dropped: number;
  sooner: number;
  later: number;
  same: number;
  cutShort: number;
  gaps: number;
  incidentCount: number;
  /** The first few. */
  incidents: ReplayedIncident[];
}
