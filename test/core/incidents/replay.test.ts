import { describe, expect, it } from "vitest";
import { Replay, type ReplaySetup } from "../../../src/core/replay/replay.ts";
import { rulesOf } from "../replay/history.ts";
import { at, notReadyFor, policy } from "../facts.ts";
import type { World } from "../world.ts";
import { fleetOf, setReady, threeZones, times, twelveClusters } from "./fleet.ts";

/** What a draft with this timeout would have done in the world's first 2000 s. */
function replay(world: World, timeoutSeconds: number, onChanges?: ReplaySetup["onChanges"]) {
  const run = new Replay({
    clusters: world.clusters.map(({ id }) => ({
      id,
      name: `c${id}`,
      rules: rulesOf(policy().spec, "ENFORCE"),
      blindSpots: [],
    })),
    drafts: new Map([["workers", policy({ checks: notReadyFor(timeoutSeconds) }, "workers", 2)]]),
    budgets: [],
    replacementSeconds: 100,
    fromAt: at(0),
    onChanges,
  });
  const entries = world.clusters.flatMap(({ id, history }) =>
    history.flatMap((entry) =>
      entry.kind === "VERDICT" || entry.kind === "DECISION" ? [] : { ...entry, clusterId: id },
    ),
  );
  run.feed(entries.sort((a, b) => a.at - b.at));
  run.finish(at(2000));
  return { incidents: run.incidents, repairs: run.takeFindings() };
}

describe.each([
  ["that skips quiet stretches", undefined],
  ["that judges every change", () => {}],
])("a replay %s", (_, onChanges) => {
  it.each([0, 60, 600])("finds the incident, and a timeout of %i s adds no repair in it", (timeoutSeconds) => {
    const world = twelveClusters();
    for (const [place, cluster] of world.clusters.toReversed().entries())
      world.after(100 + place / 2, () => setReady([cluster], "b", "Unknown"));
    world.after(250, () => setReady(world.clusters, "b", "True"));

    expect(replay(world.runTo(300), timeoutSeconds, onChanges)).toEqual({
      incidents: [
        {
          factor: { kind: "ZONE", name: "b", cloud: "aws", region: "us-east-1" },
          startedAt: at(103.5),
          endedAt: at(250),
          mostFailedNodes: 34,
        },
      ],
      repairs: [],
    });
  });

  it("counts the clusters in which few Nodes have failed", () => {
    const world = fleetOf(times(4, () => threeZones(5)));
    world.after(100, () => world.clusters.slice(2).forEach((cluster) => cluster.set(["b0", "b1"], "Ready", "Unknown")));
    world.after(110, () => setReady(world.clusters.slice(0, 2), "b", "Unknown"));

    expect(replay(world.runTo(2000), 200, onChanges)).toMatchObject({
      incidents: [{ startedAt: at(110), endedAt: null, mostFailedNodes: 14 }],
      repairs: [],
    });
  });

  it("finds none in one small cluster's faults, and adds their repairs", () => {
    const world = twelveClusters();
    world.after(100, () => world.clusters[11].set("b0", "Ready", "Unknown"));
    world.after(250, () => setReady(world.clusters.slice(11), "b", "True"));

    expect(replay(world.runTo(300), 60, onChanges)).toMatchObject({ incidents: [], repairs: [{ kind: "ADDED" }] });
  });

  it("finds a lost management cluster", () => {
    const world = fleetOf(times(2, () => threeZones(1)));
    world.runTo(100);
    for (const cluster of world.clusters) cluster.disconnect();
    world.runTo(110);
    for (const { engine } of world.clusters)
      engine.see({ kind: "lost", reason: "refused", sinceAt: world.now, cause: "management" }, world.now);

    expect(replay(world.runTo(200), 60, onChanges).incidents).toMatchObject([
      { factor: { kind: "MANAGEMENT_CLUSTER", name: "hub" }, startedAt: at(110) },
    ]);
  });
});
