import type { CoverageKind } from "../coverage.ts";
import type { Instant, Labels } from "./basics.ts";
import type { FleetEvent } from "./event.ts";
import type { Fault } from "./fault.ts";
import type { ClusterFacts, MachineFacts, NodeView, ObjectProblem, Observation } from "./facts.ts";
import type { ClusterMemory, MachineMemory } from "./memory.ts";
import type { InstructionResult, Remediation } from "./remediation.ts";
import type { Decision, MachineState, Readiness, Verdict } from "./verdict.ts";

// What is stored of a cluster. An engine built from these records goes on exactly where the last one stopped.

export type View =
  | { kind: "fresh"; sinceAt: Instant }
  /**
   * With the cause `clock`, the cluster can be read, but its timestamps cannot be compared with our time. With
   * `management`, what cannot be read is its management cluster.
   */
  | { kind: "stale"; sinceAt: Instant; reason: string; cause?: "clock" | "management" }
  /** Never synced. */
  | { kind: "connecting" };

export interface Outage {
  /** Null for the whole cluster. */
  zone: string | null;
  sinceAt: Instant;
  message: string;
}

export interface Counts {
  byState: Record<MachineState, number>;
  byCoverage: Record<CoverageKind, number>;
  ready: number;
  held: number;
}

export interface ClusterRecord {
  view: View;
  facts: ClusterFacts | null;
  problems: ObjectProblem[];
  outages: Outage[];
  counts: Counts;
  /** The version of each policy with which a fresh view was judged, and since when. */
  judgedWith: Record<string, { version: number; sinceAt: Instant }>;
  memory: ClusterMemory;
}

export interface MachineRecord {
  observation: Observation;
  verdict: Verdict;
  readiness: Readiness;
  decision: Decision;
  memory: MachineMemory;
  goneAt: Instant | null;
}

/** One field that differs from the entry before. A null side means absent. */
export interface FactChange {
  field: "presence" | "condition" | "taint" | "alert" | "label" | "other";
  name: string;
  from: string | null;
  to: string | null;
}

/** Each entry holds whole facts, so the latest of each kind before a time is the state at that time. */
export type HistoryEntry = { at: Instant } & (
  | { kind: "CLUSTER"; machineUid: null; data: { view: View; facts: ClusterFacts | null; labels: Labels } }
  | { kind: "MACHINE"; machineUid: string; data: { facts: MachineFacts | null; changes: FactChange[] } }
  | { kind: "NODE"; machineUid: string; data: { node: NodeView; changes: FactChange[] } }
  | { kind: "VERDICT"; machineUid: string; data: Verdict }
  | { kind: "DECISION"; machineUid: string; data: Decision }
);

/** What is kept of a Machine that is gone, in case it is made again under its name. */
export interface FormerMachine {
  uid: string;
  name: string;
  nodeUid: string | null;
  /** Its deletion was seen to begin. */
  deleted: boolean;
  goneAt: Instant;
  memory: MachineMemory;
  /** A repair that was closed after the Machine had gone, with no replacement seen. */
  cutShort?: Remediation;
}

export interface Remembered {
  cluster: ClusterRecord | null;
  /** Those that are not gone. */
  machines: MachineRecord[];
  /** Those that are open. */
  remediations: Remediation[];
  /** Oldest first. */
  former?: FormerMachine[];
  /** Those that are open, and those that still count against a host. Oldest first. */
  faults?: Fault[];
}

/** What must be committed, in one transaction, before any write that it orders. Each record appears at most once. */
export interface Changes {
  cluster: ClusterRecord | null;
  machines: MachineRecord[];
  remediations: Remediation[];
  history: HistoryEntry[];
  events: FleetEvent[];
  instructions: InstructionResult[];
  faults?: Fault[];
}
