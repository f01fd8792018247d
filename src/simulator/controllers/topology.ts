import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../core/json.ts";
import { valueAt } from "../../manifests/tree.ts";
import type { Json, KubeObject } from "../api/objects.ts";
import type { Store } from "../api/store.ts";
import type { SimulatedCluster } from "../cluster.ts";
import { healthCheckManifest, TOPOLOGY_WORKER_LABELS } from "../manifests.ts";

/** Cluster API's topology controller, for the size and the MachineHealthCheck of a Cluster's workers. */
export function reconcileTopology(management: Store, { identity }: SimulatedCluster): void {
  const { name, namespace, className = "" } = identity;
  const inClass = workersOf(management.of("ClusterClass").get(namespace, className), ["spec"]);
  const inCluster = workersOf(management.of("Cluster").get(namespace, name), ["spec", "topology"]);
  if (!inClass || !inCluster) return;

  const deployments = management.of("MachineDeployment");
  const deployment = deployments.get(namespace, `${name}-workers`);
  if (deployment && deployment.spec?.replicas !== inCluster.replicas) {
    deployments.put({ ...deployment, spec: { ...deployment.spec, replicas: inCluster.replicas } });
  }

  const checks = management.of("MachineHealthCheck");
  const { enabled, ...override } = isRecord(inCluster.healthCheck) ? inCluster.healthCheck : {};
  // An override replaces the class's whole block.
  const block = Object.keys(override).length > 0 ? override : inClass.healthCheck;
  if (enabled === false || !isRecord(block)) return checks.remove(namespace, `${name}-workers`);
  const wanted = healthCheckManifest(identity, { ...block, selector: { matchLabels: TOPOLOGY_WORKER_LABELS } });
  const existing = checks.get(namespace, wanted.metadata.name);
  if (!isDeepStrictEqual(existing?.spec, wanted.spec)) checks.put({ ...(existing ?? wanted), spec: wanted.spec });
}

function workersOf(object: KubeObject | undefined, path: string[]): Json | undefined {
  const entries = valueAt(object, [...path, "workers", "machineDeployments"]);
  return Array.isArray(entries) ? entries.find(isRecord) : undefined;
}
