import type { Instant } from "../core/model/basics.ts";
import type { Instruction } from "../core/model/remediation.ts";
import { type Db, Prisma } from "./database.ts";
import { toJson } from "./json.ts";
import type { Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { instantOf } from "./sql.ts";

/** An instruction, and what its cluster's owner has made of it. */
export interface StoredInstruction {
  id: string;
  state: "WAITING" | "FOLLOWED" | "REFUSED";
  refusal: string | null;
  actor: string;
  createdAt: Instant;
  remediationId: string | null;
}

export async function insertInstruction(tx: Db, clusterId: number, instruction: Instruction): Promise<void> {
  await tx.instruction.create({ data: { id: instruction.id, clusterId, instruction: toJson(instruction) } });
}

export async function readInstruction(read: Reader, scope: Scope, id: string): Promise<StoredInstruction | null> {
  const [instruction] = await read<StoredInstruction>(Prisma.sql`
    SELECT d.id, d.refusal, d.instruction ->> 'actor' AS actor, ${instantOf("d.created_at")} AS "createdAt",
      CASE WHEN d.taken_at IS NULL THEN 'WAITING' WHEN d.refusal IS NULL THEN 'FOLLOWED' ELSE 'REFUSED' END AS state,
      coalesce(d.remediation_id::text, d.instruction ->> 'remediationId') AS "remediationId"
    FROM instructions d WHERE d.id = ${id}::uuid AND ${clusterInScopeSql(scope, Prisma.sql`d.cluster_id`)}`);
  return instruction ?? null;
}
