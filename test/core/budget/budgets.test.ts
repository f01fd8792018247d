import { describe, expect, it } from "vitest";
import { admit, BUILT_IN_BUDGET, budgetLimit } from "../../../src/core/budget/index.ts";
import { at, policy, workers } from "../facts.ts";
import { names, World } from "../world.ts";

const deadlock = policy({
  checks: { unhealthyNodeConditions: [{ type: "KernelDeadlock", status: "True", timeoutSeconds: 0 }] },
});

function fleet(clusters: number, size: number, faults: number, limit: number) {
  const world = new World();
  for (let index = 0; index < clusters; index++) world.add(workers(size), { policies: [deadlock] });
  world.budget({ limit, windowSeconds: 600 });
  world.runTo(0);
  for (const cluster of world.clusters) cluster.set(names("m", 0, faults), "KernelDeadlock", "True");
  return world.runTo(1);
}

describe("a budget that runs out", () => {
  it("stays tripped across its window and a restart, with one alert that names what is shared", () => {
    const world = fleet(200, 20, 2, 20);
    for (const cluster of world.clusters) cluster.restart();
    expect(world.runTo(1500).starts()).toHaveLength(20);
    // No owner acts here, so each repair that did start is also reported as stuck.
    expect(world.raised().filter((type) => !/^REMEDIATION_(STARTED|BLOCKED)$/.test(type))).toEqual(["BUDGET_TRIPPED"]);
    expect(world.ofType("BUDGET_TRIPPED")[0]).toMatchObject({
      alert: { key: "budget/fleet" },
      details: {
        shared: {
          condition: "KernelDeadlock=True",
          kubernetesVersion: "v1.34.1",
          osImage: "Flatcar 4230",
          policyVersion: "workers@1",
        },
      },
    });
    expect(world.clusters[199].holds("m0")).toEqual(["BUDGET"]);
  });

  it("judges afresh on a reset", () => {
    const world = fleet(10, 20, 2, 4);
    for (const cluster of world.clusters.slice(2, 9)) cluster.set(["m0", "m1"], "KernelDeadlock", "False");
    world.resetBudget();
    expect(
      world
        .runTo(2)
        .ofType("REMEDIATION_STARTED")
        .map(({ clusterId }) => clusterId),
    ).toEqual([1, 1, 2, 2, 10, 10]);
  });

  it("is released once the Machines that wait for it fit it", () => {
    const world = fleet(5, 20, 2, 4);
    expect(world.runTo(1000).starts()).toHaveLength(4);
    world.clusters[4].set(["m0", "m1"], "KernelDeadlock", "False");
    expect(world.runTo(1001).starts()).toHaveLength(8);
    expect(world.ofType("BUDGET_RELEASED")).toHaveLength(1);
  });

  it("is not tripped by exactly its limit", () => {
    expect(fleet(2, 20, 2, 4).ofType("BUDGET_TRIPPED")).toEqual([]);
  });
});

describe("one cluster by itself", () => {
  it.each([
    [10, [5, 10, 12]],
    [1, [1, 2, 3]],
  ])("is only slowed by a budget of %i", (limit, counts) => {
    const world = fleet(1, 40, 12, limit);
    expect([599, 601, 1201].map((seconds) => world.runTo(seconds).starts().length)).toEqual(counts);
    expect(world.ofType("BUDGET_TRIPPED")).toEqual([]);
  });

  it("leaves the other half to the rest", () => {
    const world = fleet(1, 40, 12, 10);
    world.add(workers(5), { policies: [deadlock] }).set("m0", "KernelDeadlock", "True");
    expect(world.runTo(2).starts()).toHaveLength(6);
  });
});

it("allows the larger of 10 and 1% of the fleet by default", () => {
  expect([0, 1099, 100_000].map((machines) => budgetLimit(BUILT_IN_BUDGET, machines))).toEqual([10, 10, 1000]);
});

it("spends from every budget that covers a cluster or from none, and counts an override", () => {
  const account = (name, spec) => ({ name, spec, machineCount: 100, spends: [], trippedAt: null });
  const accounts = [
    account("fleet", { limit: 10 }),
    account("prod", { limit: 0, clusterSelector: { matchLabels: { env: "prod" } } }),
    account("off", { limit: 0, enabled: false }),
  ];
  const traits = { conditions: [], zone: null, kubernetesVersion: null, osImage: null, policyVersion: null };
  const claim = (clusterId, env, overridden) => ({
    clusterId,
    clusterLabels: { env },
    machineUid: "m",
    traits,
    overridden,
  });
  const admission = admit(accounts, [claim(1, "prod", false), claim(2, "test", false), claim(3, "prod", true)], at(0));
  expect(admission.answers.map(({ holds }) => holds.length)).toEqual([1, 0, 0]);
  expect(admission.spends.map(({ clusterId, budget }) => `${clusterId} ${budget}`)).toEqual([
    "2 fleet",
    "3 fleet",
    "3 prod",
  ]);
  expect(admission.tripped).toEqual(["prod"]);
});
