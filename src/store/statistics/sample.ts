import type { Instant, LabelSelector } from "../../core/model/basics.ts";
import type { MachineFacts } from "../../core/model/facts.ts";
import { type Db, Prisma } from "../database.ts";
import { selectorSql } from "../selector.ts";
import { timestamp } from "../sql.ts";

/** Both ends are included. */
export interface Range {
  from: Instant;
  to: Instant;
}

/** Some Machines, gone ones included, over a time range. */
export interface Sample extends Range {
  clusterIds: readonly number[];
  selectors: readonly LabelSelector[];
  pool: string | null;
  zone: string | null;
}

export interface Placed extends Pick<MachineFacts, "topologyPart"> {
  clusterId: number;
}

export const EVERY_MACHINE = { selectors: [], pool: null, zone: null } as const;

/** In a fixed order, so that a batch of a large cluster's Machines needs few of the parts of its digests. */
export function listSampled(db: Db, sample: Sample): Promise<(Placed & { uids: string[] })[]> {
  return db.$queryRaw`
    SELECT cluster_id AS "clusterId", topology_part AS "topologyPart", json_agg(uid ORDER BY uid) AS uids
    FROM machines m
    WHERE cluster_id = ANY(${sample.clusterIds}::int[]) AND ${machineFilter(sample)}
      AND (gone_at IS NULL OR gone_at >= ${timestamp(sample.from)})
    GROUP BY cluster_id, topology_part ORDER BY cluster_id, topology_part`;
}

/** A condition on the Machine `m`. */
export function machineFilter({ selectors, pool, zone }: Sample): Prisma.Sql {
  const terms = [Prisma.sql`TRUE`, ...selectors.map((selector) => selectorSql(Prisma.sql`m.labels`, selector))];
  if (pool !== null) terms.push(Prisma.sql`m.pool = ${pool}`);
  if (zone !== null) terms.push(Prisma.sql`m.zone = ${zone}`);
  return Prisma.join(terms, " AND ");
}
