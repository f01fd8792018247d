import { Counter, type Registry } from "prom-client";
import { RUNBOOK_PATH } from "../../core/alerts/guidance.ts";
import { packageVersion } from "../../config/package-files.ts";
import type { Backend } from "../context.ts";
import { createGauge } from "./gauges.ts";

/** Read when asked for: prom-client's default metrics would keep a timer running every 10 ms. */
export function addProcessMetrics(registry: Registry, role: string, serviceUrl: string): void {
  const { user, system } = process.cpuUsage();
  const totals = {
    process_cpu_seconds_total: ["CPU time that this process has used.", (user + system) / 1e6],
    event_loop_busy_seconds_total: [
      "Time that this process's event loop was not idle.",
      performance.eventLoopUtilization().active / 1000,
    ],
  } as const;
  for (const [name, [help, value]] of Object.entries(totals))
    new Counter({ name: `fleetmedic_${name}`, help, registers: [registry] }).inc(value);
  const memory = createGauge(registry, "process_resident_memory_bytes", "This process's resident memory.");
  memory.set(process.memoryUsage.rss());
  const build = createGauge(registry, "build_info", "This process's version and role.", ["version", "role"]);
  build.set({ version: packageVersion(), role }, 1);
  const runbook = createGauge(registry, "runbook_info", "Where the runbook is, for links in alert rules.", ["url"]);
  runbook.set({ url: serviceUrl + RUNBOOK_PATH }, 1);
}

export async function addQueueDepths({ broker }: Pick<Backend, "broker">, registry: Registry): Promise<void> {
  const depths = await broker.depths();
  const help = "Jobs that are due and not yet taken, in the queues that this process uses.";
  const gauge = createGauge(registry, "queue_depth", help, ["queue"]);
  for (const [queue, depth] of depths) gauge.set({ queue }, depth);
}
