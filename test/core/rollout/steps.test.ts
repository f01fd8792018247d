import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type RolloutCommand, commandRollout } from "../../../src/core/rollout/commands.ts";
import type { Measure, RolloutPlan, RolloutRecords, Run } from "../../../src/core/rollout/model.ts";
import { shareDone, waveProgress } from "../../../src/core/rollout/progress.ts";
import { assignedVersions } from "../../../src/core/rollout/run.ts";
import type { ClusterStatus, PolicyStatus } from "../../../src/core/rollout/cluster-status.ts";
import { membersToMeasure, startRollout, stepRollout } from "../../../src/core/rollout/step.ts";
import { type PlanInput, readPlan } from "../../../src/services/rollouts/plan.ts";
import { sizes } from "../../services/rollouts/support.ts";

type Cluster = ClusterStatus & PolicyStatus & { condemns: number; repairs: number };

/** A fleet on a stepped clock, in seconds. Clusters judge with a new version only when `judge` is called. */
class World {
  readonly clusters = new Map<number, Cluster>();
  readonly events: Run["events"] = [];
  records!: RolloutRecords;
  seconds = 0;

  constructor(count: number) {
    for (let id = 1; id <= count; id++) this.add(id);
  }

  add(id: number, labels = {}) {
    const versions = { versionInForce: 1, judgedWith: { version: 1, sinceAt: 0 }, delivery: null };
    const health = { unreachable: null, condemns: 0, repairs: 0 };
    this.clusters.set(id, { id, name: `c${id}`, labels, topology: null, machineCount: 10, ...versions, ...health });
  }

  set(id: number, fields: Partial<Cluster>) {
    Object.assign(this.clusters.get(id)!, fields);
  }

  get fleet() {
    const clusters = new Map(
      [...this.clusters].map(([id, each]) => [id, { ...each, policies: new Map([["workers", each]]) }]),
    );
    return {
      clusters,
      specs: new Map([["workers", new Map([1, 2].map((version) => [version, {}]))]]),
      discovering: false,
    };
  }

  get state() {
    return this.records.rollout.state;
  }

  start(input: PlanInput = {}) {
    const plan: RolloutPlan = readPlan({ waves: sizes("1", "100%"), ...input });
    const policy = { name: "workers", version: 2, previousVersion: 1 };
    this.commit(
      startRollout({ id: "r", policies: [policy], plan, startedBy: "admin" }, this.fleet, this.seconds * 1000),
    );
    return this;
  }

  step(absentMs = 0) {
    const measures = membersToMeasure(this.records, this.fleet).map(({ clusterId }): [number, Measure] => {
      const { condemns, repairs } = this.clusters.get(clusterId)!;
      const condemned = Array.from({ length: condemns }, (_, n) => ({ uid: `${clusterId}/${n}`, name: `m${n}` }));
      return [clusterId, { machineCount: 10, condemned, losing: [], undecided: [], repairs }];
    });
    const input = { fleet: this.fleet, measures: new Map(measures), now: this.seconds * 1000, absentMs };
    this.commit(stepRollout(this.records, input));
  }

  at(seconds: number) {
    this.seconds = seconds;
    for (let turn = 0; turn < 3; turn++) this.step();
    return this;
  }

  judge(seconds: number) {
    for (const cluster of this.clusters.values()) {
      if (cluster.unreachable !== null || cluster.judgedWith?.version === cluster.versionInForce) continue;
      cluster.judgedWith = { version: cluster.versionInForce!, sinceAt: seconds * 1000 };
    }
    return this.at(seconds);
  }

  command(command: RolloutCommand) {
    const answer = commandRollout(this.records, command, "admin", this.seconds * 1000);
    if (answer.kind === "accepted") this.commit(answer.run);
    return answer;
  }

  onNew() {
    return [...this.clusters.values()].filter(({ versionInForce }) => versionInForce === 2).map(({ id }) => id);
  }

  member(id: number) {
    return this.records.members.find(({ clusterId }) => clusterId === id)!;
  }

  private commit({ rollout, members, events }: Run) {
    this.records = JSON.parse(JSON.stringify({ rollout, members }));
    this.events.push(...events);
    for (const member of members) {
      if (this.clusters.has(member.clusterId))
        this.set(member.clusterId, { versionInForce: assignedVersions(rollout, member)[0]!.version });
    }
  }
}

const DOWN = { unreachable: "It is unreachable." };
const UP = { unreachable: null };
const RESUME = { kind: "resume" } as const;

describe("one cluster and then nine, with a soak of 600", () => {
  it("starts the soak when the cluster has judged with the version, so wave two starts at 800", () => {
    const world = new World(10).start().at(0).at(199).judge(200);
    expect(world.at(799.999).onNew()).toEqual([1]);
    expect(world.at(800).onNew()).toHaveLength(10);
    expect(world.judge(810).at(1409).state).toBe("RUNNING");
    expect(world.at(1410).state).toBe("COMPLETED");
  });

  it("does not call a cluster reverted while it keeps the version that was delivered natively", () => {
    const world = new World(10).start().at(0).judge(1);
    const message = "Nothing is written to a cluster in OBSERVE mode.";
    world.command({ kind: "abort" });
    world.set(1, { delivery: { version: null, deliveredVersion: 2, state: "WITHHELD", message, changedAt: 0 } });
    expect(world.judge(2).state).toBe("ROLLED_BACK");
    expect(world.member(1)).toMatchObject({ state: "REVERTING", problem: message });
    world.set(1, { delivery: null });
    expect(world.at(3).member(1)).toMatchObject({ state: "REVERTED", problem: null });
  });

  it("does not take an earlier version's judging for this one's", () => {
    const world = new World(10).start({ unreachableSeconds: 5000 }).at(0).at(4000);
    expect(world.onNew()).toEqual([1]);
    expect(world.member(1)).toMatchObject({ state: "ACTIVATING", judgedAt: null });
  });

  it("rolls back if the first cluster stays unreachable past the deadline, and not before", () => {
    const world = new World(10).start().at(0).judge(200);
    world.set(1, DOWN);
    expect(world.at(300).at(600).state).toBe("RUNNING");
    expect(world.at(601).state).toBe("ROLLED_BACK");
    expect(world.member(1).haltedWith).toBe(DOWN.unreachable);
    expect(world.onNew()).toEqual([]);
    expect(world.events.flatMap(({ alert }) => alert?.status ?? [])).toEqual(["FIRING", "RESOLVED"]);
  });

  it("does not count time in which the cluster could not be watched", () => {
    const world = new World(10).start().at(0).judge(200);
    world.set(1, DOWN);
    world.at(700).at(900);
    world.set(1, UP);
    expect(world.at(900).at(999).onNew()).toEqual([1]);
    expect(world.at(1000).onNew()).toHaveLength(10);
  });

  it("rolls back when the soak condemns more than allowed, and not at the allowance", () => {
    const world = new World(10).start({ maxNewlyUnhealthy: "2" }).at(0).judge(200);
    world.set(1, { condemns: 2 });
    expect(world.at(300).state).toBe("RUNNING");
    world.set(1, { condemns: 3 });
    expect(world.at(400).state).toBe("ROLLING_BACK");
    expect(world.judge(401).state).toBe("ROLLED_BACK");
    expect(world.member(1)).toMatchObject({ state: "REVERTED", problem: null });
  });

  it("halts on more repairs than allowed", () => {
    const world = new World(10).start({ maxRepairs: 1, autoRollback: false }).at(0).judge(200);
    world.set(1, { repairs: 1 });
    expect(world.at(300).state).toBe("RUNNING");
    world.set(1, { repairs: 2 });
    expect(world.at(301).state).toBe("HALTED");
    expect(world.onNew()).toEqual([1]);
  });

  it("counts no time against a deadline or towards a soak while no worker ran", () => {
    const world = new World(10).start().at(0).judge(200);
    world.set(1, DOWN);
    world.at(210).seconds = 5210;
    world.step(5000_000);
    world.set(1, UP);
    expect(world.at(5210).at(5799).onNew()).toEqual([1]);
    expect(world.at(5800).onNew()).toHaveLength(10);
  });
});

describe("waves", () => {
  const wavesOf = (world: World) => world.records.members.map(({ wave }) => wave);

  it("are cumulative, in natural order, with the rest in a last one", () => {
    expect(wavesOf(new World(10).start({ waves: sizes("1", "50%") }))).toEqual([0, 1, 1, 1, 1, 2, 2, 2, 2, 2]);
    expect(wavesOf(new World(2).start({ waves: sizes("1", "50%", "100%") }))).toEqual([0, 1]);
  });

  it("do not begin with a cluster that has no Machines", () => {
    const world = new World(2);
    world.set(1, { machineCount: 0 });
    expect(wavesOf(world.start())).toEqual([1, 0]);
  });

  it("take clusters by selector, and stop at one that selects none", () => {
    const world = new World(3);
    world.set(3, { labels: { ring: "canary" } });
    expect(wavesOf(world.start({ waves: [{ clusterSelector: { matchLabels: { ring: "canary" } } }] }))).toEqual([
      1, 1, 0,
    ]);
    expect(world.start({ waves: [{ clusterSelector: { matchLabels: { ring: "canry" } } }] }).state).toBe("ROLLED_BACK");
  });

  it("stay in shadow for the time asked", () => {
    const world = new World(2).start({ shadowSeconds: 60 });
    expect(world.at(59).onNew()).toEqual([]);
    expect(world.at(60).onNew()).toEqual([1]);
  });

  it("take a percentage allowance of their own Machines", () => {
    for (const [condemns, state] of [
      [4, "RUNNING"],
      [5, "ROLLING_BACK"],
    ] as const) {
      const world = new World(3).start({ soakSeconds: 0, maxNewlyUnhealthy: "20%" }).at(0);
      world.set(2, { condemns });
      expect(world.judge(1).state).toBe(state);
    }
  });

  it("after the first tolerate some clusters that stay down, and no more", () => {
    for (const [down, state] of [
      [[2], "COMPLETED"],
      [[2, 3], "ROLLED_BACK"],
    ] as const) {
      const world = new World(10).start({ soakSeconds: 0 }).at(0);
      for (const id of down) world.set(id, DOWN);
      expect(world.judge(1).at(302).judge(303).state).toBe(state);
      expect(world.onNew()).not.toContain(2);
    }
  });

  it("wait for a cluster when none is reachable, and then halt", () => {
    const world = new World(1);
    world.set(1, DOWN);
    expect(world.start().at(300).state).toBe("RUNNING");
    expect(world.at(301).state).toBe("ROLLED_BACK");
  });

  it("are planned again if the first one's cluster leaves", () => {
    const world = new World(4).start().at(0).judge(1);
    world.clusters.delete(1);
    expect(world.at(700).onNew()).toEqual([2]);
    expect(world.member(1).state).toBe("LEFT");
  });

  it("share one allowance among the clusters that catch up", () => {
    const world = new World(4);
    for (const id of [2, 3, 4]) world.set(id, { ...DOWN, condemns: id === 4 ? 0 : 2 });
    expect(world.start({ soakSeconds: 0, maxNewlyUnhealthy: "3" }).at(0).judge(1).state).toBe("COMPLETED");
    for (const id of [2, 3, 4]) world.set(id, UP);
    expect(world.judge(2).judge(3).onNew()).toEqual([1, 2, 4]);
    expect(world.member(3).state).toBe("BLOCKED");
  });
});

describe("commands", () => {
  it("cannot promote past a shadow test", () => {
    expect(new World(2).start().command({ kind: "promote" }).kind).toBe("refused");
  });

  it("promote only once the cluster has judged with the version", () => {
    const world = new World(2).start().at(0);
    world.command({ kind: "promote" });
    expect(world.at(1).onNew()).toEqual([1]);
    expect(world.judge(2).onNew()).toEqual([1, 2]);
  });

  it("pause progress, but not the guards", () => {
    const world = new World(2).start().at(0).judge(1);
    world.command({ kind: "pause" });
    expect(world.at(5000).onNew()).toEqual([1]);
    world.set(1, { condemns: 1 });
    expect(world.at(5001).onNew()).toEqual([]);
  });

  it("freeze progress and the soak while paused, and go on from there", () => {
    const world = new World(2).start().at(0).judge(100).at(400);
    const share = () => shareDone(world.records, world.seconds * 1000);
    const before = share();
    world.command({ kind: "pause" });
    world.set(1, DOWN);
    world.at(500).set(1, UP);
    world.at(600).at(5000);
    expect(share()).toBe(before);
    expect(waveProgress(world.records)[0]).toMatchObject({ state: "PAUSED", soakEndsAt: null });
    world.command(RESUME);
    expect(share()).toBe(before);
    expect(world.at(5299).onNew()).toEqual([1]);
    expect(world.at(5300).onNew()).toEqual([1, 2]);
  });

  it("leave a wave that has soaked finished, through a pause, an outage and a promotion", () => {
    const world = new World(2).start({ manualGates: true }).at(0).judge(1).at(601);
    const standing = () => [waveProgress(world.records)[0]?.state, shareDone(world.records, world.seconds * 1000)];
    for (const happen of [
      () => world.command({ kind: "pause" }),
      () => world.command(RESUME),
      () => world.set(1, DOWN),
      () => world.at(700).set(1, UP),
      () => world.at(800).command({ kind: "promote" }),
    ]) {
      happen();
      expect(standing()).toEqual(["DONE", 0.5]);
    }
    expect(world.at(801).onNew()).toEqual([1, 2]);
  });

  it("resume a halt with a fresh soak, and halt again while the cause remains", () => {
    const world = new World(2).start({ autoRollback: false }).at(0).judge(1);
    world.set(1, { condemns: 1 });
    world.at(500).command(RESUME);
    expect(world.at(501).state).toBe("HALTED");
    world.command({ ...RESUME, maxNewlyUnhealthy: 1 });
    expect(world.at(1100).onNew()).toEqual([1]);
    expect(world.at(1101).onNew()).toEqual([1, 2]);
  });
});

it("never puts a version in force where its shadow is over the allowance, whatever happens", () => {
  const id = fc.integer({ min: 1, max: 8 });
  const happening = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.constantFrom(1, 200, 700).map((wait) => (world: World) => world.judge(world.seconds + wait)),
    },
    fc.tuple(id, fc.constantFrom(UP, DOWN)).map(
      ([which, health]) =>
        (world: World) =>
          world.clusters.has(which) && world.set(which, health),
    ),
    id.map((which) => (world: World) => world.clusters.delete(which)),
    fc.constant((world: World) => {
      const which = 100 + world.seconds;
      if (world.records.rollout.endedAt !== null || world.clusters.has(which)) return;
      world.add(which);
      world.set(which, { condemns: 2 * (which % 2) });
    }),
    fc
      .constantFrom<RolloutCommand>({ kind: "pause" }, RESUME, { kind: "promote" })
      .map((command) => (world: World) => world.command(command)),
  );
  const ends = new Set<string>();
  fc.assert(
    fc.property(
      fc.uniqueArray(id, { maxLength: 2 }),
      fc.array(happening, { maxLength: 40, size: "max" }),
      (harmful, happenings) => {
        const world = new World(8);
        for (const which of harmful) world.set(which, { condemns: 2 });
        world.start({ waves: sizes("1", "50%"), maxNewlyUnhealthy: "1" });
        for (const happen of happenings) {
          happen(world);
          expect(world.onNew().filter((which) => world.clusters.get(which)!.condemns > 1)).toEqual([]);
          expect(world.state.startsWith("ROLL") && world.onNew().length > 0).toBe(false);
          expect(shareDone(world.records, world.seconds * 1000) === 1).toBe(world.state === "COMPLETED");
        }
        ends.add(world.state);
      },
    ),
    { seed: 5, numRuns: 100 },
  );
  expect([...ends]).toEqual(expect.arrayContaining(["COMPLETED", "ROLLED_BACK"]));
});
