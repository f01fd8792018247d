import { Gauge, type Registry } from "prom-client";
import { ALERTS } from "../../core/alerts/table.ts";
import { FACTOR_KINDS } from "../../core/model/incident.ts";
import { OPEN_REMEDIATION_STATES } from "../../core/model/remediation.ts";
import { HOLD_CODES } from "../../core/brakes/index.ts";
import { MACHINE_STATES } from "../../core/model/verdict.ts";
import { readFleetSummary } from "../../store/fleet-reads.ts";
import { readTally, type TallyName } from "../../store/metrics.ts";
import { createReader } from "../../store/reader.ts";
import { FLEET } from "../../store/scope.ts";
import type { Backend } from "../context.ts";

interface GaugeSpec {
  name: string;
  help: string;
  /** Every value that the label can take, so that each series is there even at zero, and no other ever is. */
  label?: [name: string, values: readonly string[]];
}

const TALLIED: Record<Exclude<TallyName, "alerts">, GaugeSpec> = {
  clusters: {
    name: "clusters",
    help: "Clusters, by the state of our connection.",
    label: ["connection", ["CONNECTED", "CONNECTING", "UNREACHABLE", "UNATTENDED"]],
  },
  outages: { name: "outages", help: "Cluster and zone outages under way." },
  incidents: {
    name: "incidents",
    help: "Incidents under way, by the kind of their common factor.",
    label: ["kind", FACTOR_KINDS],
  },
  holds: {
    name: "holds",
    help: "Machines whose repair is held, by each code that applies.",
    label: ["code", HOLD_CODES],
  },
  openRemediations: {
    name: "open_remediations",
    help: "Remediations under way, by state.",
    label: ["state", OPEN_REMEDIATION_STATES],
  },
  overdueRepairs: {
    name: "overdue_repairs",
    help: "Repairs that wait only for Redis, or whose write has been due for over a minute.",
  },
  trippedBudgets: { name: "tripped_budgets", help: "Remediation budgets that are tripped." },
  haltedRollouts: { name: "halted_rollouts", help: "Rollouts that a gate has halted." },
  workers: { name: "workers", help: "Workers whose lease is current." },
  failingReceivers: { name: "failing_receivers", help: "Receivers whose last request failed." },
  deliveries: {
    name: "receiver_deliveries",
    help: "Deliveries that have not arrived, by state.",
    label: ["state", ["PENDING", "RETRYING", "FAILED"]],
  },
};
const MACHINES: GaugeSpec = { name: "machines", help: "Machines, by state.", label: ["state", MACHINE_STATES] };
const DATA_AGE: GaugeSpec = { name: "data_age_seconds", help: "The age of the oldest view of any cluster." };

export function createGauge(registry: Registry, name: string, help: string, labelNames: string[] = []): Gauge {
  return new Gauge({ name: `fleetmedic_${name}`, help, labelNames, registers: [registry] });
}

function addGauge(registry: Registry, { name, help, label }: GaugeSpec, values: Record<string, number>): void {
  const gauge = createGauge(registry, name, help, label && [label[0]]);
  if (!label) return gauge.set(values[""] ?? 0);
  for (const value of label[1]) gauge.set({ [label[0]]: value }, values[value] ?? 0);
}

function addAlertGauge(registry: Registry, counts: Record<string, number>): void {
  const gauge = createGauge(registry, "alerts", "Alerts that need attention, by their name in the runbook.", [
    "cause",
    "severity",
  ]);
  for (const [cause, { severity }] of Object.entries(ALERTS)) {
    gauge.set({ cause, severity: severity.toLowerCase() }, counts[cause] ?? 0);
  }
}

/** The state of the whole fleet, read from Postgres now, so every process gives the same answer. */
export async function addFleetGauges(backend: Pick<Backend, "database" | "now">, registry: Registry): Promise<void> {
  const read = createReader(backend.database);
  const names = Object.keys(TALLIED) as (keyof typeof TALLIED)[];
  const [alerts, summary, tallies] = await Promise.all([
    readTally(read, "alerts"),
    readFleetSummary(read, FLEET, {}),
    Promise.all(names.map(async (name) => ({ spec: TALLIED[name], values: await readTally(read, name) }))),
  ]);
  const now = backend.now();
  addAlertGauge(registry, alerts);
  addGauge(registry, MACHINES, summary.counts.byState);
  addGauge(registry, DATA_AGE, { "": Math.max(0, now - (summary.oldestObservedAt ?? now)) / 1000 });
  for (const { spec, values } of tallies) addGauge(registry, spec, values);
}
