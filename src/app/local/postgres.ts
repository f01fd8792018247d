import { execFileSync } from "node:child_process";
import {
  chownSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OLDEST_POSTGRES } from "../../store/migrate.ts";
import { StartupError } from "../../config/startup-error.ts";
import { type Account, canReach, unprivilegedAccount } from "./account.ts";
import { type Child, type ChildSpec, spawnChild } from "./child.ts";
import { endLeftover, readIfPresent, recordProcess } from "./leftovers.ts";
import { type Program, versionedFolders, versionOf } from "./programs.ts";

export interface PostgresOptions {
  program: string;
  folder: string;
  port: number;
  password: string;
  /** Server parameters that replace the defaults below. */
  parameters?: Record<string, string>;
  onLine?: (line: string) => void;
}

const USER = "fleetmedic";

/** Small and durable: one service is the only client, and the kernel's page cache does the caching. */
const PARAMETERS = {
  listen_addresses: "127.0.0.1",
  unix_socket_directories: "",
  max_connections: "50",
  shared_buffers: "32MB",
  dynamic_shared_memory_type: "mmap",
  max_locks_per_transaction: "256",
  max_parallel_workers_per_gather: "0",
  max_logical_replication_workers: "0",
  jit: "off",
  random_page_cost: "1.1",
  timezone: "UTC",
  log_checkpoints: "off",
  // A failed statement's text may hold a secret.
  log_min_error_statement: "panic",
};

function postgresFolders(): string[] {
  return [
    ...versionedFolders("/usr/lib/postgresql"),
    ...versionedFolders("/usr", "pgsql-"),
    ...versionedFolders("/opt/homebrew/opt", "postgresql"),
    ...versionedFolders("/usr/local/opt", "postgresql"),
  ];
}

/** Data can be read only by the major version that wrote it, so an existing folder decides the version. */
export function postgresProgram(folder?: string): Program {
  const major = folder ? Number(readIfPresent(join(folder, "data", "PG_VERSION"))) : 0;
  return {
    title: major ? `Postgres ${major}` : "Postgres",
    names: ["postgres"],
    folders: postgresFolders(),
    accepts: (path) => {
      const [found] = versionOf(path);
      return (major ? found === major : found >= OLDEST_POSTGRES) && existsSync(postgresTool(path, "initdb"));
    },
    account: unprivilegedAccount(),
    conda: `postgresql=${major || 18}`,
    apt: major ? `postgresql-${major}` : "postgresql",
    brew: `postgresql@${major || 18}`,
  };
}

/** Of the server's own version: an older pg_dump refuses it, and it cannot load what a newer one writes. */
export function postgresClientProgram(name: "pg_dump" | "pg_restore", major: number): Program {
  return {
    title: `${name} ${major}`,
    names: [name],
    folders: postgresFolders(),
    accepts: (path) => versionOf(path)[0] === major,
    // So that it is looked for in the same cache as the server.
    account: unprivilegedAccount(),
    conda: `postgresql=${major}`,
    apt: `postgresql-client-${major}`,
    brew: `postgresql@${major}`,
  };
}

/** A program of the same installation. */
function postgresTool(program: string, name: string): string {
  return join(dirname(realpathSync(program)), name);
}

export function postgresUrl({ port, password }: Pick<PostgresOptions, "port" | "password">): string {
  return `postgresql://${USER}:${password}@127.0.0.1:${port}/postgres`;
}

/**
 * Runs a Postgres program on `home`. Where the account may not pass through the folders above it, such as root's
 * home, it gets in through an inherited descriptor, so that no permission has to be loosened.
 */
function run(
  home: string,
  account: Account | undefined,
  describe: (home: string) => Pick<ChildSpec, "command" | "args" | "env" | "onLine">,
): Child {
  const direct = canReach(account, home);
  if (!direct && process.platform !== "linux") {
    throw new StartupError(`Postgres runs as nobody, who cannot reach ${home}. Set FLEETMEDIC_DATA_DIR elsewhere.`);
  }
  const descriptor = direct ? undefined : openSync(home, "r");
  try {
    const spec = describe(direct ? home : "/proc/self/fd/3");
    const signals = { stopSignal: "SIGINT", abortSignal: "SIGQUIT" } as const;
    return spawnChild({ title: "Postgres", cwd: "/", account, descriptor, ...signals, ...spec });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Builds the cluster aside and renames it, so that an interrupted first start leaves nothing half made. */
async function initialise(options: PostgresOptions, account: Account | undefined): Promise<void> {
  const { folder } = options;
  const passwordFile = join(folder, "password");
  for (const leftover of [join(folder, "draft"), passwordFile]) rmSync(leftover, { recursive: true, force: true });
  writeFileSync(passwordFile, options.password, { mode: 0o600, flag: "wx" });
  if (account) chownSync(passwordFile, account.uid, account.gid);
  const initdb = run(folder, account, (home) => ({
    command: postgresTool(options.program, "initdb"),
    args: [
      `--pgdata=${home}/draft`,
      `--pwfile=${home}/password`,
      `--username=${USER}`,
      "--auth=scram-sha-256",
      "--encoding=UTF8",
      "--locale=C",
      ...(options.parameters?.fsync === "off" ? ["--no-sync"] : []),
    ],
    env: { TZ: "UTC" },
  }));
  recordProcess(`${folder}.pid`, initdb.pid);
  const code = await initdb.ended;
  rmSync(passwordFile);
  if (code !== 0) throw new StartupError(`Postgres could not create its data in ${folder}:\n${initdb.tail()}`);
  renameSync(join(folder, "draft"), join(folder, "data"));
}

async function launch(options: PostgresOptions, account: Account | undefined): Promise<Child> {
  const parameters = { ...PARAMETERS, port: String(options.port), ...options.parameters };
  const [stalePid = ""] = readIfPresent(join(options.folder, "data", "postmaster.pid")).split("\n");
  const child = run(options.folder, account, (home) => ({
    command: realpathSync(options.program),
    args: ["-D", `${home}/data`, ...Object.entries(parameters).flatMap(([name, value]) => ["-c", `${name}=${value}`])],
    // The old server is gone, but a zombie or a stranger may have its pid. This makes Postgres overlook that one
    // pid, while it still refuses to start as long as any old backend is attached to the shared memory.
    env: { PG_GRANDPARENT_PID: stalePid },
    onLine: options.onLine,
  }));
  recordProcess(`${options.folder}.pid`, child.pid);
  await child.prints(/database system is ready to accept connections/);
  return child;
}

/** The caller must be the only user of the folder. */
export async function startPostgres(options: PostgresOptions): Promise<Child> {
  const { folder } = options;
  const account = unprivilegedAccount();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await endLeftover(`${folder}.pid`, "SIGQUIT");
  if (account && statSync(folder).uid !== account.uid) {
    execFileSync("chown", ["-R", `${account.uid}:${account.gid}`, folder]);
  }
  if (!existsSync(join(folder, "data"))) await initialise(options, account);
  for (let attempt = 1; ; attempt++) {
    try {
      return await launch(options, account);
    } catch (error) {
      if (attempt === 60 || !String(error).includes("is still in use")) throw error;
      await sleep(500);
    }
  }
}
