import type { StepRun } from "../../src/core/model/remediation.ts";
import type { StoredInstruction } from "../../src/store/instructions.ts";
import type { HoldView } from "../../src/store/operator-holds.ts";
import type { RemediationView } from "../../src/store/remediation-reads.ts";

export type InstructionSource = StoredInstruction;
export type OperatorHoldSource = HoldView;
export type RemediationSource = RemediationView;
export type RepairStepRunSource = StepRun;
