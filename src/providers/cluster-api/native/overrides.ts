import { equal } from "../../../core/equal.ts";
import type { ClassTarget, PolicyVersion } from "../../../core/model/policy.ts";
import { isKubeError } from "../../../kube/errors.ts";
import type { RawObject } from "../../../kube/list.ts";
import { type DeclaredTopology, parseCluster } from "../cluster.ts";
import { parseClusterClass } from "../cluster-class.ts";
import { describe, type NativeApi, type Ref } from "./api.ts";
import { carries, carriesMistake, clearBlocks, type Part, removeBlocks, tagOn, tagsOn, writeBlocks } from "./blocks.ts";
import type { DeliveryOrder, DeliveryOutcome } from "./outcome.ts";

function refOf({ cluster }: DeliveryOrder): Ref {
  return { kind: "Cluster", namespace: cluster.namespace, name: cluster.name };
}

export function isTarget({ name, namespace }: ClassTarget, classRef: { name: string; namespace: string }): boolean {
  return classRef.name === name && classRef.namespace === (namespace ?? classRef.namespace);
}

/** The parts that take their check from the class: those with no override of the user's, and not turned off. */
function inheritingParts(live: RawObject, topology: DeclaredTopology, target: ClassTarget): Part[] {
  const ours = tagsOn(live).flatMap(({ parts }) => parts);
  return topology.parts
    .filter(({ className }) => className === (target.machineDeploymentClass ?? null))
    .filter(({ name, health }) => health.enabled !== false && (health.block === null || ours.includes(name)))
    .map(({ name }) => name);
}

/** Overrides work without it, so a class that we may not read counts as one that we have not written to. */
async function readClass(api: NativeApi, ref: Ref): Promise<RawObject | null> {
  try {
    return await api.read(ref);
  } catch (error) {
    if (isKubeError(error, "permission")) return null;
    throw error;
  }
}

export function deliverOverrides(
  api: NativeApi,
  order: DeliveryOrder,
  wanted: PolicyVersion,
  target: ClassTarget,
): Promise<DeliveryOutcome> {
  const ref = refOf(order);
  return api.withObject(ref, async (live) => {
    const cluster = live && parseCluster(live);
    if (!live || cluster?.uid !== order.cluster.uid || cluster.problem) {
      const message = `${describe(ref)} ${cluster?.problem ? `is malformed: ${cluster.problem.message}` : "is gone"}.`;
      return { state: "FAILED", message, deliveredVersion: null };
    }
    const needless = async (message: string): Promise<DeliveryOutcome> => {
      if (tagOn(live, order.policy) !== null) await removeBlocks(api, ref, live, order);
      return { state: "DELIVERED", message, deliveredVersion: null };
    };
    const { topology } = cluster;
    if (!topology || !isTarget(target, topology.classRef)) return needless("It no longer uses the class.");
    const classRef: Ref = { kind: "ClusterClass", ...topology.classRef };
    const clusterClass = await readClass(api, classRef);
    const hosted = target.controlPlane && clusterClass && !parseClusterClass(clusterClass).controlPlaneHasMachines;
    const parts = hosted ? [] : inheritingParts(live, topology, target);
    if (parts.length === 0) return needless("No part of it takes this default: its own overrides stay as they are.");
    const rival = tagsOn(live).find(
      (tag) => tag.policy !== order.policy && tag.parts.some((part) => parts.includes(part)),
    );
    if (rival) {
      return {
        state: "CONFLICT",
        message: "Another HealthPolicy is delivered to the same part.",
        deliveredVersion: null,
      };
    }
    const inClass = tagOn(clusterClass, order.policy)?.version === wanted.version;
    return inClass
      ? needless(`${describe(classRef)} carries it.`)
      : writeOverrides(api, order, live, { wanted, parts });
  });
}

async function writeOverrides(
  api: NativeApi,
  order: DeliveryOrder,
  live: RawObject,
  blocks: { wanted: PolicyVersion; parts: Part[] },
): Promise<DeliveryOutcome> {
  const ref = refOf(order);
  const { wanted, parts } = blocks;
  const tag = tagOn(live, order.policy);
  const outcome = (state: DeliveryOutcome["state"], words: string): DeliveryOutcome => ({
    state,
    message: `The override in ${describe(ref)} ${words}.`,
    deliveredVersion: wanted.version,
  });
  const drifted = outcome("DRIFTED", "has been changed or removed by somebody else");
  const carriedBy = (object: RawObject, which: Part[]): boolean =>
    which.every((part) => carries(api, ref, object, part, wanted));
  const isCurrent = tag?.version === wanted.version && !parts.some((part) => carriesMistake(ref, live, part, wanted));
  if (isCurrent && equal(tag.parts, parts) && carriedBy(live, parts)) return outcome("DELIVERED", "carries it");
  const written = parts.filter((part) => tag?.parts.includes(part));
  if (!order.restore && (tag === null ? order.written : isCurrent && !carriedBy(live, written))) return drifted;
  const cleared = order.restore ? await clearBlocks(api, ref, live, written, order) : live;
  const result = await writeBlocks(api, ref, cleared, blocks, { ...order, force: order.restore });
  return carriedBy(result, parts) ? outcome("DELIVERED", "carries it") : drifted;
}

export function removeOverrides(api: NativeApi, order: DeliveryOrder): Promise<void> {
  const ref = refOf(order);
  return api.withObject(ref, async (live) => {
    if (live?.metadata.uid === order.cluster.uid && tagOn(live, order.policy) !== null)
      await removeBlocks(api, ref, live, order);
  });
}
