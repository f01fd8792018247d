import type { Instant } from "../core/model/basics.ts";
import type { FactChange } from "../core/model/record.ts";
import type { FactEntry, ReplayedRepair } from "../core/replay/model.ts";
import { type Db, Prisma } from "./database.ts";
import { fromJson, jsonText, timestampText } from "./json.ts";
import { unpackEntryData } from "./packed-records.ts";
import { instantOf, timestamp } from "./sql.ts";

/** The last entry read. */
export interface HistoryPosition {
  at: Instant;
  id: string;
}

const AT = Prisma.sql`${instantOf("at")}::bigint`;

/**
 * One text for a whole page: a row for each entry would cost more in the driver than parsing does. An entry takes two
 * lines, the second of which is its common part.
 */
const ENTRIES = Prisma.sql`coalesce(string_agg(
  concat('[', cluster_id, ',', ${AT}, ',"', kind, '",', coalesce(to_json(machine_uid)::text, 'null'), ',', data, ']',
    chr(10), coalesce(common::text, 'null'), chr(10)), ''), '')`;

type Line = [clusterId: number, at: Instant, kind: FactEntry["kind"], machineUid: string | null, data: unknown];

/** A replay has no use for them. */
const NO_CHANGES: FactChange[] = [];

/** One at a time, so that most entries are garbage again before a collection has had to move them. */
function* parseEntries(text: string): Generator<FactEntry> {
  // For this page alone, since each key keeps the page's text alive.
  const commons = new Map<string, unknown>();
  for (let start = 0; start < text.length; ) {
    const middle = text.indexOf("\n", start);
    const end = text.indexOf("\n", middle + 1);
    const [clusterId, at, kind, machineUid, data] = fromJson<Line>(JSON.parse(text.slice(start, middle)));
    const commonText = text.slice(middle + 1, end);
    let common = commons.get(commonText);
    if (common === undefined) {
      common = JSON.parse(commonText);
      commons.set(commonText, common);
    }
    yield fromJson<FactEntry>({
      clusterId,
      at,
      kind,
      machineUid,
      data: unpackEntryData(kind, data, common, NO_CHANGES),
    });
    start = end + 1;
  }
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
  const [row] = await db.$queryRaw<[{ entries: string; count: number; last: [string, string] | null }]>`
    SELECT ${ENTRIES} AS entries, count(*)::int AS count, max(ARRAY[${AT}, id])::text[] AS last
    FROM (
      SELECT * FROM history
      WHERE kind IN ('CLUSTER', 'MACHINE', 'NODE') AND cluster_id + 0 = ANY(${clusterIds}::int[])
        AND (at, id) > (${timestamp(after.at)}, ${after.id}::bigint) AND at >= ${timestamp(after.at)} AND at <= ${timestamp(toAt)}
      ORDER BY at, id LIMIT ${limit}::int
    ) page`;
  const next = row.last && row.count === limit ? { at: Number(row.last[0]), id: row.last[1] } : null;
  return { entries: parseEntries(row.entries), count: row.count, next };
}

/** What the clusters and their Machines were like just before a time: the latest entry of each kind. */
export async function readFactsBefore(
  db: Db,
  clusterIds: readonly number[],
  at: Instant,
): Promise<Iterable<FactEntry>> {
  const [row] = await db.$queryRaw<[{ entries: string }]>`
    SELECT ${ENTRIES} AS entries FROM (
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
      WHERE m.cluster_id = ANY(${clusterIds}::int[]) AND (m.gone_at IS NULL OR m.gone_at >= ${timestamp(at)})
    ) page`;
  return parseEntries(row.entries);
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
