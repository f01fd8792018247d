import type { MachineGroup } from "../core/advice/model.ts";
import type { LabelSelector } from "../core/model/basics.ts";
import { type Db, Prisma } from "./database.ts";
import { observationIn } from "./packed-records.ts";
import { selectorSql } from "./selector.ts";

/** The live Machines of these clusters, grouped by pool and by their values of the given labels. */
export async function listMachineGroups(
  db: Db,
  clusterIds: readonly number[],
  labelKeys: readonly string[],
): Promise<(MachineGroup & { clusterId: number })[]> {
  const rows = await db.$queryRaw<
    (Omit<MachineGroup, "repairer"> & { clusterId: number; own: unknown; common: unknown })[]
  >`
    WITH alike AS (
      SELECT cluster_id, pool, labels, count(*) AS count, min(uid) AS sample FROM machines
      WHERE gone_at IS NULL AND coverage <> 'EXEMPT' AND cluster_id IN (SELECT unnest(${clusterIds}::int[]))
      GROUP BY cluster_id, pool, labels
    ), groups AS (
      SELECT cluster_id, pool, sum(count)::int AS count, min(sample) AS sample, (
        SELECT coalesce(jsonb_object_agg(key, value), '{}') FROM jsonb_each(alike.labels) WHERE key = ANY(${labelKeys}::text[])
      ) AS labels
      FROM alike GROUP BY 1, 2, 5
    )
    SELECT g.cluster_id AS "clusterId", g.pool, g.labels, g.count, m.topology_part AS "topologyPart", m.stand_in AS "standIn",
      m.own, m.common
    FROM groups g JOIN machines m ON m.cluster_id = g.cluster_id AND m.uid = g.sample
    ORDER BY g.cluster_id, g.pool, g.sample`;
  return rows.map(({ own, common, ...group }) => ({
    ...group,
    repairer: observationIn(own, common)?.machine.repairer ?? null,
  }));
}

export async function countMachines(db: Db, clusterSelector: LabelSelector | undefined): Promise<number> {
  const [row] = await db.$queryRaw<[{ count: number }]>`
    SELECT coalesce(sum(s.machines), 0)::int AS count FROM cluster_statuses s JOIN clusters c ON c.id = s.cluster_id
    WHERE c.removed_at IS NULL AND ${selectorSql(Prisma.sql`c.labels`, clusterSelector)}`;
  return row.count;
}
