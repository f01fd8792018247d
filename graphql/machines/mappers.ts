import type { Instant } from "../../src/core/model/basics.ts";
import type { HandOver, NodeFacts, Repairer } from "../../src/core/model/facts.ts";
import type { Step } from "../../src/core/steps/index.ts";
import type { FactChange } from "../../src/core/model/record.ts";
import type { CheckVerdict, Decision, Readiness, Verdict } from "../../src/core/model/verdict.ts";
import type { MachineView } from "../../src/services/machines/read.ts";
import type { StoredEntry } from "../../src/store/history-reads.ts";

export type CheckVerdictSource = CheckVerdict;
export type DecisionSource = Decision;
export type FactChangeSource = FactChange;
export type HandOverSource = HandOver;
export type HistoryEntrySource = StoredEntry;
export type KubernetesNodeSource = NodeFacts;
export type MachineSource = MachineView;
export type ReadinessSource = Readiness;
export type RepairerSource = Repairer;
export type RepairStepSource = Step;
export type VerdictSource = Verdict & { observedAt?: Instant | null };
