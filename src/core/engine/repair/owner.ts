import { reportWait } from "./stalls.ts";
import { findCondition } from "../../judge/match.ts";
import type { Instant } from "../../model/basics.ts";
import type { MachineFacts } from "../../model/facts.ts";
import type { Remediation } from "../../model/remediation.ts";
import type { RepairContext } from "../state.ts";
import { amend } from "./record.ts";

/** An owner that has not refused is given this long before its silence, or its drain, reads as blocked. */
const BLOCKED_AFTER_MS = 600_000;
/** Time for our view, a polled one too, to show a hand-over that has just been written. */
const SHOWS_WITHIN_MS = 120_000;
export const BLOCKED_ALERT_SECONDS = BLOCKED_AFTER_MS / 1000;

/** For a Machine that has been in its owner's hands since `sinceAt` and is still there. */
export function awaitOwner(state: RepairContext, repair: Remediation, machine: MachineFacts, sinceAt: Instant): void {
  const { now } = state;
  const blocked = machine.handOver?.progress === "refused" || now >= sinceAt + BLOCKED_AFTER_MS;
  const unmarked = machine.handOver === null && machine.deletingSince === null;
  const showsAt = sinceAt + SHOWS_WITHIN_MS;
  if (unmarked && now < showsAt) state.schedule.wake(repair.machineUid, showsAt);
  const standing =
    unmarked && now >= showsAt
      ? "The hand-over does not show on the Machine, so its owner will not act. Someone may have removed it."
      : ownerStatus(machine, blocked);
  const failures = repair.runs.flatMap(({ end }) => (end?.cause === "failed" ? end.message : []));
  const message = [standing, ...failures].join(" ");
  const amended = amend(state, repair, {
    state: blocked ? "BLOCKED_BY_OWNER" : "IN_PROGRESS",
    message,
    pendingWrite: null,
  });
  if (!blocked) state.schedule.wake(repair.machineUid, sinceAt + BLOCKED_AFTER_MS);
  const { ownerActedAt } = repair.memory ?? {};
  if (ownerActedAt !== undefined) reportWait(state, amended, "deletion", ownerActedAt);
  else reportWait(state, amended, machine.handOver?.progress === "refused" ? "refusal" : "owner", sinceAt);
}

function ownerStatus(machine: MachineFacts, blocked: boolean): string {
  const words = ownerMessage(machine);
  if (blocked) return `Its owner has not replaced it, and ${words ? `reports "${words}"` : "gives no reason"}.`;
  const lead = machine.deletingSince === null ? "Its owner has been asked to replace it" : "Its owner is deleting it";
  return words ? `${lead}, and reports "${words}".` : `${lead}.`;
}

export function ownerMessage({ handOver, deletingSince, conditions }: MachineFacts): string {
  const deletion = deletingSince === null ? undefined : findCondition(conditions, "Deleting");
  return deletion?.message || handOver?.message || handOver?.reason || "";
}
