import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { faultsFromHistory } from "../../../src/core/faults/from-history.ts";
import { at, condition, healthy, mirror, notReadyFor, policy, REBOOT, secondsOf, workers } from "../facts.ts";
import { type Cluster, names, OWNER, oneCluster } from "../world.ts";

const whenTrue = (type: string, fields = {}) => ({ type, status: "True", timeoutSeconds: 300, ...fields });
const CHECKS = {
  unhealthyNodeConditions: [
    ...notReadyFor(300).unhealthyNodeConditions,
    whenTrue("Gpu"),
    whenTrue("Fan"),
    whenTrue("Clock", { alertOnly: true }),
  ],
};
const observed = (count = 10, options = {}) =>
  oneCluster(workers(count), { mode: "OBSERVE", policies: [policy({ checks: CHECKS })], ...options });
const faultsOf = (cluster: Cluster) => [...cluster.faults.values()];
const spans = (cluster: Cluster) =>
  faultsOf(cluster).map(
    ({ cause, startedAt, endedAt, outcome }) =>
      `${cause} ${secondsOf(startedAt)}-${endedAt === null ? "" : `${secondsOf(endedAt)} ${outcome}`}`,
  );
const lostSeconds = (cluster: Cluster) =>
  faultsOf(cluster).reduce((sum, each) => sum + (each.lostFromAt === null ? 0 : each.endedAt - each.lostFromAt), 0) /
  1000;

/** Does as the cluster's own check and the Machine's owner do. */
function replaceByOwnCheck({ world, cluster }: ReturnType<typeof oneCluster>, name: string, seconds: number) {
  const handOver = { ours: false, progress: "waiting" as const, reason: "", message: "" };
  cluster.editMachine(name, { handOver });
  world.runTo(seconds + 1);
  cluster.editMachine(name, { deletingSince: world.now });
  world.runTo(seconds + 2);
  cluster.remove(name);
  world.runTo(seconds + 3);
}

describe("a fault", () => {
  it("is recorded from its start, is detected when its rule fires, and is one through False and Unknown", () => {
    const { world, cluster } = observed();
    world.runTo(10);
    cluster.set("m0", "Ready", "False");
    world.runTo(11);
    expect(faultsOf(cluster)).toMatchObject([{ detectedAt: null, pool: "workers", osImage: "Flatcar 4230" }]);
    cluster.set("m0", "Ready", "Unknown");
    world.runTo(400);
    cluster.set("m0", "Ready", "True");
    world.runTo(500);
    expect(spans(cluster)).toEqual(["Ready=False 10-400 RECOVERED"]);
    expect(faultsOf(cluster)).toMatchObject([{ detectedAt: at(311.001), policy: "workers", holds: [] }]);
  });

  it("counts although it ends before the engine takes a turn", () => {
    const { world, cluster } = observed();
    world.runTo(10);
    cluster.set("m0", "Gpu", "True");
    cluster.set("m0", "Gpu", "False");
    world.runTo(20);
    expect(spans(cluster)).toEqual(["Gpu=True 10-10 RECOVERED"]);
  });

  it("is one for findings that appear together, and two for those that do not", () => {
    const { world, cluster } = observed();
    cluster.editNode("m0", { conditions: [condition("Gpu", "True", at(0)), condition("Ready", "Unknown", at(0))] });
    cluster.set("m1", "Gpu", "True");
    world.runTo(50);
    cluster.set("m1", "Fan", "True");
    world.runTo(60);
    expect(spans(cluster).sort()).toEqual(["Fan=True 50-", "Gpu=True 0-", "Ready=Unknown 0-"]);
  });

  it("lasts until the replacement serves, through a restart, and neither Machine's last or first minutes are another", () => {
    const { world, cluster } = oneCluster(workers(10), { owner: OWNER });
    cluster.set("m0", "Ready", "False");
    world.runTo(310);
    cluster.setNode("m0", { kind: "deleted" });
    world.runTo(350);
    cluster.restart();
    world.runTo(1000);
    expect(spans(cluster)).toEqual(["Ready=False 0-405.001 REPLACED"]);
    expect(faultsOf(cluster)[0].repairIds).toEqual([cluster.repair("m0").id]);
  });

  it("takes in the Node going down for its own reboot", () => {
    const policies = [policy({ checks: CHECKS, remediation: { steps: [REBOOT] } })];
    const { world, cluster } = oneCluster(workers(10), { policies });
    cluster.set("m0", "Gpu", "True");
    world.runTo(320);
    cluster.set("m0", "Ready", "Unknown");
    world.runTo(400);
    cluster.set("m0", "Gpu", "False");
    world.runTo(410);
    cluster.set("m0", "Ready", "True");
    world.runTo(500);
    expect(spans(cluster)).toEqual(["Gpu=True 0-410 RECOVERED"]);
  });

  it("is no new Machine's start-up, unless that times out", () => {
    const { world, cluster } = observed();
    const { machine } = healthy("new", { createdAt: at(0), nodeName: null });
    cluster.put({ machine, node: { kind: "awaited" } });
    world.runTo(599);
    expect(spans(cluster)).toEqual([]);
    world.runTo(601);
    expect(spans(cluster)).toEqual(["Node start-up 0-"]);
  });

  it("is dated by the cluster's own times across a gap in our view", () => {
    const { world, cluster } = observed();
    cluster.set("m0", "Gpu", "True");
    world.runTo(10);
    cluster.disconnect();
    world.runTo(100);
    cluster.set("m0", "Gpu", "False");
    cluster.set("m1", "Fan", "True");
    world.runTo(200);
    cluster.reconnect();
    world.runTo(210);
    expect(spans(cluster)).toEqual(["Gpu=True 0-100 RECOVERED", "Fan=True 100-"]);
  });

  it("has a cause short enough for a key, however long its rule", () => {
    const message = "x".repeat(3000);
    const checks = { unhealthyNodeConditions: [whenTrue("Gpu", { messageContains: message })] };
    const { world, cluster } = observed(3, { policies: [policy({ checks })] });
    cluster.set("m0", "Gpu", "True", { message });
    world.runTo(1);
    expect(faultsOf(cluster)[0].cause).toHaveLength(200);
  });

  it("is not said to have cleared when its Machine is no longer checked", () => {
    const { world, cluster } = observed();
    cluster.set("m0", "Gpu", "True");
    world.runTo(10);
    cluster.setRules({ policies: [] });
    world.runTo(20);
    expect(spans(cluster)).toEqual(["Gpu=True 0-10 UNKNOWN"]);
  });

  it("is taken up from a stored verdict that has no record of it, even if it cleared meanwhile", () => {
    const { world, cluster } = observed();
    cluster.set("m0", "Gpu", "True");
    world.runTo(400);
    cluster.faults.clear();
    cluster.disconnect();
    cluster.set("m0", "Gpu", "False");
    cluster.connected = true;
    cluster.restart();
    world.runTo(500);
    expect(spans(cluster)).toEqual(["Gpu=True 0-400 RECOVERED"]);
  });
});

describe("the holds of a fault", () => {
  it("are those of an outage that its Machine outlived, and none for a lone fault in observe mode", () => {
    const { world, cluster } = observed();
    cluster.set(names("m", 0, 8), "Ready", "Unknown");
    world.runTo(400);
    cluster.set(names("m", 0, 8), "Ready", "True");
    world.runTo(2000);
    cluster.set("m9", "Ready", "False");
    world.runTo(2400);
    expect(faultsOf(cluster).map(({ holds }) => holds.join())).toEqual([...Array(8).fill("CLUSTER_OUTAGE"), ""]);
  });

  it.each([
    [8, ["CLUSTER_OUTAGE"]],
    [1, []],
  ])(
    "say whether we would have held what the cluster's own check replaces, with %i down and no policy",
    (down, holds) => {
      const scene = observed(10, { policies: [], facts: { mirroredChecks: [mirror()] } });
      scene.cluster.set(names("m", 0, down), "Ready", "Unknown");
      scene.world.runTo(301);
      replaceByOwnCheck(scene, "m0", 301);
      expect(faultsOf(scene.cluster)[0]).toMatchObject({ machineName: "m0", outcome: "REPLACED_BY_OTHERS", holds });
    },
  );
});

describe("any run of faults", () => {
  const changes = fc.array(
    fc.record({
      type: fc.constantFrom("Gpu", "Fan", "Clock"),
      seconds: fc.constantFrom(1, 7, 200, 400),
      restart: fc.boolean(),
    }),
    { maxLength: 14 },
  );

  it("is counted once for each start, and its Machine's time once however they overlap", () => {
    const property = fc.property(changes, (list) => {
      const { world, cluster } = observed(3);
      const bad = new Set<string>();
      let [now, starts, lost] = [0, 0, 0];
      for (const { type, seconds, restart } of list) {
        if (!bad.delete(type)) starts += Number(Boolean(bad.add(type)));
        cluster.set("m0", type, bad.has(type) ? "True" : "False");
        world.runTo((now += seconds));
        if (restart) cluster.restart();
        if (bad.has("Gpu") || bad.has("Fan")) lost += seconds;
      }
      for (const type of bad) cluster.set("m0", type, "False");
      world.runTo(now + 1);
      expect([cluster.faults.size, lostSeconds(cluster)]).toEqual([starts, lost]);
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it("is found again in the history of verdicts", () => {
    const { world, cluster } = oneCluster(workers(10), { owner: OWNER });
    cluster.set(["m0", "m1"], "Ready", "False");
    world.runTo(100);
    cluster.set("m1", "Ready", "True");
    world.runTo(1000);
    cluster.set(names("m", 1, 9), "Ready", "Unknown");
    world.runTo(1400);
    cluster.set(names("m", 1, 9), "Ready", "True");
    world.runTo(1500);
    const found = names("m", 0, 10).flatMap((uid) =>
      faultsFromHistory(
        cluster.history.filter(({ machineUid }) => machineUid === uid),
        [...cluster.repairs.values()].filter(({ machineUid }) => machineUid === uid),
        {},
      ),
    );
    expect(found).toHaveLength(10);
    expect(found).toEqual(expect.arrayContaining(faultsOf(cluster)));
  });
});
