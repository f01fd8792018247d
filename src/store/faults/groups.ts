import type { GroupKey, OutcomeCount, Sums } from "../../core/report/figures.ts";
import { Prisma } from "../database.ts";
import type { Reader } from "../reader.ts";
import { coverageSamples } from "./coverage.ts";
import {
  began,
  clusterKeys,
  HAS_RECOVERED,
  inClusters,
  lostSeconds,
  ms,
  overlaps,
  type ReportSample,
  WOULD_HAVE_HELD,
} from "./sample.ts";

const COLUMNS = { CAUSE: "cause", POOL: "pool", ZONE: "zone", OS_IMAGE: "os_image", POLICY: "policy" } as const;

export type Grouping = { by: "CLUSTER" | keyof typeof COLUMNS } | { by: "LABEL"; label: string };

/** Faults `f` are added up by `columns`, and only those far fewer sums `s` are joined to what gives their `key`. */
function keyed(sample: ReportSample, grouping: Grouping): Record<"columns" | "join" | "key", Prisma.Sql> {
  if (grouping.by === "CLUSTER") {
    const join = Prisma.sql`JOIN ${clusterKeys(sample)} k ON k.id = s.cluster_id`;
    return { columns: Prisma.sql`f.cluster_id`, join, key: Prisma.sql`k.key` };
  }
  if (grouping.by === "LABEL") {
    const join = Prisma.sql`LEFT JOIN fault_labels k ON (k.cluster_id, k.hash) = (s.cluster_id, s.labels_hash)`;
    return {
      columns: Prisma.sql`f.cluster_id, f.labels_hash`,
      join,
      key: Prisma.sql`k.labels ->> ${grouping.label}::text`,
    };
  }
  const column = COLUMNS[grouping.by];
  return { columns: Prisma.raw(`f.${column}`), join: Prisma.empty, key: Prisma.raw(`s.${column}`) };
}

export type GroupSums = Partial<Sums> & { key: GroupKey };

/** Most faults clear before any rule fires, so what concerns only the others is added up apart, through an index. */
export async function readFaultSums(read: Reader, sample: ReportSample, grouping: Grouping): Promise<GroupSums[]> {
  const { columns, join, key } = keyed(sample, grouping);
  function summed(where: Prisma.Sql, sums: Partial<Record<keyof Sums, Prisma.Sql>>): Promise<GroupSums[]> {
    const parts = Object.entries(sums).map(([name, sum]) => Prisma.sql`${sum} AS ${Prisma.raw(`"${name}"`)}`);
    const totals = Object.keys(sums).map((name) => `sum("${name}") AS "${name}"`);
    return read(Prisma.sql`
      SELECT ${key} AS key, ${Prisma.raw(totals.join(", "))}
      FROM (SELECT ${columns}, ${Prisma.join(parts)} FROM faults f WHERE ${where} GROUP BY ${columns}) s ${join} GROUP BY 1`);
  }
  const counting = (condition: Prisma.Sql): Prisma.Sql => Prisma.sql`count(*) FILTER (WHERE ${condition})`;
  const isNew = Prisma.sql`f.started_ms >= ${ms(sample.sinceAt)}`;
  const inRange = Prisma.sql`${inClusters(sample)} AND ${began(sample)}`;
  const parts = await Promise.all([
    summed(overlaps(sample), {
      faults: counting(isNew),
      recovered: counting(Prisma.sql`${isNew} AND ${HAS_RECOVERED}`),
      recoverSeconds: Prisma.sql`sum(f.ended_ms - f.started_ms) FILTER (WHERE ${isNew} AND ${HAS_RECOVERED}) / 1000`,
      lostSeconds: lostSeconds(sample),
    }),
    summed(Prisma.sql`${inRange} AND f.detected_ms IS NOT NULL`, {
      detected: Prisma.sql`count(*)`,
      detectSeconds: Prisma.sql`sum(f.detected_ms - f.started_ms) / 1000`,
      heldThenRecovered: counting(
        Prisma.sql`f.condemned AND NOT f.left_to_others AND f.outcome = 'RECOVERED' AND cardinality(f.holds) > 0`,
      ),
    }),
    summed(Prisma.sql`${inRange} AND f.ended_ms IS NULL`, { ongoing: Prisma.sql`count(*)` }),
    summed(Prisma.sql`${inRange} AND f.outcome = 'REPLACED_BY_OTHERS'`, {
      replacedByOthers: Prisma.sql`count(*)`,
      wouldHaveHeld: counting(WOULD_HAVE_HELD),
    }),
  ]);
  return parts.flat();
}

export interface GroupRepairs extends OutcomeCount {
  key: GroupKey;
  /** A repair of two faults counts in the group of each, and once in the total. */
  isTotal: boolean;
}

export function readRepairCounts(read: Reader, sample: ReportSample, grouping: Grouping): Promise<GroupRepairs[]> {
  const { columns, join, key } = keyed(sample, grouping);
  return read(Prisma.sql`
    SELECT key, grouping(key) = 1 AS "isTotal", r.state, count(DISTINCT r.id) AS count
    FROM (
      SELECT ${key} AS key, s.id FROM (
        SELECT ${columns}, unnest(f.repair_ids) AS id FROM faults f
        WHERE f.repair_ids <> '{}' AND ${inClusters(sample)} AND ${began(sample)}
      ) s ${join}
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
