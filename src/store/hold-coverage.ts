// What the hold `h` covers, as the SQL twin of the operator holds' brake.
import { Prisma } from "./database.ts";
import { storedSelectorMatches } from "./stored-selector.ts";

/** It has begun, and has neither expired nor been lifted. */
export const IN_FORCE = Prisma.sql`(h.lifted_at IS NULL AND h.expires_at > now() AND coalesce(h.starts_at <= now(), TRUE))`;

/** A hold passes to a Machine that is made again under the same name. */
export const HELD_MACHINE = Prisma.sql`coalesce((
  SELECT live.uid FROM machines held JOIN machines live USING (cluster_id, name)
  WHERE (held.cluster_id, held.uid) = (h.cluster_id, h.machine_uid) AND held.gone_at IS NOT NULL AND live.gone_at IS NULL
  LIMIT 1
), h.machine_uid)`;

export const COVERS_WHOLE_CLUSTERS = Prisma.sql`(num_nonnulls(h.pool, h.machine_uid, h.zone, h.selector) = 0)`;

export function reachesCluster(clusterId: Prisma.Sql): Prisma.Sql {
  const labels = Prisma.sql`(SELECT labels FROM clusters WHERE id = ${clusterId})`;
  return Prisma.sql`coalesce(h.cluster_id = ${clusterId}, ${storedSelectorMatches(Prisma.sql`h.cluster_selector`, labels)})`;
}

/** For the Machine `m`. */
export const COVERS_MACHINE = Prisma.sql`((h.zone IS NULL OR h.zone = m.zone) AND (h.pool IS NULL OR h.pool = m.pool)
  AND ${reachesCluster(Prisma.sql`m.cluster_id`)} AND (h.machine_uid IS NULL OR m.uid = ${HELD_MACHINE})
  AND ${storedSelectorMatches(Prisma.sql`h.selector`, Prisma.sql`m.labels`)})`;
