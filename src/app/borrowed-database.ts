import { cacheFolder, dataFolder } from "../config/folders.ts";
import { borrowLocalPostgres, hasLocalDatabase } from "./local/index.ts";
import { createLogger } from "../config/logger.ts";
import { asStartupError, StartupError } from "../config/startup-error.ts";

/** For commands that work on the database at DATABASE_URL, or else the local one, with no service. */
export async function withDatabase<Result>(
  env: NodeJS.ProcessEnv,
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const local = env.DATABASE_URL
    ? { url: env.DATABASE_URL, release: (): Promise<void> => Promise.resolve() }
    : await borrowLocalPostgres({ dataDir: dataFolder(env), cacheDir: cacheFolder(env) }, createLogger("warn"));
  try {
    return await work(local.url);
  } catch (error) {
    throw asStartupError("use Postgres", error);
  } finally {
    await local.release();
  }
}

/** Borrowing a local database that is not there would make an empty one. */
export function requireDatabase(env: NodeJS.ProcessEnv): void {
  if (env.DATABASE_URL || hasLocalDatabase(dataFolder(env))) return;
  throw new StartupError(`There is no database in ${dataFolder(env)}. Set DATABASE_URL or FLEETMEDIC_DATA_DIR.`);
}
