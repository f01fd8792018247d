import { formerMachineOf, NAMESAKE_WAIT_MS } from "../core/engine/namesakes.ts";
import type { Fault } from "../core/model/fault.ts";
import type { ClusterRecord, FormerMachine, Remembered } from "../core/model/record.ts";
import type { Remediation } from "../core/model/remediation.ts";
import { type Db, Prisma } from "./database.ts";
import { rememberedFaults } from "./faults/records.ts";
import { fromJson } from "./json.ts";
import { type CommonOfRecord, type OwnOfRecord, unpackRecord } from "./packed-records.ts";
import { instantOf } from "./sql.ts";

type FormerRow = [own: OwnOfRecord, common: CommonOfRecord, goneAt: number, succeeded: boolean, Remediation | null];

/** Of each name, the last Machine of `c` to have gone, if a namesake would have something to take over from it. */
const FORMER_MACHINES = Prisma.sql`
  SELECT string_agg(json_build_array(m.own, m.common, ${instantOf("m.gone_at")}, m.succeeded,
    CASE WHEN r.closed_at IS NOT NULL THEN r.record END)::text, ',' ORDER BY m.gone_at)
  FROM (
    SELECT DISTINCT ON (name) uid, own, common, gone_at, has_inheritable_memory, EXISTS (
      SELECT FROM machines live WHERE (live.cluster_id, live.name) = (c.id, gone.name) AND live.gone_at IS NULL
    ) AS succeeded
    FROM machines gone WHERE cluster_id = c.id AND gone_at > now() - ${NAMESAKE_WAIT_MS}::int * interval '1 ms'
    ORDER BY name, gone_at DESC
  ) m
  LEFT JOIN remediations r ON (r.cluster_id, r.machine_uid) = (c.id, m.uid) AND r.started_at IS NOT NULL
    AND (r.closed_at IS NULL OR (r.closed_at >= m.gone_at AND r.state <> 'REPLACED'))
  WHERE r.id IS NOT NULL OR (NOT m.succeeded AND m.has_inheritable_memory)`;

type MachineGroup = [common: CommonOfRecord, owns: OwnOfRecord[]];

/** By cluster, a function that gives its records. Has an entry for every id. */
export async function loadRememberedLazily(
  db: Db,
  clusterIds: readonly number[],
): Promise<Map<number, () => Remembered>> {
  const texts = await loadRememberedTexts(db, clusterIds, { withEndedFaults: true });
  return new Map([...texts].map(([id, records]) => [id, () => parseRemembered(records)]));
}

/**
 * By cluster, its records as text, which is small, costs the garbage collector nothing and is cheap to send to a
 * thread. One statement, so that each cluster's records are from the same commit.
 */
export async function loadRememberedTexts(
  db: Db,
  clusterIds: readonly number[],
  { withEndedFaults }: { withEndedFaults: boolean },
): Promise<Map<number, string>> {
  // As text: Prisma would otherwise parse, copy and walk each value.
  const rows = await db.$queryRaw<{ id: number; records: string }[]>`
    SELECT c.id, concat('[', coalesce((SELECT record::text FROM cluster_statuses WHERE cluster_id = c.id), 'null'), ',[', (
      SELECT string_agg(alike, ',') FROM (
        SELECT concat('[', common::text COLLATE "C", ',[', string_agg(own::text, ','), ']]') AS alike
        FROM machines WHERE cluster_id = c.id AND gone_at IS NULL GROUP BY common::text COLLATE "C"
      ) groups
    ), '],[', (
      SELECT string_agg(record::text, ',') FROM remediations WHERE cluster_id = c.id AND closed_at IS NULL
    ), '],[', (${FORMER_MACHINES}), '],[', (${rememberedFaults(instantOf("now()"), withEndedFaults)}), ']]') AS records
    FROM unnest(${clusterIds}::int[]) AS c (id)`;
  return new Map(rows.map(({ id, records }) => [id, records]));
}

export function parseRemembered(text: string): Remembered {
  type Stored = [ClusterRecord | null, MachineGroup[], Remediation[], FormerRow[], Fault[]];
  const [cluster, groups, remediations, former, faults] = fromJson<Stored>(JSON.parse(text));
  const machines: Remembered["machines"] = [];
  for (const [common, owns] of groups) for (const own of owns) machines.push(unpackRecord(own, common, null));
  return { cluster, machines, remediations, former: former.map(unpackFormer), faults };
}

function unpackFormer([own, common, goneAt, succeeded, cutShort]: FormerRow): FormerMachine {
  const former = formerMachineOf(unpackRecord(own, common, goneAt), goneAt);
  // A newer Machine of the same name has taken this memory already, and a person may have reset that since.
  return { ...former, memory: succeeded ? {} : former.memory, cutShort: cutShort ?? undefined };
}
