import type { GroupKey, OutcomeCount, Sums } from "../../core/report/figures.ts";
import { Prisma } from "../database.ts";
import type { Reader } from "../reader.ts";
import { timestamp } from "../sql.ts";
import { coverageSamples } from "./coverage.ts";
import {
  began,
  clusterKeys,
  HAS_RECOVERED,
  inClusters,
  lostSeconds,
  overlaps,
  type ReportSample,
  seconds,
  WOULD_HAVE_HELD,
} from "./sample.ts";

const COLUMNS = { CAUSE: "cause", POOL: "pool", ZONE: "zone", OS_IMAGE: "os_image", POLICY: "policy" } as const;

export type Grouping = { by: "CLUSTER" | keyof typeof COLUMNS } | { by: "LABEL"; label: string };

/** Joins what gives each fault `f` its key. */
function keyed(sample: ReportSample, grouping: Grouping): { join: Prisma.Sql; key: Prisma.Sql } {
  if (grouping.by === "CLUSTER")
    return { join: Prisma.sql`JOIN ${clusterKeys(sample)} k ON k.id = f.cluster_id`, key: Prisma.sql`k.key` };
  if (grouping.by !== "LABEL") return { join: Prisma.empty, key: Prisma.raw(`f.${COLUMNS[grouping.by]}`) };
  // The offset keeps the label from being looked up again for each fault.
  const join = Prisma.sql`LEFT JOIN (
    SELECT cluster_id, hash, labels ->> ${grouping.label}::text AS key FROM fault_labels OFFSET 0
  ) k ON (k.cluster_id, k.hash) = (f.cluster_id, f.labels_hash)`;
  return { join, key: Prisma.sql`k.key` };
}

export type GroupSums = Partial<Sums> & { key: GroupKey };

export function readFaultSums(read: Reader, sample: ReportSample, grouping: Grouping): Promise<GroupSums[]> {
  const { join, key } = keyed(sample, grouping);
  const isNew = Prisma.sql`f.started_at >= ${timestamp(sample.sinceAt)}`;
  const counting = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`count(*) FILTER (WHERE ${isNew} AND ${condition})`;
  return read(Prisma.sql`
    SELECT ${key} AS key, count(*) FILTER (WHERE ${isNew}) AS faults,
      ${counting(Prisma.sql`f.ended_at IS NULL`)} AS ongoing,
      ${counting(Prisma.sql`f.detected_at IS NOT NULL`)} AS detected,
      ${seconds(Prisma.sql`sum(f.detected_at - f.started_at) FILTER (WHERE ${isNew})`)} AS "detectSeconds",
      ${counting(HAS_RECOVERED)} AS recovered,
      ${seconds(Prisma.sql`sum(f.ended_at - f.started_at) FILTER (WHERE ${isNew} AND ${HAS_RECOVERED})`)} AS "recoverSeconds",
      ${lostSeconds(sample)} AS "lostSeconds",
      ${counting(Prisma.sql`f.condemned AND f.outcome = 'RECOVERED' AND cardinality(f.holds) > 0`)} AS "heldThenRecovered",
      ${counting(Prisma.sql`f.outcome = 'REPLACED_BY_OTHERS'`)} AS "replacedByOthers",
      ${counting(WOULD_HAVE_HELD)} AS "wouldHaveHeld"
    FROM faults f ${join} WHERE ${overlaps(sample)} GROUP BY 1`);
}

export interface GroupRepairs extends OutcomeCount {
  key: GroupKey;
  /** A repair of two faults counts in the group of each, and once in the total. */
  isTotal: boolean;
}

export function readRepairCounts(read: Reader, sample: ReportSample, grouping: Grouping): Promise<GroupRepairs[]> {
  const { join, key } = keyed(sample, grouping);
  return read(Prisma.sql`
    SELECT key, grouping(key) = 1 AS "isTotal", r.state, count(DISTINCT r.id) AS count
    FROM (
      SELECT ${key} AS key, unnest(f.repair_ids) AS id FROM faults f ${join}
      WHERE f.repair_ids <> '{}' AND ${inClusters(sample)} AND ${began(sample)}
    ) made JOIN remediations r USING (id)
    GROUP BY GROUPING SETS ((key, r.state), (r.state)) ORDER BY count DESC, r.state`);
}

/** Coverage is sampled by cluster. Where the key is none of a cluster's, its sums have no key, and add only to the total. */
export function readCoverageSums(read: Reader, sample: ReportSample, grouping: Grouping): Promise<GroupSums[]> {
  const key =
    grouping.by === "CLUSTER"
      ? Prisma.sql`k.key`
      : grouping.by === "LABEL"
        ? Prisma.sql`c.labels ->> ${grouping.label}::text`
        : Prisma.sql`NULL::text`;
  return read(Prisma.sql`
    SELECT ${key} AS key, sum(machines) AS "sampledMachines", sum(covered) AS "coveredMachines"
    FROM (
      SELECT cluster_id, sum(machines) AS machines, sum(covered) AS covered FROM ${coverageSamples(sample)} samples
      WHERE ${inClusters(sample, "samples.cluster_id")} GROUP BY 1
    ) s JOIN clusters c ON c.id = s.cluster_id
      ${grouping.by === "CLUSTER" ? Prisma.sql`JOIN ${clusterKeys(sample)} k USING (id)` : Prisma.empty}
    GROUP BY 1`);
}
