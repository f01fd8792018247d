import { afterEach, describe, expect, it } from "vitest";
import { runReplay } from "../../../src/services/replays/run.ts";
import { startReplayWorker } from "../../../workers/replay.ts";
import { onCleanup, runCleanups } from "../../support/cleanup.ts";
import { LONG_NOT_READY, NOT_READY, READY, workersPolicy } from "../../support/fleet.ts";
import { startPrivateRedis } from "../../support/redis.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { DEADLOCK, filesOf, rolloutApi, rule, startRolloutFleet, WITH_DEADLOCK } from "../rollouts/support.ts";

afterEach(runCleanups);

const REPLAY = `id state progress policyNames
  summary { clusters changes added addedRecoveredUnaided dropped sooner later same cutShort gaps }
  repairs { totalCount nodes { machineName machine { name } difference evidence shiftSeconds projected outcome } }
  gaps { nodes { clusterName reason } }`;

function replayApi(service: TestService, token = service.token) {
  const { query, mutate } = rolloutApi(service, token);
  const get = async (id: string) => (await query(`query($id: ID!) { replay(id: $id) { ${REPLAY} } }`, { id })).replay;
  const start = (policy: object, input: object = {}) => {
    const fromAt = new Date(Date.now() - 3_600_000).toISOString();
    return mutate(
      "replayStart",
      "ReplayStartInput",
      { files: filesOf(policy), fromAt, ...input },
      "replay { id state }",
    );
  };
  const finished = (id: string) =>
    until("the replay completes", async () => {
      const replay = await get(id);
      return replay.state === "COMPLETED" && replay;
    });
  return {
    query,
    get,
    start,
    finished,
    run: async (policy: object, input?: object) => finished((await start(policy, input)).replay.id),
    cancel: (id: string) => mutate("replayCancel", "ReplayCancelInput", { id }, "replay { state }"),
  };
}

describe("a replay through the API", () => {
  it("compares a draft with what the service really recorded", async () => {
    const owner = { delayMs: 50, drainMs: 50, bootMs: 50 };
    const { service, sim, api, cutOff, tokenFor } = await startRolloutFleet({
      clusters: { c1: 9, c2: 3 },
      simulator: { owner },
    });
    const replays = replayApi(service);
    const fromAt = new Date(service.backend.now()).toISOString();
    sim.setCondition("c1", "c1-m0", DEADLOCK);
    sim.setCondition("c1", "c1-m0", NOT_READY);
    await api.untilState("c1-m0", "SUSPECT");
    sim.setCondition("c1", "c1-m0", { ...DEADLOCK, status: "False" });
    sim.setCondition("c1", "c1-m0", READY);
    await api.untilState("c1-m0", "HEALTHY");
    sim.setCondition("c1", "c1-m1", LONG_NOT_READY);
    await api.untilRepair("c1-m1", "REPLACED");
    await cutOff("c2");
    const draft = workersPolicy({
      checks: { unhealthyNodeConditions: [rule("KernelDeadlock", "True", 0), rule("Ready", "False", 1000)] },
    });

    const { replay: queued } = await replays.start(draft, { fromAt });
    const seen = await service.subscribe("subscription($id: ID!) { replayProgress(id: $id) { state progress } }", {
      id: queued.id,
    });
    const replay = await replays.finished(queued.id);

    expect(replay.summary).toMatchObject({
      clusters: 2,
      added: 1,
      addedRecoveredUnaided: 1,
      later: 1,
      cutShort: 1,
      gaps: 1,
    });
    expect(replay.repairs.nodes).toMatchObject([
      {
        machine: { name: "c1-m0" },
        difference: "ADDED",
        outcome: "RECOVERED_UNAIDED",
        evidence: expect.stringContaining("KernelDeadlock"),
      },
      { machineName: "c1-m1", difference: "LATER", outcome: "REPLACED", projected: true },
    ]);
    expect(replay.gaps.nodes).toMatchObject([{ clusterName: "c2" }]);
    await until("the subscription completes", () => seen.ended);
    expect(seen.at(-1)).toEqual({ state: "COMPLETED", progress: 1 });
    expect((await replays.run(workersPolicy())).summary).toMatchObject({
      same: 1,
      added: 0,
      dropped: 0,
      sooner: 0,
      later: 0,
      gaps: 3,
    });

    const scoped = replayApi(service, await tokenFor("OPERATOR", "fleetmedic/cluster=c2"));
    expect(await scoped.get(replay.id)).toBeNull();
    expect((await scoped.cancel(replay.id)).userErrors).toMatchObject([{ code: "NOT_FOUND" }]);
    expect((await scoped.start(draft)).userErrors).toMatchObject([{ code: "REFUSED" }]);
    const own = {
      ...workersPolicy({ clusterSelector: { matchLabels: { "fleetmedic/cluster": "c2" } } }),
      metadata: { name: "own" },
    };
    expect((await scoped.run(own)).summary).toMatchObject({ clusters: 1, same: 0 });
    expect((await scoped.query("{ replays { totalCount } }")).replays.totalCount).toBe(1);
  });

  it("checks its range, and can be cancelled before and while it runs", async () => {
    const service = await startService({ role: "api" });
    const replays = replayApi(service);
    expect((await replays.start(WITH_DEADLOCK, { fromAt: "2999-01-01T00:00:00Z" })).userErrors).toMatchObject([
      { field: "fromAt" },
    ]);
    expect((await replays.start(WITH_DEADLOCK, { replacementSeconds: 0 })).userErrors).toMatchObject([
      { field: "replacementSeconds" },
    ]);
    const { database } = service.backend;
    const { replay } = await replays.start(WITH_DEADLOCK);
    const { id: key } = await database.replay.findFirstOrThrow();

    let running: Promise<void> | undefined;
    await database.$transaction(
      async (tx) => {
        await tx.$executeRaw`LOCK TABLE history`;
        running = runReplay(service.backend, key, new AbortController().signal);
        await until("it runs", async () => (await tx.replay.count({ where: { state: "RUNNING" } })) === 1);
        expect((await replays.cancel(replay.id)).replay.state).toBe("CANCELLED");
      },
      { timeout: 60_000 },
    );
    await running;
    await runReplay(service.backend, key, new AbortController().signal);

    expect(await replays.get(replay.id)).toMatchObject({ state: "CANCELLED", progress: 0 });
    expect((await replays.cancel(replay.id)).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
  });

  it("is found again in Postgres after Redis has lost it, or its worker has died", async () => {
    const redis = await startPrivateRedis();
    const service = await startService({ role: "api", env: { REDIS_URL: redis.url } });
    const replays = replayApi(service);
    const orphan = (await replays.start(WITH_DEADLOCK)).replay;
    await service.backend.database.replay.updateMany({ data: { state: "RUNNING", attempt: 1, seenAt: new Date(0) } });
    await redis.kill();
    const unqueued = (await replays.start(WITH_DEADLOCK)).replay;
    await redis.start();
    await until("Redis is back", () => service.backend.broker.problem() === null);

    const worker = startReplayWorker(service.backend);
    onCleanup(() => worker.stop());

    for (const { id } of [orphan, unqueued]) expect((await replays.finished(id)).progress).toBe(1);
  });
});
