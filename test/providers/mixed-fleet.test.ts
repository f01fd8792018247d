import { beforeAll, expect, it } from "vitest";
import type { Untyped } from "../support/client.ts";
import { fleetBudget, operator, workersPolicy } from "../support/fleet.ts";
import { type KubeServer, managementServer, startKubeServer, uniqueName, workloadServer } from "../support/kube.ts";
import { createCapiCluster, createGardenerPool, createNode, type Handle, isMarked, stamp } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { userWith } from "./harness.ts";

// The real service over four kinds of cluster, with one policy and one budget, under the printed permissions.

interface Member {
  name: string;
  node: Handle;
  machine: Handle;
}

const labels = { fleet: uniqueName("mixed") };
const KINDS = ["new", "old", "shoot", "plain"] as const;
const fleet = {} as Record<(typeof KINDS)[number], Member[]>;
let api: ReturnType<typeof operator>;
let gardenerPool: Awaited<ReturnType<typeof createGardenerPool>>;
let older: KubeServer;

async function members(nodes: KubeServer, addMachine: (name: string, index: number) => Promise<Handle>) {
  const one = async (index: number) => {
    const node = await createNode(nodes, uniqueName("m"));
    return { name: node.name, node, machine: await addMachine(node.name, index) };
  };
  return Promise.all([0, 1, 2].map(one));
}

beforeAll(async () => {
  const [management, workload, service, own] = await Promise.all([
    managementServer(),
    workloadServer(),
    startService(),
    startKubeServer({ clusterApi: "v1beta1" }),
  ]);
  older = own;
  api = operator(service);
  const enforce = ["--mode", "enforce"];
  const nodesUser = await userWith(older, ...enforce, "--side", "nodes");
  const steps = [{ action: "Cordon", timeoutSeconds: 1 }, { action: "Replace" }];
  // The server with the plain Nodes is shared with other tests, whose broken Nodes would look like an outage.
  const brakes = { clusterOutage: { enabled: false }, zoneOutage: { enabled: false } };
  await api.apply(
    workersPolicy({ selector: { matchLabels: labels }, remediation: { steps, brakes } }),
    fleetBudget({ limit: 4, windowSeconds: 3600 }),
  );

  for (const [name, server, version] of [
    ["new", management, "v1beta2"],
    ["old", older, "v1beta1"],
  ] as const) {
    const namespace = await server.createNamespace();
    const cluster = await createCapiCluster(server, { namespace, name, version, kubeconfig: nodesUser });
    fleet[name] = await members(older, (machine, index) =>
      cluster.addMachine(machine, { labels, owner: { kind: "MachineSet", name: `pool-${index}` } }),
    );
    const kubeconfig = await userWith(server, ...enforce, "-n", namespace);
    await api.register({ name: `${name}-hub`, kubeconfig, namespace, mode: "ENFORCE" });
  }

  const namespace = await management.createNamespace();
  gardenerPool = await createGardenerPool(management, namespace, "workers");
  fleet.shoot = await members(older, (machine) => gardenerPool.addMachine(machine, { labels }));
  const seed = await userWith(management, ...enforce, "--provider", "gardener", "--side", "machines", "-n", namespace);
  await api.register({ name: "shoot", kubeconfig: nodesUser, machinesKubeconfig: seed, namespace, mode: "ENFORCE" });

  const plain = await Promise.all(
    ["a", "b", "c"].map((pool) =>
      createNode(workload, uniqueName("m"), { labels: { ...labels, "karpenter.sh/nodepool": pool } }),
    ),
  );
  fleet.plain = plain.map((node) => ({ name: node.name, node, machine: node }));
  await api.register({
    name: "plain",
    kubeconfig: await userWith(workload, ...enforce, "--provider", "nodes-only"),
    mode: "ENFORCE",
  });
});

// Three of the clusters have their Nodes on one server, where each sees the others' as Nodes with no Machine.
const seen = (cluster: string, name: string, what: string, holds: (machine: Untyped) => unknown) =>
  until(`${name} of ${cluster} ${what}`, async () => {
    const machine = await api.machine(name, cluster);
    if (!holds(machine)) throw new Error(JSON.stringify(machine));
    return machine;
  });
const held = (cluster: string, name: string, code: string) =>
  seen(cluster, name, `is held as ${code}`, ({ decision }) =>
    decision.holds.some((hold: Untyped) => hold.code === code),
  );
const breakNode = ({ node }: Member) => node.setCondition("Ready", "False", 400);
const isCordoned = async ({ node }: Member) => (await node.get()).spec.unschedulable === true;

it("judges all four kinds by one policy", async () => {
  for (const kind of KINDS) {
    for (const { name } of fleet[kind])
      await seen(kind, name, "is healthy", ({ verdict }) => verdict.state === "HEALTHY");
  }
  expect((await api.clusters()).map(({ name }: Untyped) => name)).toEqual(KINDS.toSorted());
});

it("keeps to Gardener's rule of one at a time, while a sibling is still being made", async () => {
  const sibling = await gardenerPool.addMachine(uniqueName("m"), { phase: "Pending" });
  await seen("shoot", sibling.name, "is seen", Boolean);
  await breakNode(fleet.shoot[0]!);
  await held("shoot", fleet.shoot[0]!.name, "MAX_IN_FLIGHT");
  expect(await isCordoned(fleet.shoot[0]!)).toBe(false);
  await sibling.delete();
  await until("it is cordoned", () => isCordoned(fleet.shoot[0]!));
});

it("repairs each kind in its own way", async () => {
  for (const kind of ["new", "old", "plain"] as const) await breakNode(fleet[kind][0]!);
  for (const kind of KINDS) await until(`the Node of ${kind} is cordoned`, () => isCordoned(fleet[kind][0]!));
  for (const kind of ["new", "old"] as const) {
    await until(`the Machine of ${kind} is marked`, async () => isMarked(await fleet[kind][0]!.machine.get()));
  }
  await until("the Gardener Machine is deleted", async () => (await fleet.shoot[0]!.machine.find()) === null);
  await held("plain", fleet.plain[0]!.name, "NO_OWNER");
  expect(await api.events({ types: ["REMEDIATION_STARTED"] })).toHaveLength(4);
});

it("follows the Gardener Machine to a Running replacement", async () => {
  const node = await createNode(older, uniqueName("m"));
  const replacement = await gardenerPool.addMachine(node.name, { labels, phase: "Pending" });
  const repair = (state: string) =>
    seen(
      "shoot",
      fleet.shoot[0]!.name,
      `is ${state}`,
      ({ remediations }) =>
        remediations.nodes[0].state === state && remediations.nodes[0].replacementName === node.name,
    );
  await repair("AWAITING_REPLACEMENT");
  await replacement.patchStatus({ currentStatus: { phase: "Running", lastUpdateTime: stamp() } });
  expect((await repair("REPLACED")).goneAt).not.toBeNull();
});

it("holds a further fault in any kind, as the four have spent the one budget", async () => {
  for (const kind of KINDS) await breakNode(fleet[kind][1]!);
  for (const kind of KINDS) {
    await held(kind, fleet[kind][1]!.name, "BUDGET");
    expect(await isCordoned(fleet[kind][1]!)).toBe(false);
  }
});
