import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { Redis } from "ioredis";
import { describe, expect, it } from "vitest";
import { tryLock } from "../../src/app/local/folder-lock.ts";
import { endLeftover, recordProcess } from "../../src/app/local/leftovers.ts";
import { packagePath } from "../../src/config/package-files.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { databaseAt } from "../support/postgres.ts";
import { until } from "../support/until.ts";

// The temporary folder has mode 0700, so under root this is a folder that `nobody` cannot reach.
const dataDir = join(temporaryFolder(), `a folder with spaces ${"and a long name ".repeat(6)}`.trim());

async function start() {
  const child = spawn(process.execPath, ["--import", "tsx", packagePath("test/app/run-local-servers.ts")], {
    env: { ...process.env, DATABASE_URL: "", REDIS_URL: "", FLEETMEDIC_DATA_DIR: dataDir },
  });
  const exited = once(child, "exit");
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  onCleanup(() => end("SIGTERM"));
  const errors = text(child.stderr);
  for await (const line of createInterface({ input: child.stdout })) {
    const { databaseUrl, redisUrl } = JSON.parse(line);
    return { database: databaseAt(databaseUrl), redisUrl: redisUrl as string, end };
  }
  throw new Error(await errors);
}

function listens(url: string) {
  return new Promise<boolean>((resolve) => {
    const socket = connect(Number(new URL(url).port), "127.0.0.1", () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });
}

async function askRedis(url: string, command: string, ...args: string[]) {
  const redis = new Redis(url, { retryStrategy: () => null }).on("error", () => {});
  return redis.call(command, ...args).finally(() => redis.disconnect());
}

const pidOf = (server: string) => Number.parseInt(readFileSync(join(dataDir, `${server}.pid`), "utf8"), 10);

describe("local servers, through one data folder's life", () => {
  let running: Awaited<ReturnType<typeof start>>;
  const notes = () => running.database.query("SELECT note FROM notes");

  it("start from nothing, with passwords", async () => {
    running = await start();
    await running.database.query("CREATE TABLE notes AS SELECT 'kept' AS note");
    await askRedis(running.redisUrl, "set", "note", "kept");
    const guess = (url: string) => url.replace(/:\w+@/, ":guess@");
    await expect(databaseAt(guess(running.database.url)).query("SELECT 1")).rejects.toThrow(/password/);
    await expect(askRedis(guess(running.redisUrl), "ping")).rejects.toThrow(/WRONGPASS|closed/);
  });

  it("refuse a second start, and the first goes on", async () => {
    await expect(start()).rejects.toThrow("Another Fleetmedic is using the data folder");
    expect(await notes()).toEqual([{ note: "kept" }]);
  });

  it("come back at the same address when they die", async () => {
    const before = [pidOf("postgres"), pidOf("redis")];
    for (const pid of before) process.kill(pid, "SIGKILL");
    await until("both are new", () => pidOf("postgres") !== before[0] && pidOf("redis") !== before[1]);
    expect(await until("Postgres is back", notes)).toEqual([{ note: "kept" }]);
    expect(await until("Redis is back", () => askRedis(running.redisUrl, "get", "note"))).toBe("kept");
  });

  it("end with a kill -9 of their parent", async () => {
    await running.end("SIGKILL");
    await until(
      "both have ended",
      async () => !(await listens(running.database.url)) && !(await listens(running.redisUrl)),
    );
  });

  it("start again, even if Redis's files are damaged", async () => {
    writeFileSync(join(dataDir, "redis", "appendonly.aof"), "nonsense");
    if (existsSync(join(dataDir, "redis", "appendonlydir"))) {
      writeFileSync(join(dataDir, "redis", "appendonlydir", "appendonly.aof.manifest"), "nonsense");
    }
    running = await start();
    expect(await notes()).toEqual([{ note: "kept" }]);
    expect(await askRedis(running.redisUrl, "get", "note")).toBeNull();
  });

  it("start again at once after a kill -9", async () => {
    await running.end("SIGKILL");
    running = await start();
    expect(await notes()).toEqual([{ note: "kept" }]);
  });

  it("stop cleanly", async () => {
    expect(await running.end("SIGTERM")).toEqual([0, null]);
    expect([await listens(running.database.url), await listens(running.redisUrl)]).toEqual([false, false]);
    expect(existsSync(join(dataDir, "postgres", "data", "postmaster.pid"))).toBe(false);
  });
});

describe("the folder lock", () => {
  it("goes to one contender at a time", async () => {
    const folder = temporaryFolder();
    const holders = (await Promise.all([1, 2, 3].map(() => tryLock(folder)))).filter((unlock) => unlock !== null);
    expect(holders).toHaveLength(1);
    holders[0]?.();
    const next = await tryLock(folder);
    expect(next).not.toBeNull();
    next?.();
  });
});

describe("a server left by an earlier run", () => {
  it("is ended, but not a stranger that has its pid", async () => {
    const child = spawn("sleep", ["300"]);
    onCleanup(() => child.kill());
    const file = join(temporaryFolder(), "server.pid");
    writeFileSync(file, `${child.pid}\nanother boot`);
    await endLeftover(file, "SIGKILL");
    recordProcess(file, child.pid!);
    await endLeftover(file, "SIGHUP");
    expect(await until("it has ended", () => child.signalCode)).toBe("SIGHUP");
  });
});
