import { expect, it } from "vitest";
import { fleetOf, openIncidents, threeZones, times } from "./fleet.ts";

it.each([
  [true, "a0@500.001"],
  [false, "a0@300.001"],
])("with clusterOutage enabled: %s, a fault that outlasts a management cluster's loss starts %s", (enabled, start) => {
  const remediation = { brakes: { clusterOutage: { enabled } } };
  const world = fleetOf(
    times(4, () => threeZones(3)),
    300,
    { remediation },
  );
  world.clusters[0].set("a0", "Ready", "False");
  world.runTo(100);
  for (const { engine } of world.clusters)
    engine.see({ kind: "lost", reason: "refused", sinceAt: world.now, cause: "management" }, world.now);
  expect(openIncidents(world.runTo(200))).toEqual(["MANAGEMENT_CLUSTER hub"]);

  for (const cluster of world.clusters) cluster.reconnect();
  expect(world.runTo(600).starts()).toEqual([start]);
});

it.each([
  [59, "a0@300.001"],
  [60, "a0@460.001"],
])("after a management cluster's loss of %i s, an older fault starts %s", (seconds, start) => {
  const world = fleetOf(times(4, () => threeZones(3)));
  world.clusters[0].set("a0", "Ready", "False");
  world.runTo(100);
  for (const { engine } of world.clusters)
    engine.see({ kind: "lost", reason: "refused", sinceAt: world.now, cause: "management" }, world.now);
  expect(openIncidents(world.runTo(100 + seconds))).toEqual(["MANAGEMENT_CLUSTER hub"]);

  for (const cluster of world.clusters) cluster.reconnect();
  expect(world.runTo(600).starts()).toEqual([start]);
});
