import type { Instant } from "../../core/model/basics.ts";
import type { Remediation } from "../../core/model/remediation.ts";
import type { Db } from "../database.ts";
import { endOpenFaults } from "../faults/records.ts";
import { fromJson } from "../json.ts";

export interface FiringAlert {
  key: string;
  machineUid: string | null;
  machineName: string | null;
  remediationId: string | null;
  incidentId: string | null;
}

export function loadFiringAlerts(db: Db, clusterId: number): Promise<FiringAlert[]> {
  return db.$queryRaw`
    SELECT key, machine_uid AS "machineUid", facts ->> 'machine' AS "machineName",
      remediation_id AS "remediationId", share_of AS "incidentId"
    FROM firing_alerts WHERE cluster_id = ${clusterId} ORDER BY id`;
}

export interface OpenRecords {
  machineUids: string[];
  remediations: Remediation[];
}

/** Unpacks no Machine's record, so that a cluster can be removed even if one is damaged. */
export async function loadOpenRecords(db: Db, clusterId: number): Promise<OpenRecords> {
  const machines = await db.machine.findMany({ where: { clusterId, goneAt: null }, select: { uid: true } });
  const open = await db.remediation.findMany({ where: { clusterId, closedAt: null }, select: { record: true } });
  return { machineUids: machines.map(({ uid }) => uid), remediations: open.map(({ record }) => fromJson(record)) };
}

/** The cluster's Machines, history and remediations stay readable until retention drops them. */
export async function markClusterRemoved(tx: Db, clusterId: number, now: Instant): Promise<void> {
  const at = new Date(now);
  const removed = { removedAt: at, ownerId: null, fence: { increment: 1 } };
  await tx.cluster.updateMany({ where: { id: clusterId }, data: removed });
  await tx.machine.updateMany({ where: { clusterId, goneAt: null }, data: { goneAt: at } });
  await endOpenFaults(tx, clusterId, now);
  await tx.clusterStatus.deleteMany({ where: { clusterId } });
  await tx.policyPin.deleteMany({ where: { clusterId } });
  await tx.instruction.updateMany({
    where: { clusterId, takenAt: null },
    data: { takenAt: at, refusal: "The cluster was removed." },
  });
}

/** Ends each registration under removal that has no cluster left, and erases its credentials. Returns how many. */
export function finishRegistrationRemovals(tx: Db, workerId: string): Promise<number> {
  return tx.$executeRaw`
    UPDATE registrations r SET removed_at = now(), sealed_access = NULL, owner_id = NULL, fence = fence + 1
    WHERE owner_id = ${workerId} AND removing_since IS NOT NULL AND removed_at IS NULL
      AND NOT EXISTS (SELECT FROM clusters WHERE registration_id = r.id AND removed_at IS NULL)`;
}
