import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type LocalServers, startLocalServers } from "../src/app/local/index.ts";
import { cacheFolder } from "../src/config/folders.ts";
import { createLogger } from "../src/config/logger.ts";

/** A durable Postgres and Redis, as `serve` would start them, for processes that share them. */
export async function withServers<Result>(
  work: (servers: LocalServers, dataDir: string) => Promise<Result>,
): Promise<Result> {
  const dataDir = mkdtempSync(join(tmpdir(), "fleetmedic-bench-"));
  const settings = { dataDir, cacheDir: cacheFolder(process.env), databaseUrl: null, redisUrl: null };
  const servers = await startLocalServers(settings, createLogger("warn"));
  try {
    return await work(servers, dataDir);
  } finally {
    await servers.stop();
    rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
