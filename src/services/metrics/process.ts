import { Counter, Gauge, type Registry } from "prom-client";
import { packageVersion } from "../../config/package-files.ts";
import type { Backend } from "../context.ts";

/** Read when asked for: prom-client's default metrics would keep a timer running every 10 ms. */
export function addProcessMetrics(registry: Registry, role: string): void {
  const registers = [registry];
  const { user, system } = process.cpuUsage();
  const totals = {
    process_cpu_seconds_total: ["CPU time that this process has used.", (user + system) / 1e6],
    event_loop_busy_seconds_total: [
      "Time that this process's event loop was not idle.",
      performance.eventLoopUtilization().active / 1000,
    ],
  } as const;
  for (const [name, [help, value]] of Object.entries(totals))
    new Counter({ name: `fleetmedic_${name}`, help, registers }).inc(value);
  new Gauge({
    name: "fleetmedic_process_resident_memory_bytes",
    help: "This process's resident memory.",
    registers,
  }).set(process.memoryUsage.rss());
  const labelNames = ["version", "role"];
  new Gauge({ name: "fleetmedic_build_info", help: "This process's version and role.", labelNames, registers }).set(
    { version: packageVersion(), role },
    1,
  );
}

export async function addQueueDepths({ broker }: Pick<Backend, "broker">, registry: Registry): Promise<void> {
  const depths = await broker.depths();
  const help = "Jobs that are due and not yet taken, in the queues that this process uses.";
  const gauge = new Gauge({ name: "fleetmedic_queue_depth", help, labelNames: ["queue"], registers: [registry] });
  for (const [queue, depth] of depths) gauge.set({ queue }, depth);
}
