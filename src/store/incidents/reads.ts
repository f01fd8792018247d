import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import type { FactorKey, FactorKind } from "../../core/model/incident.ts";
import { clusterNameSql } from "../cluster-sql.ts";
import { Prisma } from "../database.ts";
import { countRows, type Reader } from "../reader.ts";
import { type Scope, scopeSql } from "../scope.ts";
import { selectorSql } from "../selector.ts";
import { allOf, type Filter, given, instantOf, newestFirst, type Slice, timestamp } from "../sql.ts";

export interface NodeCounts {
  nodeCount: number;
  failedNodeCount: number;
  mostFailedNodeCount: number;
}

/** An incident's counts are of the clusters in the reader's scope. */
export interface IncidentView extends NodeCounts {
  id: string;
  factor: FactorKey;
  startedAt: Instant;
  endedAt: Instant | null;
  clusterCount: number;
}

export interface IncidentMemberView extends NodeCounts {
  clusterId: number;
  clusterName: string;
  joinedAt: Instant;
}

export type IncidentFilter = Filter<{
  id: string;
  active: boolean;
  kinds: readonly FactorKind[];
  clusterId: number;
  cluster: string;
  clusterSelector: LabelSelector;
  sinceAt: Instant;
}>;

export type MemberSortKey = [clusterName: string, clusterId: number];

const CLUSTER_LABELS = Prisma.sql`c.labels`;

function membersOf(incidentId: Prisma.Sql, scope: Scope): Prisma.Sql {
  return Prisma.sql`incident_members m JOIN clusters c ON c.id = m.cluster_id
    WHERE m.incident_id = ${incidentId} AND ${scopeSql(scope, CLUSTER_LABELS)}`;
}

function conditions(scope: Scope, filter: IncidentFilter): Prisma.Sql {
  const ofMember = allOf(
    given(filter.clusterId, (id) => Prisma.sql`c.id = ${id}`),
    given(filter.cluster, clusterNameSql),
    given(filter.clusterSelector, (selector) => selectorSql(CLUSTER_LABELS, selector)),
  );
  return allOf(
    Prisma.sql`EXISTS (SELECT FROM ${membersOf(Prisma.sql`i.id`, scope)} AND ${ofMember})`,
    given(filter.id, (id) => Prisma.sql`i.id = ${id}::uuid`),
    given(filter.active, (active) => (active ? Prisma.sql`i.ended_at IS NULL` : Prisma.sql`i.ended_at IS NOT NULL`)),
    given(filter.kinds, (kinds) => Prisma.sql`i.kind = ANY(${[...kinds]}::text[])`),
    given(filter.sinceAt, (at) => Prisma.sql`i.ended_at IS NULL OR i.ended_at >= ${timestamp(at)}`),
  );
}

/** Newest first. A list of ended ones is in the order of their ends. */
export function readIncidents(
  read: Reader,
  scope: Scope,
  filter: IncidentFilter,
  slice: Slice,
): Promise<IncidentView[]> {
  const time = filter.active === false ? "i.ended_at" : "i.started_at";
  return read(Prisma.sql`
    SELECT i.id, i.factor, ${instantOf("i.started_at")} AS "startedAt", ${instantOf("i.ended_at")} AS "endedAt", share.*
    FROM (
      SELECT * FROM incidents i WHERE ${conditions(scope, filter)} ${newestFirst(time, "i.id", slice)}
    ) i, LATERAL (
      SELECT count(*) AS "clusterCount", sum(m.nodes) AS "nodeCount", sum(m.failed) AS "failedNodeCount",
        sum(m.most_failed) AS "mostFailedNodeCount"
      FROM ${membersOf(Prisma.sql`i.id`, scope)}
    ) share
    ORDER BY ${Prisma.raw(time)} DESC, i.id DESC`);
}

export function countIncidents(read: Reader, scope: Scope, filter: IncidentFilter): Promise<number> {
  return countRows(read, Prisma.sql`incidents i WHERE ${conditions(scope, filter)}`);
}

/** By cluster name. */
export function readMembers(
  read: Reader,
  scope: Scope,
  incidentId: string,
  after: MemberSortKey | null,
  limit: number,
): Promise<IncidentMemberView[]> {
  const later = given(after, ([name, id]) => Prisma.sql`(c.name, c.id) > (${name}::text, ${id}::int)`);
  return read(Prisma.sql`
    SELECT c.id AS "clusterId", c.name AS "clusterName", m.nodes AS "nodeCount", m.failed AS "failedNodeCount",
      m.most_failed AS "mostFailedNodeCount", ${instantOf("m.joined_at")} AS "joinedAt"
    FROM ${membersOf(Prisma.sql`${incidentId}::uuid`, scope)} AND ${allOf(later)} ORDER BY c.name, c.id LIMIT ${limit}`);
}
