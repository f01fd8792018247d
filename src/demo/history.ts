import type { Instant } from "../core/model/basics.ts";
import { faultKey } from "../core/model/fault.ts";
import type { Changes } from "../core/model/record.ts";
import { systemCaller } from "../services/caller.ts";
import { editCluster } from "../services/clusters/edit.ts";
import { requireCluster } from "../services/clusters/require.ts";
import { registerCluster } from "../services/clusters/registration.ts";
import type { Backend } from "../services/context.ts";
import { applyManifests } from "../services/configuration/apply.ts";
import { recordCoverage } from "../services/report/coverage.ts";
import type { Simulator } from "../simulator/simulator.ts";
import { type ClusterChanges, writeChanges } from "../store/changes.ts";
import { inTransaction } from "../store/database.ts";
import { appendEvents } from "../store/event-log.ts";
import { DAY_MS, ensureHistoryPartitions } from "../store/history-partitions.ts";
import { loadFleetRules, rulesFor } from "../store/rules.ts";
import { recordClusters } from "../store/watching/discovery.ts";
import { FLEET } from "./fleet.ts";
import { PastCluster } from "./past-cluster.ts";
import { POLICIES } from "./policies.ts";
import { simulateHistory } from "./week.ts";

/** A little over the seven days that replays and statistics look back, so that they find no gap. */
const HISTORY_MS = 7.25 * DAY_MS;

/** Registers the fleet a week ago and stores what the engine made of that week. No worker may be running. */
export async function recordHistory(backend: Backend, simulator: Simulator): Promise<void> {
  const endAt = backend.now();
  const from = endAt - HISTORY_MS;
  const context = { ...backend, now: (): Instant => from, caller: systemCaller("demo") };
  await applyManifests(context, { files: POLICIES, note: "The demo's first policies" });
  const { registration } = await registerCluster(context, {
    name: "simulated",
    kubeconfig: simulator.kubeconfig(),
    mode: "ENFORCE",
  });
  const found = simulator
    .list("Cluster")
    .map(({ metadata: { uid = "", name, namespace = "", labels = {} } }) => ({ uid, name, namespace, labels }));
  const { added } = await inTransaction(backend.database, (tx) => recordClusters(tx, registration.id, found));
  const fleetRules = await loadFleetRules(backend.database);

  const batch: ClusterChanges[] = [];
  for (const spec of FLEET) {
    const id = added.find(({ name }) => name === spec.name)?.id ?? 0;
    if (spec.mode !== registration.mode) await editCluster(context, { id, mode: spec.mode });
    const cluster = await requireCluster(backend.database, context.caller, "ADMIN", id, "id");
    const past = new PastCluster(simulator, cluster, rulesFor(fleetRules, cluster), from);
    simulateHistory(past, simulator, spec, endAt);
    batch.push({ clusterId: id, changes: merged(past.changes) });
  }
  await store(backend, batch);
  for (let at = from; at < endAt; at += DAY_MS) await recordCoverage({ ...backend, now: () => at });
}

/** The last state of each record, and all of the history. */
function merged(all: readonly Changes[]): Changes {
  const latest = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => [
    ...new Map(items.map((item) => [keyOf(item), item])).values(),
  ];
  const machines = all.flatMap((changes) => changes.machines);
  const remediations = all.flatMap((changes) => changes.remediations);
  return {
    cluster: all.findLast(({ cluster }) => cluster)?.cluster ?? null,
    machines: latest(machines, ({ observation }) => observation.machine.uid),
    remediations: latest(remediations, ({ id }) => id),
    history: all.flatMap(({ history }) => history),
    events: all.flatMap(({ events }) => events),
    instructions: [],
    faults: latest(
      all.flatMap(({ faults = [] }) => faults),
      faultKey,
    ),
  };
}

async function store({ database }: Backend, batch: readonly ClusterChanges[]): Promise<void> {
  const instants = batch.flatMap(({ changes }) => changes.history.map(({ at }) => at));
  await ensureHistoryPartitions(database, instants);
  await writeChanges(database, batch);
  const events = batch.flatMap(({ changes }) => changes.events).sort((a, b) => a.occurredAt - b.occurredAt);
  await appendEvents(database, events);
}
