import type { Instant } from "../core/model/basics.ts";
import type { EventType, FleetEvent } from "../core/model/event.ts";
import type { Changes } from "../core/model/record.ts";
import type { Remediation } from "../core/model/remediation.ts";
import { writeChanges } from "../store/changes.ts";
import { inTransaction } from "../store/database.ts";
import { appendEvents, fleetEvent } from "../store/event-log.ts";
import { ensureHistoryPartitions } from "../store/history-partitions.ts";
import { appendReports } from "../store/incidents/censuses.ts";
import { lockLeasedClusters } from "../store/leases.ts";
import { bumpRevision } from "../store/revisions.ts";
import {
  type FiringAlert,
  type OpenRecords,
  loadFiringAlerts,
  loadOpenRecords,
  markClusterRemoved,
} from "../store/watching/removal.ts";
import type { RosterCluster } from "../store/watching/roster.ts";
import type { Backend } from "../services/context.ts";

type Dependencies = Pick<Backend, "database" | "broker" | "now">;

/** The last step of removing a cluster, once its marks are withdrawn: closes its records and resolves its alerts. */
export async function finishClusterRemoval(dependencies: Dependencies, cluster: RosterCluster): Promise<void> {
  const { id: clusterId } = cluster;
  const now = dependencies.now();
  await ensureHistoryPartitions(dependencies.database, [now]);
  await inTransaction(dependencies.database, async (tx) => {
    if (!(await lockLeasedClusters(tx, [cluster])).has(clusterId)) return;
    const changes = closingChanges(
      cluster,
      await loadOpenRecords(tx, clusterId),
      await loadFiringAlerts(tx, clusterId),
      now,
    );
    await writeChanges(tx, [{ clusterId, changes }]);
    await appendReports(tx, [{ clusterId, census: null }]);
    await markClusterRemoved(tx, clusterId, now);
    await bumpRevision(tx, "clusters");
    await appendEvents(tx, changes.events);
  });
  dependencies.broker.wakeups.send("events");
  dependencies.broker.wakeups.send("workers");
}

function closingChanges(cluster: RosterCluster, left: OpenRecords, firing: FiringAlert[], now: Instant): Changes {
  const message = `Cluster ${cluster.name} was removed.`;
  const event = (type: EventType, rest: Partial<FleetEvent> = {}): FleetEvent =>
    fleetEvent({ type, message, occurredAt: now, clusterId: cluster.id, ...rest });
  const remediations = left.remediations.map((open) => cutShort(open, now));
  const announced = new Set(firing.map((alert) => alert.remediationId));
  const view = { kind: "stale", sinceAt: now, reason: message } as const;
  return {
    cluster: null,
    machines: [],
    remediations,
    instructions: [],
    history: [
      ...left.machineUids.map((machineUid): Changes["history"][number] => ({
        kind: "MACHINE",
        at: now,
        machineUid,
        data: { facts: null, changes: [{ field: "presence", name: "Machine", from: "present", to: null }] },
      })),
      { kind: "CLUSTER", at: now, machineUid: null, data: { view, facts: null, labels: cluster.labels } },
    ],
    events: [
      ...firing.map(({ key, machineUid, machineName, remediationId, incidentId }) =>
        event(remediationId ? "REMEDIATION_CLOSED" : "ALERT_DROPPED", {
          machine: machineUid && machineName ? { uid: machineUid, name: machineName } : null,
          remediationId,
          alert: { key, status: "RESOLVED" },
          details: incidentId === null ? {} : { incidentId },
        }),
      ),
      ...remediations
        .filter(({ id }) => !announced.has(id))
        .map(({ id, machineUid, machineName }) =>
          event("REMEDIATION_CLOSED", { remediationId: id, machine: { uid: machineUid, name: machineName } }),
        ),
      event("CLUSTER_REMOVED"),
    ],
  };
}

function cutShort(remediation: Remediation, now: Instant): Remediation {
  const state = remediation.startedAt === null ? "LAPSED" : "ABANDONED";
  const message = "The cluster was removed before this repair ended, so its outcome is not known.";
  return { ...remediation, state, message, pendingWrite: null, closedAt: now };
}
