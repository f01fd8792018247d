import type { Labels } from "../model/basics.ts";
import type { Severity } from "../model/event.ts";
import type { MachineFacts, MirroredCheck, Observation, Topology } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";

export const ADVICE_CODES = [
  "TIE",
  "MISTAKEN_RULE",
  "STEP_CANNOT_WORK",
  "GUARD_OUTRANKED",
  "LIMIT_ROUNDS_TO_ZERO",
  "STARTUP_TIMEOUT_TIGHT",
  "OVERRIDE_DROPS_CHECKS",
  "NATIVE_CHECK_ACTS",
  "CONDITION_NOT_REPORTED",
  "SELECTS_NOTHING",
  "OVERLAP",
  "UNCOVERED_MACHINES",
] as const;
export type AdviceCode = (typeof ADVICE_CODES)[number];

/** Machines of one pool that no selector tells apart. */
export interface MachineGroup extends Pick<MachineFacts, "pool" | "labels" | "topologyPart" | "standIn"> {
  /** Null if their record is damaged. */
  repairer: MachineFacts["repairer"] | null;
  count: number;
}

export interface SurveyedCluster {
  id: number;
  name: string;
  labels: Labels;
  topology: Topology | null;
  mirroredChecks: readonly MirroredCheck[];
  /** Those in force for it; they need not select it. */
  policies: readonly PolicyVersion[];
  groups: readonly MachineGroup[];
  /** Machines that between them show every condition reported there. Empty where no policy names an optional one. */
  samples: readonly Observation[];
  /** How long its recent Machines took to get a Node, by pool. */
  joinSeconds: ReadonlyMap<string | null, readonly number[]>;
}

/** A group, and every check that selects it. */
export interface Coverage {
  /** Whether a guarded check selects it. */
  guarded: boolean;
  group: MachineGroup;
  selecting: PolicyVersion[];
  /** More than one is a tie. */
  governing: PolicyVersion[];
  mirrored: MirroredCheck[];
}

/** What holds in one cluster. Remarks with the same code and key become one piece of advice. */
export interface Remark {
  code: AdviceCode;
  key: string;
  severity: Severity;
  text: string;
  /** The advice takes its text from the remark with the highest weight, or else from the first. */
  weight?: number;
  /** This cluster disproves it, so the advice is dropped for the whole fleet. */
  refuted?: boolean;
  policyNames: string[];
  clusters: readonly Pick<SurveyedCluster, "id" | "name">[];
  machineCount: number;
}

export interface Advice {
  code: AdviceCode;
  /** Unique among advice of its code. */
  key: string;
  severity: Severity;
  message: string;
  policyNames: string[];
  clusterCount: number;
  machineCount: number;
  /** The first few. */
  clusterIds: number[];
}
