import type { Remediation, WriteResult } from "../../model/remediation.ts";
import { stepText } from "../../steps/index.ts";
import type { RepairContext } from "../state.ts";
import { amend, amendRun, endStep } from "./record.ts";
import { endWait, reportWait } from "./stalls.ts";
import { isInRounds, timeoutMsOf } from "./step-runs.ts";

// Follows a step that is written in rounds. Each round is a write like any other, and passes every check before it.

/** As kubectl waits after a refused eviction. */
const BETWEEN_ROUNDS_MS = 5000;
/** A longer gap means that a brake held the step or no worker ran, which must not use up its time. */
const LONGEST_COUNTED_GAP_MS = 15_000;

/** Records a round that left work to do, and orders the next unless the step has had its time. */
export function noteRound(
  state: RepairContext,
  repair: Remediation,
  result: WriteResult & { kind: "unfinished" },
): void {
  const run = repair.runs.at(-1);
  if (run === undefined) return;
  const { now } = state;
  const { message, blockers, atOnce } = result;
  const workedMs = run.progress ? run.progress.workedMs + Math.min(now - run.progress.at, LONGEST_COUNTED_GAP_MS) : 0;
  const writtenAt = run.writtenAt ?? now;
  const noted = amendRun(state, repair, { writtenAt, progress: { message, blockers, workedMs, at: now } });
  // A recovery, a brake or an order to withdraw came while the round was under way.
  if (noted.pendingWrite?.kind !== "perform") return;
  const leftMs = timeoutMsOf(run.step) - workedMs;
  if (leftMs <= 0) {
    const overdue = `The step ${stepText(run.step)} has not finished in ${timeoutMsOf(run.step) / 1000} s. ${message}`;
    endStep(state, noted, "failed", overdue);
    return;
  }
  // Only the first rounds follow at once, or a server that accepts evictions in vain would be asked without a pause.
  const notBeforeAt = now + Math.min(BETWEEN_ROUNDS_MS, leftMs, atOnce ? workedMs : Infinity);
  const next = amend(state, noted, { message, pendingWrite: { kind: "perform", attempts: 0, notBeforeAt } });
  if (blockers.length > 0) reportWait(state, next, "eviction", now - workedMs);
  else endWait(state, next);
}

/** Ends a step in rounds whose write is done. Any other step is left as it is. */
export function finishRounds(state: RepairContext, repair: Remediation): Remediation {
  const run = repair.runs.at(-1);
  if (run === undefined || !isInRounds(run)) return repair;
  const message = `The step ${stepText(run.step)} has finished.`;
  return endStep(state, amendRun(state, repair, { progress: undefined }), "finished", message);
}
