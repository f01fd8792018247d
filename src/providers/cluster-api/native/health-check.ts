import { equal } from "../../../core/equal.ts";
import type { LabelSelector } from "../../../core/model/basics.ts";
import type { HealthBlock } from "../../../core/model/facts.ts";
import type { PolicyVersion } from "../../../core/model/policy.ts";
import type { RawObject } from "../../../kube/list.ts";
import { exportMachineHealthCheck } from "../../../manifests/export.ts";
import { liveMachineHealthCheck } from "../../../manifests/live.ts";
import { digText } from "../../objects/fields.ts";
import { parsePolicyTag, POLICY_ANNOTATION, policyTag } from "../../tags.ts";
import { CLUSTER_NAME_LABEL } from "../names.ts";
import { describe, type NativeApi, type Ref } from "./api.ts";
import { keepsMistake, meaningOf, type DeliveryOrder, type DeliveryOutcome } from "./outcome.ts";
import { healthCheckName } from "./tags.ts";

function refOf({ policy, cluster }: DeliveryOrder): Ref {
  return { kind: "MachineHealthCheck", namespace: cluster.namespace, name: healthCheckName(policy, cluster.name) };
}

/** Null unless this policy made the object. */
function taggedVersion(live: RawObject | null, policy: string): number | null {
  const tag = parsePolicyTag(digText(live, "metadata", "annotations", POLICY_ANNOTATION) ?? undefined);
  return tag?.name === policy ? tag.version : null;
}

function meaning(object: unknown): (HealthBlock & { clusterName: string; selector: LabelSelector }) | null {
  const check = liveMachineHealthCheck(object);
  if (check.kind === "malformed") return null;
  const { clusterName, selector, block } = check;
  const matchLabels = { [CLUSTER_NAME_LABEL]: clusterName, ...selector.matchLabels };
  return { clusterName, selector: { ...selector, matchLabels }, ...meaningOf(block) };
}

export function deliverHealthCheck(
  api: NativeApi,
  order: DeliveryOrder,
  wanted: PolicyVersion,
): Promise<DeliveryOutcome> {
  const ref = refOf(order);
  const { name, namespace } = ref;
  const target = { version: api.version, name, namespace, clusterName: order.cluster.name };
  const { object } = exportMachineHealthCheck(wanted.spec, target);
  const content = { annotations: { [POLICY_ANNOTATION]: policyTag(wanted) }, spec: object.spec };
  const isIntact = (live: RawObject): boolean => equal(meaning(live), meaning(object));
  const outcome = (state: DeliveryOutcome["state"], words: string): DeliveryOutcome => ({
    state,
    message: `${describe(ref)} ${words}.`,
    deliveredVersion: wanted.version,
  });
  const judge = (live: RawObject): DeliveryOutcome =>
    isIntact(live) ? outcome("DELIVERED", "carries it") : outcome("DRIFTED", "has been changed by somebody else");

  return api.withObject(ref, async (live) => {
    if (live === null) {
      if (order.written && !order.restore) return outcome("DRIFTED", "has been deleted by somebody else");
      return judge(await api.apply(ref, null, content, order));
    }
    const version = taggedVersion(live, order.policy);
    if (version === null) return { ...outcome("CONFLICT", "exists and is not ours"), deliveredVersion: null };
    const isCurrent = version === wanted.version && !keepsMistake(meaning(live), wanted);
    if (isCurrent && (isIntact(live) || !order.restore)) return judge(live);
    if (!order.restore) return judge(await api.apply(ref, live, content, order));
    // A forced apply would leave the fields that others have added.
    await api.remove(ref, live, order);
    return judge(await api.apply(ref, null, content, order));
  });
}

export function removeHealthCheck(api: NativeApi, order: DeliveryOrder): Promise<void> {
  const ref = refOf(order);
  return api.withObject(ref, async (live) => {
    if (live !== null && taggedVersion(live, order.policy) !== null) await api.remove(ref, live, order);
  });
}
