import type { Instant, Labels, Mode } from "../../core/model/basics.ts";
import type { Instruction } from "../../core/model/remediation.ts";
import type { ObservationMethod, ProviderName } from "../../providers/contract.ts";
import type { Db } from "../database.ts";
import { fromJson } from "../json.ts";
import type { Lease } from "../leases.ts";

export interface Holding {
  id: number;
  ownerId: string | null;
}

export interface RosterRegistration extends Lease, Holding {
  name: string;
  provider: ProviderName;
  management: boolean;
  namespace: string | null;
  sealedAccess: string;
  accessVersion: number;
  method: ObservationMethod;
  pollIntervalSeconds: number;
  removing: boolean;
}

export interface RosterCluster extends Lease {
  registrationId: number;
  uid: string;
  name: string;
  namespace: string;
  labels: Labels;
  mode: Mode;
  method: ObservationMethod;
  pollIntervalSeconds: number;
  removing: boolean;
  abandoned: boolean;
  problem: string | null;
  observedAt: Instant | null;
}

/** One worker's clusters, and the registrations that it holds or that those clusters belong to. */
export interface Roster {
  registrations: RosterRegistration[];
  clusters: RosterCluster[];
}

export async function loadHoldings(db: Db): Promise<{ registrations: Holding[]; clusters: Holding[] }> {
  return {
    registrations: await db.$queryRaw`SELECT id, owner_id AS "ownerId" FROM registrations WHERE removed_at IS NULL`,
    clusters: await db.$queryRaw`SELECT id, owner_id AS "ownerId" FROM clusters WHERE removed_at IS NULL`,
  };
}

export async function loadRoster(db: Db, workerId: string): Promise<Roster> {
  const clusters = await db.$queryRaw<RosterCluster[]>`
    SELECT id, fence, registration_id AS "registrationId", uid, name, namespace, labels, mode, method,
      poll_interval_seconds AS "pollIntervalSeconds", removing_since IS NOT NULL AS removing, abandoned, problem,
      (extract(epoch FROM observed_at) * 1000)::float8 AS "observedAt"
    FROM clusters WHERE owner_id = ${workerId} AND removed_at IS NULL ORDER BY id`;
  const needed = [...new Set(clusters.map((cluster) => cluster.registrationId))];
  const registrations = await db.$queryRaw<RosterRegistration[]>`
    SELECT id, fence, owner_id AS "ownerId", name, provider, management, namespace, sealed_access AS "sealedAccess",
      access_version AS "accessVersion", method, poll_interval_seconds AS "pollIntervalSeconds",
      removing_since IS NOT NULL AS removing
    FROM registrations WHERE removed_at IS NULL AND (owner_id = ${workerId} OR id = ANY(${needed}::int[]))`;
  return { registrations, clusters };
}

export async function loadWaitingInstructions(db: Db): Promise<{ clusterId: number; instruction: Instruction }[]> {
  const rows = await db.instruction.findMany({ where: { takenAt: null }, orderBy: { createdAt: "asc" } });
  return rows.map((row) => ({
    clusterId: row.clusterId,
    instruction: { ...fromJson<Instruction>(row.instruction), id: row.id, givenAt: row.createdAt.getTime() },
  }));
}
