import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { counted } from "../../src/core/words.ts";
import { sql } from "../database.ts";
import { type Fleet, HEARTBEAT_SECONDS, type Settings, scaled, simulate } from "../fleet.ts";
import { coresDuring, lowerPriority, percentile, secondsFor, waitFor } from "../measure.ts";
import { type Figure, reported } from "../report.ts";
import { withServers } from "../servers.ts";
import { Service } from "../service.ts";
import { delays, delaysWhileHanging, FAILURES } from "./deadlines.ts";

/** Every cluster is watched by a live worker, and guarded. Returns the number of workers that hold any. */
async function settledOver(api: Service, fleet: Fleet): Promise<number> {
  const [row] = await sql<{ clusters: number; workers: number }>(
    api,
    `SELECT count(*)::int AS clusters, count(DISTINCT w.id)::int AS workers
     FROM clusters c JOIN workers w ON w.id = c.owner_id JOIN cluster_statuses s ON s.cluster_id = c.id
     WHERE w.seen_at > now() - interval '8 s' AND c.observed_at IS NULL AND s.healthy = s.machines
       AND c.guard_record ->> 'state' = 'GUARDING'`,
  );
  return row?.clusters === fleet.clusters.length ? row.workers : 0;
}

async function costsOf(workers: Service[], { seconds }: Settings): Promise<Record<"cores" | "mib", number>> {
  // What is left of the start-up, its garbage above all, is not the cost of running.
  await sleep(seconds * 500);
  const cores = await coresDuring(
    workers.map(({ usage }) => usage),
    () => sleep(seconds * 1000),
  );
  return { cores: Math.max(...cores), mib: Math.max(...workers.map((worker) => worker.usage().mib)) };
}

function p99(what: string, found: Iterable<number>): Figure {
  const times = [...found];
  const title = `Deadline to subscriber, ${what}: p99 of ${times.length}, with a median of ${percentile(times, 50)} ms`;
  return { what: title, unit: "ms", value: percentile(times, 99), limit: 1000 };
}

async function* afterKill(fleet: Fleet, api: Service, killed: Service): AsyncGenerator<Figure> {
  const rows = await sql<{ name: string }>(
    api,
    "SELECT c.name FROM clusters c JOIN workers w ON w.id = c.owner_id WHERE w.hostname = $1",
    [killed.name],
  );
  const orphans = new Set(rows.map(({ name }) => name));
  const victims = fleet.victims(FAILURES, fleet.clusters.slice(fleet.clusters.length / 2));
  const found = await delays(fleet, api, victims, () => process.kill(killed.pid, "SIGKILL"));
  const timesOf = (wanted: boolean): number[] =>
    victims.flatMap(({ cluster, node }) => (orphans.has(cluster) === wanted ? (found.get(node) ?? []) : []));
  yield p99("in the others' clusters while a worker is killed", timesOf(false));
  yield p99("in its own clusters", timesOf(true));
}

async function* measure(
  fleet: Fleet,
  count: number,
  env: Record<string, string>,
  settings: Settings,
): AsyncGenerator<Figure> {
  const api = await Service.start(settings, { role: "api", env });
  const running = await Promise.all(
    Array.from({ length: count }, (_, index) =>
      Service.start(settings, { role: "worker", env: { ...env, FLEETMEDIC_WORKER_NAME: `worker-${index}` } }),
    ),
  );
  // Real API servers have cores of their own. Starved of CPU, the simulator would have every cluster pass for hung.
  for (const { pid } of [api, ...running]) await lowerPriority(pid);
  const settle = (): Promise<void> =>
    waitFor("the workers have every cluster", async () => (await settledOver(api, fleet)) === count, 1000);
  const title = counted(count, "worker");
  try {
    await api.register(await fleet.sim.call("kubeconfig"));
    yield { what: `${title}: all judged`, unit: "s", value: await secondsFor(() => api.untilHealthy(fleet.machines)) };
    await api.cli(["guard", "on", "registration", "bench", "--no-watchdog", "--no-wait"]);
    yield { what: `${title}: all guarded`, unit: "s", value: await secondsFor(settle) };
    await fleet.sim.call("setHeartbeats", HEARTBEAT_SECONDS);
    const { cores, mib } = await costsOf(running, settings);
    yield { what: `${title}: most CPU in one`, unit: "cores", value: cores };
    yield { what: `${title}: most memory in one`, unit: "MiB", value: mib };
    const [first, ...others] = running;
    if (!first || others.length === 0) return;

    yield p99("all calm", (await delays(fleet, api, fleet.victims(FAILURES))).values());
    await settle();
    yield p99("a tenth of the clusters hanging", (await delaysWhileHanging(fleet, api)).values());
    await settle();
    yield* afterKill(fleet, api, first);
  } finally {
    await Promise.all([api, ...running].map((each) => each.stop()));
  }
}

/** Twice the usual fleet, with every cluster under guard. */
export async function workers(count: number, settings: Settings): Promise<Figure[]> {
  const clusters = scaled(10_000, settings);
  const fleet = await simulate({ clusters, machinesEach: 20, nodeBytes: 8000, checked: clusters });
  return withServers(({ databaseUrl, redisUrl }, dataDir) => {
    const key = randomBytes(32).toString("base64");
    const env = { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl, FLEETMEDIC_DATA_DIR: dataDir };
    return reported(measure(fleet, count, { ...env, FLEETMEDIC_ENCRYPTION_KEY: key }, settings));
  }).finally(() => fleet.sim.stop());
}
