import type { PastRepair } from "../../core/faults/from-history.ts";
import type { Instant, Labels } from "../../core/model/basics.ts";
import type { HistoryEntry } from "../../core/model/record.ts";
import type { Db } from "../database.ts";
import { fromJson } from "../json.ts";
import { type PackedEntry, unpackEntry } from "../packed-records.ts";
import { instantOf, timestamp } from "../sql.ts";

export interface Backfill {
  clusterId: number;
  untilAt: Instant;
  afterUid: string;
  labels: Labels;
}

export interface MachinePast {
  uid: string;
  entries: HistoryEntry[];
  repairs: PastRepair[];
}

/**
 * Locks one cluster's backfill until the commit. Undefined if none is left that no other worker has. The choice is
 * random, so that a cluster whose history cannot be read does not keep the others waiting.
 */
export async function takeBackfill(tx: Db): Promise<Backfill | undefined> {
  const [backfill] = await tx.$queryRaw<Backfill[]>`
    SELECT cluster_id AS "clusterId", ${instantOf("until_at")} AS "untilAt", after_uid AS "afterUid",
      coalesce((SELECT labels FROM clusters WHERE id = cluster_id), '{}') AS labels
    FROM fault_backfills ORDER BY random() LIMIT 1 FOR UPDATE SKIP LOCKED`;
  return backfill;
}

/** The next Machines in order of UID. One that no rule ever matched comes with no entries. */
export async function readPasts(
  tx: Db,
  { clusterId, untilAt, afterUid }: Backfill,
  limit: number,
): Promise<MachinePast[]> {
  const until = timestamp(untilAt);
  const rows = await tx.$queryRaw<{ uid: string; entries: string | null; repairs: PastRepair[] | null }[]>`
    SELECT uid, (
      SELECT json_agg(json_build_object('at', ${instantOf("at")}, 'kind', kind, 'data', data, 'common', common) ORDER BY at, id)::text
      FROM history WHERE cluster_id = m.cluster_id AND machine_uid = m.uid AND at <= ${until} AND EXISTS (
        SELECT FROM history v WHERE v.cluster_id = m.cluster_id AND v.machine_uid = m.uid AND v.kind = 'VERDICT'
          AND v.data ->> 'state' IN ('SUSPECT', 'UNHEALTHY')
      )
    ) AS entries, (
      SELECT json_agg(json_build_object('id', id, 'state', state, 'startedAt', ${instantOf("started_at")},
        'closedAt', ${instantOf("closed_at")}))
      FROM remediations WHERE cluster_id = m.cluster_id AND machine_uid = m.uid AND started_at <= ${until}
    ) AS repairs
    FROM (
      SELECT cluster_id, uid FROM machines WHERE cluster_id = ${clusterId} AND uid > ${afterUid} ORDER BY uid LIMIT ${limit}::int
    ) m ORDER BY uid`;
  return rows.map(({ uid, entries, repairs }) => ({
    uid,
    entries: fromJson<PackedEntry[]>(JSON.parse(entries ?? "[]")).map(unpackEntry),
    repairs: repairs ?? [],
  }));
}

/** Null: the cluster is done. */
export async function recordBackfillProgress(tx: Db, clusterId: number, afterUid: string | null): Promise<void> {
  if (afterUid === null) await tx.faultBackfill.delete({ where: { clusterId } });
  else await tx.faultBackfill.update({ where: { clusterId }, data: { afterUid } });
}
