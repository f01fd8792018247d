import { describe, expect, it } from "vitest";
import { at, healthy, policy, secondsOf, workers } from "../facts.ts";
import { names, OWNER, oneCluster, type World } from "../world.ts";

function failing(options = {}) {
  const { world, cluster } = oneCluster(workers(9), { policies: [policy()], ...options });
  cluster.set("m0", "Ready", "Unknown");
  return { world, cluster };
}

/** What has asked for a person, as "name@seconds". */
const calls = (world: World) =>
  world.events
    .filter(({ alert, severity }) => alert?.status === "FIRING" && severity !== "INFO")
    .map(({ alert, occurredAt }) => `${alert.name}@${Math.round(secondsOf(occurredAt))}`);
const firing = (world: World) => world.firing().map(({ alert }) => alert.name);

describe("a repair", () => {
  it("that goes as it should asks for nobody", () => {
    const { world, cluster } = failing({ owner: OWNER });
    world.runTo(9000);
    expect(cluster.repair("m0").state).toBe("REPLACED");
    const alerts = world.events.filter(({ alert }) => alert !== null);
    expect(alerts.map(({ type, severity }) => [type, severity])).toEqual([
      ["REMEDIATION_STARTED", "INFO"],
      ["REMEDIATION_CLOSED", "INFO"],
    ]);
  });

  it("whose owner does not begin speaks in two minutes and pages in ten, once, across restarts", () => {
    const { world, cluster } = failing();
    for (const seconds of [400, 500, 1000, 2000]) {
      world.runTo(seconds);
      cluster.restart();
    }
    expect(calls(world.runTo(3000))).toEqual(["RepairSlow@420", "RepairStuck@900"]);
    expect(world.firing().at(-1).message).toMatch(/^m0: Its repair has waited for 10 minutes\. Its owner has not/);
  });

  it("whose owner refuses speaks in a minute", () => {
    const { world, cluster } = failing();
    world.runTo(310);
    cluster.editMachine("m0", { handOver: { ours: true, progress: "refused", reason: "No", message: "no" } });
    expect(calls(world.runTo(400))).toEqual(["RepairSlow@360"]);
  });

  it("is slow no longer once its owner begins, and gives a drain ten minutes", () => {
    const { world, cluster } = failing();
    expect(firing(world.runTo(500))).toEqual(["RepairUnderWay", "RepairSlow"]);
    cluster.editMachine("m0", { deletingSince: at(500) });
    expect(firing(world.runTo(1099))).toEqual(["RepairUnderWay"]);
    expect(calls(world.runTo(2400))).toEqual(["RepairSlow@420", "RepairSlow@1100", "RepairStuck@2300"]);
  });

  it("whose write keeps failing speaks until the write is made", () => {
    const { world, cluster } = failing({ owner: OWNER });
    cluster.intercept = () => ({ kind: "failed", message: "the webhook is down", retryable: true });
    expect(calls(world.runTo(419))).toEqual([]);
    expect(firing(world.runTo(480))).toEqual(["RepairUnderWay", "RepairSlow"]);
    expect(world.runTo(960).firing()[1]).toMatchObject({
      alert: { name: "RepairStuck" },
      message: expect.stringContaining("the webhook is down"),
    });
    cluster.intercept = () => undefined;
    expect(firing(world.runTo(1020))).toEqual(["RepairUnderWay"]);
  });

  it("does not page beside the outage that holds it up", () => {
    const { world, cluster } = failing();
    world.runTo(310);
    cluster.editMachine("m0", { deletingSince: at(310) });
    world.runTo(320);
    cluster.set(names("m", 1, 9), "Ready", "Unknown");
    expect(calls(world.runTo(3000))).toEqual(["Outage@320", "RepairSlow@910"]);
  });

  it("that times out says so in plain words", () => {
    const { world } = failing();
    expect(world.runTo(9000).firing()).toMatchObject([{ alert: { name: "RepairFailed" }, severity: "CRITICAL" }]);
    expect(world.firing()[0].message).toMatch(
      /Its last repair failed, and none follows by itself\. Fleetmedic stopped waiting after \d+ minutes\. Its owner has not replaced it.* The hold ends when the Machine recovers/,
    );
  });

  it.each([
    ["a Machine arrives", (cluster) => cluster.put(healthy("late")), 9001],
    ["a day has passed", (cluster) => cluster.restart(), 100_000],
  ])("that got no replacement is reported until %s, and never pages", (_, act, endedBy) => {
    const { world, cluster } = failing();
    world.runTo(310);
    cluster.remove("m0");
    expect(firing(world.runTo(9000))).toEqual(["ReplacementMissing"]);
    act(cluster);
    expect(firing(world.runTo(endedBy))).toEqual([]);
    expect(world.events.filter(({ severity }) => severity === "CRITICAL")).toEqual([]);
  });

  it("asks for approval no longer once it has it, though a brake still holds it", () => {
    const { world, cluster } = failing({ mode: "APPROVE" });
    expect(firing(world.runTo(400))).toEqual(["ApprovalNeeded"]);
    world.budget({ limit: 0 });
    cluster.instruct({ kind: "APPROVE", remediationId: cluster.repair("m0").id });
    expect(firing(world.runTo(401))).toContain("RepairUnderWay");
    expect([firing(world).includes("ApprovalNeeded"), world.starts()]).toEqual([false, []]);
  });
});

it("a Node that nothing can repair pages, whatever else holds it", () => {
  const { world, cluster } = failing();
  cluster.editMachine("m0", { repairer: { kind: "none", description: "It has no owner" } });
  cluster.setFacts({ paused: true });
  expect(calls(world.runTo(9000))).toEqual(["Unrepairable@300"]);
});

describe("a cluster that cannot be read", () => {
  it("warns at once and pages after five minutes, as one alert", () => {
    const { world, cluster } = oneCluster(workers(3));
    cluster.disconnect();
    expect(calls(world.runTo(9000))).toEqual(["ClusterUnreachable@0", "ClusterLost@300"]);
    expect(firing(world)).toEqual(["ClusterLost"]);
    cluster.reconnect();
    expect(firing(world.runTo(9001))).toEqual([]);
  });

  it("does not page if it is back in time, however often", () => {
    const { world, cluster } = oneCluster(workers(3));
    for (const from of [0, 400]) {
      world.runTo(from);
      cluster.disconnect();
      world.runTo(from + 299);
      cluster.reconnect();
    }
    expect(calls(world.runTo(9000))).toEqual(["ClusterUnreachable@0", "ClusterUnreachable@400"]);
  });
});
