import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "../support/until.ts";
import { troubleClusters } from "./connection-faults.ts";
import type { Episode } from "./aiming.ts";
import type { World } from "./world.ts";

/** Plays episodes one after another, under a stream of Node failures and connection faults. */
export async function underFire(world: World, episodes: Iterable<[string, Episode]>): Promise<void> {
  const stop = new AbortController();
  const background = [world.failures.stream(world.sim.clusters(), stop.signal), troubleClusters(world, stop.signal)];
  try {
    for (const [name, episode] of episodes) {
      world.note(`== ${name}`);
      await episode(world);
    }
  } finally {
    stop.abort();
    await Promise.all(background);
  }
  // A watch or a poll that the last fault left dead shows only if something happens in its cluster afterwards.
  for (const cluster of world.sim.clusters().filter((name) => !world.clusters.budgeted.includes(name))) {
    world.failures.failIn(cluster, await until(`${cluster} has a spare`, () => world.failures.spare(cluster)), 0);
  }
}

/** What happened, the processes' own warnings included, for a run that needs explaining. */
export function saveJournal(world: World): string {
  const file = join(tmpdir(), `fleetmedic-faults-${world.seed}-${process.pid}.log`);
  const steps = world.sim.repairs().map((step) => `${new Date(step.at).toISOString()} ${step.machine} ${step.kind}`);
  writeFileSync(file, [...world.journal, ...steps, ""].join("\n"));
  return file;
}
