import type { MachineFacts } from "./model/facts.ts";
import type { Remediation } from "./model/remediation.ts";

/** Whether nothing that Fleetmedic could take back would still save the Machine. */
export function isBeingRemoved({ deletingSince, handOver }: MachineFacts): boolean {
  return deletingSince !== null || handOver?.progress === "acting";
}

export const TOO_LATE_TO_CANCEL = "It is too late: the Machine's owner has begun to replace it.";

/** Why an open repair can no longer be stopped; null if it can. */
export function whyNotCancellable({ state, memory }: Remediation): string | null {
  if (state === "AWAITING_REPLACEMENT") return "It is too late: the Machine is gone, and its replacement is awaited.";
  return memory?.ownerActedAt === undefined ? null : TOO_LATE_TO_CANCEL;
}
