import { FLAP_MS, LONGEST_REPEAT_WINDOW_SECONDS } from "../../core/faults/failures.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Fault } from "../../core/model/fault.ts";
import { type Db, Prisma } from "../database.ts";
import { fromJson, jsonText } from "../json.ts";

/** By field of a `Fault`, its column. */
const SET_ONCE = {
  machineUid: "machine_uid",
  machineName: "machine_name",
  startedAt: "started_ms",
  cause: "cause",
  pool: "pool",
  zone: "zone",
  osImage: "os_image",
  policy: "policy",
  host: "host",
} as const;
const CHANGING = {
  subjects: "subjects",
  detectedAt: "detected_ms",
  alertOnly: "alert_only",
  condemned: "condemned",
  lostFromAt: "lost_from_ms",
  holds: "holds",
  repairIds: "repair_ids",
  leftToOthers: "left_to_others",
  failure: "failure",
  shared: "shared",
  forgiven: "forgiven",
  endedAt: "ended_ms",
  outcome: "outcome",
} as const;
const COLUMN_OF: Record<Exclude<keyof Fault, "labels">, string> = { ...SET_ONCE, ...CHANGING };
const COLUMNS = Object.entries(COLUMN_OF) as [keyof typeof COLUMN_OF, string][];

export interface PlacedFault {
  clusterId: number;
  item: Fault;
}

function rowOf({ clusterId, item }: PlacedFault): object {
  const cells = COLUMNS.map(([field, column]) => [column, item[field]] as const);
  return { cluster_id: clusterId, ...Object.fromEntries(cells), labels: item.labels };
}

const LABELS_HASH = Prisma.sql`jsonb_hash_extended(given -> 'labels', 0)`;

export function upsertFaults(faults: readonly PlacedFault[]): Prisma.Sql {
  const names = Prisma.raw(Object.values(COLUMN_OF).join(", "));
  const replaced = Object.values(CHANGING).map((column) => `${column} = excluded.${column}`);
  return Prisma.sql`
    INSERT INTO faults (cluster_id, ${names}, labels_hash) SELECT cluster_id, ${names}, ${LABELS_HASH}
    FROM jsonb_array_elements(${jsonText(faults.map(rowOf))}::jsonb) AS given, jsonb_populate_record(NULL::faults, given)
    ON CONFLICT (cluster_id, started_ms, machine_uid, cause) DO UPDATE SET ${Prisma.raw(replaced.join(", "))}`;
}

export function insertFaultLabels(faults: readonly PlacedFault[]): Prisma.Sql {
  const rows = faults.map(({ clusterId, item: { labels } }) => ({ clusterId, labels }));
  return Prisma.sql`
    INSERT INTO fault_labels (cluster_id, hash, labels) SELECT (given ->> 'clusterId')::int, ${LABELS_HASH}, given -> 'labels'
    FROM jsonb_array_elements(${jsonText(rows)}::jsonb) AS given WHERE given -> 'labels' IS NOT NULL
    ORDER BY 1, 2 ON CONFLICT DO NOTHING`;
}

const AS_JSON = Prisma.raw(COLUMNS.map(([field, column]) => `'${field}', ${column}`).join(", "));

/** As JSON objects with commas between: the faults of the cluster `c` that an engine needs at `at`, oldest first. */
export function rememberedFaults(at: Prisma.Sql, withEnded: boolean): Prisma.Sql {
  return Prisma.sql`
    SELECT string_agg(json_build_object(${AS_JSON})::text, ',' ORDER BY started_ms) FROM faults
    WHERE cluster_id = c.id AND (ended_ms IS NULL OR (
      ${Prisma.raw(String(withEnded))} AND condemned AND ended_ms > ${at} - ${LONGEST_REPEAT_WINDOW_SECONDS * 1000}::float8
        AND (failure OR ended_ms > ${at} - ${FLAP_MS}::float8)
    ))`;
}

/** By cluster, oldest first: the failures that had ended by `at`, and could still count against their hosts then. */
export async function readFailuresBefore(
  db: Db,
  clusterIds: readonly number[],
  at: Instant,
): Promise<Map<number, Fault[]>> {
  const rows = await db.$queryRaw<{ id: number; faults: string }[]>`
    SELECT cluster_id AS id, json_agg(json_build_object(${AS_JSON}) ORDER BY started_ms)::text AS faults FROM faults
    WHERE cluster_id = ANY(${clusterIds}::int[]) AND condemned AND failure
      AND ended_ms BETWEEN ${at - LONGEST_REPEAT_WINDOW_SECONDS * 1000}::float8 AND ${at - 1}::float8
    GROUP BY cluster_id`;
  return new Map(rows.map(({ id, faults }) => [id, fromJson<Fault[]>(JSON.parse(faults))]));
}

/** For a cluster that is removed. */
export async function endOpenFaults(tx: Db, clusterId: number, now: Instant): Promise<void> {
  await tx.fault.updateMany({
    where: { clusterId, endedMs: null },
    data: { endedMs: now, outcome: "UNKNOWN" },
  });
}
