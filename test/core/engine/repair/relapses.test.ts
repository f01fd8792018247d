import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { notReadyFor, policy, REBOOT, STAND_IN, workers } from "../../facts.ts";
import { oneCluster, World } from "../../world.ts";

const REPLACE = { action: "Replace" };
const actions = (cluster) =>
  cluster.writes.filter((each) => !each.startsWith("undo")).map((each) => each.split(" ")[0]);

/** Each reboot clears the fault, which is back after `backSeconds`. */
function relapsing(remediation, backSeconds, machine = {}) {
  const policies = [policy({ checks: notReadyFor(10), remediation })];
  const { world, cluster } = oneCluster(workers(9, "m", machine), { policies });
  cluster.intercept = (order) => {
    if (order.step?.action !== "Template") return;
    world.after(30, () => cluster.set("m0", "Ready", "True"));
    world.after(30 + backSeconds, () => cluster.set("m0", "Ready", "False"));
  };
  cluster.set("m0", "Ready", "False");
  return { world, cluster };
}

describe("a fault that comes back after a reboot", () => {
  it.each([0, 120])("goes on to the next step, with recoverySeconds %i", (recoverySeconds) => {
    const { world, cluster } = relapsing({ steps: [REBOOT, REPLACE], recoverySeconds }, 5);
    world.after(43, () => cluster.restart());
    world.runTo(1000);
    expect(cluster.writes).toEqual(["Template m0@10.001", "undo m0@40.001", "Replace m0@55.002"]);
  });

  it("is rebooted again if it stayed away for an hour", () => {
    const { world, cluster } = relapsing({ steps: [REBOOT, REPLACE] }, 3600);
    world.runTo(8000);
    expect(actions(cluster)).toEqual(["Template", "Template", "Template"]);
  });

  it("is told from another fault", () => {
    const deadlock = { type: "KernelDeadlock", status: "True", timeoutSeconds: 0 };
    const unhealthyNodeConditions = [...notReadyFor(10).unhealthyNodeConditions, deadlock];
    const { world, cluster } = relapsing({}, 9000);
    cluster.setRules({
      policies: [policy({ checks: { unhealthyNodeConditions }, remediation: { steps: [REBOOT, REPLACE] } })],
    });
    world.after(50, () => cluster.set("m0", "KernelDeadlock", "True"));
    world.runTo(60);
    expect(actions(cluster)).toEqual(["Template", "Template"]);
  });

  it.each([
    ["no further step", [REBOOT], {}],
    ["nobody to replace it", [REBOOT, REPLACE], STAND_IN],
  ])("backs off with an alert where there is %s, and then stops until a reset", (_, steps, machine) => {
    const { world, cluster } = relapsing({ steps }, 5, machine);
    expect(world.runTo(60).firing()).toMatchObject([{ details: { code: "BACKING_OFF" } }]);
    expect(world.runTo(20_000).starts()).toEqual(["m0@10.001", "m0@115.002", "m0@280.003", "m0@565.004"]);
    expect(world.firing()).toMatchObject([{ type: "RETRIES_EXHAUSTED" }]);
    expect(cluster.instruct({ kind: "RESET_CHAIN", machineUid: "m0" })).toBeNull();
    expect(world.runTo(20_001).starts()).toHaveLength(5);
  });

  it("never gets the same reboot twice within the hour while Replace is left", () => {
    const seconds = fc.integer({ min: 1, max: 3000 });
    const property = fc.property(seconds, fc.nat(400), (backSeconds, recoverySeconds) => {
      const { world, cluster } = relapsing(
        { steps: [{ action: "Cordon" }, REBOOT, REPLACE], recoverySeconds },
        backSeconds,
      );
      world.runTo(3300);
      expect(actions(cluster).filter((action) => action !== "Cordon")).toEqual(["Template", "Replace"]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("marks that are taken back", () => {
  function flapping(steps, brakes = {}) {
    const world = new World();
    const policies = [policy({ checks: notReadyFor(0), remediation: { steps, brakes } })];
    const [a, b, third] = [1, 2, 3].map(() => world.add(workers(9), { policies }));
    world.budget({ limit: 10, windowSeconds: 600 });
    for (let flap = 0; flap < 8; flap++) {
      for (const cluster of [a, b]) {
        world.after(flap * 10, () => cluster.set("m0", "Ready", "False"));
        world.after(flap * 10 + 5, () => cluster.set("m0", "Ready", "True"));
      }
    }
    world.after(100, () => third.set("m1", "Ready", "False"));
    return { world: world.runTo(101), a, third };
  }
  const NO_BACKOFF = { chain: { enabled: false } };

  it("unused cost nothing", () => {
    const { world, a, third } = flapping([{ action: "Cordon" }, REPLACE], NO_BACKOFF);
    expect([actions(a).length, actions(third)]).toEqual([16, ["Cordon", "Replace"]]);
    expect(world.accounts[0].spends).toHaveLength(1);
  });

  it.each([[REBOOT], [{ action: "Taint", taint: { key: "k", effect: "NoExecute" } }]])(
    "after %j are paid for",
    (step) => {
      expect(flapping([step], NO_BACKOFF).third.holds("m1")).toEqual(["BUDGET"]);
    },
  );

  it("make a flapping Node back off, until it stays down", () => {
    const { world, a, third } = flapping([REPLACE]);
    expect([actions(a), actions(third)]).toEqual([["Replace", "Replace"], ["Replace"]]);
    a.set("m0", "Ready", "False");
    world.runTo(160);
    expect(a.holds("m0")).toEqual(["BACKING_OFF"]);
    world.runTo(162);
    expect(a.writes.at(-1)).toBe("Replace m0@161.001");
  });
});
