import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, closeSync, constants, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { inspectDatabase } from "../store/inspect.ts";
import { cacheFolder, dataFolder } from "./folders.ts";
import { borrowLocalPostgres, hasLocalDatabase } from "./local/index.ts";
import { postgresClientProgram } from "./local/postgres.ts";
import { obtainProgram } from "./local/programs.ts";
import { createLogger } from "./logger.ts";
import { StartupError } from "./startup-error.ts";

async function withDatabase(env: NodeJS.ProcessEnv, work: (url: string) => Promise<void>): Promise<void> {
  if (env.DATABASE_URL) return work(env.DATABASE_URL);
  const local = await borrowLocalPostgres(
    { dataDir: dataFolder(env), cacheDir: cacheFolder(env) },
    createLogger("warn"),
  );
  try {
    await work(local.url);
  } finally {
    await local.release();
  }
}

async function runClient(
  program: string,
  databaseUrl: string,
  args: string[],
  output: number | "ignore",
): Promise<void> {
  // The password goes in the environment, because anyone can read a command line.
  const url = new URL(databaseUrl);
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) };
  url.password = "";
  const flags = [`--dbname=${url.href}`, "--no-password", "--no-owner", "--no-privileges"];
  const child = spawn(program, [...flags, ...args], { env, stdio: ["ignore", output, "pipe"] });
  const [errors] = await Promise.all([child.stderr ? text(child.stderr) : "", once(child, "exit")]);
  if (child.exitCode !== 0) throw new StartupError(errors.trim() || `${program} was interrupted.`);
}

function explain<Result>(doing: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new StartupError(`Cannot ${doing}: ${(error as Error).message}`);
  }
}

/** A consistent copy, taken while the service runs or not. The file appears only once it is whole. */
export async function backUp(file: string, env: NodeJS.ProcessEnv = process.env): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists. Name a new file.`);
  if (!env.DATABASE_URL && !hasLocalDatabase(dataFolder(env))) {
    throw new StartupError(`There is no database in ${dataFolder(env)}. Set DATABASE_URL or FLEETMEDIC_DATA_DIR.`);
  }
  const draft = `${file}.${process.pid}.partial`;
  const output = explain(`write ${file}`, () => openSync(draft, "wx", 0o600));
  try {
    await withDatabase(env, async (url) => {
      const { major, empty } = await inspectDatabase(url);
      if (empty) throw new StartupError("The database is empty, so it is not the one that Fleetmedic uses.");
      const program = await obtainProgram(postgresClientProgram("pg_dump", major), { cacheDir: cacheFolder(env) });
      await runClient(program, url, ["--format=custom"], output);
    });
    fsyncSync(output);
    renameSync(draft, file);
  } finally {
    closeSync(output);
    rmSync(draft, { force: true });
  }
}

/** All or nothing, and only into an empty database, so it can destroy nothing. */
export async function restore(file: string, env: NodeJS.ProcessEnv = process.env): Promise<void> {
  explain(`read ${file}`, () => accessSync(file, constants.R_OK));
  await withDatabase(env, async (url) => {
    const { major, empty } = await inspectDatabase(url);
    if (!empty) {
      throw new StartupError("The database is not empty. Point DATABASE_URL or FLEETMEDIC_DATA_DIR at a new one.");
    }
    const program = await obtainProgram(postgresClientProgram("pg_restore", major), { cacheDir: cacheFolder(env) });
    await runClient(program, url, ["--single-transaction", resolve(file)], "ignore");
  });
}
