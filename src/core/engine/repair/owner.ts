import { findCondition } from "../../judge/match.ts";
import type { Instant } from "../../model/basics.ts";
import type { MachineFacts } from "../../model/facts.ts";
import type { Remediation } from "../../model/remediation.ts";
import { sentence } from "../../words.ts";
import type { RepairContext } from "../state.ts";
import { amend, announce, blockAlert } from "./record.ts";

/** An owner that has not refused is given this long before its silence, or its drain, reads as blocked. */
const BLOCKED_AFTER_MS = 600_000;
export const BLOCKED_ALERT_SECONDS = 1800;
const ALERT_AFTER_MS = BLOCKED_ALERT_SECONDS * 1000;

/** For a Machine that has been in its owner's hands since `sinceAt` and is still there. */
export function awaitOwner(state: RepairContext, repair: Remediation, machine: MachineFacts, sinceAt: Instant): void {
  const { now } = state;
  const blocked = machine.handOver?.progress === "refused" || now >= sinceAt + BLOCKED_AFTER_MS;
  const words = ownerMessage(machine);
  const lead = blocked
    ? "Blocked by its owner"
    : machine.deletingSince === null
      ? "Handed to its owner"
      : "Its owner is deleting it";
  const standing = sentence(
    words ? `${lead}: ${words}` : blocked ? `${lead}, which has not finished and gives no reason` : lead,
  );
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
    announce(state, amended, "REMEDIATION_BLOCKED", "CRITICAL", `${message} ${advice}`, blockAlert(repair, "FIRING"));
  }
  if (!overdue) state.schedule.wake(repair.machineUid, sinceAt + (blocked ? ALERT_AFTER_MS : BLOCKED_AFTER_MS));
}

export function ownerMessage({ handOver, deletingSince, conditions }: MachineFacts): string {
  const deletion = deletingSince === null ? undefined : findCondition(conditions, "Deleting");
  return deletion?.message || handOver?.message || handOver?.reason || "";
}
