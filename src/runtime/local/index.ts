import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "../logger.ts";
import { keepSecret } from "../secret-files.ts";
import type { Settings } from "../settings.ts";
import { StartupError } from "../startup-error.ts";
import { tryLock } from "./folder-lock.ts";
import { freePort } from "./ports.ts";
import { postgresProgram, postgresUrl, startPostgres } from "./postgres.ts";
import { checkObtainable, obtainProgram } from "./programs.ts";
import { REDIS, redisUrl, startRedis } from "./redis.ts";
import { supervise } from "./supervise.ts";

export type LocalSettings = Pick<Settings, "databaseUrl" | "redisUrl" | "dataDir" | "cacheDir">;

export interface LocalServers {
  databaseUrl: string;
  redisUrl: string;
  stop(): Promise<void>;
}

type Undo = () => void | Promise<void>;

async function lockDataFolder(dataDir: string): Promise<Undo> {
  const unlock = await tryLock(join(dataDir, "lock")).catch((error: Error) => {
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${error.message}. Check FLEETMEDIC_DATA_DIR.`);
  });
  if (unlock) return unlock;
  throw new StartupError(
    `Another Fleetmedic is using the data folder ${dataDir}. Stop it, or set FLEETMEDIC_DATA_DIR to another folder.`,
  );
}

async function runPostgres(settings: LocalSettings, log: Logger, undo: Undo[]): Promise<string> {
  const folder = join(settings.dataDir, "postgres");
  const options = {
    program: await obtainProgram(postgresProgram(folder), settings),
    folder,
    port: await freePort(),
    password: keepSecret(join(settings.dataDir, "postgres-password"), "hex"),
    onLine: (line: string) => (line.includes("PANIC:") ? log.error(line) : log.debug(line)),
  };
  undo.push(await supervise(() => startPostgres(options), log));
  const url = postgresUrl(options);
  // For psql and pg_dump, while the service runs.
  const urlFile = join(settings.dataDir, "database-url");
  writeFileSync(urlFile, `${url}\n`, { mode: 0o600 });
  undo.push(() => rmSync(urlFile, { force: true }));
  return url;
}

async function runRedis(settings: LocalSettings, log: Logger, undo: Undo[]): Promise<string> {
  const options = {
    program: await obtainProgram(REDIS, settings),
    folder: join(settings.dataDir, "redis"),
    port: await freePort(),
    password: keepSecret(join(settings.dataDir, "redis-password"), "hex"),
    durable: true,
    onLine: (line: string) => log.debug(line),
  };
  undo.push(await supervise(() => startRedis(options), log));
  return redisUrl(options);
}

/** Runs, as our children on loopback, whichever of Postgres and Redis the settings give no URL for. */
export async function startLocalServers(settings: LocalSettings, log: Logger): Promise<LocalServers> {
  const undo: Undo[] = [];
  async function stop(): Promise<void> {
    for (const step of undo.splice(0).reverse()) await step();
  }
  try {
    if (!settings.databaseUrl || !settings.redisUrl) {
      undo.push(await lockDataFolder(settings.dataDir));
      const postgres = settings.databaseUrl ? [] : [postgresProgram(join(settings.dataDir, "postgres"))];
      checkObtainable([...postgres, ...(settings.redisUrl ? [] : [REDIS])], settings);
    }
    return {
      databaseUrl: settings.databaseUrl ?? (await runPostgres(settings, log.child({ server: "postgres" }), undo)),
      redisUrl: settings.redisUrl ?? (await runRedis(settings, log.child({ server: "redis" }), undo)),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
