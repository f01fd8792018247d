import type { Instant } from "./basics.ts";
import type { Claim, ClaimAnswer } from "./budget.ts";
import type { ViewChange } from "./facts.ts";
import type { Census } from "./incident.ts";
import type { Changes, MachineRecord, Remembered } from "./record.ts";
import type { Inquiry, InquiryAnswer, Instruction, WriteOrder, WriteResult } from "./remediation.ts";
import type { ClusterRules } from "./rules.ts";
import type { Signal } from "./signal.ts";

export interface EngineOptions {
  clusterId: number;
  clusterName: string;
  rules: ClusterRules;
  remembered: Remembered;
  newId: () => string;
  /** For a run whose outcome alone is read: no history is written of Machines, nor events of verdicts and decisions. */
  skipHistory?: boolean;
}

/**
 * Judges and decides for one cluster, with no I/O and no clock of its own. The live service, previews and replay
 * all drive it the same way: feed it, `advance`, answer its claims with `settle`, then `drain`.
 *
 * It starts with the view that was remembered. A caller that takes over a cluster first feeds it `lost`; if `synced`
 * follows before the next `advance`, the gap is recorded, but no verdict turns `UNKNOWN` and no alert is raised.
 */
export interface ClusterEngine {
  see(change: ViewChange, now: Instant): void;
  /** Unchanged rules cost no judging. */
  setRules(rules: ClusterRules, now: Instant): void;
  /** Those that are new or have changed. From the first call on, which comes before the first view, only these are alerts. */
  seeSignals(signals: readonly Signal[], now: Instant): void;
  instruct(instruction: Instruction, now: Instant): void;
  /** A budget was changed, reset or released: the next `advance` puts every held claim again. */
  budgetsChanged(): void;
  /** Judges what has changed or fallen due, and returns the repairs that now need only a budget. */
  advance(now: Instant): Claim[];
  /** Answers the claims of the last `advance`. Nothing may be fed in between. */
  settle(answers: ClaimAnswer[], now: Instant): void;
  /** Hands over what has changed since the last call; null for nothing. */
  drain(): Changes | null;
  /** The cluster's census as of the last `advance`; null if it has not changed since the last call. */
  takeCensus(): Census | null;
  /** The earliest time at which `advance` has work even if nothing is fed. */
  nextDueAt(): Instant | null;
  /**
   * The remediations whose pending write may be tried now. Undos come first, and then whichever has been due longest,
   * so that writes that keep failing take turns with the rest.
   */
  dueWrites(now: Instant): { remediationId: string; machineUid: string; kind: WriteOrder["kind"] }[];
  /** Called after a live read has been fed and judged: the write to make, or null if none is still right. */
  authorize(remediationId: string, now: Instant): WriteOrder | null;
  reportWrite(order: WriteOrder, result: WriteResult, now: Instant): void;
  /** The requests and Node leases to look at again. */
  inquiries(): Inquiry[];
  reportInquiry(inquiry: Inquiry, answer: InquiryAnswer, now: Instant): void;
  /** Whether anything of ours may still need taking back from the cluster. */
  hasMarks(): boolean;
  machines(): Iterable<MachineRecord>;
}
