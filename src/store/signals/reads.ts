import type { Instant } from "../../core/model/basics.ts";
import { type WithinClusters, withinClustersSql } from "../cluster-sql.ts";
import { Prisma } from "../database.ts";
import { countRows, type Reader } from "../reader.ts";
import type { Scope } from "../scope.ts";
import { allOf, type Filter, given, instantOf, newestFirst, type Slice, timestamp } from "../sql.ts";
import type { SignalRecord } from "./records.ts";

export type SignalStatus = "FIRING" | "RESOLVED" | "EXPIRED";

type Unshown = "fingerprint" | "groupHash" | "endsAt" | "receivedAt" | "confirmedAt" | "notBeforeAt";
export type SignalView = Omit<SignalRecord, Unshown> & { status: SignalStatus };

export type SignalFilter = WithinClusters &
  Filter<{ name: string; nodeName: string; machineUid: string; statuses: SignalStatus[]; matched: boolean }>;

export interface SignalSearch {
  scope: Scope;
  filter: SignalFilter;
  now: Instant;
}

function statusSql(now: Instant): Prisma.Sql {
  return Prisma.sql`CASE WHEN x.resolved_at IS NOT NULL THEN 'RESOLVED'
    WHEN x.expires_at <= ${timestamp(now)} THEN 'EXPIRED' ELSE 'FIRING' END`;
}

/** A signal that matches no cluster is in no scope but the whole fleet's. */
function matching({ scope, filter, now }: SignalSearch): Prisma.Sql {
  const onlyFiring = filter.statuses?.every((status) => status === "FIRING");
  return Prisma.sql`signals x WHERE ${allOf(
    withinClustersSql(scope, filter, Prisma.sql`x.cluster_id`),
    given(filter.name, (name) => Prisma.sql`x.name = ${name}`),
    given(filter.nodeName, (name) => Prisma.sql`x.node_name = ${name}`),
    given(filter.machineUid, (uid) => Prisma.sql`x.machine_uid = ${uid}`),
    given(filter.matched, (matched) => Prisma.sql`(x.problem IS NULL) = ${matched}`),
    given(filter.statuses, (statuses) => Prisma.sql`${statusSql(now)} = ANY(${statuses}::text[])`),
    // Implied by the status, but in this form an index serves it.
    onlyFiring ? Prisma.sql`x.expires_at > ${timestamp(now)}` : null,
  )}`;
}

/** Newest first. */
export function readSignals(read: Reader, search: SignalSearch, slice: Slice): Promise<SignalView[]> {
  return read(Prisma.sql`
    SELECT x.id, x.sender, x.name, x.labels, x.summary, x.cluster_name AS "clusterName", x.node_name AS "nodeName",
      x.cluster_id AS "clusterId", x.machine_uid AS "machineUid", x.problem, x.starts_ms AS "startsAt",
      ${statusSql(search.now)} AS status, ${instantOf("x.since_at")} AS "sinceAt",
      ${instantOf("x.reported_at")} AS "reportedAt", ${instantOf("x.expires_at")} AS "expiresAt",
      ${instantOf("x.resolved_at")} AS "resolvedAt"
    FROM ${matching(search)} ${newestFirst("x.since_at", "x.id", slice)}`);
}

export function countSignals(read: Reader, search: SignalSearch): Promise<number> {
  return countRows(read, matching(search));
}
