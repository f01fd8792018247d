import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, closeSync, constants, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { dumpDatabase, loadDatabase } from "../store/dumps.ts";
import { postgresMajor } from "../store/inspect.ts";
import { requireDatabase, withDatabase } from "./borrowed-database.ts";
import { cacheFolder } from "../config/folders.ts";
import { postgresClientProgram } from "./local/postgres.ts";
import { obtainProgram } from "./local/programs.ts";
import { asStartupError, StartupError } from "../config/startup-error.ts";

const FLAGS = ["--dbname=fleetmedic", "--no-password", "--no-owner", "--no-privileges"];
/** In `pg_restore --list`. Every release has this table. */
const LISTED_SCHEMA = /^\d+; \d+ \d+ TABLE (?!DATA )(.+) key_check /m;

async function clientProgram(name: "pg_dump" | "pg_restore", url: string, env: NodeJS.ProcessEnv): Promise<string> {
  return obtainProgram(postgresClientProgram(name, await postgresMajor(url)), { cacheDir: cacheFolder(env) });
}

/** Returns what it prints, unless that goes to `output`. */
async function runClient(program: string, args: string[], reach: NodeJS.ProcessEnv, output?: number): Promise<string> {
  // libpq's variables have had their say in our own connection.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("PG"));
  const env = { ...Object.fromEntries(inherited), ...reach };
  const child = spawn(program, args, { env, stdio: ["ignore", output ?? "pipe", "pipe"] });
  const [printed, errors] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    child.stderr ? text(child.stderr) : "",
    once(child, "exit"),
  ]);
  if (child.exitCode !== 0) throw new StartupError(errors.trim() || `${program} was interrupted.`);
  return printed;
}

function explain<Result>(doing: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw asStartupError(doing, error);
  }
}

/** A consistent copy of our schema, taken while the service runs or not. The file appears only once it is whole. */
export async function backUp(file: string, env: NodeJS.ProcessEnv = process.env): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists. Name a new file.`);
  requireDatabase(env);
  const draft = `${file}.${process.pid}.partial`;
  const output = explain(`write ${file}`, () => openSync(draft, "wx", 0o600));
  try {
    await withDatabase(env, async (url) => {
      const program = await clientProgram("pg_dump", url, env);
      await dumpDatabase(url, async (reach, otherSchemas) => {
        // Naming ours instead would have the dump create `public`, which pg_restore by hand then fails on.
        // pg_dump takes patterns, in which quotes make each character stand for itself.
        const others = otherSchemas.map((name) => `--exclude-schema="${name.replaceAll('"', '""')}"`);
        await runClient(program, [...FLAGS, "--format=custom", ...others], reach, output);
      });
    });
    fsyncSync(output);
    renameSync(draft, file);
  } finally {
    closeSync(output);
    rmSync(draft, { force: true });
  }
}

/** All or nothing, and only into an empty schema, so it can destroy nothing. It leaves the fleet held. */
export async function restore(file: string, env: NodeJS.ProcessEnv = process.env): Promise<void> {
  explain(`read ${file}`, () => accessSync(file, constants.R_OK));
  await withDatabase(env, async (url) => {
    const program = await clientProgram("pg_restore", url, env);
    const [, dumped] = LISTED_SCHEMA.exec(await runClient(program, ["--list", resolve(file)], {})) ?? [];
    if (dumped === undefined) throw new StartupError(`${file} is not a backup of Fleetmedic's database.`);
    await loadDatabase(url, dumped, async (reach) => {
      await runClient(program, [...FLAGS, "--exit-on-error", `--schema=${dumped}`, resolve(file)], reach);
    });
  });
}
