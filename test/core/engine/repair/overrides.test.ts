import { describe, expect, it } from "vitest";
import { at, policy, workers } from "../../facts.ts";
import { names, oneCluster, World } from "../../world.ts";

const hold = (id) => ({ id, target: { kind: "fleet" }, actor: "operator", reason: "audit", expiresAt: at(90_000) });
const request = (cluster, overrides, more = {}) =>
  cluster.instruct({ kind: "REQUEST", machineUid: "m0", overrides, ...more });

describe("an override", () => {
  it("passes the hold that there was, and not a later one in the same words", () => {
    const { world, cluster } = oneCluster(workers(9), { holds: [hold("old")] });
    request(cluster, ["HELD"]);
    world.runTo(10);
    cluster.restart();
    expect([world.runTo(20).starts(), cluster.repair("m0").state]).toEqual([["m0@0"], "IN_PROGRESS"]);
    cluster.setRules({ holds: [hold("old"), hold("new")] });
    world.runTo(30);
    expect([cluster.writes, cluster.repair("m0").state]).toEqual([["Replace m0@0", "undo m0@20"], "WITHDRAWN"]);
  });

  it("does not pass a hold that was placed before the worker took the request", () => {
    const { world, cluster } = oneCluster(workers(9), { holds: [hold("old"), hold("new")] });
    request(cluster, ["HELD"], { holdIds: ["old"] });
    expect([world.runTo(10).starts(), cluster.holds("m0")]).toEqual([[], ["HELD"]]);
  });

  it.each([
    ["was there", [true], ["m0@20"]],
    ["began later", [false, true], []],
    ["ended and began again", [true, false, true], []],
  ])("of a pause that %s", (_, pauses, starts) => {
    const { world, cluster } = oneCluster(workers(9), { holds: [hold("h")], facts: { paused: pauses[0] } });
    request(cluster, ["PAUSED"]);
    pauses.forEach((paused, index) => world.after(index + 1, () => cluster.setFacts({ paused })));
    world.after(20, () => cluster.setRules({ holds: [] }));
    expect(world.runTo(30).starts()).toEqual(starts);
  });

  it.each([
    [["fleet"], ["m0@20"]],
    [[], []],
  ])("of the budget, when %j was tripped at the time", (trippedBudgets, starts) => {
    const { world, cluster } = oneCluster(workers(9), { holds: [hold("h")], trippedBudgets });
    request(cluster, ["BUDGET"]);
    world.after(20, () => cluster.setRules({ holds: [], trippedBudgets: ["fleet"] }));
    expect(world.runTo(30).starts()).toEqual(starts);
  });
});

describe("a tripped budget", () => {
  function tripped() {
    const world = new World();
    for (let index = 0; index < 5; index++) world.add(workers(9));
    world.budget({ limit: 4, windowSeconds: 600 });
    world.runTo(0);
    for (const cluster of world.clusters) cluster.set(["m0", "m1"], "Ready", "False");
    return world.runTo(400);
  }
  const rest = names("m", 2, 9);

  it.each([
    ["a hold on the fleet", (c) => c.setRules({ holds: [hold("h")] }), (c) => c.setRules({ holds: [] })],
    ["a pause", (c) => c.setFacts({ paused: true }), (c) => c.setFacts({ paused: false })],
    ["observe mode", (c) => c.setRules({ mode: "OBSERVE" }), (c) => c.setRules({ mode: "ENFORCE" })],
    ["a lost connection", (c) => c.disconnect(), (c) => c.reconnect()],
    ["an outage", (c) => c.set(rest, "Ready", "Unknown"), (c) => c.set(rest, "Ready", "True")],
  ])("outlasts %s", (_, begin, end) => {
    const world = tripped();
    world.clusters.forEach(begin);
    world.runTo(1500);
    for (const cluster of world.clusters) cluster.restart();
    world.runTo(2000).clusters.forEach(end);
    expect(world.runTo(3000).starts()).toHaveLength(4);
    expect(world.ofType("BUDGET_RELEASED")).toEqual([]);
  });

  it("is released when the Machines recover, though a cluster that only observes has many that are sick", () => {
    const world = tripped();
    world.add(workers(30), { mode: "OBSERVE", trippedBudgets: ["fleet"] }).set(names("m", 0, 9), "Ready", "False");
    world.runTo(1000);
    for (const cluster of world.clusters.slice(0, 5)) cluster.set(["m0", "m1"], "Ready", "True");
    expect(world.runTo(1001).ofType("BUDGET_RELEASED")).toHaveLength(1);
  });

  it("is not waited for by a Machine that only another budget holds", () => {
    const { world, cluster } = oneCluster(workers(9), { policies: [policy()] });
    world.budget({ limit: 100 });
    world.budget({ limit: 2 }, "small");
    cluster.set(["m0", "m1"], "Ready", "False");
    world.runTo(400);
    expect(cluster.live().flatMap(({ memory }) => memory.waitsForBudgets ?? [])).toEqual(["small"]);
  });
});
