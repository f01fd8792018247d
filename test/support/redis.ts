import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { freePort } from "../../src/app/local/ports.ts";
import { obtainProgram } from "../../src/app/local/programs.ts";
import { REDIS, redisUrl, startRedis } from "../../src/app/local/redis.ts";
import { temporaryFolder } from "./cleanup.ts";
import { type Restartable, restartable } from "./restartable.ts";
import { sharedServer } from "./shared-servers.ts";

/** A server of the test's own, which comes back empty when it is started again. */
export async function startPrivateRedis(): Promise<Restartable & { url: string }> {
  const options = {
    program: await obtainProgram(REDIS),
    folder: join(temporaryFolder(), "redis"),
    port: await freePort(),
    password: randomBytes(16).toString("hex"),
    durable: false,
  };
  return { url: redisUrl(options), ...(await restartable(() => startRedis(options))) };
}

export async function launchSharedRedis(): Promise<string> {
  return (await startPrivateRedis()).url;
}

/** Services keep apart on it by their installation's key prefix. Never flush it. */
export const sharedRedisUrl = sharedServer("redis", launchSharedRedis);
