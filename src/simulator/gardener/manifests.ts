import { type KubeObject, resourceOf, timestamp } from "../api/objects.ts";
import { ownedBy, WORKLOAD_RESOURCES, ZONE_LABEL } from "../manifests.ts";

const API_VERSION = "machine.sapcloud.io/v1alpha1";

export const SEED_RESOURCES = [
  ...WORKLOAD_RESOURCES,
  ...["Machine", "MachineSet", "MachineDeployment"].map((kind) => resourceOf(API_VERSION, kind)),
];

export const WORKER_LABELS = { pool: "workers", "worker.gardener.cloud/pool": "workers" };

export type Phase = "Pending" | "Running" | "Unknown" | "Terminating";

/** A MachineDeployment, or with `owner` its MachineSet. */
export function poolManifest(namespace: string, replicas: number, owner?: KubeObject): KubeObject {
  const name = `${namespace}-workers`;
  return {
    apiVersion: API_VERSION,
    kind: owner ? "MachineSet" : "MachineDeployment",
    metadata: { name, namespace, generation: 1, ownerReferences: owner && ownedBy(owner) },
    spec: { replicas, selector: { matchLabels: { name } }, template: { metadata: { labels: { name } } } },
  };
}

/** A Machine whose Node is named already, and has yet to join. */
export function machineManifest(
  set: KubeObject,
  { name, zone, since }: { name: string; zone: string; since: number },
): KubeObject {
  const machine = {
    apiVersion: API_VERSION,
    kind: "Machine",
    metadata: {
      name,
      namespace: set.metadata.namespace,
      generation: 1,
      creationTimestamp: timestamp(since),
      labels: { name: set.metadata.name, node: name },
      ownerReferences: ownedBy(set),
      finalizers: ["machine.sapcloud.io/machine-controller-manager"],
    },
    spec: {
      providerID: `simulated://${zone}/${name}`,
      nodeTemplate: { metadata: { labels: { ...WORKER_LABELS, [ZONE_LABEL]: zone } } },
    },
  };
  return inPhase(machine, "Pending", since);
}

export function inPhase(machine: KubeObject, phase: Phase, since: number): KubeObject {
  return { ...machine, status: { ...machine.status, currentStatus: { phase, lastUpdateTime: timestamp(since) } } };
}
