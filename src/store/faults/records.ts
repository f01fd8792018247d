import { FLAP_MS, LONGEST_REPEAT_WINDOW_SECONDS } from "../../core/faults/failures.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Fault } from "../../core/model/fault.ts";
import { type Db, Prisma } from "../database.ts";
import { jsonText, timestampText } from "../json.ts";
import { instantOf } from "../sql.ts";

/** By field of a `Fault`, its column. */
const SET_ONCE = {
  machineUid: "machine_uid",
  machineName: "machine_name",
  startedAt: "started_at",
  cause: "cause",
  pool: "pool",
  zone: "zone",
  osImage: "os_image",
  policy: "policy",
  host: "host",
} as const;
const CHANGING = {
  subjects: "subjects",
  detectedAt: "detected_at",
  alertOnly: "alert_only",
  condemned: "condemned",
  lostFromAt: "lost_from_at",
  holds: "holds",
  repairIds: "repair_ids",
  leftToOthers: "left_to_others",
  failure: "failure",
  shared: "shared",
  forgiven: "forgiven",
  endedAt: "ended_at",
  outcome: "outcome",
} as const;
const COLUMN_OF: Record<Exclude<keyof Fault, "labels">, string> = { ...SET_ONCE, ...CHANGING };
const COLUMNS = Object.entries(COLUMN_OF) as [keyof typeof COLUMN_OF, string][];

export interface PlacedFault {
  clusterId: number;
  item: Fault;
}

function rowOf({ clusterId, item }: PlacedFault): object {
  const cells = COLUMNS.map(([field, column]) => {
    const value = item[field];
    return [column, typeof value === "number" ? timestampText(value) : value];
  });
  return { cluster_id: clusterId, ...Object.fromEntries(cells), labels: item.labels };
}

const LABELS_HASH = Prisma.sql`jsonb_hash_extended(given -> 'labels', 0)`;

export function upsertFaults(faults: readonly PlacedFault[]): Prisma.Sql {
  const names = Prisma.raw(Object.values(COLUMN_OF).join(", "));
  const replaced = Object.values(CHANGING).map((column) => `${column} = excluded.${column}`);
  return Prisma.sql`
    INSERT INTO faults (cluster_id, ${names}, labels_hash) SELECT cluster_id, ${names}, ${LABELS_HASH}
    FROM jsonb_array_elements(${jsonText(faults.map(rowOf))}::jsonb) AS given, jsonb_populate_record(NULL::faults, given)
    ON CONFLICT (cluster_id, started_at, machine_uid, cause) DO UPDATE SET ${Prisma.raw(replaced.join(", "))}`;
}

export function insertFaultLabels(faults: readonly PlacedFault[]): Prisma.Sql {
  const rows = faults.map(({ clusterId, item: { labels } }) => ({ clusterId, labels }));
  return Prisma.sql`
    INSERT INTO fault_labels (cluster_id, hash, labels) SELECT (given ->> 'clusterId')::int, ${LABELS_HASH}, given -> 'labels'
    FROM jsonb_array_elements(${jsonText(rows)}::jsonb) AS given WHERE given -> 'labels' IS NOT NULL
    ORDER BY 1, 2 ON CONFLICT DO NOTHING`;
}

const AS_JSON = Prisma.join(
  COLUMNS.map(([field, column]) => {
    const value = column.endsWith("_at") ? instantOf(column) : Prisma.raw(column);
    return Prisma.sql`${Prisma.raw(`'${field}'`)}, ${value}`;
  }),
);

/** As JSON objects with commas between: the faults of the cluster `c` that an engine needs at `at`, oldest first. */
export function rememberedFaults(at: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT string_agg(json_build_object(${AS_JSON})::text, ',' ORDER BY started_at) FROM faults
    WHERE cluster_id = c.id AND (ended_at IS NULL OR (
      condemned AND ended_at > ${at} - ${LONGEST_REPEAT_WINDOW_SECONDS}::int * interval '1 s'
        AND (failure OR ended_at > ${at} - ${FLAP_MS}::int * interval '1 ms')
    ))`;
}

/** For a cluster that is removed. */
export async function endOpenFaults(tx: Db, clusterId: number, now: Instant): Promise<void> {
  await tx.fault.updateMany({
    where: { clusterId, endedAt: null },
    data: { endedAt: new Date(now), outcome: "UNKNOWN" },
  });
}
