import fc from "fast-check";
import { expect, it } from "vitest";
import { MODES } from "../../../src/core/model/basics.ts";
import { CONTROL_PLANE, notReadyFor, policy, REBOOT, secondsOf, workers } from "../facts.ts";
import { type Cluster, World } from "../world.ts";

// Random fleets under random faults, restarts and orders. Each promise is checked against what the simulated clusters
// really hold, not against the engine's own tallies.

const RUNS = Number(process.env.FLEETMEDIC_PROPERTY_RUNS ?? 150);
const SEED = Number(process.env.FLEETMEDIC_PROPERTY_SEED ?? 20_260_115);
const TIMEOUT = 120;
const WINDOW = 600;
const REPLACE = { action: "Replace" } as const;
const LADDERS = [[REPLACE], [REPLACE], [{ action: "Cordon" }, { ...REBOOT, timeoutSeconds: 200 }, REPLACE], [REBOOT]];

const small = (min: number, max: number) => fc.integer({ min, max });

const clusterPlan = fc.record({
  mode: fc.constantFrom("ENFORCE", "ENFORCE", "ENFORCE", "APPROVE", "OBSERVE"),
  replicas: fc.constantFrom(0, 1, 3, 3, 5),
  zoneSize: small(1, 4),
  maxInFlight: small(1, 3),
  steps: fc.constantFrom(...LADDERS),
  recoverySeconds: fc.constantFrom(0, 90),
  limit: fc.constantFrom(undefined, undefined, "50%"),
  owner: fc.option(
    fc.record({ acts: small(1, 200), drains: small(1, 300), joins: fc.option(small(10, 400), { freq: 4 }) }),
    { freq: 6 },
  ),
});

const readyStatus = ({ node }) =>
  node.kind === "present" ? node.facts.conditions.find(({ type }) => type === "Ready").status : null;
const anyOpen = (cluster: Cluster, pick: number) => {
  const open = [...cluster.repairs.values()].filter(({ closedAt }) => closedAt === null);
  return open[pick % open.length]?.id ?? "none";
};

const DEEDS: Record<string, (cluster: Cluster, name: string, pick: number) => void> = {
  fail: (cluster, name) => cluster.set(name, "Ready", "False"),
  vanish: (cluster, name) => cluster.set(name, "Ready", "Unknown"),
  recover: (cluster, name) => cluster.set(name, "Ready", "True"),
  deleteNode: (cluster, name) => readyStatus(cluster.truth.get(name)) && cluster.setNode(name, { kind: "deleted" }),
  failZone: (cluster) =>
    cluster.set(
      [...cluster.truth.keys()].filter((name) => name.startsWith("a")),
      "Ready",
      "Unknown",
    ),
  failAll: (cluster) => cluster.set([...cluster.truth.keys()], "Ready", "Unknown"),
  recoverAll: (cluster) => cluster.set([...cluster.truth.keys()], "Ready", "True"),
  scaleDown: (cluster, name) => cluster.truth.size > 1 && cluster.remove(name),
  disconnect: (cluster, _, pick) => {
    cluster.disconnect();
    cluster.world.after(pick * 5, () => cluster.reconnect());
  },
  restart: (cluster) => cluster.restart(),
  setMode: (cluster, _, pick) => cluster.setRules({ mode: MODES[pick % 3] }),
  pause: (cluster) => cluster.setFacts({ paused: !cluster.facts.paused }),
  hold: (cluster, _, pick) => {
    const expiresAt = cluster.world.now + pick * 10_000;
    cluster.setRules({
      holds: [{ id: "h", target: { kind: "fleet" }, actor: "operator", reason: "a test", expiresAt }],
    });
  },
  editPolicy: (cluster) =>
    cluster.setRules({ policies: cluster.rules.policies.map((each) => ({ ...each, version: each.version + 1 })) }),
  approve: (cluster, _, pick) => cluster.instruct({ kind: "APPROVE", remediationId: anyOpen(cluster, pick) }),
  cancel: (cluster, _, pick) => cluster.instruct({ kind: "CANCEL", remediationId: anyOpen(cluster, pick) }),
  request: (cluster, machineUid) => cluster.instruct({ kind: "REQUEST", machineUid, overrides: [] }),
  resetChain: (cluster, machineUid) => cluster.instruct({ kind: "RESET_CHAIN", machineUid }),
};

const timeline = fc.record({
  plans: fc.array(clusterPlan, { minLength: 1, maxLength: 4 }),
  budget: small(1, 8),
  /** Every so many writes, one fails. */
  failEvery: fc.constantFrom(3, 7, 1000),
  moves: fc.array(
    fc.record({
      wait: fc.oneof(small(0, 3), small(0, 300)),
      deed: fc.oneof(
        fc.constantFrom("fail", "vanish", "deleteNode", "recover"),
        fc.constantFrom(...Object.keys(DEEDS)),
      ),
      where: small(0, 3),
      pick: small(0, 99),
    }),
    { minLength: 10, maxLength: 60, size: "max" },
  ),
});

function build({ plans, budget, failEvery }) {
  const world = new World();
  let writes = 0;
  for (const { mode, replicas, zoneSize, maxInFlight, steps, recoverySeconds, limit, owner } of plans) {
    const zones = ["a", "b", "c"].flatMap((zone) =>
      workers(zoneSize, zone, { failureDomain: zone, pool: zone === "c" ? "gpu" : "workers" }),
    );
    const triggerIf = limit && { unhealthyLessThanOrEqualTo: limit };
    const policies = [
      policy({ checks: notReadyFor(TIMEOUT), remediation: { maxInFlight, steps, recoverySeconds, triggerIf } }),
    ];
    const cluster = world.add([...workers(replicas, "cp", CONTROL_PLANE), ...zones], {
      mode,
      policies,
      owner: owner ?? undefined,
    });
    cluster.intercept = (order) => {
      checkWrite(cluster, order, maxInFlight);
      if (++writes % failEvery !== 0) return undefined;
      return { kind: "failed", message: "refused", retryable: order.kind === "undo" || writes % 2 === 0 };
    };
  }
  world.budget({ limit: budget, windowSeconds: WINDOW });
  return world.runTo(0);
}

function checkWrite(cluster: Cluster, order, maxInFlight: number) {
  const repair = cluster.repairs.get(order.remediationId);
  expect(repair.startedAt, "a write that was not recorded first").not.toBeNull();
  if (order.kind === "undo") return;
  expect(cluster.connected, "a step taken on stale data").toBe(true);
  const { mode, holds } = cluster.rules;
  expect(
    mode === "ENFORCE" || (mode === "APPROVE" && (repair.approvedBy ?? repair.requestedBy) !== null),
    "the mode",
  ).toBe(true);
  expect(cluster.facts.paused || holds.some(({ expiresAt }) => cluster.world.now < expiresAt), "a pause or hold").toBe(
    false,
  );

  const subject = cluster.truth.get(order.machineUid);
  if (repair.requestedBy === null && subject.node.kind === "present") {
    const ready = subject.node.facts.conditions.find(({ type }) => type === "Ready");
    expect(ready.status !== "True" && cluster.world.now - ready.lastTransitionAt > TIMEOUT * 1000, "the deadline").toBe(
      true,
    );
  }
  const siblings = [...cluster.truth.values()].filter(
    (each) => each !== subject && each.machine.pool === subject.machine.pool,
  );
  const marked = siblings.filter(
    ({ machine }) => machine.deletingSince === null && cluster.marks.get(machine.uid)?.size,
  );
  expect(marked.length, "maxInFlight").toBeLessThan(maxInFlight);
  if (subject.machine.controlPlane === null) return;
  const members = siblings.filter(({ machine }) => machine.nodeName !== null);
  const alive = members.filter((each) => readyStatus(each) === "True" && each.machine.deletingSince === null);
  expect(alive.length, "the quorum").toBeGreaterThan(members.length / 2);
  expect([...marked, ...siblings.filter(({ machine }) => machine.deletingSince !== null)], "one at a time").toEqual([]);
}

function checkSlots(cluster: Cluster, maxInFlight: number) {
  const unfinished = [...cluster.repairs.values()].filter(
    ({ startedAt, closedAt, machineUid, replacement }) =>
      startedAt !== null &&
      closedAt === null &&
      !(replacement && cluster.truth.get(machineUid)?.machine.deletingSince) &&
      !(replacement && !cluster.connected),
  );
  for (const pool of new Set(unfinished.map((repair) => repair.pool))) {
    expect(unfinished.filter((repair) => repair.pool === pool).length, "maxInFlight").toBeLessThanOrEqual(maxInFlight);
  }
}

function checkLog(world: World, budget: number) {
  const starts = world.ofType("REMEDIATION_STARTED");
  const repairs = new Map(world.clusters.flatMap((cluster) => [...cluster.repairs]));
  const countsAt = (now: number, { remediationId, occurredAt }) => {
    const { memory, closedAt } = repairs.get(remediationId);
    return now - occurredAt < WINDOW * 1000 && !(memory?.unused && closedAt <= now);
  };
  const overspent = starts.filter(
    ({ occurredAt }, index) =>
      starts.slice(0, index).filter((earlier) => countsAt(occurredAt, earlier)).length >= budget,
  );
  const refunded = [...repairs.values()].filter(({ memory }) => memory?.unused);
  expect(refunded.filter(({ state, memory }) => state === "REPLACED" || memory.ownerActedAt)).toEqual([]);
  expect(overspent, "the budget").toEqual([]);
  const started = world.clusters.flatMap(({ repairs }) =>
    [...repairs.values()].filter(({ startedAt }) => startedAt !== null),
  );
  expect(starts).toHaveLength(started.length);
  expect(new Set(starts.map(({ remediationId }) => remediationId))).toEqual(new Set(started.map(({ id }) => id)));
  const firing = new Map<string, string>();
  for (const { alert, type } of world.events.filter((event) => event.alert !== null)) {
    const repeats = type === "REMEDIATION_STARTED" || type === "REMEDIATION_PROPOSED";
    const isNews = alert.status === "RESOLVED" ? firing.has(alert.key) : firing.get(alert.key) !== alert.name;
    expect(repeats || isNews, `${type} ${alert.key}`).toBe(true);
    if (alert.status === "FIRING") firing.set(alert.key, alert.name);
    else firing.delete(alert.key);
  }
}

/** Once everything has had time to end, whatever is still unhealthy has been put before a person. */
function checkNoDeadlock(world: World) {
  for (const cluster of world.clusters) {
    const alerts = world.firing().filter(({ clusterId }) => clusterId === null || clusterId === cluster.id);
    const reported = (uid: string, { code }) =>
      alerts.some(({ type, details, machine }) => {
        if (type === "OUTAGE_STARTED")
          return [null, cluster.truth.get(uid).machine.failureDomain].includes(details.zone);
        if (code === "BUDGET") return type === "BUDGET_TRIPPED";
        if (code === "AWAITING_APPROVAL") return type === "REMEDIATION_PROPOSED" && machine.uid === uid;
        return (
          details.code === code &&
          (machine.uid === uid || ["PAUSED", "TRIGGER_IF", "CONTROL_PLANE_QUORUM", "MAX_IN_FLIGHT"].includes(code))
        );
      });
    for (const observation of cluster.truth.values()) {
      const { uid } = observation.machine;
      if (readyStatus(observation) === "True") continue;
      const { holds } = cluster.decision(uid);
      const declined = holds.some(({ message }) => message.includes("cancelled"));
      expect(
        declined || holds.some((hold) => reported(uid, hold)),
        `${uid}: ${JSON.stringify(cluster.decision(uid))}`,
      ).toBe(true);
    }
    expect(
      [...cluster.repairs.values()].filter(({ startedAt, closedAt }) => startedAt !== null && closedAt === null),
    ).toEqual([]);
    expect(
      [...cluster.marks].filter(
        ([uid, marks]) => marks.size > 0 && cluster.truth.get(uid).machine.deletingSince === null,
      ),
    ).toEqual([]);
  }
}

function play(setup, afterMove = (_world: World) => {}) {
  const world = build(setup);
  world.onRest = () => world.clusters.forEach((cluster, index) => checkSlots(cluster, setup.plans[index].maxInFlight));
  for (const { wait, deed, where, pick } of setup.moves) {
    const cluster = world.clusters[where % world.clusters.length];
    DEEDS[deed](cluster, [...cluster.truth.keys()][pick % cluster.truth.size], pick);
    world.runTo(secondsOf(world.now) + wait);
    afterMove(world);
  }
  return world;
}

it("no timeline breaks a brake, and none deadlocks", () => {
  const outcomes = new Set<string>();
  const holds = new Set<string>();
  fc.assert(
    fc.property(timeline, (setup) => {
      const world = play(setup);
      world.runTo(secondsOf(world.now) + 100_000);
      checkLog(world, setup.budget);
      checkNoDeadlock(world);
      for (const { repairs } of world.clusters) for (const { state } of repairs.values()) outcomes.add(state);
      for (const { details } of world.ofType("DECISION_CHANGED")) for (const code of details.holds) holds.add(code);
    }),
    { seed: SEED, numRuns: RUNS },
  );
  // Guards against timelines so tame that the promises hold for want of a test.
  expect([...outcomes]).toEqual(
    expect.arrayContaining(["REPLACED", "RECOVERED", "WITHDRAWN", "LAPSED", "FAILED", "TIMED_OUT"]),
  );
  expect([...holds]).toEqual(
    expect.arrayContaining([
      "BUDGET",
      "MAX_IN_FLIGHT",
      "CONTROL_PLANE_QUORUM",
      "STALE_DATA",
      "OBSERVE_ONLY",
      "ZONE_OUTAGE",
      "BACKING_OFF",
    ]),
  );
});

it("a cluster that never leaves observe mode is never written to", () => {
  fc.assert(
    fc.property(timeline, ({ plans, moves, ...rest }) => {
      const setup = {
        ...rest,
        plans: plans.map((plan) => ({ ...plan, mode: "OBSERVE" })),
        moves: moves.filter(({ deed }) => deed !== "setMode"),
      };
      const world = play(setup);
      expect([world.starts(), world.clusters.flatMap(({ writes }) => writes)]).toEqual([[], []]);
    }),
    { seed: SEED, numRuns: RUNS / 3 },
  );
});

it("an engine built from the stored records agrees with the one that ran, so no tally drifts and no alarm is missed", () => {
  const snapshot = (world: World) =>
    JSON.parse(
      JSON.stringify({
        events: world.events.length,
        clusters: world.clusters.map((each) => [
          each.live(),
          [...each.repairs.values()],
          each.record.counts,
          each.record.outages,
        ]),
      }),
    );
  fc.assert(
    fc.property(timeline, (setup) => {
      let moves = 0;
      // A new engine puts its claims again, and a tight budget may by then give another answer.
      play({ ...setup, budget: 1000 }, (world) => {
        if (++moves % 7 !== 0) return;
        const before = snapshot(world);
        for (const cluster of world.clusters) cluster.restart();
        expect(snapshot(world.runTo(secondsOf(world.now)))).toEqual(before);
      });
    }),
    { seed: SEED, numRuns: RUNS / 3 },
  );
});
