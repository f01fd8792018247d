import { COVERAGE_KINDS, type CoverageKind } from "../core/coverage.ts";
import { type LabelSelector, MANAGEMENT_LABEL } from "../core/model/basics.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import { Prisma } from "./database.ts";
import { type Scope, scopeSql } from "./scope.ts";
import { selectorSql } from "./selector.ts";
import { allOf, type Filter, given, instantOf } from "./sql.ts";

// Fragments over `clusters c`, `cluster_statuses s` and `workers w`.

/** Worst first. */
export const CLUSTER_HEALTHS = ["OUTAGE", "UNHEALTHY", "UNKNOWN", "SUSPECT", "HEALTHY", "UNCHECKED"] as const;
export type ClusterHealth = (typeof CLUSTER_HEALTHS)[number];
export type ConnectionState = "CONNECTING" | "CONNECTED" | "UNREACHABLE" | "UNATTENDED";
export type ClusterLifecycle = "ACTIVE" | "REMOVING" | "REMOVED";

/** Longer than a dead worker's clusters take to move, so that a hand-over does not show. */
const UNATTENDED_SECONDS = 30;

export const CLUSTER_TABLES = Prisma.sql`
  clusters c LEFT JOIN cluster_statuses s ON s.cluster_id = c.id LEFT JOIN workers w ON w.id = c.owner_id`;

export const LAST_ATTENDED =
  "coalesce(greatest(CASE WHEN c.problem IS NULL THEN w.seen_at END, c.observed_at), c.created_at)";

/** With no worker, or one that cannot judge it, there is nobody to record that the view is stale, so readers must work it out. */
export const IS_UNATTENDED = Prisma.raw(
  `(c.problem IS NOT NULL OR ${LAST_ATTENDED} < (SELECT now() - interval '${UNATTENDED_SECONDS} s'))`,
);

export const CONNECTION_STATE = Prisma.sql`CASE
  WHEN c.removed_at IS NOT NULL OR ${IS_UNATTENDED} THEN 'UNATTENDED'
  WHEN s.view = 'fresh' THEN 'CONNECTED' WHEN s.view = 'stale' THEN 'UNREACHABLE' ELSE 'CONNECTING' END`;

export const HEALTH = Prisma.sql`CASE
  WHEN ${CONNECTION_STATE} <> 'CONNECTED' THEN 'UNKNOWN'
  WHEN s.outages > 0 THEN 'OUTAGE' WHEN s.unhealthy > 0 THEN 'UNHEALTHY' WHEN s.unknown > 0 THEN 'UNKNOWN'
  WHEN s.suspect > 0 THEN 'SUSPECT' WHEN s.machines > s.coverage_none + s.coverage_exempt THEN 'HEALTHY' ELSE 'UNCHECKED' END`;

export const HEALTH_RANK = Prisma.sql`array_position(${[...CLUSTER_HEALTHS]}::text[], ${HEALTH})`;

/** An `Instant`, or null for a cluster that was never read. A cluster under a live watch has no time of its own: it is as fresh as its worker's row. */
export const OBSERVED_AT = Prisma.sql`CASE s.view
  WHEN 'fresh' THEN ${instantOf("coalesce(c.observed_at, w.seen_at)")}
  WHEN 'stale' THEN CASE WHEN jsonb_typeof(s.record -> 'facts') = 'object' THEN (s.record #>> '{view,sinceAt}')::float8 END END`;

/** The column of `cluster_statuses` that counts the Machines with this coverage. */
export function coverageColumn(kind: CoverageKind): string {
  return `coverage_${kind.toLowerCase()}`;
}

/**
 * Builds `Counts` as JSON. `count` gives SQL of ours for one number, from either the column of `cluster_statuses` that
 * holds it or the condition on `machines m` that it counts.
 */
export function countsSql(count: (of: { column: string; condition: string }) => string): Prisma.Sql {
  const entry = (key: string, column: string, condition: string): string =>
    `'${key}', coalesce(${count({ column, condition })}, 0)`;
  const byState = MACHINE_STATES.map((state) => entry(state, state.toLowerCase(), `m.state = '${state}'`));
  const byCoverage = COVERAGE_KINDS.map((kind) => entry(kind, coverageColumn(kind), `m.coverage = '${kind}'`));
  return Prisma.raw(`json_build_object(
    'byState', json_build_object(${byState.join(", ")}), 'byCoverage', json_build_object(${byCoverage.join(", ")}),
    ${entry("ready", "ready", "m.ready")}, ${entry("held", "held", "m.action = 'HOLD'")})`);
}

export function lifecycleOf(table: string): Prisma.Sql {
  return Prisma.raw(`CASE WHEN ${table}.removed_at IS NOT NULL THEN 'REMOVED'
    WHEN ${table}.removing_since IS NOT NULL THEN 'REMOVING' ELSE 'ACTIVE' END`);
}

/** Reads `name`, `namespace/name` or `registration/namespace/name`. */
export function parseClusterName(text: string): { name: string; namespace?: string; registration?: string } {
  const [name = "", namespace, ...rest] = text.split("/").toReversed();
  return { name, namespace, registration: rest.length > 0 ? rest.toReversed().join("/") : undefined };
}

export function clusterNameSql(text: string): Prisma.Sql {
  const { name, namespace, registration } = parseClusterName(text);
  return allOf(
    Prisma.sql`c.name = ${name}`,
    given(namespace, (value) => Prisma.sql`c.namespace = ${value}`),
    given(registration, (value) => Prisma.sql`c.labels ->> ${MANAGEMENT_LABEL}::text = ${value}`),
  );
}

/** The terms by which a list of things within clusters selects those clusters. */
export type WithinClusters = Filter<{ cluster: string; clusterId: number; clusterSelector: LabelSelector }>;

export function withinClustersSql(scope: Scope, filter: WithinClusters, clusterId: Prisma.Sql): Prisma.Sql {
  const terms = [
    scope.kind === "fleet" ? null : scopeSql(scope, Prisma.sql`c.labels`),
    given(filter.cluster, clusterNameSql),
    given(filter.clusterSelector, (selector) => selectorSql(Prisma.sql`c.labels`, selector)),
  ];
  return allOf(
    given(filter.clusterId, (id) => Prisma.sql`${clusterId} = ${id}`),
    terms.some(Boolean) ? Prisma.sql`${clusterId} IN (SELECT c.id FROM clusters c WHERE ${allOf(...terms)})` : null,
  );
}
