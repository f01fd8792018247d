import { join } from "node:path";
import { type Child, spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { onCleanup } from "../support/cleanup.ts";
import { apiClient } from "../support/client.ts";
import { ADMIN_TOKEN, serviceEnvironment } from "../support/service.ts";
import { until } from "../support/until.ts";
import { startPooledPostgres, startReplicatedRedis } from "./stores.ts";

export interface ServiceProcess extends Child {
  name: string;
  url: string;
  role: "api" | "worker";
  route: Route;
}

/** How a process reaches the stores. The first three of a role take one each. */
const ROUTES = [
  { postgres: "direct", redis: "endpoint" },
  { postgres: "pooled", redis: "sentinel" },
  { postgres: "direct", redis: "sentinel" },
] as const;
type Route = (typeof ROUTES)[number];

const SKEWED_CLOCK = new URL("skewed-clock.js", import.meta.url).href;

/** Real processes: the stores, two APIs and any number of workers, all from one build. */
export async function startDeployment(build: string, note: (line: string) => void) {
  const [postgres, redis] = await Promise.all([startPooledPostgres(), startReplicatedRedis()]);
  const env = await serviceEnvironment({
    databaseUrl: postgres.urls.direct,
    env: { REDIS_URL: redis.urls.endpoint, FLEETMEDIC_LOG_LEVEL: "warn" },
  });
  const running = new Map<string, ServiceProcess>();
  const crashes: string[] = [];
  let workersStarted = 0;

  async function start(name: string, role: ServiceProcess["role"], port: number, skewMs: number) {
    const taken = [...running.values()].filter((other) => other.role === role).map(({ route }) => route);
    const route = ROUTES.find((each) => !taken.includes(each)) ?? ROUTES[0];
    const stores = { DATABASE_URL: postgres.urls[route.postgres], REDIS_URL: redis.urls[route.redis] };
    note(`start ${name}: Postgres ${route.postgres}, Redis by ${route.redis}`);
    const child = spawnChild({
      title: name,
      command: process.execPath,
      args: ["--import", SKEWED_CLOCK, join(build, "bin/fleetmedic.js"), "serve", "--role", role],
      cwd: build,
      env: { ...env, ...stores, FLEETMEDIC_PORT: `${port}`, FLEETMEDIC_WORKER_NAME: name, CLOCK_SKEW_MS: `${skewMs}` },
      stopSignal: "SIGTERM",
      abortSignal: "SIGKILL",
      onLine: (line) => note(`${name}: ${line.slice(0, 600)}`),
    });
    const started = { ...child, name, role, route, url: `http://127.0.0.1:${port}` };
    running.set(name, started);
    onCleanup(() => child.abort());
    void child.ended.then(
      () => running.get(name) === started && crashes.push(`${name} ended by itself:\n${child.tail()}`),
    );
    const ready = async () => crashes.length > 0 || (await fetch(`${started.url}/readyz`)).ok;
    await until(`${name} is ready`, ready, 120);
    if (crashes.length > 0) throw new Error(crashes.join("\n"));
  }

  async function newApi(name: string) {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const client = apiClient(url, ADMIN_TOKEN);
    return { name, url, token: ADMIN_TOKEN, client, start: () => start(name, "api", port, 0) };
  }

  const apis = [await newApi("api-1"), await newApi("api-2")] as const;
  return {
    postgres,
    redis,
    apis,
    ...apis[0].client,
    running,
    crashes,
    startWorker: async (skewMs: number) => start(`worker-${++workersStarted}`, "worker", await freePort(), skewMs),
    async end(name: string, how: "kill" | "stop") {
      const found = running.get(name)!;
      running.delete(name);
      await (how === "kill" ? found.abort() : found.stop());
    },
  };
}

export type Deployment = Awaited<ReturnType<typeof startDeployment>>;
export type Api = Deployment["apis"][number];
