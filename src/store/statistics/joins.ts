import type { Db } from "../database.ts";
import { machineFilter, type Placed, type Sample } from "./sample.ts";

export interface PoolJoins extends Placed {
  pool: string | null;
  seconds: number[];
  neverJoined: number;
  waiting: number;
}

/** The clock starts as the start-up timeout's does: at the last of the Machine's creation and the gates before it. */
export function readJoins(db: Db, sample: Sample): Promise<PoolJoins[]> {
  return db.$queryRaw`
    WITH gates AS MATERIALIZED (
      SELECT cluster_id, (record -> 'facts' ->> 'infrastructureReadyAt')::float8 AS infrastructure,
        (record -> 'facts' ->> 'controlPlaneInitializedAt')::float8 AS control_plane
      FROM cluster_statuses WHERE cluster_id = ANY(${sample.clusterIds}::int[])
    ), born AS (
      SELECT cluster_id, pool, gone_at IS NOT NULL AS gone, node_name IS NULL AS nodeless, topology_part AS "topologyPart",
        created_ms AS created, infrastructure_ready_ms AS provisioned, joined_ms AS joined
      FROM machines m
      WHERE cluster_id = ANY(${sample.clusterIds}::int[]) AND ${machineFilter(sample)}
        AND created_ms BETWEEN ${sample.from}::float8 AND ${sample.to}::float8 AND NOT stand_in
    )
    SELECT cluster_id AS "clusterId", pool, "topologyPart",
      coalesce(json_agg((joined - greatest(created,
        CASE WHEN provisioned <= joined THEN provisioned END,
        CASE WHEN infrastructure <= joined THEN infrastructure END,
        CASE WHEN control_plane <= joined THEN control_plane END
      )) / 1000) FILTER (WHERE joined >= created), '[]') AS seconds,
      count(*) FILTER (WHERE joined IS NULL AND nodeless AND gone)::int AS "neverJoined",
      count(*) FILTER (WHERE joined IS NULL AND nodeless AND NOT gone)::int AS waiting
    FROM born LEFT JOIN gates USING (cluster_id)
    GROUP BY cluster_id, pool, "topologyPart"`;
}
