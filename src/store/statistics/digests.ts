// A digest holds what spells depend on in one cluster's history of one day, in a small part of the room. Entries are only
// ever added to a day, so a digest is current for as long as the day has as many as when it was made.
import { groupBy } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import { type Database, type Db, inTransaction, Prisma } from "../database.ts";
import { DAY_MS } from "../history-partitions.ts";
import { jsonText, timestampText } from "../json.ts";
import { instantOf, timestamp } from "../sql.ts";
import type { PackedMoments, Terms } from "./packed-moments.ts";

/** Some or all of a cluster's Machines, with `terms` and each of `moments` as JSON. */
export interface DigestPart {
  clusterId: number;
  terms: string;
  uids: string[];
  moments: string[];
}

export type EntryCount = [clusterId: number, entries: number, isDigested: boolean];

/** The text of a cluster's digests is a JSON list of these, oldest first. */
export type DigestRow = [day: Instant, terms: Terms, machines: [uid: string, PackedMoments][]];

/** For each of the clusters, or of all, that has entries on the day. It reads only an index of the history. */
export async function countEntries(db: Db, day: Instant, clusterIds?: readonly number[]): Promise<EntryCount[]> {
  const chosen = clusterIds ? Prisma.sql`cluster_id = ANY(${clusterIds}::int[])` : Prisma.sql`TRUE`;
  const [{ counts }] = await db.$queryRaw<[{ counts: EntryCount[] | null }]>`
    SELECT json_agg(json_build_array(cluster_id, counted.entries, counted.entries IS NOT DISTINCT FROM d.entries)) AS counts
    FROM (
      SELECT cluster_id, count(*) AS entries FROM history
      WHERE ${chosen} AND at >= ${timestamp(day)} AND at < ${timestamp(day + DAY_MS)} GROUP BY cluster_id
    ) counted LEFT JOIN (
      SELECT cluster_id, entries FROM history_digests WHERE ${chosen} AND day = ${timestamp(day)} AND part = 0
    ) d USING (cluster_id)`;
  return counts ?? [];
}

/** The entries must have been counted before they were read: one that came between then only makes a digest look old. */
export function replaceDigests(
  database: Database,
  day: Instant,
  counts: readonly EntryCount[],
  parts: readonly DigestPart[],
): Promise<void> {
  const partsOf = groupBy(parts, ({ clusterId }) => clusterId);
  const rows = counts.flatMap(([clusterId, entries]) =>
    (partsOf.get(clusterId) ?? [{ clusterId, terms: "[[],[]]", uids: [], moments: [] }]).map((each, part) => ({
      ...each,
      part,
      entries,
    })),
  );
  return inTransaction(database, async (tx) => {
    const clusterId = { in: counts.map(([id]) => id) };
    await tx.historyDigest.deleteMany({ where: { day: new Date(day), clusterId } });
    await tx.$executeRaw`
      INSERT INTO history_digests (day, cluster_id, part, entries, terms, uids, moments)
      SELECT ${timestamp(day)}, * FROM json_to_recordset(${jsonText(rows)}::json)
        AS given ("clusterId" int, part int, entries int, terms text, uids text[], moments text[])`;
  });
}

/** By cluster, the digests of some Machines on some days, as text for a thread to parse. */
export async function readDigestTexts(
  db: Db,
  { clusterIds, uids }: { clusterIds: readonly number[]; uids: readonly string[] },
  days: readonly Instant[],
): Promise<Map<number, string>> {
  const rows = await db.$queryRaw<{ id: number; text: string }[]>`
    SELECT cluster_id AS id,
      concat('[', string_agg(concat('[', ${instantOf("day")}::bigint, ',', terms, ',[', machines, ']]'), ',' ORDER BY day), ']') AS text
    FROM history_digests, LATERAL (
      SELECT string_agg(concat('[', to_json(uid), ',', packed, ']'), ',') AS machines
      FROM unnest(uids, moments) AS machine (uid, packed) WHERE uid = ANY(${uids}::text[]) HAVING count(*) > 0
    ) chosen
    WHERE cluster_id = ANY(${clusterIds}::int[]) AND day = ANY(${days.map(timestampText)}::timestamptz[])
    GROUP BY cluster_id`;
  return new Map(rows.map(({ id, text }) => [id, text]));
}
