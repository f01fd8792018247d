import { startProblemAlerts } from "../services/health/problem-alerts.ts";
import { startHttpServer } from "../../graphql/server.ts";
import { startWorkers } from "../../workers/index.ts";
import { openBroker } from "../queue/broker.ts";
import { clockProblemLogger, createClock } from "../services/clock.ts";
import type { Backend } from "../services/context.ts";
import { createPostgresProbe } from "../services/health/postgres-probe.ts";
import { createMetrics } from "../services/metrics/index.ts";
import { readinessProblems } from "../services/readiness.ts";
import { repeat } from "../services/repeat.ts";
import { databaseTime, installationId, keepsTimes } from "../store/database.ts";
import { direct } from "../store/direct.ts";
import { startLocalServers } from "./local/index.ts";
import type { Logger } from "../config/logger.ts";
import { openStore } from "./open-store.ts";
import type { Settings } from "../config/settings.ts";

export type ProcessRole = "all" | "api" | "worker";

export interface Service {
  url: string;
  backend: Backend;
  stop(): Promise<void>;
}

type OnStop = (step: () => Promise<void>) => void;

const ALIGN_CLOCK_MS = 10_000;

/** Starts every part in order, and stops them in reverse, also when a later part fails to start. */
export async function startService(role: ProcessRole, settings: Settings, log: Logger): Promise<Service> {
  const steps: (() => Promise<void>)[] = [];
  const onStop: OnStop = (step) => void steps.unshift(step);
  async function stop(): Promise<void> {
    for (const step of steps.splice(0)) {
      await step().catch((error: unknown) => log.warn({ err: error }, "a part did not stop cleanly"));
    }
  }

  try {
    let ownUrl = "";
    const serviceUrl = (): string => settings.publicUrl ?? ownUrl;
    const backend = { ...(await openBackend(settings, log, onStop)), serviceUrl };
    const server = await startHttpServer(backend, {
      role,
      readiness: () => readinessProblems(backend, role !== "api"),
      metrics: await createMetrics(backend, role),
    });
    onStop(() => server.close());
    ownUrl = server.urlForOthers;
    if (role !== "api") {
      const workers = startWorkers(backend);
      onStop(() => workers.stop());
    }
    const problemAlerts = startProblemAlerts(backend);
    onStop(() => problemAlerts.stop());
    return { url: server.url, backend, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openBackend(given: Settings, log: Logger, onStop: OnStop): Promise<Omit<Backend, "serviceUrl">> {
  const servers = await startLocalServers(given, log);
  onStop(() => servers.stop());
  const { database, cipher, secrets } = await openStore(servers.databaseUrl, given, log);
  onStop(() => database.$disconnect());
  const settings = { ...given, ...secrets };

  const clock = createClock(
    () => databaseTime(direct(database)),
    (instant) => keepsTimes(database, instant),
  );
  const logClockProblem = clockProblemLogger(log);
  const align = (): Promise<void> => clock.align().then(() => logClockProblem(clock.problem()));
  await align();
  const aligning = repeat({ name: "aligning the clock", everyMs: ALIGN_CLOCK_MS, log }, align);
  onStop(() => aligning.stop());

  const broker = openBroker(servers.redisUrl, await installationId(database), log);
  onStop(() => broker.close());
  return {
    database,
    databaseUrl: servers.databaseUrl,
    probePostgres: createPostgresProbe(database, log),
    broker,
    cipher,
    settings,
    log,
    now: clock.now,
    clockProblem: clock.problem,
  };
}
