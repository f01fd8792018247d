import { describe, expect, it } from "vitest";
import { NodeClocks } from "../../../src/providers/feed/node-clocks.ts";
import { standIn } from "../../../src/providers/nodes-only/stand-in.ts";
import { parseNode } from "../../../src/providers/objects/node.ts";
import { at, mirror, policy, REBOOT, workers } from "../../core/facts.ts";
import { oneCluster } from "../../core/world.ts";
import { output, pointAt } from "../../cli/support.ts";
import { startFleet } from "../../support/fleet.ts";
import { stamp } from "../../support/objects.ts";
import { following, node } from "../simulated.ts";

const HOUR = 3600;
const time = (seconds: number) => new Date(at(seconds)).toISOString();

/** One Node among others, whose reports reach the engine as they do through a feed. Times are the Node's own. */
function watchedNode(spec = {}, facts = {}) {
  const policies = [policy({ remediation: { steps: [REBOOT] }, ...spec })];
  const { world, cluster } = oneCluster(workers(4), { policies, facts });
  let clocks = new NodeClocks(() => world.now);
  let previous: ReturnType<typeof parseNode> | undefined;
  const report = (status: string, changed: number, heartbeat: number, maxAgeMs: number | null = 0) => {
    const conditions = [
      { type: "Ready", status, lastTransitionTime: time(changed), lastHeartbeatTime: time(heartbeat) },
    ];
    const raw = { metadata: { name: "n", uid: "n" }, status: { conditions } };
    const parsed = parseNode(raw);
    clocks.hear({ raw, node: parsed, previous, maxAgeMs });
    previous = parsed;
    const observation = standIn(clocks.describe(parsed));
    cluster.put({ ...observation, machine: { ...observation.machine, standIn: false } });
  };
  const takeOver = (meanwhile: () => void) => {
    cluster.disconnect();
    world.runTo((world.now - at(0)) / 1000 + 10);
    [clocks, previous] = [new NodeClocks(() => world.now), undefined];
    meanwhile();
    cluster.restart();
    cluster.reconnect();
  };
  report("True", -9000, -100, null);
  return { world, cluster, report, takeOver, warnings: () => cluster.verdict("n").checks[0].warnings.join() };
}

describe("a fault on a Node whose clock is wrong", () => {
  it.each([
    ["slow", -HOUR, /is slow/],
    ["a little slow", -120, /is slow/],
    ["fast", HOUR, /is fast/],
    ["right", 0, /^$/],
  ])("is timed from now if the clock is %s", (_, offset, warning) => {
    const { world, cluster, report, warnings } = watchedNode();
    report("False", offset, offset);
    world.runTo(100);
    expect(warnings()).toMatch(warning);
    cluster.restart();
    expect(world.runTo(400).starts()).toEqual(["n@300.001"]);
  });

  it.each([-HOUR, 0, HOUR])("stays old if it is old by a clock that is %i s out", (offset) => {
    const { world, report } = watchedNode();
    report("False", offset - 200, offset);
    expect(world.runTo(400).starts()).toEqual(["n@100.001"]);
  });

  it.each([-HOUR, HOUR])("is timed from now when the control plane reports it, with the clock %i s out", (offset) => {
    const { world, report } = watchedNode();
    report("True", -9000, offset);
    world.runTo(50);
    report("Unknown", 50, offset);
    expect(world.runTo(400).starts()).toEqual(["n@350.001"]);
  });

  it("is timed from now if the clock has stopped", () => {
    const { world, report } = watchedNode();
    world.runTo(1000);
    report("False", -100, -100);
    expect(world.runTo(1400).starts()).toEqual(["n@1300.001"]);
  });

  it("keeps its time when the clock is mended, and loses its warning", () => {
    const { world, report, warnings } = watchedNode();
    report("False", -HOUR, -HOUR);
    world.runTo(100);
    report("False", -HOUR, 100);
    expect([world.runTo(400).starts(), warnings()]).toEqual([["n@300.001"], ""]);
  });

  it("is not aged by workers that take over and have heard no heartbeat", () => {
    const { world, report, takeOver } = watchedNode();
    report("True", -9000, -600);
    takeOver(() => report("True", -9000, -600, null));
    takeOver(() => report("False", -580, -580, null));
    expect(world.runTo(400).starts()).toEqual(["n@320.001"]);
  });

  it("is not aged by a poll, which takes a heartbeat within its interval for a right clock", () => {
    const [slow, right] = [-HOUR, -50].map((heartbeat) => {
      const { world, report } = watchedNode();
      report("False", heartbeat, heartbeat, 60_000);
      return world.runTo(400).starts();
    });
    expect([slow, right]).toEqual([["n@300.001"], ["n@250.001"]]);
  });

  it("is reported for a mirrored check as its controller sees it", () => {
    const { world, cluster, report } = watchedNode({}, { mirroredChecks: [mirror()] });
    report("False", -HOUR, -HOUR);
    world.runTo(1);
    expect(cluster.verdict("n").checks.map(({ state }) => state)).toEqual(["SUSPECT", "UNHEALTHY"]);
  });
});

it.each([-HOUR, -30, 0, HOUR])(
  "heartbeats of a clock that is %i s out cost at most one row, whatever their jitter",
  (offset) => {
    const { world, cluster, report } = watchedNode();
    const rows = () => cluster.history.filter(({ kind }) => kind === "NODE").length;
    world.runTo(1);
    const before = rows();
    for (let beat = 1; beat <= 30; beat++) {
      world.runTo(beat * 300);
      report("True", -9000, beat * 300 + offset - (beat % 5));
    }
    expect(rows() - before).toBe(offset === 0 ? 0 : 1);
  },
);

it("a feed reports a Node that falls silent, and again when it is heard from", async () => {
  let ahead = 0;
  const { sim, view, uid } = await following({ now: () => Date.now() + ahead, intervals: { silenceMs: 50 } });
  ahead = HOUR * 1000;
  await view.until(uid("one-m0"), (seen) => seen.node.facts.silentSince !== undefined);
  sim.skewClock("one", ahead);
  sim.heartbeat("one", "one-m0");
  await view.until(uid("one-m0"), (seen) => seen.node.facts.silentSince === undefined);
  expect(view.observations.get(uid("one-m0")).node).not.toHaveProperty("facts.clockOffsetSeconds");
});

it("the service spares a Node whose clock is slow or that is being removed, and the API and CLI say why", async () => {
  const { sim, service, api, repairs, untilWritten } = await startFleet({ clusters: { one: 8 } });
  const fail = (name: string, lastHeartbeatTime: string, lastTransitionTime: string, spec = {}) =>
    sim.patch(node(name), {
      spec,
      status: { conditions: [{ type: "Ready", status: "False", lastHeartbeatTime, lastTransitionTime }] },
    });
  const anHourAgo = stamp(HOUR);
  fail("one-m0", anHourAgo, anHourAgo);
  fail("one-m1", stamp(), anHourAgo, { taints: [{ key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" }] });
  fail("one-m2", stamp(), anHourAgo);
  await untilWritten("marked", "one-m2");
  await api.untilHeld("one-m1", "LEAVING");
  const read = async (name: string) =>
    (
      await service.query(
        `{ machine(name: "${name}") { verdict { state } warnings lifecycle { phase } node { clockOffsetSeconds } } }`,
      )
    ).machine;
  expect(await read("one-m0")).toMatchObject({
    verdict: { state: "SUSPECT" },
    warnings: [expect.stringMatching(/clock .* is slow/)],
    node: { clockOffsetSeconds: expect.closeTo(-HOUR, -2) },
  });
  expect(await read("one-m1")).toMatchObject({ lifecycle: { phase: "LEAVING" }, warnings: [] });
  pointAt(service);
  expect(await output`explain one-m0`).toMatch(/Warnings\s+Node +The clock of the Node one-m0 is slow/);
  expect(await output`explain one-m1`).toMatch(/Phase: +leaving: .*ToBeDeletedByClusterAutoscaler/);
  expect(repairs("marked")).toEqual(["one-m2"]);
});
