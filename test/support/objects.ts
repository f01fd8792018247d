import { onCleanup } from "./cleanup.ts";
import type { Untyped } from "./client.ts";
import type { ClusterApiVersion } from "./crds.ts";
import type { KubeServer } from "./kube-server.ts";

// Clusters, Machines and Nodes as their controllers would leave them, on real API servers.

type Labels = Record<string, string>;

const DAY = 86_400;

export const stamp = (secondsAgo = 0) => new Date(Date.now() - secondsAgo * 1000).toISOString().replace(/\.\d+/, "");

export function condition(type: string, status: string, ageSeconds = DAY, words = {}) {
  return { type, status, reason: "Observed", message: "As observed.", lastTransitionTime: stamp(ageSeconds), ...words };
}

export function conditionOf(object: Untyped, type: string) {
  return object.status?.conditions?.find((each: Untyped) => each.type === type);
}

/** Whether a Cluster API Machine has been handed over, in either way. */
export function isMarked(machine: Untyped): boolean {
  const bothFalse = ["HealthCheckSucceeded", "OwnerRemediated"].every(
    (type) => conditionOf(machine, type)?.status === "False",
  );
  return bothFalse || "cluster.x-k8s.io/remediate-machine" in (machine.metadata.annotations ?? {});
}

/** One object on a server. */
export class Handle {
  readonly server: KubeServer;
  readonly path: string;
  readonly name: string;
  readonly uid: string;
  readonly ownerReference: object;

  constructor(server: KubeServer, collection: string, { apiVersion, kind, metadata: { name, uid } }: Untyped) {
    this.server = server;
    this.path = `${collection}/${name}`;
    this.name = name;
    this.uid = uid;
    this.ownerReference = { apiVersion, kind, name, uid, controller: true };
  }

  static async create(server: KubeServer, collection: string, object: object, status?: object) {
    const handle = new Handle(server, collection, await server.post(collection, object));
    if (status) await handle.patchStatus(status);
    return handle;
  }

  get() {
    return this.server.get(this.path);
  }

  /** Null if it is gone. */
  find() {
    return this.get().catch((error) => (error.status === 404 ? null : Promise.reject(error)));
  }

  patch(patch: object) {
    return this.server.patch(this.path, patch);
  }

  patchStatus(status: object) {
    return this.server.patch(`${this.path}/status`, { status });
  }

  annotate(annotations: Record<string, string | null>) {
    return this.patch({ metadata: { annotations } });
  }

  async setCondition(type: string, status: string, ageSeconds = 0, words = {}) {
    const others = ((await this.get()).status?.conditions ?? []).filter((each: Untyped) => each.type !== type);
    return this.patchStatus({ conditions: [...others, condition(type, status, ageSeconds, words)] });
  }

  /** What a kubelet does every few minutes. */
  async heartbeat(secondsAgo = 0) {
    const { conditions } = (await this.get()).status;
    const lastHeartbeatTime = stamp(secondsAgo);
    return this.patchStatus({
      conditions: conditions.map((each: object) => ({ ...each, lastHeartbeatTime })).reverse(),
    });
  }

  delete() {
    return this.server.delete(this.path);
  }

  /** Leaves it with a deletionTimestamp, as while its Node drains. */
  async startDeleting() {
    await this.patch({ metadata: { finalizers: ["test.fleetmedic/drain"] } });
    await this.delete();
  }

  finishDeleting() {
    return this.patch({ metadata: { finalizers: null } });
  }
}

/** A healthy Node. It is deleted after the test file. */
export async function createNode(server: KubeServer, name: string, options: { labels?: Labels; spec?: object } = {}) {
  const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure"].map((type) => condition(type, "False"));
  const node = await Handle.create(server, "/api/v1/nodes", {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: options.labels },
    spec: { providerID: `test://${name}`, ...options.spec },
    status: { conditions: [...pressures, condition("Ready", "True")] },
  });
  onCleanup(() => node.delete().catch(() => {}));
  return node;
}

export interface CapiClusterOptions {
  namespace: string;
  name: string;
  version?: ClusterApiVersion;
  /** The workload cluster's. Absent: no Secret. */
  kubeconfig?: string;
  initialized?: boolean;
  labels?: Labels;
  spec?: object;
}

export interface MachineOptions {
  labels?: Labels;
  /** Default: the Machine's own name. Null: no Node yet. */
  nodeName?: string | null;
  /** Default: the MachineSet `workers`. Null: no owner. */
  owner?: { kind: string; name: string } | null;
  spec?: object;
}

export async function createCapiCluster(server: KubeServer, options: CapiClusterOptions) {
  const { namespace, name, version = "v1beta2", initialized = true } = options;
  const apiVersion = `cluster.x-k8s.io/${version}`;
  const create = (kind: string, metadata: object, spec: object, status?: object) => {
    const collection = `/apis/${apiVersion}/namespaces/${namespace}/${kind.toLowerCase()}${kind.endsWith("s") ? "es" : "s"}`;
    return Handle.create(server, collection, { apiVersion, kind, metadata, spec }, status);
  };
  const secrets = `/api/v1/namespaces/${namespace}/secrets`;
  const setKubeconfig = (value: string) =>
    server
      .post(secrets, { metadata: { name: `${name}-kubeconfig` }, stringData: { value } })
      .catch(() => server.patch(`${secrets}/${name}-kubeconfig`, { stringData: { value } }));

  if (options.kubeconfig) await setKubeconfig(options.kubeconfig);
  const gates = [
    condition("InfrastructureReady", "True"),
    condition("ControlPlaneInitialized", initialized ? "True" : "False"),
  ];
  const cluster = await create(
    "Cluster",
    { name, labels: options.labels },
    { paused: false, ...options.spec },
    { conditions: gates },
  );
  const member = { "cluster.x-k8s.io/cluster-name": name };

  const addMachine = (machine: string, machineOptions: MachineOptions = {}) => {
    const { labels, nodeName = machine, owner = { kind: "MachineSet", name: "workers" }, spec } = machineOptions;
    const group = "infrastructure.cluster.x-k8s.io";
    const where = version === "v1beta2" ? { apiGroup: group } : { apiVersion: `${group}/v1beta1` };
    const ready = [version === "v1beta2" ? "BootstrapConfigReady" : "BootstrapReady", "InfrastructureReady", "Ready"];
    return create(
      "Machine",
      {
        name: machine,
        labels: { ...member, ...labels },
        ownerReferences: owner ? [{ apiVersion, ...owner, uid: `uid-${owner.name}`, controller: true }] : [],
      },
      {
        clusterName: name,
        bootstrap: { dataSecretName: "none" },
        infrastructureRef: { ...where, kind: "TestMachine", name: machine },
        ...spec,
      },
      { conditions: ready.map((type) => condition(type, "True")), ...(nodeName && { nodeRef: { name: nodeName } }) },
    );
  };

  /** `Ready=False` for five minutes, on every Machine of the cluster unless `spec` says otherwise. */
  const addHealthCheck = (check: string, spec: object = {}, metadata: object = {}) => {
    const rule = { type: "Ready", status: "False" };
    const checks =
      version === "v1beta2"
        ? { checks: { unhealthyNodeConditions: [{ ...rule, timeoutSeconds: 300 }] } }
        : { unhealthyConditions: [{ ...rule, timeout: "5m" }] };
    const whole = { clusterName: name, selector: { matchLabels: member }, ...checks, ...spec };
    return create("MachineHealthCheck", { name: check, ...metadata }, whole);
  };

  return { cluster, create, addMachine, addHealthCheck, setKubeconfig };
}

/** A MachineDeployment and its MachineSet in a seed's namespace. */
export async function createGardenerPool(server: KubeServer, namespace: string, name: string) {
  const apiVersion = "machine.sapcloud.io/v1alpha1";
  const create = (kind: string, metadata: object, spec: object, status?: object) => {
    const collection = `/apis/${apiVersion}/namespaces/${namespace}/${kind.toLowerCase()}s`;
    return Handle.create(server, collection, { apiVersion, kind, metadata, spec }, status);
  };
  const deployment = await create("MachineDeployment", { name }, { template: {} });
  const set = await create("MachineSet", { name: `${name}-set`, ownerReferences: [deployment.ownerReference] }, {});

  const addMachine = (machine: string, options: Omit<MachineOptions, "owner"> & { phase?: string } = {}) => {
    const { labels, nodeName = machine, phase = "Running", spec = {} } = options;
    return create(
      "Machine",
      {
        name: machine,
        labels: { name, ...(nodeName && { node: nodeName }), ...labels },
        ownerReferences: [set.ownerReference],
      },
      spec,
      {
        currentStatus: { phase, lastUpdateTime: stamp(DAY) },
        conditions: phase === "Pending" ? [] : [condition("Ready", "True")],
      },
    );
  };
  return { deployment, set, addMachine };
}

export const REBOOT = { group: "remediation.test.fleetmedic", apiVersion: "remediation.test.fleetmedic/v1" };

/** A RebootTemplate, with the CRDs for it and for its Reboot requests. */
export async function createRebootTemplate(server: KubeServer, namespace: string, name: string, annotations?: Labels) {
  const { group, apiVersion } = REBOOT;
  await Promise.all(["RebootTemplate", "Reboot"].map((kind) => server.addCrd({ group, kind })));
  const at = `/apis/${apiVersion}/namespaces/${namespace}`;
  const template = { metadata: { labels: { team: "metal" } }, spec: { strategy: name } };
  const metadata = { name, annotations };
  await server.post(`${at}/reboottemplates`, { apiVersion, kind: "RebootTemplate", metadata, spec: { template } });
  return {
    ref: { apiVersion, kind: "RebootTemplate", name },
    requestsPath: `${at}/reboots`,
    requests: async (): Promise<Untyped[]> => (await server.get(`${at}/reboots`)).items,
  };
}
