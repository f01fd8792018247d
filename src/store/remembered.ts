import type { ClusterRecord, Remembered } from "../core/model/record.ts";
import type { Remediation } from "../core/model/remediation.ts";
import type { Db } from "./database.ts";
import { fromJson } from "./json.ts";
import { type CommonOfRecord, type OwnOfRecord, unpackRecord } from "./packed-records.ts";

type Alike = [common: CommonOfRecord, owns: OwnOfRecord[]];

/**
 * By cluster, a function that gives its records. They stay text until then, which is small and costs the garbage
 * collector nothing. One statement, so that each cluster's records are from the same commit.
 * Has an entry for every id.
 */
export async function loadRememberedLazily(
  db: Db,
  clusterIds: readonly number[],
): Promise<Map<number, () => Remembered>> {
  // As text: Prisma would otherwise parse, copy and walk each value.
  const rows = await db.$queryRaw<{ id: number; records: string }[]>`
    SELECT c.id, concat('[', coalesce((SELECT record::text FROM cluster_statuses WHERE cluster_id = c.id), 'null'), ',[', (
      SELECT string_agg(alike, ',') FROM (
        SELECT concat('[', common::text COLLATE "C", ',[', string_agg(own::text, ','), ']]') AS alike
        FROM machines WHERE cluster_id = c.id AND gone_at IS NULL GROUP BY common::text COLLATE "C"
      ) groups
    ), '],[', (
      SELECT string_agg(record::text, ',') FROM remediations WHERE cluster_id = c.id AND closed_at IS NULL
    ), ']]') AS records
    FROM unnest(${clusterIds}::int[]) AS c (id)`;
  return new Map(rows.map(({ id, records }) => [id, () => parseRemembered(records)]));
}

function parseRemembered(text: string): Remembered {
  const [cluster, groups, remediations] = fromJson<[ClusterRecord | null, Alike[], Remediation[]]>(JSON.parse(text));
  const machines: Remembered["machines"] = [];
  for (const [common, owns] of groups) for (const own of owns) machines.push(unpackRecord(own, common, null));
  return { cluster, machines, remediations };
}
