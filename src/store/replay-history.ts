import type { Instant } from "../core/model/basics.ts";
import type { FactEntry, ReplayedRepair } from "../core/replay/model.ts";
import { type Db, Prisma } from "./database.ts";
import { entriesOf, readEntryRows } from "./history-scans.ts";
import { jsonText, timestampText } from "./json.ts";
import { instantOf, timestamp } from "./sql.ts";

/** The last entry read. */
export interface HistoryPosition {
  at: Instant;
  id: number;
}

export interface FactPage {
  entries: Iterable<FactEntry>;
  count: number;
  /** Null at the end of the range. */
  next: HistoryPosition | null;
}

/** The clusters' facts after a position and up to `toAt`, in the order in which they were recorded. */
export async function readFactPage(
  db: Db,
  range: { clusterIds: readonly number[]; after: HistoryPosition; toAt: Instant; limit: number },
): Promise<FactPage> {
  const { clusterIds, after, toAt, limit } = range;
  // IS TRUE keeps the list of clusters from the planner, which would weigh each of them for each partition.
  const page = Prisma.sql`
    SELECT * FROM history
    WHERE kind IN ('CLUSTER', 'MACHINE', 'NODE') AND (cluster_id IN (SELECT unnest(${clusterIds}::int[]))) IS TRUE
      AND (at, id) > (${timestamp(after.at)}, ${after.id}::bigint) AND at >= ${timestamp(after.at)} AND at <= ${timestamp(toAt)}
    ORDER BY at, id LIMIT ${limit}::int`;
  const rows = await readEntryRows(db, page);
  const last = rows[limit - 1];
  return { entries: entriesOf<FactEntry>(rows), count: rows.length, next: last ? { at: last[0], id: last[1] } : null };
}

/** What the clusters and their Machines were like just before a time: the latest entry of each kind. */
export async function readFactsBefore(
  db: Db,
  clusterIds: readonly number[],
  at: Instant,
): Promise<Iterable<FactEntry>> {
  const latest = Prisma.sql`
    SELECT latest.* FROM unnest(${clusterIds}::int[]) AS c (id), LATERAL (
      SELECT * FROM history WHERE cluster_id = c.id AND machine_uid IS NULL AND kind = 'CLUSTER' AND at < ${timestamp(at)}
      -- With the UID in the order, the index leads straight to the cluster's own entries.
      ORDER BY machine_uid DESC, at DESC, id DESC LIMIT 1
    ) latest
    UNION ALL
    SELECT latest.* FROM machines m, unnest(ARRAY['MACHINE', 'NODE']) AS wanted (kind), LATERAL (
      SELECT * FROM history
      WHERE cluster_id = m.cluster_id AND machine_uid = m.uid AND kind = wanted.kind AND at < ${timestamp(at)}
      ORDER BY at DESC, id DESC LIMIT 1
    ) latest
    WHERE m.cluster_id = ANY(${clusterIds}::int[]) AND (m.gone_at IS NULL OR m.gone_at >= ${timestamp(at)})`;
  return entriesOf<FactEntry>(await readEntryRows(db, latest));
}

/** The places in `spells` of those during which a real repair of the Machine was under way. */
export async function spellsReallyRepaired(db: Db, spells: readonly ReplayedRepair[]): Promise<Set<number>> {
  if (spells.length === 0) return new Set();
  const given = spells.map(({ clusterId, machineUid, sinceAt, outcomeAt }, place) => ({
    place,
    cluster_id: clusterId,
    uid: machineUid,
    since: timestampText(sinceAt),
    until: timestampText(outcomeAt),
  }));
  const rows = await db.$queryRaw<{ place: number }[]>`
    SELECT place FROM jsonb_to_recordset(${jsonText(given)}::jsonb)
      AS spell (place int, cluster_id int, uid text, since timestamptz, until timestamptz)
    WHERE EXISTS (
      SELECT FROM remediations r WHERE r.cluster_id = spell.cluster_id AND r.machine_uid = spell.uid
        AND r.started_at <= spell.until AND coalesce(r.closed_at, 'infinity') > spell.since
    )`;
  return new Set(rows.map(({ place }) => place));
}

/** By cluster, the stretches between a last contact and the entry that records its loss, where they touch the range. */
export async function readBlindSpots(
  db: Db,
  clusterIds: readonly number[],
  range: { fromAt: Instant; toAt: Instant },
): Promise<Map<number, [Instant, Instant][]>> {
  const since = Prisma.sql`(data -> 'view' ->> 'sinceAt')::float8`;
  const rows = await db.$queryRaw<{ id: number; spots: [Instant, Instant][] }[]>`
    SELECT cluster_id AS id, json_agg(json_build_array(${since}, ${instantOf("at")}) ORDER BY at) AS spots FROM history
    WHERE cluster_id = ANY(${clusterIds}::int[]) AND machine_uid IS NULL AND at > ${timestamp(range.fromAt)}
      AND data -> 'view' ->> 'kind' = 'stale' AND ${since} < ${range.toAt}::float8
    GROUP BY cluster_id`;
  return new Map(rows.map(({ id, spots }) => [id, spots]));
}
