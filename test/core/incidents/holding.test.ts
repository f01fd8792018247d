import { describe, expect, it } from "vitest";
import { isIncidentShare } from "../../../src/core/incidents/events.ts";
import { at, machineFacts } from "../facts.ts";
import { fleetAlerts, fleetOf, openIncidents, setReady, threeZones, times, twelveClusters } from "./fleet.ts";

describe("a zone that twelve clusters share", () => {
  it("holds all 34 Machines under one alert, and repairs a lone fault in another zone", () => {
    const world = twelveClusters();
    setReady(world.clusters, "b", "Unknown");
    world.runTo(600);

    expect(world.starts()).toEqual([]);
    expect(world.clusters[11].holds("b-cp")).toEqual(["INCIDENT"]);
    expect(world.clusters[0].holds("b0")).toEqual(["ZONE_OUTAGE", "INCIDENT"]);
    expect(fleetAlerts(world)).toMatchObject([
      { clusterId: null, message: expect.stringMatching(/the zone b \(aws, us-east-1\).* 34 of 34 Nodes/) },
    ]);
    expect(world.events.filter(isIncidentShare)).toHaveLength(12);

    world.clusters[3].set("a1", "Ready", "False");
    expect(world.runTo(1000).starts()).toEqual(["a1@900.001"]);
  });

  it.each([
    ["without a restart", false],
    ["across a restart", true],
  ])("gives a Node that stays down a fresh timeout, %s", (_, restart) => {
    const world = twelveClusters();
    const last = world.clusters[11];
    setReady(world.clusters, "b", "Unknown");
    world.runTo(900);
    setReady(world.clusters.slice(0, 11), "b", "True");
    last.set("b-cp", "Ready", "True");
    if (restart) {
      last.rules = { ...last.rules, incidents: [] };
      last.restart();
    }

    expect(world.runTo(1200).starts()).toEqual([]);
    expect(world.firing()).toEqual([]);
    expect(world.runTo(1300).starts()).toEqual(["b0@1200.001"]);
  });

  it("starts nothing under a timeout of zero, though the small clusters fail first and seconds apart", () => {
    const world = twelveClusters(0);
    for (const [place, cluster] of world.clusters.toReversed().entries())
      world.after(place * 0.8, () => setReady([cluster], "b", "Unknown"));

    expect(world.runTo(100).starts()).toEqual([]);
  });

  it("repairs one small cluster's own two faults after a few seconds", () => {
    const world = twelveClusters(0);
    setReady([world.clusters[11]], "b", "Unknown");

    expect(world.runTo(100).starts()).toEqual(["b-cp@3", "b0@3"]);
  });

  it("takes back a mark that waits for its owner", () => {
    const world = twelveClusters(0);
    world.clusters[11].set("b0", "Ready", "Unknown");
    world.runTo(20);
    setReady(world.clusters.slice(0, 11), "b", "Unknown");
    world.runTo(30);

    expect(world.clusters[11].writes).toEqual(["Replace b0@3", "undo b0@20"]);
  });

  it("resolves the alerts of the clusters that failed first, once its own is raised", () => {
    const world = twelveClusters();
    setReady(world.clusters.slice(0, 2), "b", "Unknown");
    expect(world.runTo(60).firing()).toHaveLength(2);
    setReady(world.clusters.slice(2), "b", "Unknown");
    expect(world.runTo(64).firing()).toHaveLength(2);

    const firing = world.runTo(600).firing();
    expect(firing.filter((event) => !isIncidentShare(event))).toMatchObject([{ clusterId: null }]);
    expect(world.ofType("ALERT_MERGED")).toHaveLength(2);
    expect(world.ofType("OUTAGE_ENDED")).toEqual([]);
  });

  it("does not end because its clusters cannot be read", () => {
    const world = twelveClusters();
    setReady(world.clusters, "b", "Unknown");
    world.runTo(60);
    for (const cluster of world.clusters.slice(0, 11)) cluster.disconnect();
    world.runTo(100);
    for (const cluster of world.clusters) cluster.restart();

    expect(world.runTo(900).starts()).toEqual([]);
    expect(openIncidents(world)).toEqual(["ZONE b"]);
  });

  it("holds a deleted Node for half an hour", () => {
    const world = twelveClusters();
    const small = world.clusters[11];
    setReady(world.clusters, "b", "Unknown");
    world.runTo(10);
    small.setNode("b0", { kind: "deleted" });

    expect(world.runTo(1799).starts()).toEqual([]);
    expect(world.runTo(1900).starts()).toEqual(["b0@1800"]);
  });

  it("holds a new Machine that gets no Node there", () => {
    const world = twelveClusters();
    const small = world.clusters[11];
    setReady(world.clusters, "b", "Unknown");
    world.runTo(10);
    const machine = machineFacts("new", { failureDomain: "b", nodeName: null, createdAt: at(10) });
    small.put({ machine, node: { kind: "awaited" } });

    expect(world.runTo(1900).starts()).toEqual([]);
    expect(small.holds("new")).toContain("INCIDENT");
  });

  it("does not hold the Machines of a policy that has turned the zone brake off", () => {
    const world = twelveClusters(300, { remediation: { brakes: { zoneOutage: { enabled: false } } } });
    setReady(world.clusters, "b", "Unknown");

    expect(world.runTo(400).starts()).toHaveLength(34);
  });
});

describe("a management cluster", () => {
  const lose = (cluster, cause?: "management") =>
    cluster.engine.see({ kind: "lost", reason: "refused", sinceAt: cluster.world.now, cause }, cluster.world.now);

  it("that is lost raises one alert, and its return gives fresh timeouts", () => {
    const world = fleetOf(times(4, () => threeZones(3)));
    world.clusters[0].set("a0", "Ready", "False");
    world.runTo(100);
    for (const [place, cluster] of world.clusters.entries()) world.after(place * 8, () => lose(cluster, "management"));
    world.runTo(700);
    expect(fleetAlerts(world)).toMatchObject([
      { type: "CLUSTER_UNREACHABLE", clusterId: null, message: expect.stringContaining("the management cluster hub") },
    ]);

    for (const cluster of world.clusters) cluster.reconnect();
    expect(world.runTo(1000).firing()).toEqual([]);
    expect(world.runTo(1100).starts()).toEqual(["a0@1000.001"]);
  });

  it("is not blamed for clusters that cannot be read themselves", () => {
    const world = fleetOf(times(4, () => threeZones(3)));
    for (const cluster of world.clusters) lose(cluster);

    expect(fleetAlerts(world.runTo(60)).map(({ clusterId }) => clusterId)).toEqual([1, 2, 3, 4]);
  });

  it("with one cluster leaves the alert to that cluster", () => {
    const world = fleetOf([threeZones(3)]);
    lose(world.clusters[0], "management");

    expect(fleetAlerts(world.runTo(60))).toMatchObject([{ type: "CLUSTER_UNREACHABLE", clusterId: 1 }]);
  });
});
