// Reads history by the thousand entries, for replays and statistics.
import type { Instant } from "../core/model/basics.ts";
import type { FactChange, HistoryEntry } from "../core/model/record.ts";
import type { Db, Prisma } from "./database.ts";
import { fromJson } from "./json.ts";
import { unpackEntryData } from "./packed-records.ts";
import { instantOf } from "./sql.ts";

/** The rows of a query on `history`, in the order in which they were recorded. */
export async function readEntryRows(db: Db, rows: Prisma.Sql): Promise<Row[]> {
  return parseEntryRows(await readEntryText(db, rows));
}

/** Rows travel as one text, with each common part in it once: one by one, they cost more in the driver than to parse. */
export async function readEntryText(db: Db, rows: Prisma.Sql): Promise<string> {
  const [{ groups }] = await db.$queryRaw<[{ groups: string }]>`
    SELECT concat('[', string_agg(alike, ','), ']') AS groups FROM (
      SELECT concat('[', coalesce(common::text COLLATE "C", 'null'), ',[', string_agg(concat('[', ${instantOf("at")}::bigint, ',', id,
        ',', cluster_id, ',"', kind, '",', coalesce(to_json(machine_uid), 'null'), ',', data, ']'), ','), ']]') AS alike
      FROM (${rows}) found GROUP BY common::text COLLATE "C"
    ) grouped`;
  return groups;
}

type Row = [
  at: Instant,
  id: number,
  clusterId: number,
  kind: HistoryEntry["kind"],
  machineUid: string | null,
  data: unknown,
  /** Added from its group. */
  common?: unknown,
];

export function parseEntryRows(text: string): Row[] {
  const rows: Row[] = [];
  for (const [common, alike] of fromJson<[unknown, Row[]][]>(JSON.parse(text))) {
    for (const row of alike) rows.push([row[0], row[1], row[2], row[3], row[4], row[5], common]);
  }
  return rows.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** Only people read them. */
const NO_CHANGES: FactChange[] = [];

/** Yields entries one at a time, so that most entries are garbage again before a collection has had to move them. */
export function* entriesOf<Entry extends Omit<HistoryEntry, "data">>(
  rows: Row[],
): Generator<Entry & { clusterId: number }> {
  for (const row of rows) {
    const data = unpackEntryData(row[3], row[5], row[6], NO_CHANGES);
    yield fromJson<Entry & { clusterId: number }>({
      at: row[0],
      clusterId: row[2],
      kind: row[3],
      machineUid: row[4],
      data,
    });
  }
}
