import { valueAt } from "../../manifests/tree.ts";
import { conditionOf } from "../api/objects.ts";
import type { Store } from "../api/store.ts";
import type { SimulatedCluster } from "../cluster.ts";
import { CONTROL_PLANE_LABEL, condition, PAUSED_ANNOTATION } from "../manifests.ts";
import { withCondition } from "../nodes.ts";

/**
 * Scales a cluster's MachineDeployment, and rolls it out after `spec.rollout.after`. It changes one Machine at a time,
 * and makes a new one before it deletes an old one. Returns the name of a new Machine, which has no Node yet.
 */
export function reconcilePool(management: Store, cluster: SimulatedCluster): string | null {
  const { name, namespace } = cluster.identity;
  const set = management.of("MachineSet").get(namespace, `${name}-workers`);
  const spec = management.of("MachineDeployment").get(namespace, `${name}-workers`)?.spec;
  if (!set || !spec) return null;
  const paused = set.metadata.annotations?.[PAUSED_ANNOTATION] !== undefined;
  const status = paused ? "True" : "False";
  if (conditionOf(set, "Paused")?.status !== status) {
    management.of("MachineSet").put(withCondition(set, condition("Paused", status, management.now())));
  }

  const workers = cluster
    .machineObjects()
    .filter(({ metadata }) => metadata.labels?.[CONTROL_PLANE_LABEL] === undefined);
  if (paused || workers.some((worker) => worker.metadata.deletionTimestamp || !worker.status?.nodeRef)) return null;
  const rolloutAt = Date.parse(String(valueAt(spec, ["rollout", "after"])));
  const outdated = workers.find(
    ({ metadata }) => rolloutAt <= management.now() && Date.parse(metadata.creationTimestamp ?? "") < rolloutAt,
  );
  const surplus = workers.length > Number(spec.replicas) ? (outdated ?? workers.at(-1)) : undefined;
  if (surplus) cluster.scaleDown(surplus);
  else if (outdated || workers.length < Number(spec.replicas)) return cluster.scaleUp();
  return null;
}
