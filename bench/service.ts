import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { Agent, type IncomingMessage, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { type Child, spawnChild } from "../src/app/local/child.ts";
import { freePort } from "../src/app/local/ports.ts";
import { type Usage, usageOf, waitFor, withDescendants } from "./measure.ts";

export const TIMEOUT_SECONDS = 300;

export const CHECKS = {
  unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: TIMEOUT_SECONDS }],
};

export const POLICY = {
  apiVersion: "fleetmedic/v1",
  kind: "HealthPolicy",
  metadata: { name: "workers" },
  spec: {
    selector: { matchLabels: { pool: "workers" } },
    checks: CHECKS,
  },
};

export interface ServiceOptions {
  /** The folder of a built Fleetmedic. */
  root: string;
  /** Where the service leaves a CPU profile. */
  profile?: string;
}

/** One process of several, which share the servers and the data folder that `env` names. */
export interface Member {
  role: "all" | "api" | "worker";
  env: Record<string, string>;
}

/** `fleetmedic serve`, seen from outside. Alone, it has its defaults, and so its own durable Postgres and Redis. */
export class Service {
  readonly #child: Child;
  readonly #port: number;
  readonly #program: string;
  readonly #env: Record<string, string>;
  readonly token = randomBytes(24).toString("hex");
  readonly #data = mkdtempSync(join(tmpdir(), "fleetmedic-bench-"));
  readonly #agent = new Agent({ keepAlive: true });

  private constructor({ root, profile }: ServiceOptions, port: number, { role, env }: Member) {
    this.#port = port;
    this.#program = join(root, "bin/fleetmedic.js");
    const inherited = Object.entries(process.env).filter(([name]) => !/^(DATABASE|REDIS)_URL$/.test(name));
    this.#env = {
      ...(Object.fromEntries(inherited) as Record<string, string>),
      FLEETMEDIC_HOST: "127.0.0.1",
      FLEETMEDIC_PORT: String(port),
      FLEETMEDIC_DATA_DIR: this.#data,
      FLEETMEDIC_ADMIN_TOKEN: this.token,
      FLEETMEDIC_LOG_LEVEL: "warn",
      ...env,
    };
    this.#child = spawnChild({
      title: "Fleetmedic",
      command: process.execPath,
      args: [...(profile ? ["--cpu-prof", `--cpu-prof-dir=${profile}`] : []), this.#program, "serve", "--role", role],
      cwd: root,
      env: this.#env,
      stopSignal: "SIGTERM",
      abortSignal: "SIGKILL",
      onLine: (line) => line.startsWith("{") && console.error(line.slice(0, 500)),
    });
  }

  static async start(options: ServiceOptions, member: Member = { role: "all", env: {} }): Promise<Service> {
    const service = new Service(options, await freePort(), member);
    const isReady = (): Promise<boolean> =>
      fetch(`${service.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      );
    const fail = (): Promise<never> => Promise.reject(new Error(`Fleetmedic ended: ${service.#child.tail()}`));
    await Promise.race([waitFor("Fleetmedic is ready", isReady), service.#child.ended.then(fail)]);
    if (member.role !== "worker") await service.apply(POLICY);
    return service;
  }

  get name(): string | undefined {
    return this.#env.FLEETMEDIC_WORKER_NAME;
  }

  get url(): string {
    return `http://127.0.0.1:${this.#port}`;
  }

  get pid(): number {
    return this.#child.pid;
  }

  get databaseUrl(): string {
    return (
      this.#env.DATABASE_URL ?? readFileSync(join(this.#env.FLEETMEDIC_DATA_DIR ?? "", "database-url"), "utf8").trim()
    );
  }

  readonly usage = (): Usage => usageOf([this.pid]);
  readonly usageWithServers = (): Usage => usageOf(withDescendants(this.pid));

  async stop(): Promise<void> {
    this.#agent.destroy();
    await this.#child.stop();
    rmSync(this.#data, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs the CLI as a user would, and gives what it prints. An answer of "no" is no failure. */
  async cli(args: string[], env: Record<string, string> = {}): Promise<string> {
    const options = { env: { ...this.#env, FLEETMEDIC_URL: this.url, FLEETMEDIC_TOKEN: this.token, ...env } };
    const run = promisify(execFile)(process.execPath, [this.#program, ...args], { ...options, maxBuffer: 2 ** 28 });
    const { stdout } = await run.catch((error: { code: unknown; stdout: string }) =>
      error.code === 1 ? error : Promise.reject(error),
    );
    return stdout;
  }

  async sendAlerts(alerts: object[]): Promise<void> {
    const response = await this.#post("/signals/alertmanager", "application/json", { version: "4", alerts });
    const answer = await json(response);
    if (response.statusCode !== 200) throw new Error(`the service refused alerts: ${JSON.stringify(answer)}`);
  }

  async query<Data>(query: string, variables?: object, token = this.token): Promise<Data> {
    const response = await this.#post("/graphql", "application/json", { query, variables }, token);
    const { data, errors } = (await json(response)) as { data: Data; errors?: { message: string }[] };
    if (errors) throw new Error(`the service refused a query: ${errors[0]?.message}`);
    return data;
  }

  /** Resolves, once the subscription has begun, to the function that ends it. */
  async subscribe<Event>(query: string, onEvent: (event: Event) => void): Promise<() => void> {
    const response = await this.#post("/graphql/stream", "text/event-stream", { query });
    if (response.statusCode !== 200) throw new Error(`the service refused a subscription: ${response.statusCode}`);
    let rest = "";
    response.on("error", () => {}).setEncoding("utf8");
    response.on("data", (text: string) => {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines.filter((candidate) => candidate.startsWith("data: {"))) {
        const { data } = JSON.parse(line.slice("data: ".length)) as { data?: { events: Event } };
        if (!data) throw new Error(`a subscription failed: ${line}`);
        onEvent(data.events);
      }
    });
    return () => response.destroy();
  }

  apply(manifest: object): Promise<void> {
    return this.#mutate("manifestsApply", "ManifestsApplyInput", {
      files: [{ name: "bench.json", content: JSON.stringify(manifest) }],
    });
  }

  register(kubeconfig: string): Promise<void> {
    return this.#mutate("clusterRegister", "ClusterRegisterInput", { name: "bench", kubeconfig, mode: "ENFORCE" });
  }

  async count(state: "healthy" | "unhealthy"): Promise<number> {
    const { fleet } = await this.query<{ fleet: { counts: { found: number } } }>(
      `{ fleet { counts { found: ${state} } } }`,
    );
    return fleet.counts.found;
  }

  untilHealthy(machines: number): Promise<void> {
    const everyMs = Math.min(20 + machines / 100, 500);
    return waitFor(`${machines} Machines are healthy`, async () => (await this.count("healthy")) === machines, everyMs);
  }

  /** So that one row does not measure the taking back of another's marks. */
  untilNoRepairs(): Promise<void> {
    const open = async (): Promise<number> =>
      (await this.query<{ fleet: { open: number } }>("{ fleet { open: openRemediationCount } }")).fleet.open;
    return waitFor("no repair is open", async () => (await open()) === 0, 500);
  }

  async #mutate(field: string, type: string, input: object): Promise<void> {
    const source = `mutation($input: ${type}!) { result: ${field}(input: $input) { userErrors { message } } }`;
    const { result } = await this.query<{ result: { userErrors: { message: string }[] } }>(source, { input });
    if (result.userErrors.length > 0) throw new Error(`${field} failed: ${result.userErrors[0]?.message}`);
  }

  async #post(path: string, accept: string, body: object, token = this.token): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", accept };
    const sent = request({ host: "127.0.0.1", port: this.#port, method: "POST", path, headers, agent: this.#agent });
    const [response] = (await once(sent.end(JSON.stringify(body)), "response")) as [IncomingMessage];
    return response;
  }
}
