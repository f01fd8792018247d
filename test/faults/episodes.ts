import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import type { ApiRequest } from "../../src/simulator/api/server.ts";
import { until } from "../support/until.ts";
import type { Failure } from "./failures.ts";
import { WORKER_SKEWS_MS, type World } from "./world.ts";

export type Episode = (world: World) => Promise<void>;

/** How long after its live read a write may still be on its way. */
const WRITE_WINDOW_MS = 5000;

type Moment = (machine: string) => (request: ApiRequest, phase: string) => boolean;

const isMark = (machine: string, { method, path }: ApiRequest) =>
  method === "PATCH" && path.includes(`/machines/${machine}/`);
const readingMachine: Moment = (machine) => (request, phase) =>
  phase === "before" && request.path.endsWith(`/machines/${machine}`);
const nodeWasRead: Moment = (machine) => (request, phase) =>
  phase === "after" && request.path.endsWith(`/nodes/${machine}`);
const MOMENTS = {
  before: readingMachine,
  during: (machine) => (request, phase) => phase === "before" && isMark(machine, request),
  after: (machine) => (request, phase) => phase === "after" && isMark(machine, request),
} satisfies Record<string, Moment>;

/** A healthy Machine in a calm cluster, and the process that watches it. */
function target(world: World, preferred?: string) {
  const order = preferred ? [preferred] : world.random.shuffled(world.clusters.calm);
  return until("a calm cluster is watched and has a healthy Machine", async () => {
    const owners = await world.owners();
    const cluster = order.find((name) => owners.has(name));
    const machine = cluster && world.failures.spare(cluster);
    if (!cluster || !machine) return null;
    const healthy = (await world.api.machine(machine)).verdict.state === "HEALTHY";
    return healthy && world.failures.spare(cluster) === machine && { cluster, machine, worker: owners.get(cluster)! };
  });
}

function untilMarked(world: World, { machine }: Failure) {
  const marked = () => world.sim.repairs().some((step) => step.machine === machine && step.kind === "marked");
  return until(`${machine} is marked`, marked, 90);
}

async function untilSeen(world: World, { machine }: Failure) {
  await until(
    `${machine}'s failure is seen`,
    async () => (await world.api.machine(machine))?.verdict.state !== "HEALTHY",
  );
}

/** A new owner is not enough: the view that a dead worker left still shows as connected. */
function untilWatched(world: World, since: number) {
  return until("every calm cluster has been read again", async () => {
    const owners = await world.owners(since);
    return world.clusters.calm.every((cluster) => owners.has(cluster));
  });
}

/** Clusters move to a new worker within a round or two, and an episode must not aim at their old owner. */
async function addWorkers(world: World, count: number) {
  await Promise.all(
    Array.from({ length: count }, () => world.deployment.startWorker(world.random.pick(WORKER_SKEWS_MS))),
  );
  await sleep(2500);
}

/** Kills one worker at each of these moments of a write. */
export function killWorkers(...moments: (keyof typeof MOMENTS)[]): Episode {
  return async (world) => {
    let killedAt = 0;
    for (const moment of moments) {
      const { cluster, machine, worker } = await target(world);
      const killed = world.trap(`kill ${worker} ${moment} the write to ${machine}`, MOMENTS[moment](machine), () => {
        killedAt = Date.now();
        return world.deployment.end(worker, "kill");
      });
      world.failures.failIn(cluster, machine, 0);
      await killed;
    }
    const replaced = addWorkers(world, moments.length);
    await untilWatched(world, Date.now());
    world.takeoverSeconds.push((Date.now() - killedAt) / 1000);
    await replaced;
  };
}

/**
 * Freezes a worker past its lease, with two traps laid for when it wakes. It has read that one Node is bad, which
 * recovers meanwhile. Its timer for another Machine runs out, which the next owner repairs. The watches lag, so that
 * nothing but its own caution can save it.
 */
export const freezeWorker: Episode = async (world) => {
  const { sim, failures, deployment } = world;
  const first = await target(world);
  const timed = failures.failIn(first.cluster, first.machine, 10);
  await untilSeen(world, timed);
  const { cluster, machine } = await target(world, first.cluster);
  let worker = "";
  const signal = (name: NodeJS.Signals) => process.kill(deployment.running.get(worker)!.pid, name);
  const frozen = world.trap(`freeze the worker that has read ${machine}`, nodeWasRead(machine), async () => {
    // Asked only now, as the cluster may have just moved. Any other reader would rightly go on to write.
    worker = await until(`${cluster} has an owner`, async () => (await world.owners()).get(cluster));
    signal("SIGSTOP");
    for (const lagging of [cluster, null]) sim.inject(lagging, { kind: "lag" });
    failures.recover(passing);
  });
  const passing = failures.failIn(cluster, machine, 0);
  await frozen;
  await until(`${worker} has lost ${cluster}`, async () => ((await world.owners()).get(cluster) ?? worker) !== worker);
  await untilMarked(world, timed);
  world.note(`resume ${worker}`);
  signal("SIGCONT");
  await sleep(3000);
  for (const lagging of [cluster, null]) sim.heal(lagging);
};

/** A Node recovers just before its deadline, and the watch does not say so. Only a live read can. */
export const staleWatch: Episode = async (world) => {
  const { cluster, machine } = await target(world);
  const failure = world.failures.failIn(cluster, machine, 4);
  await untilSeen(world, failure);
  const leftMs = failure.dueAt! - Date.now();
  if (leftMs < 200) {
    world.note(`too late to let ${machine} recover`);
    return staleWatch(world);
  }
  world.note(`${machine} recovers unseen`);
  world.sim.inject(cluster, { kind: "lag" });
  world.failures.recover(failure);
  await sleep(leftMs + 2500);
  world.sim.heal(cluster);
};

export const stopWorker: Episode = async (world) => {
  const { worker } = await target(world);
  world.note(`stop ${worker}`);
  await world.deployment.end(worker, "stop");
  await addWorkers(world, 1);
};

export const flushRedis: Episode = async (world) => {
  const redis = new Redis(world.deployment.redis.url);
  for (let flushes = 0; flushes < 40; flushes++) {
    await redis.flushall();
    await sleep(50);
  }
  redis.disconnect();
};

export const restartRedis: Episode = async (world) => {
  await world.deployment.redis.kill();
  await sleep(world.random.between(1000, 3000));
  await world.deployment.redis.start();
};

/** Postgres dies between a recorded decision and its write, and stays down for longer than a write can be in flight. */
export const restartPostgres: Episode = async (world) => {
  const { deployment, sim, failures } = world;
  const { cluster, machine } = await target(world);
  const killed = world.trap(
    `kill Postgres before ${machine} is read`,
    readingMachine(machine),
    deployment.postgres.kill,
  );
  failures.failIn(cluster, machine, 0);
  await killed;
  const downAt = Date.now();
  for (const { name, url } of deployment.running.values()) {
    const response = await fetch(`${url}/readyz`);
    const text = await response.text();
    if (response.status !== 503 || !text.includes("Postgres")) {
      world.violations.push(`not ready: with Postgres down, ${name} answered ${response.status} ${text}`);
    }
  }
  await sleep(downAt + WRITE_WINDOW_MS + 2000 - Date.now());
  const undecided = [machine, ...[...failures.ledger.values()].flatMap((f) => (f.madeAt > downAt ? f.machine : []))];
  for (const write of sim.writes().filter(({ at }) => at > downAt)) {
    if (write.at > downAt + WRITE_WINDOW_MS || undecided.some((name) => isMark(name, write))) {
      world.violations.push(`written without Postgres: ${write.method} ${write.path}`);
    }
  }
  await deployment.postgres.start();
};

export const killApis: Episode = async ({ deployment }) => {
  for (const api of deployment.apis) {
    await deployment.end(api.name, "kill");
    await api.start();
  }
};
