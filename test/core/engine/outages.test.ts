import { describe, expect, it } from "vitest";
import { at, healthy, policy, workers } from "../facts.ts";
import { names, OWNER, oneCluster } from "../world.ts";

const threeZones = (size: number) => ["a", "b", "c"].flatMap((zone) => workers(size, zone, {}, { zone }));

describe("a cluster outage", () => {
  it("holds every repair with one alert, and gives the last Node a fresh timeout", () => {
    const { world, cluster } = oneCluster(workers(20));
    world.runTo(40);
    cluster.set(names("m", 0, 20), "Ready", "Unknown");
    world.runTo(600);
    cluster.restart();
    world.runTo(900);
    expect(cluster.holds("m0")).toEqual(["CLUSTER_OUTAGE"]);
    expect(world.raised()).toEqual(["OUTAGE_STARTED"]);
    cluster.set(names("m", 1, 20), "Ready", "True");
    world.runTo(1000);
    cluster.restart();
    world.runTo(1200);
    expect(cluster.verdict("m0")).toMatchObject({ state: "SUSPECT", deadlineAt: at(1200) });
    expect(world.firing()).toEqual([]);
    expect(world.runTo(1500).starts()).toEqual(["m0@1200.001"]);
  });

  it.each([
    [12, 20, true],
    [11, 20, false],
    [3, 3, true],
    [2, 2, true],
    [2, 3, false],
    [1, 1, false],
  ])("with %i of %i Nodes down is %s", (down, total, outage) => {
    const { world, cluster } = oneCluster(workers(total));
    cluster.set(names("m", 0, down), "Ready", "False");
    expect(world.runTo(301).starts()).toHaveLength(outage ? 0 : down);
  });

  it("counts Ready Nodes that match one and the same rule, but not different ones", () => {
    const unhealthyNodeConditions = ["A", "B"].map((type) => ({ type, status: "True", timeoutSeconds: 10 }));
    const run = (second: string) => {
      const { world, cluster } = oneCluster(workers(10), {
        policies: [policy({ checks: { unhealthyNodeConditions } })],
      });
      cluster.set(names("m", 0, 3), "A", "True");
      cluster.set(names("m", 3, 6), second, "True");
      return world.runTo(11).starts().length;
    };
    expect([run("A"), run("B")]).toEqual([0, 6]);
  });

  it("leaves out Machines that are booting or being deleted", () => {
    const { world, cluster } = oneCluster(workers(3));
    for (const name of names("new", 0, 9)) {
      cluster.put({ ...healthy(name, { createdAt: world.now }), node: { kind: "awaited" } });
      cluster.put(healthy(name, { createdAt: world.now }, { conditions: [] }));
    }
    for (const each of workers(9, "old", { deletingSince: world.now }, { conditions: [] })) cluster.put(each);
    expect(world.runTo(100).raised()).toEqual([]);
    cluster.set(names("m", 0, 3), "Ready", "Unknown");
    expect(world.runTo(101).raised()).toEqual(["OUTAGE_STARTED"]);
  });

  it("is reported where no policy exists", () => {
    const { world, cluster } = oneCluster(workers(5), { policies: [], mode: "OBSERVE" });
    cluster.set(names("m", 0, 3), "Ready", "Unknown");
    expect(world.runTo(1).raised()).toEqual(["OUTAGE_STARTED"]);
    expect(cluster.record.outages).toMatchObject([{ zone: null, sinceAt: at(0) }]);
  });

  it("follows the thresholds of each Machine's own policy", () => {
    const bold = policy(
      {
        priority: 1,
        selector: { matchLabels: { bold: "" } },
        remediation: { brakes: { clusterOutage: { enabled: false } } },
      },
      "bold",
    );
    const careful = policy({ remediation: { brakes: { clusterOutage: { percent: 20, minNodes: 2 } } } });
    const { world, cluster } = oneCluster([...workers(9), healthy("b", { labels: { bold: "" } })], {
      policies: [bold, careful],
    });
    cluster.set(["m0", "b"], "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["b@300.001"]);
    expect(cluster.holds("m0")).toEqual(["CLUSTER_OUTAGE"]);
  });

  it("raises one alert although it spreads, and recedes, zone by zone", () => {
    const { world, cluster } = oneCluster(threeZones(4));
    for (const status of ["Unknown", "True"]) {
      const from = status === "True" ? 900 : 0;
      for (const [index, name] of [...cluster.truth.keys()].entries()) {
        world.runTo(from + index / 2);
        cluster.set(name, "Ready", status);
      }
    }
    expect(world.runTo(2000).raised()).toEqual(["OUTAGE_STARTED"]);
    expect(world.firing()).toEqual([]);
  });
});

describe("a zone outage", () => {
  it("holds that zone with one alert, and lets another zone's fault be repaired", () => {
    const policies = [policy({ remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "40%" } } })];
    const { world, cluster } = oneCluster(threeZones(10), { policies });
    cluster.set(names("b", 0, 10), "Ready", "Unknown");
    world.runTo(600);
    cluster.set("a0", "Ready", "False");
    expect(world.runTo(900).raised()).toEqual(["OUTAGE_STARTED"]);
    expect(world.runTo(1200).starts()).toEqual(["a0@900.001"]);
    expect(cluster.holds("b3")).toEqual(["ZONE_OUTAGE"]);
  });

  it("goes by the failure domain where a Node has no zone label", () => {
    const { world, cluster } = oneCluster(["a", "b", "c"].flatMap((zone) => workers(3, zone, { failureDomain: zone })));
    cluster.set(names("b", 0, 3), "Ready", "Unknown");
    expect(world.runTo(400).starts()).toEqual([]);
    expect(cluster.record.outages).toMatchObject([{ zone: "b" }]);
  });
});

describe("Nodes deleted in an outage", () => {
  function lostZone(joins: number | null) {
    const { world, cluster } = oneCluster(threeZones(10), { owner: { ...OWNER, joins } });
    for (const name of names("b", 0, 10)) cluster.setNode(name, { kind: "deleted" });
    return { world, cluster };
  }

  it("are repaired one at a time after 30 minutes", () => {
    const { world, cluster } = lostZone(100);
    expect(world.runTo(1799).starts()).toEqual([]);
    expect(cluster.decision("b0").holds).toMatchObject([{ code: "ZONE_OUTAGE", untilAt: at(1800) }]);
    expect(world.runTo(2020).starts()).toEqual(["b0@1800", "b1@1905", "b2@2010"]);
    expect(world.runTo(9000).starts()).toHaveLength(10);
    expect(world.firing()).toEqual([]);
  });

  it("are replaced one at a time too by repairs that began before it", () => {
    const steps = [{ action: "Cordon", timeoutSeconds: 600 }, { action: "Replace" }];
    const policies = [policy({ remediation: { steps } })];
    const { world, cluster } = oneCluster(threeZones(10), { owner: OWNER, policies });
    cluster.set(names("b", 0, 3), "Ready", "False");
    world.runTo(400);
    cluster.set(names("b", 3, 10), "Ready", "Unknown");
    for (const name of names("b", 0, 3)) cluster.setNode(name, { kind: "deleted" });
    world.runTo(2300);
    expect(cluster.writes.slice(3)).toEqual(["Replace b0@2200"]);
  });

  it("are left alone once a replacement fails to turn Ready, until a person resets the chain", () => {
    const { world, cluster } = lostZone(null);
    // The replacement has no zone, so only the chain's own limit stops it.
    cluster.setRules({ policies: [policy({ checks: { nodeStartupTimeoutSeconds: 0 } })] });
    expect(world.runTo(20_000).starts()).toEqual(["b0@1800"]);
    expect(cluster.instruct({ kind: "RESET_CHAIN", machineUid: "b1" })).toBeNull();
    expect(world.runTo(20_001).starts()).toEqual(["b0@1800", "b1@20000"]);
  });

  it("are left alone too while that replacement is itself being retried", () => {
    const { world } = lostZone(null);
    expect(
      world
        .runTo(20_000)
        .starts()
        .map((start) => start.split("@")[0]),
    ).toEqual(["b0", "r1", "r2", "r3"]);
  });
});
