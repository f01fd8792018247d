import { Registry } from "prom-client";
import type { Diagnosis } from "../../queue/diagnosis.ts";
import type { Backend } from "../context.ts";
import { addFleetGauges, createGauge } from "./gauges.ts";
import { MilestoneMetrics } from "./milestones.ts";
import { addProcessMetrics, addQueueDepths } from "./process.ts";

export interface Exposition {
  contentType: string;
  body: string;
}

// Anyone who reaches the port may scrape, so this bounds the work that they can give Postgres.
const REUSE_MS = 1000;
// Under Prometheus's default scrape timeout: a server that hangs is reported as down, instead of losing the scrape.
const DEPENDENCY_TIMEOUT_MS = 7000;

const UNREADABLE = { cause: "unreachable" };

function addDependencyGauges(registry: Registry, failures: Record<string, Pick<Diagnosis, "cause"> | null>): void {
  const up = createGauge(registry, "dependency_up", "Whether this process can use a server that it needs.", [
    "dependency",
  ]);
  const why = "Why this process cannot use a server. Absent while it can.";
  const problem = createGauge(registry, "dependency_problem", why, ["dependency", "cause"]);
  for (const [dependency, failure] of Object.entries(failures)) {
    up.set({ dependency }, Number(failure === null));
    if (failure) problem.set({ dependency, cause: failure.cause }, 1);
  }
}

function succeeds(work: Promise<unknown>, log: Backend["log"]): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, DEPENDENCY_TIMEOUT_MS, false).unref();
    const failed = (err: unknown): boolean => {
      log.debug({ err }, "some metrics could not be read");
      return false;
    };
    void work
      .then(() => true, failed)
      .then(resolve)
      .finally(() => clearTimeout(timer));
  });
}

/** Processes that serve the API report on the whole fleet. Every process reports on itself. */
export async function createMetrics(
  backend: Pick<Backend, "database" | "now" | "broker" | "log" | "probePostgres" | "serviceUrl">,
  role: "all" | "api" | "worker",
): Promise<() => Promise<Exposition>> {
  const milestones = role === "worker" ? null : new MilestoneMetrics(backend.database);
  await milestones?.catchUp();

  async function scrape(): Promise<Exposition> {
    const registry = new Registry();
    const [writeFailure, postgres, redis] = await Promise.all([
      backend.probePostgres(),
      !milestones || succeeds(Promise.all([addFleetGauges(backend, registry), milestones.catchUp()]), backend.log),
      succeeds(addQueueDepths(backend, registry), backend.log),
    ]);
    addDependencyGauges(registry, {
      postgres: writeFailure ?? (postgres ? null : UNREADABLE),
      redis: backend.broker.diagnosis() ?? (redis ? null : UNREADABLE),
    });
    addProcessMetrics(registry, role, backend.serviceUrl());
    const body = await (milestones ? Registry.merge([registry, milestones.registry]) : registry).metrics();
    return { contentType: registry.contentType, body };
  }

  let latest: Promise<Exposition> | null = null;
  return () => {
    latest ??= scrape().finally(() => setTimeout(() => (latest = null), REUSE_MS).unref());
    return latest;
  };
}
