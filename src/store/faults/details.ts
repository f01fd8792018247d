import type { Instant } from "../../core/model/basics.ts";
import type { HoldCode } from "../../core/model/verdict.ts";
import { type BucketSums, bucketSeconds } from "../../core/report/series.ts";
import { Prisma } from "../database.ts";
import { countRows, type Reader } from "../reader.ts";
import {
  began,
  clusterKeys,
  HAS_RECOVERED,
  inClusters,
  lostSeconds,
  lostTime,
  ms,
  overlaps,
  type ReportSample,
  WOULD_HAVE_HELD,
} from "./sample.ts";

const DURATIONS = {
  detect: { end: Prisma.sql`f.detected_ms`, counts: Prisma.sql`f.detected_ms IS NOT NULL` },
  recover: { end: Prisma.sql`f.ended_ms`, counts: HAS_RECOVERED },
};

/** In seconds, in no order. */
export async function readDurations(
  read: Reader,
  sample: ReportSample,
  kind: keyof typeof DURATIONS,
): Promise<number[]> {
  const { end, counts } = DURATIONS[kind];
  const [row] = await read<{ durations: number[] | null }>(Prisma.sql`
    SELECT array_agg((${end} - f.started_ms)::bigint) AS durations FROM faults f
    WHERE ${overlaps(sample)} AND ${began(sample)} AND ${counts}`);
  return row?.durations?.map((milliseconds) => milliseconds / 1000) ?? [];
}

export function readBucketSums(read: Reader, sample: ReportSample): Promise<BucketSums[]> {
  const { from, until } = lostTime(sample);
  const offset = (time: Prisma.Sql): Prisma.Sql => Prisma.sql`(${time} - ${ms(sample.sinceAt)}) / 1000`;
  const width = Prisma.sql`${bucketSeconds(sample)}::float8`;
  return read(Prisma.sql`
    SELECT greatest(floor(start / ${width}), -1) AS began, floor(lost_from / ${width}) AS "firstLost",
      floor(lost_until / ${width}) AS "lastLost", count(*) AS count, sum(lost_from) AS "lostFromSeconds",
      sum(lost_until) AS "lostUntilSeconds"
    FROM (
      SELECT ${offset(Prisma.sql`f.started_ms`)} AS start, CASE WHEN ${from} < ${until} THEN ${offset(from)} END AS lost_from,
        CASE WHEN ${from} < ${until} THEN ${offset(until)} END AS lost_until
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

/** Those with most failures, the latest first among equals. If too few have any, those with most faults follow. */
export function readWorstHosts(read: Reader, sample: ReportSample, limit: number): Promise<HostRecord[]> {
  const inRange = Prisma.sql`${overlaps(sample)} AND ${began(sample)}`;
  return read(Prisma.sql`
    WITH failing AS (
      SELECT f.cluster_id, f.host, count(*) AS failures, max(f.started_ms) AS tie_break FROM faults f
      WHERE ${inRange} AND f.detected_ms IS NOT NULL AND f.failure
      GROUP BY 1, 2 ORDER BY 3 DESC, 4 DESC, 1, 2 LIMIT ${limit}::int
    ), others AS (
      SELECT f.cluster_id, f.host, 0, count(*) FROM faults f WHERE ${inRange}
      GROUP BY 1, 2 HAVING NOT bool_or(f.failure) ORDER BY 4 DESC, 1, 2 LIMIT ${limit}::int - (SELECT count(*) FROM failing)
    )
    SELECT w.host, w.cluster_id AS "clusterId", k.key AS "clusterName", w.failures, more.*
    FROM (TABLE failing UNION ALL TABLE others) w JOIN ${clusterKeys(sample)} k ON k.id = w.cluster_id, LATERAL (
      SELECT count(*) AS faults, ${lostSeconds(sample)} AS "lostSeconds", max(f.started_ms) AS "lastFaultAt",
        (array_agg(f.machine_name ORDER BY f.started_ms DESC))[1] AS "machineName",
        count(DISTINCT f.machine_uid) AS "machineCount", array_agg(DISTINCT f.cause) AS causes
      FROM faults f WHERE f.cluster_id = w.cluster_id AND f.host = w.host AND ${began(sample)}
    ) more ORDER BY w.failures DESC, w.tie_break DESC, w.cluster_id, w.host`);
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
      f.started_ms AS "startedAt", f.ended_ms AS "endedAt"
    FROM faults f JOIN ${clusterKeys(sample)} k ON k.id = f.cluster_id
    WHERE ${inClusters(sample)} AND ${began(sample)} AND ${WOULD_HAVE_HELD}
    ORDER BY f.started_ms DESC, f.cluster_id, f.machine_name LIMIT ${limit}::int`);
}

export function countBackfills(read: Reader, sample: ReportSample): Promise<number> {
  return countRows(read, Prisma.sql`fault_backfills b WHERE ${inClusters(sample, "b.cluster_id")}`);
}
