import { startHttpServer } from "../../graphql/server.ts";
import { startWorkers } from "../../workers/index.ts";
import { openBroker } from "../queue/broker.ts";
import { createCipher } from "../services/cipher.ts";
import { createClock } from "../services/clock.ts";
import type { Backend } from "../services/context.ts";
import { adoptEncryptionKey } from "../services/encryption-key.ts";
import { createPostgresProbe } from "../services/health/postgres-probe.ts";
import { createMetrics } from "../services/metrics/index.ts";
import { readinessProblems } from "../services/readiness.ts";
import { repeat } from "../services/repeat.ts";
import { databaseTime, installationId, openDatabase } from "../store/database.ts";
import { migrate } from "../store/migrate.ts";
import { startLocalServers } from "./local/index.ts";
import type { Logger } from "./logger.ts";
import { resolveSecrets } from "./secrets.ts";
import type { Settings } from "./settings.ts";

export type Role = "all" | "api" | "worker";

export interface Service {
  url: string;
  backend: Backend;
  stop(): Promise<void>;
}

type OnStop = (step: () => Promise<void>) => void;

const ALIGN_CLOCK_MS = 10_000;

/** Starts every part in order, and stops them in reverse, also when a later part fails to start. */
export async function startService(role: Role, settings: Settings, log: Logger): Promise<Service> {
  const steps: (() => Promise<void>)[] = [];
  const onStop: OnStop = (step) => void steps.unshift(step);
  async function stop(): Promise<void> {
    for (const step of steps.splice(0)) {
      await step().catch((error: unknown) => log.warn({ err: error }, "a part did not stop cleanly"));
    }
  }

  try {
    const backend = await openBackend(settings, log, onStop);
    const server = await startHttpServer(backend, {
      role,
      readiness: () => readinessProblems(backend, role !== "api"),
      metrics: await createMetrics(backend, role),
    });
    onStop(() => server.close());
    if (role !== "api") {
      const workers = startWorkers(backend);
      onStop(() => workers.stop());
    }
    return { url: server.url, backend, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function openBackend(given: Settings, log: Logger, onStop: OnStop): Promise<Backend> {
  const servers = await startLocalServers(given, log);
  onStop(() => servers.stop());
  const settings = { ...given, ...resolveSecrets(given) };

  const applied = await migrate(servers.databaseUrl);
  if (applied.length > 0) log.info({ migrations: applied }, "migrated the database");
  const database = openDatabase(servers.databaseUrl, {
    poolSize: settings.databasePoolSize,
    onError: (error) => log.debug({ err: error }, "a connection to Postgres broke"),
  });
  onStop(() => database.$disconnect());

  const cipher = createCipher(settings.encryptionKey, settings.previousEncryptionKeys);
  const resealed = await adoptEncryptionKey(database, cipher);
  if (resealed > 0) log.info({ secrets: resealed }, "moved secrets to the present encryption key");

  const clock = createClock(() => databaseTime(database));
  await clock.align();
  const aligning = repeat({ name: "aligning the clock", everyMs: ALIGN_CLOCK_MS, log }, () => clock.align());
  onStop(() => aligning.stop());

  const broker = openBroker(servers.redisUrl, await installationId(database), log);
  onStop(() => broker.close());
  return { database, probePostgres: createPostgresProbe(database, log), broker, cipher, settings, log, now: clock.now };
}
