import type { Instant } from "./basics.ts";
import type { RepairMemory } from "./memory.ts";
import type { Step } from "../steps/index.ts";
import type { Finding, HoldCode } from "./verdict.ts";

export const OPEN_REMEDIATION_STATES = [
  "PROPOSED",
  "IN_PROGRESS",
  "BLOCKED_BY_OWNER",
  "RECOVERING",
  "AWAITING_REPLACEMENT",
  "WITHDRAWING",
] as const;
export const CLOSED_REMEDIATION_STATES = [
  "REPLACED",
  "RECOVERED",
  "WITHDRAWN",
  "REJECTED",
  "LAPSED",
  "FAILED",
  "TIMED_OUT",
  "ABANDONED",
] as const;
export type RemediationState = (typeof OPEN_REMEDIATION_STATES)[number] | (typeof CLOSED_REMEDIATION_STATES)[number];

/** A Pod that keeps a drain from finishing. */
export interface Blocker {
  /** As `namespace/name`. */
  pod: string;
  /** The PodDisruptionBudgets in its namespace that protect it. */
  budgets: string[];
  reason: string;
}

/** What one round of a step has left to do. */
export interface RoundReport {
  message: string;
  /** The first few. */
  blockers: Blocker[];
  /** The next round may well finish it, and need not wait. */
  atOnce: boolean;
}

export interface StepRun {
  step: Step;
  startedAt: Instant;
  /** When the cluster accepted the write. */
  writtenAt: Instant | null;
  /** Set if the step was over before its timeout. */
  end?: { at: Instant; cause: "recovered" | "finished" | "failed" | "skipped"; message: string };
  /** Someone deleted its request, which is made a second time. */
  remade?: boolean;
  /** Of a cordon or taint: it was seen on the Node, or someone has since lifted it, so that any there now is theirs. */
  mark?: "seen" | "lifted";
  /** Of a step in rounds that has not finished: its latest round, and how much of its timeout it has used. */
  progress?: Omit<RoundReport, "atOnce"> & { at: Instant; workedMs: number };
}

/** A write that is recorded but not yet known to be done. */
export interface PendingWrite {
  kind: "perform" | "undo";
  attempts: number;
  notBeforeAt: Instant;
}

export interface Remediation {
  id: string;
  machineUid: string;
  machineName: string;
  pool: string | null;
  state: RemediationState;
  /** Where it stands, in words: the owner's own, or the cause of a failed write. */
  message: string;
  policy: { name: string; version: number } | null;
  reason: string;
  evidence: Finding[];
  steps: Step[];
  runs: StepRun[];
  pendingWrite: PendingWrite | null;
  requestedBy: string | null;
  approvedBy: string | null;
  /** In the words of the person who asked for it, and of the one who approved it. */
  requestReason?: string;
  approvalReason?: string;
  overrides: HoldCode[];
  /** The repair whose replacement this Machine was, and how many came before it in that chain. */
  predecessorId: string | null;
  retries: number;
  replacement: { uid: string; name: string } | null;
  proposedAt: Instant;
  startedAt: Instant | null;
  closedAt: Instant | null;
  memory?: RepairMemory;
}

/** What a provider is asked to write. Both kinds are idempotent. */
export type WriteOrder = {
  remediationId: string;
  machineUid: string;
  message: string;
} /** `firstTry`: no earlier write of this step may be on its way. `despiteLease`: an admin overrode the Node's lease. */ & (
  | {
      kind: "perform";
      step: Step;
      earlierSteps: Step[];
      stepBeganAt?: Instant;
      firstTry?: boolean;
      despiteLease?: boolean;
    }
  /**
   * Takes back whatever of these steps shows as ours and has not been acted on. An `unanswered` step's write may have
   * been sent and not yet applied, and is kept from landing. Of the `lifted` steps only our tag is removed.
   */
  | { kind: "undo"; steps: Step[]; recovered: boolean; unanswered: Step | null; lifted?: Step[] }
);

export type WriteResult =
  | { kind: "done" }
  /** A round of the step was made, and another is needed. */
  | ({ kind: "unfinished" } & RoundReport)
  /** An undo took a hand-over back, but a controller that had read it may yet act. The undo is repeated to see. */
  | { kind: "unconfirmed" }
  /** Nothing was written, since there is no Node for the step's remediator to work on. */
  | { kind: "noNode" }
  /** Nothing was written, since someone else holds the Node's medik8s lease. */
  | { kind: "leased"; holder: string }
  /** An undo came after the owner had begun to act. */
  | { kind: "tooLate" }
  | { kind: "failed"; message: string; retryable: boolean };

/** What no watch reports, and so is read every few seconds for as long as a Machine's repair depends on it. */
export type Inquiry = { machineUid: string } & (
  | { kind: "request"; remediationId: string; step: Step; writtenAt: Instant }
  | { kind: "lease" }
);

export type InquiryAnswer =
  | { kind: "unchanged" }
  | { kind: "finished" }
  | { kind: "requestDeleted" }
  /** In the remediator's words. */
  | { kind: "requestFailed"; message: string }
  | { kind: "leaseFree" };

/** A person's instruction to the worker that owns a cluster. Only that worker writes remediations. */
export type Instruction = { id: string; actor: string; reason: string; givenAt?: Instant } & (
  | { kind: "APPROVE" | "REJECT" | "CANCEL"; remediationId: string }
  /** `holdIds`: the operator holds that were in force when it was given. */
  | { kind: "REQUEST"; machineUid: string; overrides: HoldCode[]; holdIds?: string[] }
  | { kind: "RESET_CHAIN"; machineUid: string }
);

export interface InstructionResult {
  id: string;
  /** Why it was not followed; null if it was. */
  refusal: string | null;
  remediationId: string | null;
}
