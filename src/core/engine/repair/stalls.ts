import { raise, resolve } from "../../alerts/raise.ts";
import type { Instant } from "../../model/basics.ts";
import type { Remediation } from "../../model/remediation.ts";
import { inOutage } from "../outages.ts";
import type { RepairContext } from "../state.ts";
import { amend, announce, blockKey } from "./record.ts";
import { isDue, minutesText } from "./timing.ts";

interface Wait {
  /** The seconds after which the repair is reported as slow, and as stuck. */
  slow: number;
  stuck: number | null;
  advice: string;
}

/** What a started repair can be waiting for. A pool may be meant to shrink, so a missing replacement never pages. */
const WAITS = {
  write: { slow: 120, stuck: 600, advice: "Check the cluster's API server, and its admission webhooks." },
  refusal: { slow: 60, stuck: 600, advice: "Clear what stops the owner, or repair the Machine by hand." },
  owner: { slow: 120, stuck: 600, advice: "Check that the owner's controller runs and is not paused." },
  deletion: { slow: 600, stuck: 1800, advice: "Look for a PodDisruptionBudget, volume or hook that holds it up." },
  eviction: { slow: 300, stuck: null, advice: "Make room for the Pod elsewhere, or loosen its disruption budget." },
  replacement: { slow: 600, stuck: null, advice: "Check that its pool can make Machines." },
} satisfies Record<string, Wait>;

export type WaitKind = keyof typeof WAITS;

/** Keeps the repair's one alert about its pace in step with what it has waited for since `sinceAt`. */
export function reportWait(state: RepairContext, repair: Remediation, kind: WaitKind, sinceAt: Instant): void {
  const { slow, stuck, advice } = WAITS[kind];
  const passed = (seconds: number | null): boolean =>
    seconds !== null && isDue(state, repair, sinceAt + seconds * 1000);
  if (!passed(slow)) return endWait(state, repair);
  const machine = state.machines.get(repair.machineUid);
  const { blockAnnounced = false, onlySlow = false } = repair.memory ?? {};
  const wasStuck = blockAnnounced && !onlySlow;
  // The outage has paged already, and is likely to be why.
  const isStuck = passed(stuck) && (wasStuck || machine === undefined || !inOutage(state, machine));
  if (blockAnnounced && isStuck === wasStuck) return;
  const amended = amend(state, repair, { memory: { blockAnnounced: true, onlySlow: !isStuck } });
  const message = `Its repair has waited for ${minutesText((state.now - sinceAt) / 1000)}. ${repair.message} ${advice}`;
  const alert = raise(isStuck ? "RepairStuck" : "RepairSlow", blockKey(repair));
  announce(state, amended, "REMEDIATION_BLOCKED", alert, message);
}

export function endWait(state: RepairContext, repair: Remediation): void {
  if (!repair.memory?.blockAnnounced) return;
  const amended = amend(state, repair, { memory: { blockAnnounced: undefined, onlySlow: undefined } });
  announce(state, amended, "MACHINE_RELEASED", resolve(blockKey(repair)), "Its repair has moved on.");
}
