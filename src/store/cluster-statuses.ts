import { withDisplayNames } from "../core/cluster-names.ts";
import type { Mode } from "../core/model/basics.ts";
import type { Topology } from "../core/model/facts.ts";
import type { View } from "../core/model/record.ts";
import type { ClusterStatus, PolicyStatus } from "../core/rollout/cluster-status.ts";
import type { FleetCluster } from "../core/rollout/fleet.ts";
import { CLUSTER_TABLES } from "./cluster-sql.ts";
import { type Db, Prisma } from "./database.ts";
import { LEASE_SECONDS } from "./leases.ts";
import { createReader, type Reader } from "./reader.ts";
import { type Scope, scopeSql } from "./scope.ts";
import { instantOf } from "./sql.ts";

export type StoredStatus = ClusterStatus & { mode: Mode };

/** How long a rollout waits to be planned for something that has just been registered. */
const FIRST_READ_SECONDS = 30;

interface Row extends Omit<StoredStatus, "topology" | "unreachable"> {
  view: View | null;
  isRead: boolean | null;
  topology: Topology | null;
  attended: boolean | null;
}

const COLUMNS = Prisma.sql`c.id, c.name, c.labels, c.mode, coalesce(s.machines, 0) AS "machineCount",
  s.record -> 'view' AS view, jsonb_typeof(s.record -> 'facts') = 'object' AS "isRead",
  s.record -> 'facts' -> 'topology' AS topology,
  coalesce(w.seen_at, c.observed_at) > now() - ${LEASE_SECONDS}::int * interval '1 s' AS attended`;

const PRESENT = Prisma.sql`c.removed_at IS NULL AND c.removing_since IS NULL`;

async function readStatuses<More>(db: Db, query: Prisma.Sql): Promise<(StoredStatus & More)[]> {
  const rows = await createReader(db)<Row & More>(Prisma.sql`${query} ORDER BY c.id`);
  return rows.map((row) => ({
    ...row,
    topology: row.isRead ? row.topology : "unknown",
    unreachable: whyUnreachable(row),
  }));
}

function whyUnreachable({ view, attended }: Row): string | null {
  if (view === null || view.kind === "connecting") return "It has not been read yet.";
  if (view.kind === "stale") return `It is unreachable: ${view.reason}`;
  return attended ? null : "No worker is following it.";
}

/** With `since`, also the clusters that were removed after that time. */
export async function loadClusterStatuses(db: Db, scope: Scope, since?: Date): Promise<StoredStatus[]> {
  const wanted = since ? Prisma.sql`(c.removed_at IS NULL OR c.removed_at > ${since})` : PRESENT;
  const inScope = scopeSql(scope, Prisma.sql`c.labels`);
  return withDisplayNames(
    await readStatuses(db, Prisma.sql`SELECT ${COLUMNS} FROM ${CLUSTER_TABLES} WHERE ${wanted} AND ${inScope}`),
  );
}

export type ManagedCluster = StoredStatus & { uid: string; namespace: string };

/** The clusters of one management cluster, or with null those of none. */
export function loadManagedClusters(db: Db, registrationId: number | null): Promise<ManagedCluster[]> {
  const owner = registrationId === null ? Prisma.sql`NOT r.management` : Prisma.sql`r.id = ${registrationId}`;
  return readStatuses(
    db,
    Prisma.sql`SELECT ${COLUMNS}, c.uid, c.namespace FROM ${CLUSTER_TABLES} JOIN registrations r ON r.id = c.registration_id
      WHERE ${PRESENT} AND ${owner}`,
  );
}

export interface RolloutTarget extends FleetCluster {
  mode: Mode;
  /** Whether any of its Machines is unhealthy, on a timer or not ready. */
  troubled: boolean;
}

export async function loadRolloutTargets(db: Db, policyNames: readonly string[]): Promise<RolloutTarget[]> {
  const rows = await readStatuses<{ troubled: boolean; policies: [string, PolicyStatus][] }>(
    db,
    Prisma.sql`
      SELECT ${COLUMNS}, coalesce(s.unhealthy + s.suspect + s.pending > 0 OR s.ready < s.machines, FALSE) AS troubled, (
        SELECT json_agg(json_build_array(p.name, json_build_object(
          'versionInForce', CASE WHEN pin.cluster_id IS NULL THEN p.active_version ELSE pin.version END,
          'judgedWith', s.record -> 'judgedWith' -> p.name,
          'delivery', (SELECT json_build_object('version', d.version, 'state', d.state, 'message', d.message,
              'deliveredVersion', d.delivered_version, 'changedAt', ${instantOf("d.changed_at")})
            FROM native_deliveries d WHERE d.policy_name = p.name AND d.cluster_id = c.id))))
        FROM policies p LEFT JOIN policy_pins pin ON pin.policy_name = p.name AND pin.cluster_id = c.id
        WHERE p.name = ANY(${policyNames}::text[])
      ) AS policies
      FROM ${CLUSTER_TABLES} WHERE ${PRESENT}`,
  );
  return withDisplayNames(rows).map((row) => ({ ...row, policies: new Map(row.policies) }));
}

export async function isDiscovering(db: Db): Promise<boolean> {
  const recently = Prisma.sql`now() - ${FIRST_READ_SECONDS}::int * interval '1 s'`;
  const [row] = await db.$queryRaw<[{ discovering: boolean }]>`
    SELECT EXISTS (
      SELECT FROM registrations
      WHERE discovered_at IS NULL AND problem IS NULL AND removing_since IS NULL AND created_at > ${recently}
    ) OR EXISTS (
      SELECT FROM ${CLUSTER_TABLES}
      WHERE ${PRESENT} AND coalesce(s.view, 'connecting') = 'connecting' AND c.created_at > ${recently}
    ) AS discovering`;
  return row.discovering;
}

export async function clustersInScope(read: Reader, scope: Scope): Promise<Set<number>> {
  const rows = await read<{ id: number }>(
    Prisma.sql`SELECT id FROM clusters c WHERE ${scopeSql(scope, Prisma.sql`c.labels`)}`,
  );
  return new Set(rows.map(({ id }) => id));
}
