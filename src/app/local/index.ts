import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Logger } from "../../config/logger.ts";
import { keepSecret } from "../../config/secret-files.ts";
import type { Settings } from "../../config/settings.ts";
import { StartupError } from "../../config/startup-error.ts";
import { tryLock } from "./folder-lock.ts";
import { readIfPresent } from "./leftovers.ts";
import { freePort } from "./ports.ts";
import { postgresProgram, postgresUrl, startPostgres } from "./postgres.ts";
import { checkObtainable, obtainProgram } from "./programs.ts";
import { REDIS, redisUrl, startRedis } from "./redis.ts";
import { supervise } from "./supervise.ts";

type Folders = Pick<Settings, "dataDir" | "cacheDir">;
export type LocalSettings = Folders & Pick<Settings, "databaseUrl" | "redisUrl">;

export interface LocalServers {
  databaseUrl: string;
  redisUrl: string;
  stop(): Promise<void>;
}

type Undo = () => void | Promise<void>;

const URL_FILE = "database-url";

async function unwind(undo: Undo[]): Promise<void> {
  for (const step of undo.splice(0).reverse()) await step();
}

function lockDataFolder(dataDir: string): Promise<Undo | null> {
  return tryLock(join(dataDir, "lock")).catch((error: Error) => {
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${error.message}. Check FLEETMEDIC_DATA_DIR.`);
  });
}

function inUse(dataDir: string): StartupError {
  return new StartupError(
    `Another Fleetmedic is using the data folder ${dataDir}. Stop it, or set FLEETMEDIC_DATA_DIR to another folder.`,
  );
}

async function runPostgres(settings: Folders, log: Logger, undo: Undo[]): Promise<string> {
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
  const urlFile = join(settings.dataDir, URL_FILE);
  writeFileSync(urlFile, `${url}\n`, { mode: 0o600 });
  undo.push(() => rmSync(urlFile, { force: true }));
  return url;
}

async function runRedis(settings: Folders, log: Logger, undo: Undo[]): Promise<string> {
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
  const stop = (): Promise<void> => unwind(undo);
  try {
    if (!settings.databaseUrl || !settings.redisUrl) {
      const unlock = await lockDataFolder(settings.dataDir);
      if (!unlock) throw inUse(settings.dataDir);
      undo.push(unlock);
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

export function hasLocalDatabase(dataDir: string): boolean {
  return existsSync(join(dataDir, "postgres", "data"));
}

/** The running service's Postgres, or else one that runs until it is released. */
export async function borrowLocalPostgres(
  folders: Folders,
  log: Logger,
): Promise<{ url: string; release(): Promise<void> }> {
  const unlock = await lockDataFolder(folders.dataDir);
  const undo = unlock ? [unlock] : [];
  const release = (): Promise<void> => unwind(undo);
  try {
    const url = unlock ? await runPostgres(folders, log, undo) : readIfPresent(join(folders.dataDir, URL_FILE)).trim();
    if (!url) throw inUse(folders.dataDir);
    return { url, release };
  } catch (error) {
    await release();
    throw error;
  }
}
