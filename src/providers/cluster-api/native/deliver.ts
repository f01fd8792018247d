import type { PolicyVersion } from "../../../core/model/policy.ts";
import type { NativeApi } from "./api.ts";
import { deliverHealthCheck, removeHealthCheck } from "./health-check.ts";
import type { DeliveryOrder, DeliveryOutcome } from "./outcome.ts";
import { deliverOverrides, removeOverrides } from "./overrides.ts";

/** Brings one cluster to the wanted version, writing only what differs. Null: nothing of the policy's is left there. */
export async function deliver(
  api: NativeApi,
  order: DeliveryOrder,
  wanted: PolicyVersion | null,
): Promise<DeliveryOutcome | null> {
  const target = wanted?.spec.clusterClass;
  // Removals come first: a moment with no check is safer than one with two.
  if (wanted === null || target) await removeHealthCheck(api, order);
  if (!target) await removeOverrides(api, order);
  if (wanted === null) return null;
  return target ? deliverOverrides(api, order, wanted, target) : deliverHealthCheck(api, order, wanted);
}
