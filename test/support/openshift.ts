import type { KubeServer } from "./kube.ts";
import { Handle, stamp } from "./objects.ts";

const GROUP = "machine.openshift.io";
export const MACHINE_API = `${GROUP}/v1beta1`;
export const ROLE = `${GROUP}/cluster-api-machine-role`;
export const WORKERS = { matchLabels: { [ROLE]: "worker" } };

export interface MachineOptions {
  labels?: Record<string, string>;
  nodeName?: string | null;
  status?: object;
  /** Null for a Machine that nothing owns. */
  owner?: { kind: string; name: string } | null;
}

/** Stand-ins for OpenShift's CRDs. A server that has the real ones keeps them. */
export async function installMachineApi(server: KubeServer) {
  const kinds = ["Machine", "MachineHealthCheck"];
  await Promise.all(kinds.map((kind) => server.addCrd({ group: GROUP, kind, version: "v1beta1" })));
}

export function machineObject(name: string, options: MachineOptions = {}) {
  const { labels, nodeName = name, status, owner = { kind: "MachineSet", name: "workers" } } = options;
  const ownerReferences = owner ? [{ apiVersion: MACHINE_API, ...owner, uid: owner.name, controller: true }] : [];
  const joined = nodeName !== null && { nodeRef: { kind: "Node", name: nodeName } };
  return {
    apiVersion: MACHINE_API,
    kind: "Machine",
    metadata: { name, labels: { [ROLE]: "worker", ...labels }, ownerReferences },
    spec: { providerID: `test://${nodeName ?? name}` },
    status: { phase: joined ? "Running" : "Provisioned", lastUpdated: stamp(), ...joined, ...status },
  };
}

export function healthCheckObject(name: string, spec: object = {}, annotations?: Record<string, string>) {
  const unhealthyConditions = ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeout: "5m" }));
  return {
    apiVersion: MACHINE_API,
    kind: "MachineHealthCheck",
    metadata: { name, annotations },
    spec: { selector: WORKERS, unhealthyConditions, ...spec },
  };
}

/** No controller runs, so the set is only a name in its Machines' owner references. */
export function machineSet(server: KubeServer, namespace: string, setName = "workers") {
  const at = `/apis/${MACHINE_API}/namespaces/${namespace}`;
  return {
    addMachine(name: string, options: MachineOptions = {}) {
      const { status, ...machine } = machineObject(name, { owner: { kind: "MachineSet", name: setName }, ...options });
      return Handle.create(server, `${at}/machines`, machine, status);
    },
    addHealthCheck: (...args: Parameters<typeof healthCheckObject>) =>
      Handle.create(server, `${at}/machinehealthchecks`, healthCheckObject(...args)),
  };
}
