import type { Instant } from "../../core/model/basics.ts";
import type { HoldCode } from "../../core/model/verdict.ts";
import { type BucketSums, bucketSeconds } from "../../core/report/series.ts";
import { Prisma } from "../database.ts";
import { countRows, type Reader } from "../reader.ts";
import { instantOf, timestamp } from "../sql.ts";
import {
  began,
  clusterKeys,
  HAS_RECOVERED,
  inClusters,
  lostSeconds,
  lostTime,
  overlaps,
  type ReportSample,
  seconds,
  WOULD_HAVE_HELD,
} from "./sample.ts";

const DURATIONS = {
  detect: { end: Prisma.sql`f.detected_at`, counts: Prisma.sql`f.detected_at IS NOT NULL` },
  recover: { end: Prisma.sql`f.ended_at`, counts: HAS_RECOVERED },
};

/** In seconds, in no order. */
export async function readDurations(
  read: Reader,
  sample: ReportSample,
  kind: keyof typeof DURATIONS,
): Promise<number[]> {
  const { end, counts } = DURATIONS[kind];
  const [row] = await read<{ durations: number[] | null }>(Prisma.sql`
    SELECT array_agg(${seconds(Prisma.sql`${end} - f.started_at`)}) AS durations FROM faults f
    WHERE ${overlaps(sample)} AND ${began(sample)} AND ${counts}`);
  return row?.durations ?? [];
}

export function readBucketSums(read: Reader, sample: ReportSample): Promise<BucketSums[]> {
  const { from, until, any } = lostTime(sample);
  const offset = (time: Prisma.Sql): Prisma.Sql => seconds(Prisma.sql`${time} - ${timestamp(sample.sinceAt)}`);
  const width = Prisma.sql`${bucketSeconds(sample)}::float8`;
  return read(Prisma.sql`
    SELECT greatest(floor(start / ${width}), -1) AS began, floor(lost_from / ${width}) AS "firstLost",
      floor(lost_until / ${width}) AS "lastLost", count(*) AS count, sum(lost_from) AS "lostFromSeconds",
      sum(lost_until) AS "lostUntilSeconds"
    FROM (
      SELECT ${offset(Prisma.sql`f.started_at`)} AS start, CASE WHEN ${any} THEN ${offset(from)} END AS lost_from,
        CASE WHEN ${any} THEN ${offset(until)} END AS lost_until
      FROM faults f WHERE ${overlaps(sample)} OFFSET 0
    ) spans GROUP BY 1, 2, 3`);
}

export interface HostRecord {
  host: string;
  clusterId: number;
  clusterName: string;
  faults: number;
  failures: number;
  lostSeconds: number;
  lastFaultAt: Instant;
  /** That of its last fault. */
  machineName: string;
  machineCount: number;
  causes: string[];
}

/** By failures, and then by faults. */
export function readWorstHosts(read: Reader, sample: ReportSample, limit: number): Promise<HostRecord[]> {
  return read(Prisma.sql`
    SELECT w.host, w.cluster_id AS "clusterId", k.key AS "clusterName", w.faults, w.failures, more.*
    FROM (
      SELECT f.cluster_id, f.host, count(*) AS faults, count(*) FILTER (WHERE f.failure) AS failures FROM faults f
      WHERE ${overlaps(sample)} AND ${began(sample)} GROUP BY 1, 2
      ORDER BY failures DESC, faults DESC, f.cluster_id, f.host LIMIT ${limit}::int
    ) w JOIN ${clusterKeys(sample)} k ON k.id = w.cluster_id, LATERAL (
      SELECT ${lostSeconds(sample)} AS "lostSeconds", ${instantOf("max(f.started_at)")} AS "lastFaultAt",
        (array_agg(f.machine_name ORDER BY f.started_at DESC))[1] AS "machineName",
        count(DISTINCT f.machine_uid) AS "machineCount", array_agg(DISTINCT f.cause) AS causes
      FROM faults f WHERE f.cluster_id = w.cluster_id AND f.host = w.host AND ${began(sample)}
    ) more ORDER BY w.failures DESC, w.faults DESC, w.cluster_id, w.host`);
}

export interface HeldReplacement {
  clusterId: number;
  clusterName: string;
  machineName: string;
  cause: string;
  startedAt: Instant;
  endedAt: Instant;
  holds: HoldCode[];
}

/** What the clusters' own checks replaced and our brakes would have held, latest first. */
export function readHeldReplacements(read: Reader, sample: ReportSample, limit: number): Promise<HeldReplacement[]> {
  return read(Prisma.sql`
    SELECT f.cluster_id AS "clusterId", k.key AS "clusterName", f.machine_name AS "machineName", f.cause, f.holds,
      ${instantOf("f.started_at")} AS "startedAt", ${instantOf("f.ended_at")} AS "endedAt"
    FROM faults f JOIN ${clusterKeys(sample)} k ON k.id = f.cluster_id
    WHERE ${inClusters(sample)} AND ${began(sample)} AND ${WOULD_HAVE_HELD}
    ORDER BY f.started_at DESC, f.cluster_id, f.machine_name LIMIT ${limit}::int`);
}

export function countBackfills(read: Reader, sample: ReportSample): Promise<number> {
  return countRows(read, Prisma.sql`fault_backfills b WHERE ${inClusters(sample, "b.cluster_id")}`);
}
