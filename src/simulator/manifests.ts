import { type Json, type KubeCondition, type KubeObject, resourceOf, timestamp } from "./api/objects.ts";

export const CLUSTER_API = "cluster.x-k8s.io/v1beta2";
export const CLUSTER_NAME_LABEL = "cluster.x-k8s.io/cluster-name";
export const CONTROL_PLANE_LABEL = "cluster.x-k8s.io/control-plane";
export const PAUSED_ANNOTATION = "cluster.x-k8s.io/paused";
export const REMEDIATE_ANNOTATION = "cluster.x-k8s.io/remediate-machine";
export const TOPOLOGY_WORKER_LABELS = {
  "topology.cluster.x-k8s.io/owned": "",
  "topology.cluster.x-k8s.io/deployment-name": "workers",
};
export const ZONE_LABEL = "topology.kubernetes.io/zone";
const VERSION = "v1.34.0";

export const WORKLOAD_RESOURCES = [
  ...["Node", "Namespace", "Event", "Pod"].map((kind) => resourceOf("v1", kind)),
  resourceOf("apps/v1", "DaemonSet"),
  resourceOf("policy/v1", "PodDisruptionBudget"),
];
export const MANAGEMENT_RESOURCES = [
  ...WORKLOAD_RESOURCES,
  resourceOf("v1", "Secret"),
  resourceOf("events.k8s.io/v1", "Event"),
  resourceOf("coordination.k8s.io/v1", "Lease"),
  ...["Cluster", "ClusterClass", "Machine", "MachineSet", "MachineDeployment", "MachineHealthCheck"].map((kind) =>
    resourceOf(CLUSTER_API, kind),
  ),
];

export interface ClusterSpec {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  /** The number of workers. */
  machines: number;
  controlPlane?: number;
  zones?: string[];
  /** Gives it a topology of this ClusterClass, whose workers are of the class `worker`. */
  className?: string;
  /** The `checks` and `remediation` of a MachineHealthCheck on its workers. */
  healthCheck?: Json;
}

export type Identity = Pick<ClusterSpec, "name" | "className"> & { namespace: string };

export function condition(type: string, status: string, since: number, reason = type, message = ""): KubeCondition {
  return { type, status, reason, message, lastTransitionTime: timestamp(since) };
}

function head(kind: string, name: string, cluster: Identity, metadata: Json = {}): KubeObject {
  const labels = { [CLUSTER_NAME_LABEL]: cluster.name };
  return {
    apiVersion: CLUSTER_API,
    kind,
    metadata: { name, namespace: cluster.namespace, generation: 1, labels, ...metadata },
  };
}

export function ownedBy({ apiVersion, kind, metadata }: KubeObject): Json[] {
  return [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
}

export function clusterManifest(cluster: Identity, spec: ClusterSpec, since: number): KubeObject {
  const topology = cluster.className && {
    classRef: { name: cluster.className },
    version: VERSION,
    workers: { machineDeployments: [{ name: "workers", class: "worker", replicas: spec.machines }] },
  };
  return {
    ...head("Cluster", cluster.name, cluster, { labels: spec.labels, creationTimestamp: timestamp(since) }),
    spec: { paused: false, topology },
    status: {
      phase: "Provisioned",
      initialization: { infrastructureProvisioned: true, controlPlaneInitialized: true },
      conditions: ["InfrastructureReady", "ControlPlaneInitialized"].map((type) => condition(type, "True", since)),
    },
  };
}

export function secretManifest(cluster: Identity, kubeconfig: string): KubeObject {
  return {
    ...head("Secret", `${cluster.name}-kubeconfig`, cluster, { generation: undefined }),
    apiVersion: "v1",
    type: "cluster.x-k8s.io/secret",
    data: { value: Buffer.from(kubeconfig).toString("base64") },
  };
}

export function healthCheckManifest(cluster: Identity, spec: Json): KubeObject {
  return {
    ...head("MachineHealthCheck", `${cluster.name}-workers`, cluster),
    spec: { clusterName: cluster.name, selector: { matchLabels: { pool: "workers" } }, ...spec },
  };
}

export function workerLabels(cluster: Identity): Record<string, string> {
  return {
    [CLUSTER_NAME_LABEL]: cluster.name,
    "cluster.x-k8s.io/deployment-name": `${cluster.name}-workers`,
    pool: "workers",
    ...(cluster.className ? TOPOLOGY_WORKER_LABELS : {}),
  };
}

export function controlPlaneLabels(cluster: Identity): Record<string, string> {
  return {
    [CLUSTER_NAME_LABEL]: cluster.name,
    [CONTROL_PLANE_LABEL]: "",
    ...(cluster.className ? { "topology.cluster.x-k8s.io/owned": "" } : {}),
  };
}

function machineSpec(cluster: Identity, kind: string, name: string): Json {
  return {
    clusterName: cluster.name,
    version: VERSION,
    bootstrap: { dataSecretName: name },
    infrastructureRef: { apiGroup: "infrastructure.cluster.x-k8s.io", kind, name },
  };
}

/** A MachineDeployment, or with `owner` its MachineSet. */
export function poolManifest(cluster: Identity, replicas: number, owner?: KubeObject): KubeObject {
  const name = `${cluster.name}-workers`;
  const labels = workerLabels(cluster);
  return {
    ...head(owner ? "MachineSet" : "MachineDeployment", name, cluster, {
      labels,
      annotations: { "machinedeployment.clusters.x-k8s.io/revision": "1" },
      ownerReferences: owner && ownedBy(owner),
    }),
    spec: {
      clusterName: cluster.name,
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: machineSpec(cluster, "SimulatedMachineTemplate", name) },
    },
  };
}

export interface MachineTemplate {
  controlPlane: boolean;
  labels: Record<string, string>;
  ownerReferences: Json[];
}

/** A Machine whose infrastructure is ready and whose Node has yet to join. */
export function machineManifest(
  cluster: Identity,
  { labels, ownerReferences }: MachineTemplate,
  { name, zone, since }: { name: string; zone: string; since: number },
): KubeObject {
  const finalizers = ["machine.cluster.x-k8s.io"];
  return {
    ...head("Machine", name, cluster, { labels, ownerReferences, finalizers, creationTimestamp: timestamp(since) }),
    spec: { ...machineSpec(cluster, "SimulatedMachine", name), failureDomain: zone, providerID: `simulated://${name}` },
    status: {
      phase: "Provisioned",
      conditions: ["BootstrapConfigReady", "InfrastructureReady"].map((type) => condition(type, "True", since)),
    },
  };
}

export function joinedConditions(controlPlane: boolean, since: number): KubeCondition[] {
  const etcd = controlPlane ? ["EtcdMemberHealthy", "EtcdPodHealthy"] : [];
  const types = ["Available", "Ready", "NodeHealthy", "NodeReady", "UpToDate", ...etcd];
  return types.map((type) => condition(type, "True", since));
}

const NODE_CONDITIONS = [
  ["KernelDeadlock", "False", "KernelHasNoDeadlock", "kernel has no deadlock"],
  ["ReadonlyFilesystem", "False", "FilesystemIsNotReadOnly", "Filesystem is not read-only"],
  ["MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"],
  ["DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"],
  ["PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"],
  ["Ready", "True", "KubeletReady", "kubelet is posting ready status"],
] as const;
const CAPACITY = { cpu: "8", memory: "32863412Ki", pods: "110", "ephemeral-storage": "101430960Ki" };
const NODE_INFO = {
  architecture: "amd64",
  operatingSystem: "linux",
  osImage: "Simulated Linux",
  kernelVersion: "6.8.0",
  containerRuntimeVersion: "containerd://2.1.0",
  kubeletVersion: VERSION,
};

export function nodeManifest(
  name: string,
  zone: string,
  controlPlane: boolean,
  since: number,
  now: number,
): KubeObject {
  const at = timestamp(since);
  const labels = {
    "kubernetes.io/hostname": name,
    "kubernetes.io/arch": "amd64",
    "kubernetes.io/os": "linux",
    [ZONE_LABEL]: zone,
    ...(controlPlane ? { "node-role.kubernetes.io/control-plane": "" } : {}),
  };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, creationTimestamp: at, labels, annotations: { "cluster.x-k8s.io/machine": name } },
    spec: { providerID: `simulated://${name}` },
    status: {
      capacity: CAPACITY,
      allocatable: CAPACITY,
      conditions: NODE_CONDITIONS.map(([type, status, reason, message]) => ({
        type,
        status,
        lastHeartbeatTime: timestamp(now),
        lastTransitionTime: at,
        reason,
        message,
      })),
      addresses: [{ type: "Hostname", address: name }],
      nodeInfo: NODE_INFO,
    },
  };
}
