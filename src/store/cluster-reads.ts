import type { ClusterMode } from "../core/cluster-mode.ts";
import { allUnknown } from "../core/counts.ts";
import type { GuardRecord } from "../core/guard/model.ts";
import type { Instant, LabelSelector, Labels, Mode } from "../core/model/basics.ts";
import type { MirroredCheck, ObjectProblem } from "../core/model/facts.ts";
import type { Counts, Outage, View } from "../core/model/record.ts";
import type { ObservationMethod, ProviderName } from "../providers/contract.ts";
import {
  CLUSTER_TABLES,
  type ClusterHealth,
  CONNECTION_STATE,
  type ConnectionState,
  clusterNameSql,
  countsSql,
  HEALTH,
  HEALTH_RANK,
  IS_UNATTENDED,
  LAST_ATTENDED,
  type ClusterLifecycle,
  lifecycleOf,
  OBSERVED_AT,
} from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { countRows, type Reader } from "./reader.ts";
import { type Scope, scopeSql } from "./scope.ts";
import { selectorSql } from "./selector.ts";
import { allOf, type Filter, given, instantOf, nameContains } from "./sql.ts";

export interface ClusterOverrides {
  labels: Labels;
  mode: Mode | null;
  method: ObservationMethod | null;
  pollIntervalSeconds: number | null;
}

export interface ClusterView {
  id: number;
  name: string;
  namespace: string;
  registrationId: number;
  registrationName: string;
  /** Whether it was found through a management cluster. */
  discovered: boolean;
  /** Whether a person removed it, as opposed to its Cluster object going away. */
  excluded: boolean;
  provider: ProviderName;
  labels: Labels;
  mode: Mode;
  registrationMode: Mode;
  /** The one of highest rank that selects it. */
  clusterMode: ClusterMode | null;
  method: ObservationMethod;
  pollIntervalSeconds: number;
  overrides: ClusterOverrides;
  settingsVersion: number;
  guard: boolean;
  guardVersion: number;
  guardRecord: GuardRecord | null;
  lifecycle: ClusterLifecycle;
  createdAt: Instant;
  removedAt: Instant | null;
  ownerId: string | null;
  health: ClusterHealth;
  connectionState: ConnectionState;
  view: View | null;
  attendedAt: Instant;
  /** Why its worker cannot judge it. */
  workerProblem: string | null;
  observedAt: Instant | null;
  paused: boolean;
  coverageLost: boolean;
  counts: Counts;
  outages: Outage[];
  problems: ObjectProblem[];
}

export type ClusterFilter = Filter<{
  ids: number[];
  name: string;
  search: string;
  registration: string;
  registrationId: number;
  ownerId: string;
  selector: LabelSelector;
  modes: Mode[];
  health: ClusterHealth[];
  connectionStates: ConnectionState[];
  hasUncheckedMachines: boolean;
  includeRemoved: boolean;
}>;

export type ClusterOrder = "WORST_FIRST" | "NAME";
/** The rank counts from 1, and is 0 in an order that has none. */
export type ClusterSortKey = [rank: number, name: string, id: number];

/** What follows FROM. */
export function matchingClusters(scope: Scope, filter: ClusterFilter): Prisma.Sql {
  return Prisma.sql`${CLUSTER_TABLES} LEFT JOIN registrations r ON r.id = c.registration_id WHERE ${allOf(
    scopeSql(scope, Prisma.sql`c.labels`),
    filter.includeRemoved ? null : Prisma.sql`c.removed_at IS NULL`,
    given(filter.ids, (ids) => Prisma.sql`c.id = ANY(${ids}::int[])`),
    given(filter.name, clusterNameSql),
    given(filter.search, (text) => nameContains("c.name", text)),
    given(filter.registration, (name) => Prisma.sql`r.name = ${name}`),
    given(filter.registrationId, (id) => Prisma.sql`c.registration_id = ${id}`),
    given(filter.ownerId, (id) => Prisma.sql`c.owner_id = ${id}`),
    given(filter.selector, (selector) => selectorSql(Prisma.sql`c.labels`, selector)),
    given(filter.modes, (modes) => Prisma.sql`c.mode = ANY(${modes}::text[])`),
    given(filter.health, (healths) => Prisma.sql`${HEALTH} = ANY(${healths}::text[])`),
    given(filter.connectionStates, (states) => Prisma.sql`${CONNECTION_STATE} = ANY(${states}::text[])`),
    given(filter.hasUncheckedMachines, (has) => Prisma.sql`coalesce(s.coverage_none > 0, FALSE) = ${has}`),
  )}`;
}

const COLUMNS = Prisma.sql`
  c.id, c.name, c.namespace, r.id AS "registrationId", r.name AS "registrationName", r.management AS discovered,
  c.excluded, r.provider, c.labels, c.mode, c.method, c.poll_interval_seconds AS "pollIntervalSeconds",
  r.mode AS "registrationMode", (SELECT to_json(m) FROM cluster_modes m WHERE m.name = c.cluster_mode_name) AS "clusterMode",
  json_build_object('labels', c.own_labels, 'mode', c.own_mode, 'method', c.own_method,
    'pollIntervalSeconds', c.own_poll_interval_seconds) AS overrides, c.settings_version AS "settingsVersion",
  ${lifecycleOf("c")} AS lifecycle, ${instantOf("c.created_at")} AS "createdAt",
  ${instantOf("c.removed_at")} AS "removedAt", c.owner_id AS "ownerId", ${HEALTH} AS health,
  ${CONNECTION_STATE} AS "connectionState", s.record -> 'view' AS view, ${instantOf(LAST_ATTENDED)} AS "attendedAt",
  c.guard, c.guard_version AS "guardVersion", c.guard_record AS "guardRecord",
  c.problem AS "workerProblem", ${OBSERVED_AT} AS "observedAt", coalesce(s.record #> '{facts,paused}', 'false') AS paused,
  ${countsSql(({ column }) => `s.${column}`)} AS counts,
  coalesce(s.record #> '{memory,coverageLoss,announced}', 'false') AS "coverageLost",
  coalesce(s.record -> 'outages', '[]') AS outages, coalesce(s.record -> 'problems', '[]') AS problems`;

export async function readClusters(
  read: Reader,
  scope: Scope,
  filter: ClusterFilter,
  page: { order: ClusterOrder; after: ClusterSortKey | null; limit: number },
): Promise<ClusterView[]> {
  const rank = page.order === "NAME" ? Prisma.sql`0` : HEALTH_RANK;
  const after = given(
    page.after,
    ([place, name, id]) => Prisma.sql`(${rank}, c.name, c.id) > (${place}, ${name}, ${id})`,
  );
  // The page is chosen first, so that only its own records are unpacked.
  const clusters = await read<ClusterView>(Prisma.sql`
    SELECT ${COLUMNS} FROM ${CLUSTER_TABLES} JOIN registrations r ON r.id = c.registration_id JOIN (
      SELECT ${rank} AS rank, c.name, c.id FROM ${matchingClusters(scope, filter)} AND ${allOf(after)}
      ORDER BY 1, 2, 3 LIMIT ${page.limit}
    ) page ON page.id = c.id
    ORDER BY page.rank, page.name, page.id`);
  return clusters.map(withoutStaleCounts);
}

/** Removed clusters too, in no order. */
export async function readClustersById(read: Reader, scope: Scope, ids: number[]): Promise<ClusterView[]> {
  if (ids.length === 0) return [];
  const matching = matchingClusters(scope, { ids, includeRemoved: true });
  return (await read<ClusterView>(Prisma.sql`SELECT ${COLUMNS} FROM ${matching}`)).map(withoutStaleCounts);
}

function withoutStaleCounts(cluster: ClusterView): ClusterView {
  return cluster.connectionState === "UNATTENDED" ? { ...cluster, counts: allUnknown(cluster.counts) } : cluster;
}

export function countClusters(read: Reader, scope: Scope, filter: ClusterFilter): Promise<number> {
  return countRows(read, matchingClusters(scope, filter));
}

export async function readUnattendedIds(read: Reader): Promise<number[]> {
  const rows = await read<{ id: number }>(
    Prisma.sql`SELECT c.id FROM ${CLUSTER_TABLES} WHERE c.removed_at IS NULL AND ${IS_UNATTENDED}`,
  );
  return rows.map(({ id }) => id);
}

export function readMirroredChecks(
  read: Reader,
  scope: Scope,
  ids: number[],
): Promise<{ id: number; checks: MirroredCheck[] }[]> {
  return read(Prisma.sql`
    SELECT c.id, coalesce(s.record #> '{facts,mirroredChecks}', '[]') AS checks FROM ${matchingClusters(scope, { ids })}`);
}
