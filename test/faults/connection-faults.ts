import { setTimeout as sleep } from "node:timers/promises";
import type { Fault } from "../../src/simulator/api/server.ts";
import { until } from "../support/until.ts";
import { type Episode, isMark, target, untilMarked, WRITE_WINDOW_MS } from "./aiming.ts";
import { seeded } from "./random.ts";
import type { World } from "./world.ts";

/** Long enough for the service to notice. */
const SILENCE_MS = 30_000;

/**
 * The first is enough for the service to correct a Node's stamps. If that clock is mended while the cluster cannot be
 * read, a repair is rightly late by as much, so this must stay well within the time that the checks wait.
 */
const SKEWS_MS = [-45_000, 0, 5000];

const CONNECTION_FAULTS: Fault[] = [
  { kind: "reset" },
  { kind: "halfLine" },
  { kind: "expire" },
  { kind: "down" },
  { kind: "status", code: 401 },
  { kind: "status", code: 429, retryAfterSeconds: 1 },
  { kind: "status", code: 500 },
];

export const troubleManagement: Episode = async (world) => {
  for (const fault of world.random.shuffled(CONNECTION_FAULTS)) {
    world.note(`management cluster: ${JSON.stringify(fault)}`);
    world.sim.inject(null, fault);
    await sleep(world.random.between(100, 500));
    world.sim.heal(null);
    await sleep(600);
  }
};

/** Machines are made while the management cluster's watches are silent, and must come to be known. */
export function silenceManagement(kind: "freeze" | "hang"): Episode {
  return async ({ sim, api, clusters, failures, random }) => {
    const cluster = random.pick(clusters.calm);
    const machine = await until(`${cluster} has a spare`, () => failures.spare(cluster));
    const known = sim.machines(cluster);
    sim.inject(null, { kind });
    failures.failIn(cluster, machine, 0);
    if (kind === "hang") await sleep(SILENCE_MS);
    sim.heal(null);
    await until(`${machine} is replaced`, () => !sim.machines(cluster).includes(machine), 90);
    const seen = async () => {
      const born = sim.machines(cluster).findLast((name) => !known.includes(name));
      const old = await api.machine(machine);
      return born !== undefined && (await api.machine(born)) !== null && (old === null || old.goneAt !== null);
    };
    await until(`${machine}'s replacement is seen`, seen, 90);
  };
}

/** Two marks are told to wait. One's Node recovers meanwhile, so only the other may be sent again. */
export const throttleWrites: Episode = async (world) => {
  const { sim, failures } = world;
  const { cluster } = await target(world);
  // A cluster makes a few writes at a time, so those that an earlier episode held up would go first.
  const earlier = [...failures.ledger.values()].filter((each) => each.cluster === cluster && each.dueAt !== null);
  for (const failure of earlier) await untilMarked(world, failure);
  sim.inject(null, { kind: "throttle", retryAfterSeconds: 4 });
  const fail = async () => failures.failIn(cluster, (await target(world, cluster)).machine, 0);
  const [lasting, passing] = [await fail(), await fail()];
  for (const { machine } of [lasting, passing]) {
    const refused = () => sim.writes().some((write) => write.status === 429 && isMark(machine, write));
    await until(`${machine}'s mark is told to wait`, refused, 90);
  }
  failures.recover(passing);
  await sleep(WRITE_WINDOW_MS);
  sim.heal(null);
};

/** Runs beside the episodes: each noisy cluster, and each server of the other providers, goes through every fault of a connection, a clock and a token. */
export async function troubleClusters(world: World, stop: AbortSignal): Promise<void> {
  const { sim, clusters } = world;
  async function trouble(cluster: string, index: number) {
    const random = seeded(world.seed + 2 + index);
    do {
      // A silence lasts until the service notices it, which takes too long for every cluster to have one.
      const silences: Fault[] = index === 0 ? [{ kind: "freeze" }] : index === 1 ? [{ kind: "hang" }] : [];
      for (const fault of [...silences, ...random.shuffled(CONNECTION_FAULTS)]) {
        sim.skewClock(cluster, random.pick(SKEWS_MS));
        // The others' tokens are in their registrations, where only a person can renew them.
        if (clusters.noisy.includes(cluster)) sim.rotateCredentials(cluster);
        sim.inject(cluster, fault);
        await sleep(silences.includes(fault) ? SILENCE_MS : random.between(200, 4000));
        sim.heal(cluster);
        await sleep(random.between(500, 2500));
      }
    } while (await sleep(5000, true, { signal: stop }).catch(() => false));
  }
  await Promise.all([...clusters.noisy, ...clusters.gardener, world.shootSeed, ...clusters.nodesOnly].map(trouble));
}
