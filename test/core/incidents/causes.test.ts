import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { IncidentDetector } from "../../../src/core/incidents/detector.ts";
import { workers } from "../facts.ts";
import { AWS, fleetAlerts, fleetOf, openIncidents, setReady, threeZones, times } from "./fleet.ts";

describe("a zone", () => {
  it("is not matched across clouds or regions", () => {
    const places = [{}, {}, { cloud: "gce" }, { region: "us-west-2" }];
    const world = fleetOf(places.map((place) => threeZones(2, place)));
    setReady(world.clusters.slice(0, 2), "b", "Unknown");
    for (const cluster of world.clusters.slice(2)) cluster.set("b0", "Ready", "Unknown");

    expect(
      world
        .runTo(400)
        .ofType("REMEDIATION_STARTED")
        .map(({ clusterId }) => clusterId),
    ).toEqual([3, 4]);
    expect(openIncidents(world)).toEqual(["ZONE b"]);
  });

  it("goes by its ID, whatever each account calls it", () => {
    const account = (names: string) =>
      ["az1", "az2", "az3"].flatMap((zoneId, place) =>
        workers(2, `${zoneId}-`, {}, { ...AWS, zoneId, zone: names[place] }),
      );
    const world = fleetOf([account("abc"), account("bca"), account("cab")]);
    setReady(world.clusters, "az1", "Unknown");
    world.clusters[2].set("az2-0", "Ready", "Unknown");

    expect(world.runTo(400).starts()).toEqual(["az2-0@300.001"]);
    expect(openIncidents(world)).toEqual(["ZONE az1"]);
  });

  it.each([
    [11, []],
    [12, ["ZONE b"]],
  ])("with %i of its 20 Nodes failed gives %j", (failed, expected) => {
    const world = fleetOf(times(2, () => threeZones(10)));
    for (let node = 0; node < failed; node++) world.clusters[node % 2].set(`b${node >> 1}`, "Ready", "Unknown");

    expect(openIncidents(world.runTo(10))).toEqual(expected);
  });

  it("is not blamed for one large cluster's outage there", () => {
    const world = fleetOf([threeZones(30), threeZones(3)]);
    setReady([world.clusters[0]], "b", "Unknown");
    world.clusters[1].set("b0", "Ready", "False");

    expect(world.runTo(400).starts()).toEqual(["b0@300.001"]);
  });

  it("is not blamed for clusters that are down as a whole, even if they fail zone by zone", () => {
    const world = fleetOf([...times(3, () => threeZones(10)), threeZones(3)]);
    for (const [place, zone] of ["a", "b", "c"].entries())
      world.after(place, () => setReady(world.clusters.slice(0, 3), zone, "Unknown"));
    world.after(10, () => world.clusters[3].set("b0", "Ready", "False"));

    expect(world.runTo(400).starts()).toEqual(["b0@310.001"]);
    expect(
      fleetAlerts(world)
        .filter(({ type }) => type === "OUTAGE_STARTED")
        .map(({ clusterId }) => clusterId),
    ).toEqual([1, 2, 3]);
  });

  it("is blamed where it holds most of each cluster, and the rest is sound", () => {
    const lopsided = () => [
      ...workers(4, "b", {}, { ...AWS, zone: "b" }),
      ...workers(2, "a", {}, { ...AWS, zone: "a" }),
    ];
    const world = fleetOf(times(3, lopsided));
    setReady(world.clusters, "b", "Unknown");

    expect(fleetAlerts(world.runTo(400))).toHaveLength(1);
    expect(openIncidents(world)).toEqual(["ZONE b"]);
  });

  it("is not blamed for a fault that is spread thinly", () => {
    const world = fleetOf(times(20, () => threeZones(4)));
    for (const cluster of world.clusters) cluster.set(["a0", "b0"], "Ready", "False");

    expect(world.runTo(400).starts()).toHaveLength(40);
  });
});

describe("a region", () => {
  const WEST = { region: "us-west-2" };

  it("is one incident, not one for each zone, in clusters that span regions", () => {
    const world = fleetOf(times(3, () => [...threeZones(1), ...threeZones(1, WEST, "west-")]));
    setReady(world.clusters, "west-", "Unknown");

    expect(world.runTo(400).starts()).toEqual([]);
    expect(openIncidents(world)).toEqual(["REGION us-west-2"]);
  });

  it("is blamed when all its clusters are down and those elsewhere are sound", () => {
    const world = fleetOf([...times(4, () => threeZones(2, WEST)), threeZones(2)]);
    setReady(world.clusters.slice(0, 4), "", "Unknown");

    expect(fleetAlerts(world.runTo(400))).toHaveLength(1);
    expect(openIncidents(world)).toEqual(["REGION us-west-2"]);
  });

  it("is not blamed for two zones of three", () => {
    const world = fleetOf(times(3, () => [...threeZones(2), ...threeZones(2, WEST, "west-")]));
    for (const zone of ["west-a", "west-b"]) setReady(world.clusters, zone, "Unknown");
    world.clusters[0].set("west-c0", "Ready", "False");

    expect(world.runTo(400).starts()).toEqual(["west-c0@300.001"]);
    expect(openIncidents(world)).toEqual(["ZONE a", "ZONE b"]);
  });
});

describe("an image or a version", () => {
  const upgrading = (node: object) => fleetOf(times(4, () => [...threeZones(3), ...threeZones(1, node, "new-")]));

  it.each([
    [{ osImage: "Flatcar 4300" }, "OS_IMAGE Flatcar 4300"],
    [{ kubeletVersion: "v1.35.0" }, "KUBERNETES_VERSION v1.35.0"],
    [{ osImage: "Flatcar 4300", kubeletVersion: "v1.35.0" }, "OS_IMAGE Flatcar 4300"],
  ])("%j is one incident while the others are sound", (node, expected) => {
    const world = upgrading(node);
    setReady(world.clusters, "new-", "False");
    world.clusters[0].set("a0", "Ready", "False");

    expect(world.runTo(400).starts()).toEqual(["a0@300.001"]);
    expect(openIncidents(world)).toEqual([expected]);
  });

  it("is not blamed where the others fail too", () => {
    const world = upgrading({ osImage: "Flatcar 4300" });
    for (const cluster of world.clusters) cluster.set(["new-a0", "new-b0", "a0", "b0", "c0"], "Ready", "False");

    expect(openIncidents(world.runTo(10))).toEqual([]);
  });

  it("is blamed for a rule that Ready Nodes match", () => {
    const checks = { unhealthyNodeConditions: [{ type: "KernelDeadlock", status: "True", timeoutSeconds: 60 }] };
    const world = fleetOf(
      times(4, () => [...threeZones(3), ...threeZones(1, { osImage: "bad" }, "new-")]),
      0,
      { checks },
    );
    for (const cluster of world.clusters) cluster.set(["new-a0", "new-b0", "new-c0"], "KernelDeadlock", "True");

    expect(world.runTo(400).starts()).toEqual([]);
  });
});

it("keeps tallies that depend only on each cluster's latest census", () => {
  const name = fc.constantFrom("x", "y", null);
  const traits = { cloud: name, region: name, zone: name, zoneId: name, osImage: name, kubeletVersion: name };
  const cohorts = fc.array(fc.record({ ...traits, failed: fc.boolean(), nodes: fc.integer({ min: 1, max: 4 }) }), {
    maxLength: 4,
  });
  const census = fc.oneof(
    fc.record({ management: name, view: fc.constant("fresh" as const), cohorts }),
    fc.record({
      management: name,
      view: fc.constantFrom("stale" as const, "managementLost" as const),
      cohorts: fc.constant(null),
    }),
    fc.constant(null),
  );
  const property = fc.property(fc.array(fc.tuple(fc.nat(3), census), { maxLength: 20 }), (reports) => {
    const [followed, afresh] = [new IncidentDetector(), new IncidentDetector()];
    for (const [clusterId, report] of reports) followed.count(clusterId, report, 0);
    for (const [clusterId, latest] of followed.censuses) afresh.count(clusterId, latest, 0);
    expect(followed.tallies).toEqual(afresh.tallies);
    expect(followed.hasSuspects).toBe(afresh.hasSuspects);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
