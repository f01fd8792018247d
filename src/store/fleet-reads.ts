import { allUnknown, sumCounts } from "../core/counts.ts";
import type { Instant, Mode } from "../core/model/basics.ts";
import type { Counts } from "../core/model/record.ts";
import { type ClusterFilter, matchingClusters } from "./cluster-reads.ts";
import { type ClusterHealth, countsSql, HEALTH, IS_UNATTENDED, OBSERVED_AT } from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { countRows, type Reader } from "./reader.ts";
import { AWAITS_APPROVAL } from "./remediation-reads.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";

export interface FleetSummary {
  /** How many clusters have each pair of health and mode. */
  groups: { health: ClusterHealth; mode: Mode; clusters: number }[];
  counts: Counts;
  openRemediations: number;
  awaitingApproval: number;
  underRepair: number;
  oldestObservedAt: Instant | null;
}

export interface ClusterMap {
  ids: number[];
  names: string[];
  namespaces: string[];
  registrations: string[];
  health: ClusterHealth[];
  machines: number[];
  unhealthy: number[];
  held: number[];
}

/** A pool or a zone. */
export interface MachineGroup {
  clusterId: number;
  name: string | null;
  counts: Counts;
}

type SummaryRow = FleetSummary["groups"][number] & { unattended: boolean; counts: Counts; observedAt: Instant | null };

/** Sums the clusters' own counts, so that its cost does not grow with the number of Machines. */
export async function readFleetSummary(read: Reader, scope: Scope, filter: ClusterFilter): Promise<FleetSummary> {
  const clusters = matchingClusters(scope, filter);
  const open = Prisma.sql`remediations x WHERE x.closed_at IS NULL AND x.cluster_id IN (SELECT c.id FROM ${clusters})`;
  const [rows, openRemediations, awaitingApproval, underRepair] = await Promise.all([
    read<SummaryRow>(Prisma.sql`
      SELECT ${HEALTH} AS health, c.mode, ${IS_UNATTENDED} AS unattended, count(*) AS clusters,
        ${countsSql(({ column }) => `sum(s.${column})`)} AS counts,
        min(${OBSERVED_AT}) AS "observedAt"
      FROM ${clusters} GROUP BY 1, 2, 3`),
    countRows(read, open),
    countRows(read, Prisma.sql`${open} AND ${AWAITS_APPROVAL}`),
    countRows(read, Prisma.sql`${open} AND x.state <> 'PROPOSED'`),
  ]);
  const observed = rows.flatMap(({ observedAt }) => observedAt ?? []);
  return {
    groups: rows,
    counts: sumCounts(rows.map(({ counts, unattended }) => (unattended ? allUnknown(counts) : counts))),
    openRemediations,
    awaitingApproval,
    underRepair,
    oldestObservedAt: observed.length > 0 ? Math.min(...observed) : null,
  };
}

export async function readClusterMap(read: Reader, scope: Scope, filter: ClusterFilter): Promise<ClusterMap> {
  const rows = await read<
    Record<"id" | "machines" | "unhealthy" | "held", number> &
      Record<"name" | "namespace" | "registration", string> & { health: ClusterHealth }
  >(Prisma.sql`
    SELECT c.id, c.name, c.namespace, r.name AS registration, ${HEALTH} AS health, coalesce(s.machines, 0) AS machines,
      CASE WHEN ${IS_UNATTENDED} THEN 0 ELSE coalesce(s.unhealthy, 0) END AS unhealthy, coalesce(s.held, 0) AS held
    FROM ${matchingClusters(scope, filter)} ORDER BY c.name, c.id`);
  return {
    ids: rows.map((row) => row.id),
    names: rows.map((row) => row.name),
    namespaces: rows.map((row) => row.namespace),
    registrations: rows.map((row) => row.registration),
    health: rows.map((row) => row.health),
    machines: rows.map((row) => row.machines),
    unhealthy: rows.map((row) => row.unhealthy),
    held: rows.map((row) => row.held),
  };
}

export function readMachineGroups(
  read: Reader,
  scope: Scope,
  clusterIds: number[],
  by: "pool" | "zone",
): Promise<MachineGroup[]> {
  return read(Prisma.sql`
    SELECT m.cluster_id AS "clusterId", ${Prisma.raw(`m.${by}`)} AS name,
      ${countsSql(({ condition }) => `count(*) FILTER (WHERE ${condition})`)} AS counts
    FROM machines m
    WHERE m.cluster_id = ANY(${clusterIds}::int[]) AND m.gone_at IS NULL
      AND ${clusterInScopeSql(scope, Prisma.sql`m.cluster_id`)}
    GROUP BY 1, 2 ORDER BY 1, 2`);
}
