import type { Instant } from "../core/model/basics.ts";
import type { Directive } from "../core/model/remediation.ts";
import { type Db, Prisma } from "./database.ts";
import { toJson } from "./json.ts";
import type { Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { instantOf } from "./sql.ts";

/** A directive, and what its cluster's owner has made of it. */
export interface Instruction {
  id: string;
  state: "WAITING" | "FOLLOWED" | "REFUSED";
  refusal: string | null;
  actor: string;
  createdAt: Instant;
  remediationId: string | null;
}

export async function insertDirective(tx: Db, clusterId: number, directive: Directive): Promise<void> {
  await tx.directive.create({ data: { id: directive.id, clusterId, directive: toJson(directive) } });
}

export async function readInstruction(read: Reader, scope: Scope, id: string): Promise<Instruction | null> {
  const [instruction] = await read<Instruction>(Prisma.sql`
    SELECT d.id, d.refusal, d.directive ->> 'actor' AS actor, ${instantOf("d.created_at")} AS "createdAt",
      CASE WHEN d.taken_at IS NULL THEN 'WAITING' WHEN d.refusal IS NULL THEN 'FOLLOWED' ELSE 'REFUSED' END AS state,
      coalesce(d.remediation_id::text, d.directive ->> 'remediationId') AS "remediationId"
    FROM directives d WHERE d.id = ${id}::uuid AND ${clusterInScopeSql(scope, Prisma.sql`d.cluster_id`)}`);
  return instruction ?? null;
}
