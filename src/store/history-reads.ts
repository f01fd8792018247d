import type { Instant } from "../core/model/basics.ts";
import type { HistoryEntry } from "../core/model/record.ts";
import { Prisma } from "./database.ts";
import { type PackedEntry, unpackEntry } from "./packed-records.ts";
import { countRows, type Reader } from "./reader.ts";
import { allOf, type Filter, given, instantOf, type Slice, timestamp } from "./sql.ts";

export type StoredEntry = HistoryEntry & { id: number };

/** A Machine, or with a null uid the cluster itself. */
export interface HistorySubject {
  clusterId: number;
  uid: string | null;
}

export type HistoryFilter = Filter<{ kinds: HistoryEntry["kind"][]; sinceAt: Instant; untilAt: Instant }>;
type HistorySortKey = [at: Instant, id: number];

const COLUMNS = Prisma.sql`h.id, ${instantOf("h.at")} AS at, h.kind, h.machine_uid AS "machineUid", h.data, h.common, h.changes`;

/**
 * Postgres does not take `IS NULL` for an equality. Unless the UID is named here, it looks for a cluster's own entries
 * among those of all its Machines.
 */
const NEWEST_FIRST = Prisma.sql`h.machine_uid DESC, h.at DESC, h.id DESC`;

async function readEntries(read: Reader, query: Prisma.Sql): Promise<StoredEntry[]> {
  return (await read<PackedEntry & { id: number }>(query)).map((row) => ({ id: row.id, ...unpackEntry(row) }));
}

function matching({ clusterId, uid }: HistorySubject, filter: HistoryFilter): Prisma.Sql {
  return Prisma.sql`history h WHERE h.cluster_id = ${clusterId} AND ${allOf(
    uid === null ? Prisma.sql`h.machine_uid IS NULL` : Prisma.sql`h.machine_uid = ${uid}`,
    given(filter.kinds, (kinds) => Prisma.sql`h.kind = ANY(${kinds}::text[])`),
    given(filter.sinceAt, (at) => Prisma.sql`h.at >= ${timestamp(at)}`),
    given(filter.untilAt, (at) => Prisma.sql`h.at < ${timestamp(at)}`),
  )}`;
}

/** Newest first. */
export function readHistory(
  read: Reader,
  subject: HistorySubject,
  filter: HistoryFilter,
  { before, limit }: Slice<HistorySortKey>,
): Promise<StoredEntry[]> {
  // The plain bound on `at` lets Postgres skip later partitions, which the row comparison would not.
  const earlier = given(
    before,
    ([at, id]) => Prisma.sql`h.at <= ${timestamp(at)} AND (h.at, h.id) < (${timestamp(at)}, ${id}::bigint)`,
  );
  return readEntries(
    read,
    Prisma.sql`
    SELECT ${COLUMNS} FROM ${matching(subject, filter)} AND ${allOf(earlier)} ORDER BY ${NEWEST_FIRST} LIMIT ${limit}`,
  );
}

export function countHistory(read: Reader, subject: HistorySubject, filter: HistoryFilter): Promise<number> {
  return countRows(read, matching(subject, filter));
}

/** The latest entry of each kind before a time, which together are the state at that time. */
export function readStateBefore(read: Reader, subject: HistorySubject, at: Instant): Promise<StoredEntry[]> {
  const kinds = subject.uid === null ? ["CLUSTER"] : ["MACHINE", "NODE", "VERDICT", "DECISION"];
  return readEntries(
    read,
    Prisma.sql`
    SELECT latest.* FROM unnest(${kinds}::text[]) AS wanted (kind), LATERAL (
      SELECT ${COLUMNS} FROM ${matching(subject, { untilAt: at })} AND h.kind = wanted.kind
      ORDER BY ${NEWEST_FIRST} LIMIT 1
    ) latest`,
  );
}
