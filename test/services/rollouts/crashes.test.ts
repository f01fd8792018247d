import { afterEach, describe, expect, it } from "vitest";
import { takeStep } from "../../../src/services/rollouts/step.ts";
import { startSimulator } from "../../../src/simulator/simulator.ts";
import { startController } from "../../../src/controller/index.ts";
import { onCleanup, runCleanups } from "../../support/cleanup.ts";
import { operator, workersPolicy } from "../../support/fleet.ts";
import { createDatabase } from "../../support/postgres.ts";
import { startPrivateRedis } from "../../support/redis.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { DEADLOCK, rolloutApi, sizes, startRolloutFleet, statesOf, WITH_DEADLOCK } from "./support.ts";

afterEach(runCleanups);

/** While `armed` has a row, a transaction that changes a rollout loses its connection just as it would commit. */
const KILL_AT_COMMIT = `
  CREATE TABLE armed ();
  CREATE FUNCTION kill() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF EXISTS (SELECT FROM armed) THEN PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(60); END IF;
    RETURN NULL;
  END $$;
  CREATE CONSTRAINT TRIGGER kill AFTER UPDATE ON rollouts INITIALLY DEFERRED
    FOR EACH ROW WHEN (NEW.revision <> OLD.revision) EXECUTE FUNCTION kill()`;

/** Takes every step by hand. Disturbed, each is first killed before its commit, and then taken by two workers at once. */
async function runByHand({ disturbed, harmful }: { disturbed: boolean; harmful: boolean }) {
  const sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  sim.addClusters(3, { machines: 3 });
  const [, , last] = sim.clusters();
  if (harmful) sim.setCondition(last!, sim.machines(last!)[0]!, DEADLOCK);
  const database = await createDatabase();
  await database.query(KILL_AT_COMMIT);
  const service = await startService({ role: "api", databaseUrl: database.url });
  const watching = startController(service.backend);
  onCleanup(() => watching.stop());
  const [api, rollouts] = [operator(service), rolloutApi(service)];
  await api.apply(workersPolicy());
  await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" });
  await api.untilCount({ states: ["HEALTHY"] }, 9);
  const { id } = await rollouts.start(WITH_DEADLOCK, { waves: sizes("1", "2", "3") });
  const [{ id: key }] = await database.query("SELECT id FROM rollouts");
  const step = () => takeStep(service.backend, key);

  let kills = 0;
  await until("the rollout ends", async () => {
    if (disturbed) {
      await database.query("INSERT INTO armed DEFAULT VALUES");
      await step().catch(() => kills++);
      await database.query("DELETE FROM armed");
    }
    await Promise.all(disturbed ? [step(), step()] : [step()]);
    return (await database.query("SELECT FROM rollouts WHERE ended_at IS NOT NULL")).length > 0;
  });
  const rollout = await rollouts.get(id);
  const events = await api.events({ types: ["ROLLOUT_PROGRESSED", "ROLLOUT_HALTED", "ROLLOUT_ENDED"] });
  const end = {
    state: rollout.state,
    members: statesOf(rollout),
    versions: await rollouts.versions(),
    writes: sim.writes(),
  };
  return { kills, end: { ...end, events: events.map(({ message }) => message) } };
}

describe("a rollout ends as an undisturbed one does", () => {
  it.each([
    ["COMPLETED", false],
    ["ROLLED_BACK", true],
  ])("%s, when each step is killed and then taken twice", async (state, harmful) => {
    const [calm, { kills, end }] = await Promise.all([
      runByHand({ disturbed: false, harmful }),
      runByHand({ disturbed: true, harmful }),
    ]);

    expect(calm.end.state).toBe(state);
    expect(end).toEqual(calm.end);
    expect(kills).toBeGreaterThanOrEqual(5);
  });

  it("when the service restarts at each gate, and Redis is lost for the last wave", async () => {
    const redis = await startPrivateRedis();
    const env = { REDIS_URL: redis.url };
    const fleet = await startRolloutFleet({ service: { env } });
    let { service, rollouts } = fleet;
    const { id } = await rollouts.start(WITH_DEADLOCK, { waves: sizes("1", "2", "3"), manualGates: true });
    for (const wave of [1, 2]) {
      await rollouts.untilRollout(
        id,
        `gate ${wave} is reached`,
        (each) => each.state === "AWAITING_PROMOTION" && each.currentWave === wave,
      );
      await service.stop();
      service = await startService({ env, databaseUrl: service.databaseUrl });
      rollouts = rolloutApi(service);
      if (wave === 2) await redis.kill();
      await rollouts.command("Promote", id);
    }

    await rollouts.untilState(id, "COMPLETED");

    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 2 });
    expect(await operator(service).events({ types: ["ROLLOUT_ENDED"] })).toHaveLength(1);
  });
});
