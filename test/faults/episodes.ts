import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/until.ts";
import { type Episode, MOMENTS, nodeWasRead, target, untilMarked, untilSeen, untilWatched } from "./aiming.ts";
import { WORKER_SKEWS_MS, type World } from "./world.ts";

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

export const killApis: Episode = async ({ deployment }) => {
  for (const api of deployment.apis) {
    await deployment.end(api.name, "kill");
    await api.start();
  }
};
