import { expect, test } from "vitest";
import { listAll } from "../../src/kube/list.ts";
import { parseGardenerMachine } from "../../src/providers/gardener/machine.ts";
import { until } from "../support/until.ts";
import { clientOf, simulator } from "./support.ts";

const QUICK = { owner: { delayMs: 0, drainMs: 0, bootMs: 0 }, nodeBytes: 2000 };
const stepsOf = (sim: Awaited<ReturnType<typeof simulator>>) =>
  sim.repairs().map(({ cluster, machine, kind }) => `${cluster} ${machine} ${kind}`);

test("a shoot keeps its Machines' phases, and replaces only one that is deleted", async () => {
  const sim = await simulator(QUICK);
  const { seed, namespace } = sim.addShoot({ name: "one", machines: 3 });
  const client = clientOf(sim.kubeconfig({ cluster: seed }));
  const path = `/apis/machine.sapcloud.io/v1alpha1/namespaces/${namespace}/machines`;
  const phases = async () =>
    [...(await listAll(client, { path, parse: parseGardenerMachine })).items.values()].map(
      ({ name, phase, problem }) => problem ?? `${name} ${phase}`,
    );
  sim.setCondition("one", ["one-m0", "one-m1"], { type: "Ready", status: "False" });
  expect(await phases()).toEqual(["one-m0 Unknown", "one-m1 Unknown", "one-m2 Running"]);

  await client.deleteIfPresent(`${path}/one-m0`, {});
  await until("the replacement has a Node", () => sim.get({ kind: "Node", name: "one-m3", cluster: "one" }));
  await until("the old Machine is gone", () => !sim.machines("one").includes("one-m0"));
  expect(await phases()).toEqual(["one-m1 Unknown", "one-m2 Running", "one-m3 Running"]);
  expect(stepsOf(sim)).toEqual(["one one-m0 marked", "one one-m0 deleting", "one one-m0 replaced"]);
});

test("a node group replaces a Node that stays cordoned, and not one that is let off in time", async () => {
  const sim = await simulator(QUICK);
  sim.addNodesOnly({ name: "one", machines: 2 });
  const cordon = (name: string, unschedulable: boolean) =>
    sim.patch({ kind: "Node", name, cluster: "one" }, { spec: { unschedulable } });
  cordon("one-m0", true);
  cordon("one-m0", false);
  cordon("one-m1", true);
  await until("the replacement has joined", () => sim.machines("one").includes("one-m2"));
  expect(sim.machines("one")).toEqual(["one-m0", "one-m2"]);
  expect(stepsOf(sim).slice(0, 3)).toEqual(["one one-m0 marked", "one one-m0 withdrawn", "one one-m1 marked"]);
  expect(() => sim.addCluster({ name: "one", machines: 1 })).toThrow("already has a cluster one");
});

test("an endless list ends with its fault, and a throttle refuses only writes", async () => {
  const sim = await simulator(QUICK);
  sim.addNodesOnly({ name: "one", machines: 2 });
  const client = clientOf(sim.kubeconfig({ cluster: "one" }));
  const list = () => listAll(client, { path: "/api/v1/nodes", maxItems: 600, parse: () => true });
  sim.inject("one", { kind: "endless" });
  await expect(list()).rejects.toThrow("past the limit of 600 objects");

  sim.inject("one", { kind: "throttle", retryAfterSeconds: 30 });
  expect((await list()).items.size).toBe(2);
  await expect(client.patch("/api/v1/nodes/one-m0", "merge", {})).rejects.toMatchObject({ retryAfterMs: 30_000 });
});
