import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { runCleanups } from "../../support/cleanup.ts";
import { LONG_NOT_READY, workersPolicy } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { CONDEMNS_ALL, DEADLOCK, rolloutApi, sizes, startRolloutFleet, statesOf, WITH_DEADLOCK } from "./support.ts";

const HOUR = { soakSeconds: 3600 };

describe("a rollout that leaves its policy as it was", () => {
  let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;

  beforeAll(async () => {
    fleet = await startRolloutFleet();
    return runCleanups;
  });

  it("checks its input, and stores nothing for a refusal, a dry run or a repeated key", async () => {
    const { rollouts } = fleet;
    const refused = async (input: object) => (await rollouts.tryStart(WITH_DEADLOCK, input)).userErrors[0]?.field;
    expect(await refused({ waves: [] })).toBe("waves");
    expect(await refused({ waves: sizes("5", "5") })).toBe("waves[1].size");
    expect(await refused({ waves: sizes("0") })).toBe("waves[0].size");
    expect(await refused({ waves: sizes("150%") })).toBe("waves[0].size");
    expect(await refused({ waves: [{ size: "1", clusterSelector: "a=b" }] })).toBe("waves[0]");
    expect(await refused({ waves: [{ clusterSelector: "ring=none" }] })).toBe("waves");
    expect(await refused({ soakSeconds: -1 })).toBe("soakSeconds");
    expect(await refused({ maxNewlyUnhealthy: "few" })).toBe("maxNewlyUnhealthy");
    expect((await rollouts.start(WITH_DEADLOCK, { dryRun: true })).waves).toHaveLength(3);
    const stored = `{ rollouts { totalCount } healthPolicy(name: "workers") { latestVersion { version } } }`;
    expect(await rollouts.query(stored)).toEqual({
      rollouts: { totalCount: 0 },
      healthPolicy: { latestVersion: { version: 1 } },
    });

    const keyed = { ...HOUR, idempotencyKey: "once" };
    const { id } = await rollouts.start(WITH_DEADLOCK, keyed);
    expect((await rollouts.start(WITH_DEADLOCK, keyed)).id).toBe(id);
    await rollouts.command("Abort", id);
    await rollouts.untilState(id, "ROLLED_BACK");
  });

  it("of a version that condemns every Machine harms none", async () => {
    const { rollouts, sim, api } = fleet;
    const unbraked = {
      maxInFlight: "100%",
      brakes: { clusterOutage: { enabled: false }, zoneOutage: { enabled: false } },
    };
    const { id } = await rollouts.start({ ...CONDEMNS_ALL, spec: { ...CONDEMNS_ALL.spec, remediation: unbraked } });

    const rollout = await rollouts.untilState(id, "ROLLED_BACK");

    expect(rollout.message).toContain("would newly condemn 4 Machines (allowed: 0)");
    expect(rollout.clusters.nodes[0]).toMatchObject({
      activatedAt: null,
      newlyCondemned: expect.arrayContaining(["c1-m0"]),
    });
    expect(await rollouts.versions()).toEqual({ c1: 1, c2: 1, c3: 1 });
    expect(sim.writes()).toEqual([]);
    expect(await api.count({ states: ["HEALTHY"] })).toBe(12);
    expect(await api.events({ types: ["ROLLOUT_HALTED"] })).toMatchObject([{ alertStatus: "FIRING" }]);
  });

  it("undoes the first wave when a later one fails in shadow", async () => {
    const { rollouts, sim } = fleet;
    sim.setCondition("c3", "c3-m0", DEADLOCK);
    await until("the deadlock is recorded", async () => (await rollouts.preview(WITH_DEADLOCK)).preview.changedCount);
    const { id } = await rollouts.start(WITH_DEADLOCK, { waves: sizes("1", "100%") });

    expect(statesOf(await rollouts.untilState(id, "ROLLED_BACK"))).toEqual({
      c1: "REVERTED",
      c2: "WAITING",
      c3: "WAITING",
    });
    expect(await rollouts.versions()).toEqual({ c1: 1, c2: 1, c3: 1 });
    expect(sim.writes()).toEqual([]);
    sim.setCondition("c3", "c3-m0", { ...DEADLOCK, status: "False" });
  });

  it("is rolled back when its first cluster stays unreachable, which confirms it on its return", async () => {
    const { rollouts, cutOff, service, sim } = fleet;
    const { id } = await rollouts.start(WITH_DEADLOCK, { ...HOUR, unreachableSeconds: 3600 });
    await rollouts.untilMember(id, "c1", "ACTIVE");
    await cutOff("c1");
    // Shortened only now, so that a slow start cannot use it up.
    await service.backend.database.$executeRaw`
      UPDATE rollouts SET record = jsonb_set(record, '{plan,unreachableSeconds}', '1'), revision = revision + 1`;

    expect((await rollouts.untilState(id, "ROLLED_BACK")).message).toContain("1 cluster stayed unreachable");
    expect(await rollouts.versions()).toEqual({ c1: 1, c2: 1, c3: 1 });

    expect(statesOf(await rollouts.get(id)).c1).toBe("REVERTING");
    sim.heal("c1");
    expect((await rollouts.untilMember(id, "c1", "REVERTED")).message).toMatch(/Rolled back\.$/);
  });

  it("can be paused, resumed and aborted, and is the only one for its policy meanwhile", async () => {
    const { rollouts, api } = fleet;
    const fresh = { ...WITH_DEADLOCK, metadata: { name: "fresh" }, spec: { ...WITH_DEADLOCK.spec, priority: 1 } };
    const { id } = await rollouts.start(fresh, HOUR);
    await rollouts.untilMember(id, "c1", "ACTIVE");
    expect(await rollouts.versions("fresh")).toEqual({ c1: 1, c2: null, c3: null });
    expect((await rollouts.tryStart(fresh)).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
    await expect(api.apply({ ...fresh, spec: { ...fresh.spec, priority: 2 } })).rejects.toThrow("under way");

    expect((await rollouts.command("Resume", id)).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
    expect((await rollouts.command("Pause", id)).rollout.state).toBe("PAUSED");
    expect((await rollouts.command("Resume", id)).rollout.state).toBe("RUNNING");
    expect((await rollouts.command("Abort", id, { dryRun: true })).rollout.state).toBe("ROLLING_BACK");
    expect((await rollouts.get(id)).state).toBe("RUNNING");
    await rollouts.command("Abort", id, { reason: "a drill" });

    expect((await rollouts.untilState(id, "ROLLED_BACK")).message).toContain("Aborted by");
    expect(await rollouts.versions("fresh")).toEqual({ c1: null, c2: null, c3: null });
    await api.apply(fresh);
    expect(await rollouts.versions("fresh")).toEqual({ c1: 1, c2: 1, c3: 1 });
    await api.change("policyArchive", { name: "fresh" });
  });

  it("is hidden from, and cannot be started or stopped by, a caller whose scope it exceeds", async () => {
    const { rollouts, service, tokenFor } = fleet;
    const token = await tokenFor("OPERATOR", "fleetmedic/cluster=c2");
    const scoped = rolloutApi(service, token);
    const { id } = await rollouts.start(WITH_DEADLOCK, HOUR);

    expect(await scoped.get(id)).toBeNull();
    expect(await scoped.query("query($id: ID!) { node(id: $id) { id } rollouts { totalCount } }", { id })).toEqual({
      node: null,
      rollouts: { totalCount: 0 },
    });
    expect((await scoped.command("Abort", id)).userErrors).toMatchObject([{ code: "NOT_FOUND" }]);
    const seen = await service.subscribe("subscription($id: ID!) { rolloutProgress(id: $id) { id } }", { id }, token);
    await until("the subscription is refused", () => seen.errors.length > 0);
    const wide = { ...workersPolicy({ priority: 1 }), metadata: { name: "own" } };
    expect((await scoped.tryStart(wide)).userErrors).toMatchObject([{ code: "REFUSED" }]);
    await expect(rolloutApi(service, await tokenFor("VIEWER")).command("Pause", id)).rejects.toMatchObject({
      code: "FORBIDDEN",
    });

    const own = await scoped.start({
      ...wide,
      spec: { ...wide.spec, clusterSelector: { matchLabels: { "fleetmedic/cluster": "c2" } } },
    });
    expect(statesOf(await scoped.untilState(own.id, "COMPLETED"))).toEqual({ c2: "ACTIVE" });
  });
});

describe("a rollout", () => {
  afterEach(runCleanups);

  it("goes wave by wave, each after its soak, and ends with the version active", async () => {
    const { rollouts, service } = await startRolloutFleet();
    const { id, waves } = await rollouts.start(WITH_DEADLOCK, { waves: sizes("1", "100%"), soakSeconds: 1 });
    const seen = await service.subscribe("subscription($id: ID!) { rolloutProgress(id: $id) { state progress } }", {
      id,
    });
    expect(waves).toMatchObject([
      { clusterCount: 1, state: "SHADOW" },
      { clusterCount: 2, state: "WAITING" },
    ]);

    const [first, second] = (await rollouts.untilState(id, "COMPLETED")).clusters.nodes;

    expect(Date.parse(second.activatedAt)).toBeGreaterThanOrEqual(Date.parse(first.judgedAt) + 1000);
    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 2 });
    expect(await service.backend.database.policyPin.count()).toBe(0);
    await until("the subscription completes", () => seen.ended);
    expect(seen.at(-1)).toEqual({ state: "COMPLETED", progress: 1 });
    expect((await rollouts.start(WITH_DEADLOCK)).state).toBe("COMPLETED");
  });

  it("halts in its soak for a Machine that only the new version condemns, and not for one that the old would", async () => {
    const { rollouts, sim, untilWritten } = await startRolloutFleet({ clusters: { c1: 9, c2: 3 } });
    const { id } = await rollouts.start(WITH_DEADLOCK, HOUR);
    await rollouts.untilMember(id, "c1", "ACTIVE");
    sim.setCondition("c1", "c1-m0", LONG_NOT_READY);
    await untilWritten("marked", "c1-m0");
    sim.setCondition("c1", "c1-m1", DEADLOCK);

    const rollout = await rollouts.untilState(id, "ROLLED_BACK");

    expect(rollout.clusters.nodes[0].newlyCondemned).toEqual(["c1-m1"]);
    expect(await rollouts.versions()).toEqual({ c1: 1, c2: 1 });
  });

  it("counts a Machine that was condemned and replaced while no step ran", async () => {
    const { rollouts, sim, api, service } = await startRolloutFleet({ clusters: { c1: 9 } });
    const { id } = await rollouts.start(WITH_DEADLOCK, HOUR);
    await rollouts.untilMember(id, "c1", "ACTIVE");
    await service.backend.database.$transaction(
      async (tx) => {
        await tx.$queryRaw`SELECT id FROM rollouts FOR UPDATE`;
        const waitUntil = async (holds) => {
          while (!holds(await api.machine("c1-m1"))) await tx.$executeRaw`SELECT pg_sleep(0.05)`;
        };
        sim.setCondition("c1", "c1-m1", DEADLOCK);
        await waitUntil(({ verdict }) => verdict.state === "UNHEALTHY");
        // Its last verdict is then one on which both versions agree.
        sim.deleteNode("c1", "c1-m1");
        await waitUntil(({ verdict }) => verdict.reason === "NodeDeleted");
        sim.replaceMachine("c1", "c1-m1");
        await waitUntil(({ goneAt }) => goneAt !== null);
      },
      { timeout: 60_000 },
    );

    expect((await rollouts.untilState(id, "ROLLED_BACK")).clusters.nodes[0].newlyCondemned).toEqual(["c1-m1"]);
  });

  it("skips unreachable clusters, which catch up only if they pass in shadow", async () => {
    const { rollouts, sim, cutOff } = await startRolloutFleet();
    await Promise.all([cutOff("c2"), cutOff("c3")]);
    const { id } = await rollouts.start(WITH_DEADLOCK);
    expect((await rollouts.untilState(id, "COMPLETED")).counts).toMatchObject({ active: 1, skipped: 2 });
    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 1, c3: 1 });

    sim.setCondition("c3", "c3-m0", DEADLOCK);
    sim.heal("c2");
    sim.heal("c3");
    await rollouts.untilMember(id, "c2", "ACTIVE");
    await rollouts.untilMember(id, "c3", "BLOCKED");
    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 1 });
    expect(sim.writes()).toEqual([]);

    const again = await rollouts.start(WITH_DEADLOCK, { maxNewlyUnhealthy: "1" });
    expect(statesOf(await rollouts.untilState(again.id, "COMPLETED"))).toEqual({ c3: "ACTIVE" });
    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 2 });
  });

  it("takes in a cluster that joins at a gate, and lets go of one that leaves", async () => {
    const { rollouts, sim, api, service, tokenFor } = await startRolloutFleet();
    const { id } = await rollouts.start(WITH_DEADLOCK, { waves: sizes("1"), manualGates: true });
    await rollouts.untilState(id, "AWAITING_PROMOTION");
    const commandsOf = async (token: string) =>
      (await service.query("query($id: ID!) { rollout(id: $id) { viewerCommands } }", { id }, token)).rollout
        .viewerCommands;
    expect(await commandsOf(service.token)).toEqual(["PROMOTE", "PAUSE", "ABORT"]);
    expect(await commandsOf(await tokenFor("VIEWER"))).toEqual([]);
    sim.addCluster({ name: "c4", machines: 2 });
    sim.removeCluster("c3");
    await rollouts.untilMember(id, "c3", "LEFT");
    await api.untilCount({ cluster: "c4", states: ["HEALTHY"] }, 2);
    expect(await rollouts.versions()).toMatchObject({ c1: 2, c2: 1, c4: 1 });

    await rollouts.command("Promote", id);

    expect(statesOf(await rollouts.untilState(id, "COMPLETED"))).toEqual({
      c1: "ACTIVE",
      c2: "ACTIVE",
      c3: "LEFT",
      c4: "ACTIVE",
    });
  });
});
