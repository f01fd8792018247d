import type { Instant } from "../core/model/basics.ts";
import type { Json } from "../core/model/event.ts";
import { type Db, Prisma } from "./database.ts";
import { toJson } from "./json.ts";
import { countRows, type Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { allOf, type Filter, given, instantOf, type Slice, timestamp } from "./sql.ts";

export interface NewAuditEntry {
  at: Instant;
  actor: string;
  /** The mutation's name. */
  action: string;
  /** Kind and name, such as "policy/workers". */
  subject: string;
  clusterId?: number | null;
  reason?: string | null;
  /** Never a secret: every viewer of the cluster can read it. */
  details?: object;
}

export interface AuditEntry extends Required<Omit<NewAuditEntry, "details">> {
  id: number;
  details: Json;
}

export type AuditFilter = Filter<{
  id: number;
  actor: string;
  actions: string[];
  subject: string;
  clusterIds: number[];
  sinceAt: Instant;
  untilAt: Instant;
}>;

export async function appendAudit(db: Db, entries: NewAuditEntry[]): Promise<void> {
  if (entries.length === 0) return;
  await db.auditEntry.createMany({
    data: entries.map((entry) => ({ ...entry, at: new Date(entry.at), details: toJson(entry.details ?? {}) })),
  });
}

function matching(scope: Scope, filter: AuditFilter): Prisma.Sql {
  return Prisma.sql`audit_entries a WHERE ${allOf(
    clusterInScopeSql(scope, Prisma.sql`a.cluster_id`),
    given(filter.id, (id) => Prisma.sql`a.id = ${id}::bigint`),
    given(filter.actor, (actor) => Prisma.sql`a.actor = ${actor}`),
    given(filter.actions, (actions) => Prisma.sql`a.action = ANY(${actions}::text[])`),
    given(filter.subject, (subject) => Prisma.sql`a.subject = ${subject}`),
    given(filter.clusterIds, (ids) => Prisma.sql`a.cluster_id = ANY(${ids}::int[])`),
    given(filter.sinceAt, (at) => Prisma.sql`a.at >= ${timestamp(at)}`),
    given(filter.untilAt, (at) => Prisma.sql`a.at < ${timestamp(at)}`),
  )}`;
}

/** Newest first. */
export function readAudit(
  read: Reader,
  scope: Scope,
  filter: AuditFilter,
  slice: Slice<number>,
): Promise<AuditEntry[]> {
  return read(Prisma.sql`
    SELECT a.id, ${instantOf("a.at")} AS at, actor, action, subject, cluster_id AS "clusterId", reason, details
    FROM ${matching(scope, filter)} AND ${allOf(given(slice.before, (id) => Prisma.sql`a.id < ${id}::bigint`))}
    ORDER BY a.id DESC LIMIT ${slice.limit}`);
}

export function countAudit(read: Reader, scope: Scope, filter: AuditFilter): Promise<number> {
  return countRows(read, matching(scope, filter));
}
