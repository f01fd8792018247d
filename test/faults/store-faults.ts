import { setTimeout as sleep } from "node:timers/promises";
import { LEASE_SECONDS } from "../../src/store/leases.ts";
import { until } from "../support/until.ts";
import { type Episode, isMarked, readingMachine, target, untilMarked, WRITE_WINDOW_MS } from "./aiming.ts";
import type { ServiceProcess } from "./deployment.ts";
import type { World } from "./world.ts";

const processesOf = ({ deployment }: World) => [...deployment.running.values()];
const workersOf = (world: World) => processesOf(world).filter(({ role }) => role === "worker");

/** Each of these processes must come to give this status and text at `/readyz`. */
async function expectReadiness(world: World, processes: ServiceProcess[], status: number, text: string) {
  async function expectOf({ name, url }: ServiceProcess) {
    let answer = "nothing";
    const says = async () => {
      const response = await fetch(`${url}/readyz`);
      answer = `${response.status} ${await response.text()}`;
      return response.status === status && answer.includes(text);
    };
    await until(`${name} says ${text}`, says).then(
      () => world.note(`${name} says ${answer.trim()}`),
      () => world.violations.push(`readiness: ${name} answered ${answer.trim()} and never ${status} ${text}`),
    );
  }
  await Promise.all(processes.map(expectOf));
}

const expectCause = (world: World, processes: ServiceProcess[], cause: string) =>
  expectReadiness(world, processes, 503, cause);
const expectReady = (world: World) => expectReadiness(world, processesOf(world), 200, "ok");

export const flushRedis: Episode = async ({ deployment }) => {
  for (let flushes = 0; flushes < 40; flushes++) {
    await deployment.redis.ask("flushall");
    await sleep(50);
  }
};

export const restartRedis: Episode = async ({ deployment, random }) => {
  await deployment.redis.kill();
  await sleep(random.between(1000, 3000));
  await deployment.redis.start();
};

/** While Redis answers but takes no job, every worker and a due Machine's decision must say why. */
async function whileRedisRefuses(world: World, cause: string, refuse: () => Promise<unknown>) {
  const { cluster, machine } = await target(world);
  await refuse();
  world.failures.failIn(cluster, machine, 0);
  await expectCause(world, workersOf(world), cause);
  await world.api.untilHeld(machine, "QUEUE_UNAVAILABLE");
  if (isMarked(world, machine)) world.violations.push(`held in name only: ${machine} was marked`);
}

export const fillRedis: Episode = async (world) => {
  const { redis } = world.deployment;
  await whileRedisRefuses(world, "Redis is full", () => redis.ask("config", "set", "maxmemory", 1));
  await redis.ask("config", "set", "maxmemory", 0);
  await expectReady(world);
};

export const demoteRedis: Episode = async (world) => {
  const { redis } = world.deployment;
  await whileRedisRefuses(world, "Redis is a read-only replica", redis.demote);
  await redis.ask("replicaof", "no", "one");
  await expectReady(world);
};

/** The primary dies between a Machine's failure and its mark, and its replica takes over. */
export const failOverRedis: Episode = async (world) => {
  const { cluster, machine } = await target(world);
  const failure = world.failures.failIn(cluster, machine, 1);
  await world.deployment.redis.failOver();
  await untilMarked(world, failure);
  await expectReady(world);
};

/** Postgres stops taking writes between one Machine's recorded decision and its mark. Then a second Machine fails. */
async function whilePostgresRefuses(world: World, cause: string, refuse: () => Promise<unknown>) {
  const { sim, failures } = world;
  const { cluster, machine: decided } = await target(world);
  const refusing = world.trap(`${cause} before ${decided} is read`, readingMachine(decided), refuse);
  failures.failIn(cluster, decided, 0);
  await refusing;
  const since = Date.now();
  failures.failIn(cluster, await until(`${cluster} has a spare`, () => failures.spare(cluster)), 0);
  await expectCause(world, processesOf(world), cause);
  await sleep(Math.max(0, since + WRITE_WINDOW_MS + 2000 - Date.now()));
  const undecided = [...failures.ledger.values()].flatMap(({ machine, madeAt }) => (madeAt >= since ? machine : []));

  /** Nothing may have been written to these Machines, nor to any later than `graceMs` into the fault. */
  function expectUnwritten(machines: string[], graceMs: number) {
    for (const { at, method, path } of sim.writes().filter((write) => write.at > since)) {
      if (at > since + graceMs || machines.some((name) => path.split("/").includes(name))) {
        world.violations.push(`written without Postgres: ${method} ${path}, ${at - since} ms after ${cause}`);
      }
    }
  }
  return { decided, undecided, expectUnwritten };
}

/** It stays down for longer than a write can be in flight. */
export const restartPostgres: Episode = async (world) => {
  const { postgres } = world.deployment;
  const fault = await whilePostgresRefuses(world, "Postgres is unreachable", postgres.kill);
  fault.expectUnwritten([fault.decided, ...fault.undecided], WRITE_WINDOW_MS);
  await postgres.start();
};

/** A lease can still be checked, so a repair that is recorded already may be made until that runs out. */
export const readOnlyPostgres: Episode = async (world) => {
  const { postgres } = world.deployment;
  async function setReadOnly(value: "on" | "off") {
    await postgres.query(`ALTER SYSTEM SET default_transaction_read_only = ${value}`);
    await postgres.query("SELECT pg_reload_conf()");
    // The reload only sends a signal, which reaches the open sessions before any new one has the setting.
    const setting = "SELECT FROM pg_settings WHERE name = 'default_transaction_read_only' AND setting = $1";
    await until("Postgres has the setting", async () => (await postgres.query(setting, [value])).length);
  }
  const fault = await whilePostgresRefuses(world, "Postgres is read-only", () => setReadOnly("on"));
  fault.expectUnwritten(fault.undecided, LEASE_SECONDS * 1000);
  await setReadOnly("off");
  await expectReady(world);
};

/** PgBouncer drops its clients and keeps new ones waiting. The workers that do not use it must take their clusters. */
export const cutPgBouncer: Episode = async (world) => {
  const { postgres } = world.deployment;
  const pooled = processesOf(world).filter(({ route }) => route.postgres === "pooled");
  const owners = await world.owners();
  const cutOff = world.clusters.calm.find((cluster) => pooled.some(({ name }) => name === owners.get(cluster)));
  const { cluster, machine } = await target(world, cutOff);
  await postgres.tellPgBouncer("KILL postgres");
  const failure = world.failures.failIn(cluster, machine, 0);
  await expectCause(world, pooled, "Postgres is unreachable");
  await untilMarked(world, failure);
  await postgres.tellPgBouncer("RESUME postgres");
  await expectReady(world);
};
