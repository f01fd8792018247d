import { mkdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { type Child, spawnChild } from "./child.ts";
import { endLeftover, recordProcess } from "./leftovers.ts";
import { type Program, versionOf } from "./programs.ts";

export interface RedisOptions {
  program: string;
  folder: string;
  port: number;
  password: string;
  durable: boolean;
  onLine?: (line: string) => void;
}

export const REDIS: Program = {
  title: "Redis",
  names: ["redis-server", "valkey-server"],
  accepts: (path) => {
    const [major, minor] = versionOf(path);
    return major > 6 || (major === 6 && minor >= 2);
  },
  conda: "valkey-server",
  apt: "redis-server",
  brew: "redis",
};

export function redisUrl({ port, password }: Pick<RedisOptions, "port" | "password">): string {
  return `redis://:${password}@127.0.0.1:${port}`;
}

async function launch(options: RedisOptions): Promise<Child> {
  mkdirSync(options.folder, { recursive: true, mode: 0o700 });
  const configuration = [
    "bind 127.0.0.1",
    `port ${options.port}`,
    `requirepass ${options.password}`,
    "maxmemory-policy noeviction",
    'save ""',
    // It wakes ten times a second by default, and holds too few keys to need that.
    "hz 4",
    `appendonly ${options.durable ? "yes" : "no"}`,
  ];
  const child = spawnChild({
    title: basename(options.program),
    command: options.program,
    // On standard input, because anyone can read a command line.
    args: ["-"],
    input: `${configuration.join("\n")}\n`,
    cwd: options.folder,
    stopSignal: "SIGTERM",
    abortSignal: "SIGKILL",
    onLine: options.onLine,
  });
  recordProcess(`${options.folder}.pid`, child.pid);
  await child.prints(/Ready to accept connections/);
  return child;
}

/** The caller must be the only user of the folder. */
export async function startRedis(options: RedisOptions): Promise<Child> {
  await endLeftover(`${options.folder}.pid`, "SIGKILL");
  try {
    return await launch(options);
  } catch {
    // Its files may be damaged or another version's. All that they hold can be found again in Postgres.
    rmSync(options.folder, { recursive: true, force: true });
    return launch(options);
  }
}
