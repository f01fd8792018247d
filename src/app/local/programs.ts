import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cacheFolder } from "../../config/folders.ts";
import { StartupError } from "../../config/startup-error.ts";
import { type Account, canReach } from "./account.ts";
import { tryLock, type Unlock } from "./folder-lock.ts";

export interface Program {
  title: string;
  /** Any of these executables will do. */
  names: string[];
  /** Where packages put it off the PATH. */
  folders?: string[];
  /** Turns down an installed copy, such as one that is too old. */
  accepts?(path: string): boolean;
  /** The account that must be able to run it, if not our own. */
  account?: Account | undefined;
  conda: string;
  apt?: string;
  brew?: string;
}

type Wanted = Pick<Program, "names" | "folders" | "accepts" | "account">;

export interface Search {
  cacheDir?: string;
  path?: string;
}

const INSTALLERS = ["micromamba", "mamba", "conda"];
const SYSTEM_CACHE = "/var/cache/fleetmedic";

/** The `bin` folder of each entry of `parent` that starts with `prefix`, newest version first. */
export function versionedFolders(parent: string, prefix = ""): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((name) => join(parent, name, "bin"));
}

/** The first two numbers that `--version` prints, or zeros. */
export function versionOf(path: string): [major: number, minor: number] {
  const match = /(\d+)(?:\.(\d+))?/.exec(spawnSync(path, ["--version"], { encoding: "utf8", cwd: "/" }).stdout ?? "");
  return [Number(match?.[1] ?? 0), Number(match?.[2] ?? 0)];
}

function findIn(folders: string[], program: Wanted): string | undefined {
  return program.names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path) && canReach(program.account, path) && (program.accepts?.(path) ?? true));
}

function pathFolders({ path = process.env.PATH ?? "" }: Search): string[] {
  return path.split(delimiter).filter((folder) => isAbsolute(folder));
}

function openFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  chmodSync(folder, 0o755);
  return folder;
}

/** Root's own cache is usually closed to the account that runs Postgres; the system's cache is not. */
function prefixFor(program: Program, { cacheDir = cacheFolder() }: Search): string {
  const own = join(cacheDir, "programs");
  const usable = !program.account || canReach(program.account, openFolder(own));
  const programs = usable ? own : openFolder(join(openFolder(SYSTEM_CACHE), "programs"));
  return join(programs, program.conda.replace(/[^\w.]+/g, "-"));
}

function cached(program: Program, prefix: string): string | undefined {
  return existsSync(join(prefix, ".complete")) ? findIn([join(prefix, "bin")], program) : undefined;
}

function installAdvice(programs: Program[]): string {
  const [command, key] =
    process.platform === "darwin" ? ["brew install", "brew" as const] : ["sudo apt-get install", "apt" as const];
  const packages = programs.flatMap((program) => program[key] ?? []);
  if (packages.length < programs.length) return "Put micromamba, mamba or conda on the PATH, and try again.";
  return `Run this, and try again: ${command} ${packages.join(" ")}`;
}

async function waitForLock(folder: string): Promise<Unlock> {
  for (;;) {
    const unlock = await tryLock(folder);
    if (unlock) return unlock;
    await sleep(500);
  }
}

/** A conda environment cannot be moved into place, so a marker tells a whole one from an interrupted one. */
async function fetchProgram(program: Program, installer: string, prefix: string): Promise<string> {
  const unlock = await waitForLock(`${prefix}.lock`);
  try {
    const fetchedMeanwhile = cached(program, prefix);
    if (fetchedMeanwhile) return fetchedMeanwhile;
    process.stderr.write(`Getting ${program.title} from conda-forge into ${prefix}. This happens once.\n`);
    rmSync(prefix, { recursive: true, force: true });
    const create = ["create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
    // The umask keeps the files readable to the account that runs them. Progress goes to standard error.
    const child = spawn("/bin/sh", ["-c", 'umask 022 && exec "$0" "$@"', installer, ...create, program.conda], {
      stdio: ["ignore", 2, 2],
    });
    await once(child, "exit");
    const path = child.exitCode === 0 ? findIn([join(prefix, "bin")], program) : undefined;
    if (!path) throw new StartupError(`${installer} could not get ${program.title}. ${installAdvice([program])}`);
    writeFileSync(join(prefix, ".complete"), "");
    return path;
  } finally {
    unlock();
  }
}

export function findInstalled(program: Wanted, search: Search = {}): string | undefined {
  return findIn([...pathFolders(search), ...(program.folders ?? [])], program);
}

function findPresent(program: Program, search: Search): string | undefined {
  return findInstalled(program, search) ?? cached(program, prefixFor(program, search));
}

/** Fails, with one command that installs them all, if any of these is absent and cannot be fetched. */
export function checkObtainable(programs: Program[], search: Search = {}): void {
  if (findInstalled({ names: INSTALLERS }, search)) return;
  const missing = programs.filter((program) => !findPresent(program, search));
  if (missing.length === 0) return;
  throw new StartupError(`Cannot find ${missing.map(({ title }) => title).join(" or ")}. ${installAdvice(missing)}`);
}

/** The path of an installed copy, else of one from conda-forge. */
export async function obtainProgram(program: Program, search: Search = {}): Promise<string> {
  const present = findPresent(program, search);
  if (present) return present;
  const installer = findInstalled({ names: INSTALLERS }, search);
  if (!installer) throw new StartupError(`Cannot find ${program.title}. ${installAdvice([program])}`);
  return fetchProgram(program, installer, prefixFor(program, search));
}
