import type { Instant } from "../../core/model/basics.ts";
import type { Db } from "../database.ts";
import { historyPartitionName } from "../history-partitions.ts";
import { timestamp } from "../sql.ts";

export interface Partition {
  name: string;
  /** The last two are what an interrupted drop leaves. */
  state: "attached" | "detaching" | "detached";
}

/** The days before `day`, oldest first. */
export function findPartitionsBefore(db: Db, day: Instant): Promise<Partition[]> {
  return db.$queryRaw`
    SELECT relname::text AS name,
      CASE WHEN inhrelid IS NULL THEN 'detached' WHEN inhdetachpending THEN 'detaching' ELSE 'attached' END AS state
    FROM pg_class LEFT JOIN pg_inherits ON inhrelid = pg_class.oid
    WHERE relnamespace = quote_ident(current_schema())::regnamespace
      AND relkind = 'r' AND relname ~ '^history_[0-9]{8}$'
      AND relname < ${historyPartitionName(day)}::name
    ORDER BY relname`;
}

export async function findClustersAliveAt(db: Db, at: Instant): Promise<number[]> {
  const where = { OR: [{ removedAt: null }, { removedAt: { gte: new Date(at) } }] };
  return (await db.cluster.findMany({ where, select: { id: true }, orderBy: { id: "asc" } })).map(({ id }) => id);
}

/**
 * Copies, to the first moment of `day`, the latest earlier entry of each kind about whatever still existed then: that
 * is the state from which a replay starts. A copy keeps its id, so it sorts before anything that happened at that
 * moment and a second run adds nothing. It lists no changes, as nothing changed then.
 */
export async function carryStateInto(db: Db, day: Instant, clusterIds: number[]): Promise<void> {
  await db.$executeRaw`
    WITH latest AS (
      SELECT DISTINCT ON (cluster_id, machine_uid, kind) cluster_id, machine_uid, kind, at, id,
        CASE WHEN kind = 'MACHINE' THEN data::text = 'null' ELSE false END AS gone
      FROM history WHERE cluster_id = ANY(${clusterIds}::int[]) AND at < ${timestamp(day)}
      ORDER BY cluster_id, machine_uid, kind, at DESC, id DESC
    ), judged AS (
      SELECT *, bool_or(gone) OVER (PARTITION BY cluster_id, machine_uid) AS machine_gone FROM latest
    )
    INSERT INTO history (id, cluster_id, machine_uid, at, kind, data, common)
    SELECT h.id, h.cluster_id, h.machine_uid, ${timestamp(day)}, h.kind, h.data, h.common
    FROM judged JOIN history h USING (cluster_id, at, id)
    WHERE h.at < ${timestamp(day)} AND machine_gone IS NOT TRUE AND NOT EXISTS (
      SELECT FROM machines m WHERE (m.cluster_id, m.uid) = (h.cluster_id, h.machine_uid) AND gone_at < ${timestamp(day)}
    )
    ON CONFLICT DO NOTHING`;
}

/** Call it outside a transaction. Detaching concurrently waits for running queries, and blocks no new one. */
export async function dropPartition(db: Db, { name, state }: Partition): Promise<void> {
  if (state !== "detached") {
    const how = state === "attached" ? "CONCURRENTLY" : "FINALIZE";
    await db.$executeRawUnsafe(`ALTER TABLE history DETACH PARTITION ${name} ${how}`);
  }
  await db.$executeRawUnsafe(`DROP TABLE IF EXISTS ${name}`);
}
