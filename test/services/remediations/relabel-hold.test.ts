import { beforeAll, expect, test } from "vitest";
import { cli, pointAt } from "../../cli/support.ts";
import { LONG_NOT_READY, startFleet } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { policyApi, where } from "../policies/support.ts";
import { rule } from "../rollouts/support.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;

const relabel = (name: string) =>
  fleet.sim.patch({ kind: "Cluster", name }, { metadata: { labels: { tier: "strict" } } });

beforeAll(async () => {
  fleet = await startFleet({ clusters: { noisy: 9, sick: 9 } });
  const checks = { unhealthyNodeConditions: [rule("FanNoisy", "True", 0), rule("Ready", "False", 1)] };
  const spec = { ...where({ tier: "strict" }), checks, priority: 1 };
  await fleet.api.apply({ apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name: "strict" }, spec });
});

test("a label on a Cluster object that condemns a Ready Node holds the cluster, until a person releases it", async () => {
  const { sim, api, service, repairs, untilWritten } = fleet;
  sim.setCondition("noisy", "noisy-m0", { type: "FanNoisy", status: "True" });
  // One watch brings both, in order.
  sim.setCondition("noisy", "noisy-m1", { ...LONG_NOT_READY, ageSeconds: 0 });
  await api.untilState("noisy-m1", "SUSPECT");
  relabel("noisy");

  await api.untilHeld("noisy-m0", "HELD");
  expect(await api.events({ types: ["HOLD_PLACED"] })).toMatchObject([
    { alertStatus: "FIRING", message: expect.stringMatching(/cluster noisy.*Ready: noisy-m0\./) },
  ]);
  expect(repairs("marked")).toEqual([]);
  pointAt(service);
  expect((await cli`release cluster noisy`).code).toBe(0);
  await untilWritten("marked", "noisy-m0");
});

test("one that condemns only a Node that is down holds nothing", async () => {
  const { sim, api, untilWritten } = fleet;
  sim.setCondition("sick", "sick-m0", { ...LONG_NOT_READY, ageSeconds: 10 });
  await api.untilState("sick-m0", "SUSPECT");
  relabel("sick");
  await untilWritten("marked", "sick-m0");
  expect(await api.events({ types: ["HOLD_PLACED"] })).toHaveLength(1);
});

test("a cluster's own check gets a warning for a condition that no Node reports", async () => {
  const checks = { unhealthyNodeConditions: [rule("FanNosy", "True", 1), rule("FanNoisy", "True", 86_400)] };
  fleet.sim.setCondition("sick", "sick-m2", { type: "FanNoisy", status: "False" });
  fleet.sim.put({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "MachineHealthCheck",
    metadata: { name: "fans", namespace: "default" },
    spec: { clusterName: "sick", selector: {}, checks },
  });
  const { message } = await until("only the unreported condition is named", async () => {
    const advice = await policyApi(fleet.service).advice({ codes: ["CONDITION_NOT_REPORTED"] });
    return advice.length === 1 && advice[0].message.includes("FanNosy") && advice[0];
  });
  expect(message).toContain("No Node that MachineHealthCheck fans selects");
});
