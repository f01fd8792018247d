import { raise } from "../../alerts/raise.ts";
import { findCondition } from "../../judge/match.ts";
import type { Instant } from "../../model/basics.ts";
import type { MachineFacts } from "../../model/facts.ts";
import type { Remediation } from "../../model/remediation.ts";
import { sentence } from "../../words.ts";
import type { RepairContext } from "../state.ts";
import { amend, announce, blockKey } from "./record.ts";

/** An owner that has not refused is given this long before its silence, or its drain, reads as blocked. */
const BLOCKED_AFTER_MS = 600_000;
/** Time for our view, a polled one too, to show a hand-over that has just been written. */
const SHOWS_WITHIN_MS = 120_000;
export const BLOCKED_ALERT_SECONDS = 1800;
const ALERT_AFTER_MS = BLOCKED_ALERT_SECONDS * 1000;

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
  const overdue = now >= sinceAt + ALERT_AFTER_MS;
  const amended = amend(state, repair, {
    state: blocked ? "BLOCKED_BY_OWNER" : "IN_PROGRESS",
    message,
    pendingWrite: null,
    memory: overdue ? { blockAnnounced: true } : {},
  });
  if (overdue && !repair.memory?.blockAnnounced) {
    const advice = "Clear what stops the owner, or repair the Machine by hand.";
    announce(state, amended, "REMEDIATION_BLOCKED", raise("RepairStuck", blockKey(repair)), `${message} ${advice}`);
  }
  if (!overdue) state.schedule.wake(repair.machineUid, sinceAt + (blocked ? ALERT_AFTER_MS : BLOCKED_AFTER_MS));
}

function ownerStatus(machine: MachineFacts, blocked: boolean): string {
  const words = ownerMessage(machine);
  if (blocked)
    return sentence(`Blocked by its owner${words ? `: ${words}` : ", which has not finished and gives no reason"}`);
  const lead = machine.deletingSince === null ? "Handed to its owner" : "Its owner is deleting it";
  return sentence(words ? `${lead}: ${words}` : lead);
}

export function ownerMessage({ handOver, deletingSince, conditions }: MachineFacts): string {
  const deletion = deletingSince === null ? undefined : findCondition(conditions, "Deleting");
  return deletion?.message || handOver?.message || handOver?.reason || "";
}
