import { createLogger } from "../../src/config/logger.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { type Role, startService as start } from "../../src/app/wiring.ts";
import { onCleanup } from "./cleanup.ts";
import { apiClient } from "./client.ts";
import { createDatabase } from "./postgres.ts";
import { sharedRedisUrl } from "./redis.ts";
import { until } from "./until.ts";

export const ADMIN_TOKEN = "test-admin-token-0123456789abcdef0123456789";

export interface ServiceOptions {
  role?: Role;
  env?: Record<string, string>;
  /** To restart on the same data, or to run a second process beside the first. */
  databaseUrl?: string;
}

export async function serviceEnvironment({ env, databaseUrl }: ServiceOptions = {}) {
  return {
    DATABASE_URL: databaseUrl ?? (await createDatabase()).url,
    REDIS_URL: env?.REDIS_URL ?? (await sharedRedisUrl()),
    FLEETMEDIC_PORT: "0",
    FLEETMEDIC_ADMIN_TOKEN: ADMIN_TOKEN,
    FLEETMEDIC_ENCRYPTION_KEY: Buffer.alloc(32, 7).toString("base64"),
    FLEETMEDIC_LOG_LEVEL: process.env.FLEETMEDIC_LOG_LEVEL ?? "error",
    ...env,
  };
}

/** The real service, in this process, on a fresh database. It is stopped after the test file. */
export async function startService(options: ServiceOptions = {}) {
  const env = await serviceEnvironment(options);
  const settings = loadSettings(env);
  const service = await start(options.role ?? "all", settings, createLogger(settings.logLevel));
  onCleanup(() => service.stop());
  await until("Redis is connected", () => service.backend.broker.problem() === null);
  const token = env.FLEETMEDIC_ADMIN_TOKEN;
  return { ...service, ...apiClient(service.url, token), token, databaseUrl: env.DATABASE_URL };
}

export type TestService = Awaited<ReturnType<typeof startService>>;
