import type { Target } from "../../src/providers/contract.ts";
import type { ClusterApiVersion } from "../support/crds.ts";
import { type KubeServer, managementServer, startKubeServer, workloadServer } from "../support/kube.ts";
import { createCapiCluster, createGardenerPool, type Handle } from "../support/objects.ts";
import { installMachineApi, machineSet } from "../support/openshift.ts";
import { target, userWith } from "./harness.ts";

// One cluster of each provider, on real API servers.

export let management: KubeServer;
export let workload: KubeServer;
export let older: KubeServer;

export async function startServers() {
  [management, workload, older] = await Promise.all([
    managementServer(),
    workloadServer(),
    startKubeServer({ clusterApi: "v1beta1" }),
  ]);
}

export interface Site {
  /** Where templates and Events are. */
  server: KubeServer;
  namespace: string;
  eventNamespace: string;
  target(...rbacArgs: string[]): Promise<Target>;
  addMachine(node: Handle): Promise<Handle>;
}

export async function clusterApiSite(server: KubeServer, version: ClusterApiVersion, single = false): Promise<Site> {
  const namespace = await server.createNamespace();
  const cluster = await createCapiCluster(server, { namespace, name: "one", version });
  const nodesUser = (args: string[]) => userWith(workload, ...args, "--side", "nodes");
  if (!single) await cluster.setKubeconfig(await nodesUser(["--mode", "enforce"]));
  return {
    server,
    namespace,
    eventNamespace: namespace,
    async target(...args) {
      const machines = await userWith(server, ...args, "-n", namespace, ...(single ? ["--single-cluster"] : []));
      return single ? target("one", await nodesUser(args), namespace, machines) : target("hub", machines, namespace);
    },
    addMachine: (node) => cluster.addMachine(node.name),
  };
}

export async function gardenerSite(): Promise<Site> {
  const namespace = await management.createNamespace();
  const pool = await createGardenerPool(management, namespace, "workers");
  return {
    server: workload,
    namespace: await workload.createNamespace(),
    eventNamespace: namespace,
    async target(...args) {
      const shoot = await userWith(workload, ...args, "--provider", "gardener", "--side", "nodes");
      const seed = await userWith(management, ...args, "--provider", "gardener", "--side", "machines", "-n", namespace);
      return target("shoot", shoot, namespace, seed);
    },
    addMachine: (node) => pool.addMachine(node.name),
  };
}

/** Its Machines are kept apart from its Nodes here, so that the other providers' Nodes are on a server without them. */
export async function openShiftSite(): Promise<Site> {
  const [namespace] = await Promise.all([management.createNamespace(), installMachineApi(management)]);
  const set = machineSet(management, namespace);
  return {
    server: management,
    namespace,
    eventNamespace: namespace,
    async target(...args) {
      const own = [...args, "--provider", "openshift", "--side"];
      const machines = await userWith(management, ...own, "machines", "-n", namespace);
      return target("openshift", await userWith(workload, ...own, "nodes"), namespace, machines);
    },
    addMachine: (node) => set.addMachine(node.name),
  };
}

export async function nodesOnlySite(): Promise<Site> {
  return {
    server: workload,
    namespace: await workload.createNamespace(),
    eventNamespace: "default",
    target: async (...args) => target("plain", await userWith(workload, ...args, "--provider", "nodes-only")),
    addMachine: async (node) => node,
  };
}
