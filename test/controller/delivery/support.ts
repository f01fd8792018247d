import { deliverTo } from "../../../src/controller/delivery/run.ts";
import type { Untyped } from "../../support/client.ts";
import type { ClusterApiVersion } from "../../support/crds.ts";
import { operator } from "../../support/fleet.ts";
import { uniqueName, workloadServer } from "../../support/kube.ts";
import type { KubeServer } from "../../support/kube-server.ts";
import { condition, createCapiCluster, createNode, Handle } from "../../support/objects.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { rolloutApi, rule } from "../../services/rollouts/support.ts";

export const CLASS_DEFAULT = { clusterClass: { name: "standard", machineDeploymentClass: "worker" } };

export function checksOf(timeoutSeconds: number) {
  return { checks: { unhealthyNodeConditions: [rule("Ready", "False", timeoutSeconds)] } };
}

export const MATCHES_EVERY_NODE = { checks: { unhealthyNodeConditions: [rule("FanBroken", "False", 0)] } };

export function nativePolicy(spec: object, name = "workers") {
  return {
    apiVersion: "fleetmedic/v1",
    kind: "HealthPolicy",
    metadata: { name },
    spec: { delivery: "Native", ...spec },
  };
}

export interface NativeOptions {
  version?: ClusterApiVersion;
  mode?: string;
  /** By name, more fields for the MachineDeployment in the Cluster's topology. */
  clusters?: Record<string, object>;
  /** More fields for the class's MachineDeployment. */
  classWorker?: object;
}

/** Clusters of one class, each with one healthy Machine, in a namespace of a real API server. */
export async function startNativeFleet(server: KubeServer, options: NativeOptions = {}) {
  const { version = "v1beta2", mode = "ENFORCE", clusters = { c1: {}, c2: {} }, classWorker } = options;
  const [namespace, workload] = [await server.createNamespace(), await workloadServer()];
  const apiVersion = `cluster.x-k8s.io/${version}`;
  const base = `/apis/${apiVersion}/namespaces/${namespace}`;
  const reference = { apiVersion: "test.fleetmedic/v1", kind: "TestTemplate", name: "any" };
  const template = version === "v1beta2" ? { templateRef: reference } : { ref: reference };
  const parts = { bootstrap: template, infrastructure: template };
  const clusterClass = await Handle.create(server, `${base}/clusterclasses`, {
    apiVersion,
    kind: "ClusterClass",
    metadata: { name: "standard" },
    spec: {
      infrastructure: template,
      controlPlane: { ...template, machineInfrastructure: template },
      workers: {
        machineDeployments: [
          { class: "worker", ...(version === "v1beta2" ? parts : { template: parts }), ...classWorker },
        ],
      },
    },
  });
  const handles: Record<string, Handle> = {};
  for (const [name, more] of Object.entries(clusters)) {
    const topology = {
      ...(version === "v1beta2" ? { classRef: { name: "standard" } } : { class: "standard" }),
      version: "v1.34.0",
      workers: { machineDeployments: [{ name: "md", class: "worker", replicas: 1, ...more }] },
    };
    const made = await createCapiCluster(server, {
      namespace,
      name,
      version,
      kubeconfig: workload.kubeconfig(),
      spec: { topology },
    });
    const node = await createNode(workload, uniqueName(name));
    await node.patchStatus({ conditions: [condition("Ready", "True"), condition("FanBroken", "False")] });
    const labels = { "topology.cluster.x-k8s.io/owned": "", "topology.cluster.x-k8s.io/deployment-name": "md" };
    await made.addMachine(`${name}-m0`, { nodeName: node.name, labels });
    handles[name] = made.cluster;
  }
  const service = await startService();
  const [api, rollouts] = [operator(service), rolloutApi(service)];
  const registration = await api.register({ kubeconfig: server.kubeconfig(), namespace, mode });
  for (const name of Object.keys(clusters)) await until(`${name} is read`, () => api.machine(`${name}-m0`));

  const deliveries = async () => {
    const { nativeDeliveries } = await service.query(
      "{ nativeDeliveries { nodes { cluster { name } version state message } } }",
    );
    return Object.fromEntries(nativeDeliveries.nodes.map((each: Untyped) => [each.cluster.name, each]));
  };
  const { id } = await service.backend.database.registration.findFirstOrThrow();
  return {
    service,
    api,
    rollouts,
    registration,
    clusterClass,
    clusters: handles,
    base,
    deliveries,
    /** Does not wait for the next look for drift. */
    settle: () =>
      until(
        "delivery settles",
        async () => (await deliverTo(service.backend, id, new AbortController().signal)) === "settled",
      ),
    states: async () =>
      Object.fromEntries(Object.entries<Untyped>(await deliveries()).map(([name, { state }]) => [name, state])),
    classes: async () =>
      (await service.query("{ nativeClassDeliveries { nodes { state message takeOverPending } } }"))
        .nativeClassDeliveries.nodes,
    checks: async (): Promise<Untyped[]> => (await server.get(`${base}/machinehealthchecks`)).items,
    override: async (name: string) => (await handles[name]!.get()).spec.topology.workers.machineDeployments[0],
    inClass: async () => (await clusterClass.get()).spec.workers.machineDeployments[0],
    archive: (name = "workers") => rollouts.mutate("policyArchive", "PolicyArchiveInput", { name }, ""),
    takeOver: () => rollouts.mutate("clusterClassTakeOver", "ClusterClassTakeOverInput", { policy: "workers" }, ""),
    restore: () =>
      rollouts.mutate("nativeDeliveryRestore", "NativeDeliveryRestoreInput", { policy: "workers" }, "count"),
    setMode: async (name: string, mode: string) =>
      api.change("clusterUpdate", { id: (await api.clusters()).find((each: Untyped) => each.name === name).id, mode }),
  };
}
