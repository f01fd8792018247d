import type { Observation } from "../core/model/facts.ts";
import type { Db } from "./database.ts";
import { observationIn } from "./packed-records.ts";

/** One live Machine for each set in a cluster that has the same labels and conditions, on the Machine and its Node. */
export async function sampleMachines(
  db: Db,
  clusterIds: readonly number[],
): Promise<{ clusterId: number; observation: Observation }[]> {
  const rows = await db.$queryRaw<{ clusterId: number; own: unknown; common: unknown }[]>`
    SELECT m.cluster_id AS "clusterId", m.own, m.common FROM machines m JOIN (
      SELECT cluster_id, min(uid) AS uid FROM machines
      WHERE gone_at IS NULL AND cluster_id IN (SELECT unnest(${clusterIds}::int[]))
      GROUP BY cluster_id, common::text COLLATE "C"
    ) samples USING (cluster_id, uid)`;
  return rows.flatMap(({ clusterId, own, common }) => {
    const observation = observationIn(own, common);
    return observation ? { clusterId, observation } : [];
  });
}
