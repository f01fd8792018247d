import type { ClusterRecord, MachineRecord, Remembered } from "../core/model/record.ts";
import type { Remediation } from "../core/model/remediation.ts";
import type { Db } from "./database.ts";
import { fromJson } from "./json.ts";

type MachineRow = Record<Exclude<keyof MachineRecord, "goneAt">, unknown> & { goneAt: Date | null };

export function machineRecordOf(row: MachineRow): MachineRecord {
  const { observation, verdict, readiness, decision, memory, goneAt } = row;
  return fromJson({ observation, verdict, readiness, decision, memory, goneAt: goneAt?.getTime() ?? null });
}

interface Row {
  id: number;
  part: "cluster" | "machine" | "remediation";
  record: string;
}

/** Has an entry for every id. One statement, so that each cluster's records are from the same commit. */
export async function loadRemembered(db: Db, clusterIds: readonly number[]): Promise<Map<number, Remembered>> {
  // As text: Prisma would otherwise parse, copy and walk each value.
  const rows = await db.$queryRaw<Row[]>`
    SELECT cluster_id AS id, 'cluster' AS part, record::text FROM cluster_statuses
    WHERE cluster_id = ANY(${clusterIds}::int[])
    UNION ALL
    SELECT cluster_id, 'machine', json_build_object('observation', observation, 'verdict', verdict,
      'readiness', readiness, 'decision', decision, 'memory', memory, 'goneAt', NULL)::text
    FROM machines WHERE cluster_id = ANY(${clusterIds}::int[]) AND gone_at IS NULL
    UNION ALL
    SELECT cluster_id, 'remediation', record::text FROM remediations
    WHERE cluster_id = ANY(${clusterIds}::int[]) AND closed_at IS NULL`;
  const byCluster = new Map(
    clusterIds.map((id): [number, Remembered] => [id, { cluster: null, machines: [], remediations: [] }]),
  );
  for (const { id, part, record } of rows) {
    const remembered = byCluster.get(id);
    if (!remembered) continue;
    const parsed: unknown = JSON.parse(record);
    if (part === "cluster") remembered.cluster = fromJson<ClusterRecord>(parsed);
    else if (part === "machine") remembered.machines.push(fromJson<MachineRecord>(parsed));
    else remembered.remediations.push(fromJson<Remediation>(parsed));
  }
  return byCluster;
}
