// The history of Machines, cut down to what spells depend on. It is read as text, and parsed in a thread.
import { append, groupBy } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { HistoryEntry } from "../../core/model/record.ts";
import { momentsOf } from "../../core/statistics/moments.ts";
import type { Moment } from "../../core/statistics/spells.ts";
import { type Db, Prisma } from "../database.ts";
import { DAY_MS } from "../history-partitions.ts";
import { entriesOf, parseEntryRows, readEntryText } from "../history-scans.ts";
import { fromJson, jsonText } from "../json.ts";
import { instantOf, timestamp } from "../sql.ts";
import { type DigestPart, type DigestRow, readDigestTexts } from "./digests.ts";
import { type PackedMoments, packMoments, unpackMoments } from "./packed-moments.ts";
import type { Range } from "./sample.ts";

export interface MachineKey {
  clusterId: number;
  uid: string;
}

export interface Entries {
  machines: MachineKey[];
  entries: string;
}

export interface Pasts extends Entries, Range {
  digests: Map<number, string>;
  repairs: (MachineKey & { at: Instant; givenUp: boolean; types: string[] })[];
}

const CONDEMNING = `? (@.fired == true && @.alertOnly == false && @.kind like_regex "_CONDITION$").subject`;

function idsOf(machines: MachineKey[]): { clusterIds: number[]; uids: string[] } {
  return { clusterIds: [...new Set(machines.map(({ clusterId }) => clusterId))], uids: machines.map(({ uid }) => uid) };
}

export async function readEntries(db: Db, machines: MachineKey[], { from, to }: Range): Promise<Entries> {
  const { clusterIds, uids } = idsOf(machines);
  // IS TRUE keeps the UIDs out of the index's conditions, which would try each in each cluster and partition. A search
  // for the word costs less than parsing each verdict, and what it takes too much yields no moment.
  const entries = Prisma.sql`
    SELECT * FROM history
    WHERE cluster_id = ANY(${clusterIds}::int[]) AND at BETWEEN ${timestamp(from)} AND ${timestamp(to)}
      AND (machine_uid = ANY(${uids}::text[])) IS TRUE
      AND (kind IN ('NODE', 'MACHINE') OR kind = 'VERDICT' AND strpos(data::text, '"UNHEALTHY"') > 0)`;
  return { machines, entries: await readEntryText(db, entries) };
}

/** `digested` are the first days of the range, whose digests stand in for their entries. */
function undigestedPart({ from, to }: Range, digested: readonly Instant[]): Range {
  return { from: Math.max(from, (digested.at(-1) ?? -Infinity) + DAY_MS), to };
}

/** It reads only an index of the history. */
export function countEntriesByMachine(
  db: Db,
  clusterIds: readonly number[],
  range: Range,
  digested: readonly Instant[],
): Promise<(MachineKey & { entries: number; undigested: number })[]> {
  return db.$queryRaw`
    SELECT cluster_id AS "clusterId", machine_uid AS uid, count(*)::int AS entries,
      count(*) FILTER (WHERE at >= ${timestamp(undigestedPart(range, digested).from)})::int AS undigested
    FROM history WHERE cluster_id = ANY(${clusterIds}::int[]) AND machine_uid IS NOT NULL
      AND at BETWEEN ${timestamp(range.from)} AND ${timestamp(range.to)}
    GROUP BY cluster_id, machine_uid`;
}

export async function readPasts(
  db: Db,
  machines: MachineKey[],
  { from, to }: Range,
  digested: readonly Instant[],
): Promise<Pasts> {
  const ids = idsOf(machines);
  const digests = await readDigestTexts(db, ids, digested);
  const { entries } = await readEntries(db, machines, undigestedPart({ from, to }, digested));
  const repairs = await db.$queryRaw<Pasts["repairs"]>`
    SELECT cluster_id AS "clusterId", machine_uid AS uid, ${instantOf("started_at")} AS at,
      state IN ('FAILED', 'TIMED_OUT') AS "givenUp",
      jsonb_path_query_array(record, ${`$.evidence[*] ${CONDEMNING}`}::jsonpath) AS types
    FROM remediations
    WHERE cluster_id = ANY(${ids.clusterIds}::int[]) AND (machine_uid = ANY(${ids.uids}::text[])) IS TRUE
      AND started_at BETWEEN ${timestamp(from)} AND ${timestamp(to)}
      AND state <> 'WITHDRAWN' AND NOT record @> '{"state": "RECOVERED", "memory": {"unused": true}}'`;
  return { machines, from, to, digests, entries, repairs };
}

/** By cluster and then UID, since one UID may be in several clusters. */
type MomentsByMachine = Map<number, Map<string, Moment[]>>;

function momentsByMachine({ machines, entries }: Entries): MomentsByMachine {
  const found: MomentsByMachine = new Map();
  for (const [clusterId, here] of groupBy(machines, (machine) => machine.clusterId)) {
    found.set(clusterId, new Map(here.map(({ uid }) => [uid, []])));
  }
  for (const entry of entriesOf<HistoryEntry>(parseEntryRows(entries))) {
    found
      .get(entry.clusterId)
      ?.get(entry.machineUid ?? "")
      ?.push(...momentsOf(entry));
  }
  return found;
}

/** Unpacks one Machine's at a time, so that they are garbage again before a collection has had to move them. */
export function* momentsIn(pasts: Pasts): Generator<Moment[]> {
  const undigested = momentsByMachine(pasts);
  for (const { clusterId, uid, ...repair } of pasts.repairs) {
    undigested
      .get(clusterId)
      ?.get(uid)
      ?.push({ kind: "repair", ...repair });
  }
  for (const [clusterId, machines] of undigested) {
    const digested = new Map<string, [DigestRow, PackedMoments][]>();
    for (const row of fromJson<DigestRow[]>(JSON.parse(pasts.digests.get(clusterId) ?? "[]"))) {
      for (const machine of row[2]) append(digested, machine[0], [row, machine[1]]);
    }
    for (const [uid, later] of machines) {
      const moments: Moment[] = [];
      for (const [row, packed] of digested.get(uid) ?? []) {
        for (const moment of unpackMoments(row[0], row[1], packed)) {
          if (moment.at >= pasts.from && moment.at <= pasts.to) moments.push(moment);
        }
      }
      yield later.length === 0 ? moments : moments.concat(later).sort((a, b) => a.at - b.at);
    }
  }
}

/** The entries must be all those of one day. */
export function digestsOf(day: Instant, read: Entries): DigestPart[] {
  return Array.from(momentsByMachine(read), ([clusterId, machines]) => {
    const changed = new Map([...machines].filter(([, moments]) => moments.length > 0));
    const { terms, packed } = packMoments(day, [...changed.values()]);
    return {
      clusterId,
      terms: jsonText(terms),
      uids: [...changed.keys()],
      moments: packed.map((each) => jsonText(each)),
    };
  });
}
