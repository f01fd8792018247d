import { expect, test } from "vitest";
import type { KubeClient } from "../../src/kube/client.ts";
import { spawnSimulator } from "../../src/simulator/child.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { Untyped } from "../support/client.ts";
import { until } from "../support/until.ts";
import { CAPI, clientOf, simulator } from "./support.ts";

const QUICK = { owner: { delayMs: 0, drainMs: 0, bootMs: 0 } };
const machinePath = (name: string) => `${CAPI}/namespaces/default/machines/${name}`;

function applyConditions(client: KubeClient, name: string, statuses: Record<string, string>) {
  const conditions = Object.entries(statuses).map(([type, status]) => ({ type, status }));
  const body = { apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Machine", metadata: { name }, status: { conditions } };
  return client.patch(`${machinePath(name)}/status`, "apply", body, { query: { fieldManager: "test", force: "true" } });
}

test("the owner replaces a Machine that has both conditions, and not one that has either alone", async () => {
  const sim = await simulator(QUICK);
  sim.addCluster({ name: "one", machines: 3 });
  const client = clientOf(sim.kubeconfig({ user: "tester" }));
  await applyConditions(client, "one-m0", { HealthCheckSucceeded: "False" });
  await applyConditions(client, "one-m1", { OwnerRemediated: "False" });
  await applyConditions(client, "one-m2", { HealthCheckSucceeded: "False", OwnerRemediated: "False" });
  await until("the replacement has a Node", () => sim.get({ kind: "Node", name: "one-m3", cluster: "one" }));
  expect(sim.machines("one")).toEqual(["one-m0", "one-m1", "one-m3"]);
  expect(sim.machines("one", "zone-c")).toEqual(["one-m3"]);
  expect(sim.repairs().map(({ machine, kind }) => `${machine} ${kind}`)).toEqual(
    ["marked", "deleting", "replaced"].map((kind) => `one-m2 ${kind}`),
  );
  expect(sim.writes()).toMatchObject(
    Array.from({ length: 3 }, () => ({ cluster: null, user: "tester", method: "PATCH", status: 200 })),
  );
});

test("the annotation counts only under a MachineHealthCheck", async () => {
  const sim = await simulator(QUICK);
  sim.addCluster({ name: "bare", machines: 1 });
  sim.addCluster({ name: "checked", machines: 1, healthCheck: {} });
  const metadata = { annotations: { "cluster.x-k8s.io/remediate-machine": "" } };
  for (const name of ["bare-m0", "checked-m0"]) sim.patch({ kind: "Machine", name }, { metadata });
  await until("one is replaced", () => sim.machines("checked").includes("checked-m1"));
  expect(sim.machines("bare")).toEqual(["bare-m0"]);
});

test("a withdrawn mark is cleared", async () => {
  const sim = await simulator({ owner: { delayMs: 600_000 } });
  sim.addCluster({ name: "one", machines: 1 });
  const client = clientOf(sim.kubeconfig());
  await applyConditions(client, "one-m0", { HealthCheckSucceeded: "False", OwnerRemediated: "False" });
  await applyConditions(client, "one-m0", { HealthCheckSucceeded: "True", OwnerRemediated: "False" });
  await until("it is cleared", () => !JSON.stringify(sim.list("Machine")).includes("OwnerRemediated"));
  expect(sim.repairs().map(({ kind }) => kind)).toEqual(["marked", "withdrawn"]);
});

test("a deleted Machine is replaced, and with a broken image its replacement has no Node", async () => {
  const sim = await simulator(QUICK);
  sim.addClusters(2, { machines: 1 });
  sim.breakImage("c0");
  for (const name of ["c0-m0", "c1-m0"]) await clientOf(sim.kubeconfig()).delete(machinePath(name));
  await until("the later one has a Node", () => sim.get({ kind: "Node", name: "c1-m1", cluster: "c1" }));
  expect(sim.machines("c0")).toEqual(["c0-m1"]);
  expect(sim.list("Node", "c0")).toEqual([]);
});

test("a script can play the owner", async () => {
  const sim = await simulator({ owner: false });
  sim.addCluster({ name: "one", machines: 1 });
  expect(sim.replaceMachine("one", "one-m0")).toBe("one-m1");
  expect(sim.list("Node", "one")).toEqual([]);
  sim.joinNode("one", "one-m1");
  expect(sim.list("Machine")).toMatchObject([{ status: { nodeRef: { name: "one-m1" } } }]);
});

test.each([8000, 30_000, 55_000])("a Node is about %i bytes when asked to be", async (nodeBytes) => {
  const sim = await simulator({ nodeBytes });
  sim.addCluster({ name: "one", machines: 1 });
  const node = await clientOf(sim.kubeconfig({ cluster: "one" })).get("/api/v1/nodes/one-m0");
  expect(Math.abs(JSON.stringify(node).length - nodeBytes)).toBeLessThan(1000);
});

test("the Secret holds a working kubeconfig, which stops working when it rotates", async () => {
  const sim = await simulator();
  sim.addCluster({ name: "one", namespace: "team", machines: 1 });
  const fromSecret = () => {
    const secret: Untyped = sim.get({ kind: "Secret", name: "one-kubeconfig", namespace: "team" });
    return clientOf(Buffer.from(secret.data.value, "base64").toString());
  };
  const old = fromSecret();
  await old.get("/api/v1/nodes");
  sim.rotateCredentials("team/one");
  await expect(old.get("/api/v1/nodes")).rejects.toMatchObject({ kind: "credentials" });
  expect(await fromSecret().get("/api/v1/nodes")).toHaveProperty("items.length", 1);
});

test("a skewed clock shows in the Nodes' times, and every kubelet reports", async () => {
  const sim = await simulator({ heartbeatSeconds: 0.2 });
  sim.addCluster({ name: "one", machines: 3 });
  sim.skewClock("one", 3_600_000);
  const ahead = (node: Untyped) => Date.parse(node.status.conditions[0].lastHeartbeatTime) > Date.now() + 1_800_000;
  await until("all have reported", () => sim.list("Node", "one").every(ahead));
});

test("in a child process it takes calls and scripts, and reports their errors", async () => {
  const remote = await spawnSimulator();
  onCleanup(() => remote.stop());
  expect(await remote.call("addClusters", 2, { machines: 2 })).toEqual(["c0", "c1"]);
  await remote.play([
    { afterMs: 20, call: ["deleteNode", "c0", "c0-m1"] },
    { afterMs: 0, call: ["setCondition", "c0", "c0-m1", { type: "Ready", status: "False" }] },
  ]);
  const client = clientOf(await remote.call("kubeconfig", { cluster: "c0" }));
  expect(await client.get("/api/v1/nodes")).toHaveProperty("items.length", 1);
  await expect(remote.call("removeCluster", "absent")).rejects.toThrow("no cluster absent");
  await remote.stop();
  await expect(remote.call("clusters")).rejects.toThrow("has stopped");
});
