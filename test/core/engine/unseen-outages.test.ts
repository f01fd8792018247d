import { describe, expect, it } from "vitest";
import { at, CONTROL_PLANE, condition, healthy, policy, workers } from "../facts.ts";
import { fleetOf, setReady, threeZones, times, twelveClusters } from "../incidents/fleet.ts";
import { oneCluster } from "../world.ts";

describe("a cluster with one worker", () => {
  const forWorkers = { policies: [policy({ selector: { matchLabels: { role: "worker" } } })] };
  const WORKER = { labels: { role: "worker" } };

  it("has an outage when its only control-plane Node fails with it", () => {
    const { world, cluster } = oneCluster([healthy("m0", WORKER), healthy("cp", CONTROL_PLANE)], forWorkers);
    cluster.set(["m0", "cp"], "Ready", "Unknown");
    expect([world.runTo(1000).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
    cluster.set("cp", "Ready", "True");
    expect(world.runTo(2000).starts()).toEqual(["m0@1300.001"]);
  });

  it.each([1, 3])("has an outage when it is new, and its %i unchecked control-plane Nodes lack a CNI too", (size) => {
    const node = { createdAt: at(0), conditions: [condition("Ready", "False", at(0))] };
    const machines = [healthy("m0", WORKER, node), ...workers(size, "cp", CONTROL_PLANE, node)];
    const { world, cluster } = oneCluster(machines, forWorkers);
    expect(world.runTo(300).raised()).toEqual([]);
    expect([world.runTo(1000).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
    cluster.set("cp0", "Ready", "True");
    expect(world.runTo(2000).starts()).toEqual(["m0@1300.001"]);
  });

  it.each([0, 1])("has that worker repaired beside %i sound control-plane Nodes", (size) => {
    const { world, cluster } = oneCluster([healthy("m0", WORKER), ...workers(size, "cp", CONTROL_PLANE)], forWorkers);
    cluster.set("m0", "Ready", "Unknown");
    expect(world.runTo(1000).starts()).toEqual(["m0@300.001"]);
  });
});

describe("a zone that fails while its cluster cannot be read", () => {
  it.each(["Unknown", "False"])("gives the last Node back, which is %s, a fresh timeout", (status) => {
    const { world, cluster } = oneCluster(threeZones(3));
    cluster.disconnect();
    world.runTo(50);
    setReady([cluster], "b", status);
    world.runTo(900);
    cluster.set(["b1", "b2"], "Ready", "True");
    cluster.reconnect();
    expect(world.runTo(2000).starts()).toEqual(["b0@1200.001"]);
  });

  it("gives none to a fault that is older, or in another zone", () => {
    const { world, cluster } = oneCluster(threeZones(5));
    cluster.set("b0", "Ready", "False");
    world.runTo(10);
    cluster.disconnect();
    cluster.set(["a0", "b1", "b2", "b3"], "Ready", "Unknown");
    world.runTo(900);
    cluster.set(["b1", "b2", "b3"], "Ready", "True");
    cluster.reconnect();
    expect(world.runTo(901).starts()).toEqual(["a0@900", "b0@900"]);
  });

  it("costs a small cluster nothing when it is the first that can be read again", () => {
    const world = twelveClusters();
    for (const cluster of world.clusters) cluster.disconnect();
    world.runTo(50);
    setReady(world.clusters, "b", "Unknown");
    world.runTo(900);
    for (const [place, cluster] of world.clusters.toReversed().entries())
      world.after(place * 15, () => cluster.reconnect());
    expect(world.runTo(3000).starts()).toEqual([]);
  });

  it.each([
    ["b0", "1220.001"],
    ["a0", "920"],
  ])("counts in the incident that the others had: %s is repaired at %s", (name, seconds) => {
    const world = fleetOf([...times(3, () => threeZones(3)), threeZones(3).slice(0, 4)]);
    const [unseen, ...others] = world.clusters.toReversed();
    unseen.disconnect();
    world.runTo(50);
    setReady(others, "b", "Unknown");
    unseen.set(name, "Ready", "Unknown");
    world.runTo(900);
    setReady(others, "b", "True");
    world.runTo(920);
    unseen.reconnect();
    expect(world.runTo(2000).starts()).toEqual([`${name}@${seconds}`]);
    expect(world.firing().filter(({ type }) => type === "OUTAGE_STARTED")).toEqual([]);
  });
});

describe("a Node that is already failing when its cluster is first listed", () => {
  const listed = (failedAt: number, node = {}) =>
    oneCluster([...workers(3), healthy("old", {}, { conditions: [condition("Ready", "False", failedAt)], ...node })]);

  it("is timed by its own last heartbeat, if that reads an hour ago", () => {
    const { world } = listed(at(-3700), { silentSince: at(-3600) });
    expect(world.runTo(1000).starts()).toEqual(["old@200.001"]);
  });

  it.each([{}, { silentSince: at(-3600) }])("is repaired at once if its fault is old by any clock: %j", (node) => {
    expect(listed(at(-4000), node).world.starts()).toEqual(["old@0"]);
  });
});

describe("lone faults with no timeout, twice a second across a fleet", () => {
  it.each([9, 21])("are each repaired at once, in clusters of %i", (size) => {
    const world = fleetOf(
      times(20, () => threeZones(size / 3)),
      0,
    );
    const expected = times(40, (index) => {
      const name = index < 20 ? "a0" : "b0";
      world.after(index / 2, () => world.clusters[index % 20].set(name, "Ready", "False"));
      return `${name}@${(index * 500 + 1) / 1000}`;
    });
    expect(world.runTo(60).starts()).toEqual(expected);
  });
});
