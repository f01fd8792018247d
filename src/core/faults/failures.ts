// Which faults count against their host.
import { type LifecyclePhase, PHASES } from "../judge/lifecycle.ts";
import type { Instant } from "../model/basics.ts";
import type { Fault } from "../model/fault.ts";

/** The longest window of `repeats`, and so for how long an engine keeps a host's failures. */
export const LONGEST_REPEAT_WINDOW_SECONDS = 90 * 86_400;
/** A fault that cleared with no repair and is back within this time had not ended. */
export const FLAP_MS = 300_000;
/** An outage is found only once enough Nodes have failed, so it explains faults from this long before. */
const OUTAGE_LEAD_MS = 900_000;

export interface Circumstances {
  phase: LifecyclePhase;
  /** The start of the outage or incident that covers the Machine now. */
  sharedSinceAt: Instant | null;
  /** The Machine's repair, if one has started and is open. */
  repairId: string | null;
  /** The other faults of its host. */
  others: readonly Fault[];
}

/** `before` is the fault as it last was. Whether it is a failure is settled as it is condemned; an outage may undo that. */
export function withBlame(fault: Fault, before: Fault | undefined, circumstances: Circumstances): Fault {
  const { phase, sharedSinceAt, repairId, others } = circumstances;
  const shared = fault.shared || (sharedSinceAt !== null && fault.startedAt >= sharedSinceAt - OUTAGE_LEAD_MS);
  const isNew = fault.condemned && !before?.condemned && PHASES[phase].countsInOutage !== "never";
  const failure = isNew ? !others.some((other) => continues(fault, other, repairId)) : fault.failure;
  return { ...fault, shared, failure: failure && !shared };
}

/** A failure lasts until its repair has closed or, with no repair, until the host has been sound for a while. */
function continues(fault: Fault, earlier: Fault, openRepairId: string | null): boolean {
  if (!earlier.condemned) return false;
  if (earlier.endedAt === null) return earlier.machineUid === fault.machineUid || earlier.repairIds.length === 0;
  if (openRepairId !== null && earlier.repairIds.includes(openRepairId)) return true;
  const wasRepaired = earlier.repairIds.length > 0 || earlier.outcome === "REPLACED_BY_OTHERS";
  return !wasRepaired && fault.startedAt < earlier.endedAt + FLAP_MS;
}
