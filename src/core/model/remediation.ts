import type { Instant } from "./basics.ts";
import type { RepairMemory } from "./memory.ts";
import type { Step } from "./policy.ts";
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
] as const;
export type RemediationState = (typeof OPEN_REMEDIATION_STATES)[number] | (typeof CLOSED_REMEDIATION_STATES)[number];

export interface StepRun {
  step: Step;
  startedAt: Instant;
  /** When the cluster accepted the write. */
  writtenAt: Instant | null;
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
export type WriteOrder = { remediationId: string; machineUid: string; message: string } & (
  | { kind: "perform"; step: Step; earlierSteps: Step[] }
  /**
   * Takes back whatever of these steps shows as ours and has not been acted on. An `unanswered` step's write may have
   * been sent and not yet applied, and is kept from landing.
   */
  | { kind: "undo"; steps: Step[]; recovered: boolean; unanswered: Step | null }
);

export type WriteResult =
  | { kind: "done" }
  /** An undo took a hand-over back, but a controller that had read it may yet act. The undo is repeated to see. */
  | { kind: "unconfirmed" }
  /** An undo came after the owner had begun to act. */
  | { kind: "tooLate" }
  | { kind: "failed"; message: string; retryable: boolean };

/** A person's instruction to the worker that owns a cluster. Only that worker writes remediations. */
export type Instruction = { id: string; actor: string; reason: string; givenAt?: Instant } & (
  | { kind: "APPROVE" | "REJECT" | "CANCEL"; remediationId: string }
  | { kind: "REQUEST"; machineUid: string; overrides: HoldCode[] }
  | { kind: "RESET_CHAIN"; machineUid: string }
);

export interface InstructionResult {
  id: string;
  /** Why it was not followed; null if it was. */
  refusal: string | null;
  remediationId: string | null;
}
