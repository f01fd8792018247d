import { describe, expect, it } from "vitest";
import { at, notReadyFor, policy, REBOOT, STAND_IN, workers } from "../../facts.ts";
import { names, oneCluster } from "../../world.ts";

const REPLACE = { action: "Replace" };

function failing(remediation = {}, options = {}) {
  const { world, cluster } = oneCluster(workers(9), { policies: [policy({ remediation })], ...options });
  cluster.set("m0", "Ready", "Unknown");
  return { world, cluster };
}

describe("a ladder of steps", () => {
  function rebooting() {
    const { world, cluster } = failing({ steps: [REBOOT, REPLACE], recoverySeconds: 120 });
    world.after(400, () => cluster.set("m0", "Ready", "False"));
    return { world, cluster };
  }

  it("closes after one reboot once the recovery has lasted", () => {
    const { world, cluster } = rebooting();
    world.after(500, () => cluster.set("m0", "Ready", "True"));
    world.runTo(550);
    expect(cluster.repair("m0").state).toBe("RECOVERING");
    cluster.restart();
    world.runTo(5000);
    expect(cluster.writes).toEqual(["Template m0@300.001", "undo m0@500", "undo m0@620"]);
    expect(cluster.repair("m0")).toMatchObject({ state: "RECOVERED", closedAt: at(620) });
    expect(world.firing()).toEqual([]);
  });

  it("goes on to replace if the reboot does not help, as one repair", () => {
    const { world, cluster } = rebooting();
    expect(world.runTo(1000).starts()).toHaveLength(1);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Replace m0@900.001"]);
    expect(world.ofType("REMEDIATION_ESCALATED")).toHaveLength(1);
  });

  it("does not close on a recovery that is too short, nor replace before the rule fires again", () => {
    const { world, cluster } = rebooting();
    world.after(700, () => cluster.set("m0", "Ready", "True"));
    world.after(810, () => cluster.set("m0", "Ready", "False"));
    world.runTo(1200);
    expect(cluster.writes).toEqual(["Template m0@300.001", "undo m0@700", "Replace m0@1110.001"]);
  });

  it("passes a cordon and a taint at once, and takes back every step", () => {
    const { world, cluster } = failing({ steps: [{ action: "Cordon" }, { action: "Taint" }, REBOOT, REPLACE] });
    world.runTo(400);
    expect(cluster.writes).toEqual(["Cordon m0@300.001", "Taint m0@300.001", "Template m0@300.001"]);
    cluster.set("m0", "Ready", "True");
    world.runTo(401);
    expect(cluster.marks.get("m0").size).toBe(0);
  });

  it("is a rule's own where it names one", () => {
    const unhealthyNodeConditions = [
      ...notReadyFor(300).unhealthyNodeConditions,
      { type: "KernelDeadlock", status: "True", timeoutSeconds: 0, steps: [REBOOT] },
    ];
    const { world, cluster } = failing({}, { policies: [policy({ checks: { unhealthyNodeConditions } })] });
    cluster.set("m1", "KernelDeadlock", "True");
    world.runTo(400);
    expect(cluster.writes).toEqual(["Template m1@0.001", "Replace m0@300.001"]);
  });

  it("is held between steps by an outage", () => {
    const { world, cluster } = rebooting();
    world.after(800, () => cluster.set(names("m", 1, 9), "Ready", "Unknown"));
    world.runTo(2000);
    expect([cluster.writes, cluster.holds("m0")]).toEqual([["Template m0@300.001"], ["CLUSTER_OUTAGE"]]);
  });

  it.each([
    [[REBOOT], ["Template m0@300.001", "undo m0@900.001"]],
    [
      [{ ...REBOOT, timeoutSeconds: 60 }, REPLACE],
      ["Template m0@300.001", "Replace m0@900.001"],
    ],
  ])("takes no step that a new version of its policy has dropped", (steps, writes) => {
    const { world, cluster } = failing({ steps: [REBOOT, REPLACE] });
    world.after(500, () => cluster.setRules({ policies: [policy({ remediation: { steps } }, "workers", 2)] }));
    world.runTo(1000);
    expect(cluster.writes).toEqual(writes);
  });

  it("stops short of Replace for a Node that has no Machine", () => {
    const { world, cluster } = oneCluster(workers(5, "n", STAND_IN), {
      policies: [policy({ remediation: { steps: [REBOOT, REPLACE] } })],
    });
    cluster.set("n0", "Ready", "False");
    world.runTo(1000);
    expect(cluster.holds("n0")).toEqual(["NO_OWNER"]);
    expect(world.runTo(20_000).starts()).toHaveLength(1);
  });

  it("gives each of three Machines a request although the first has one", () => {
    const { world, cluster } = failing({ templateRef: REBOOT.templateRef });
    world.runTo(100);
    cluster.set(["m1", "m2"], "Ready", "False");
    world.runTo(500);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Template m1@400.001", "Template m2@400.001"]);
  });
});
