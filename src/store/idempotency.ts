import { type Db, Prisma } from "./database.ts";
import { toJson } from "./json.ts";

export interface KeyedRequest {
  actor: string;
  key: string;
  requestHash: string;
}

export interface EarlierRequest {
  requestHash: string;
  result: unknown;
}

export function findEarlierRequest(db: Db, { actor, key }: KeyedRequest): Promise<EarlierRequest | null> {
  return db.idempotencyKey.findUnique({ where: { actor_key: { actor, key } } });
}

/** Null if the key is new. A request that races with another of the same key waits here for its outcome. */
export async function claimKey(tx: Db, request: KeyedRequest): Promise<EarlierRequest | null> {
  const data = { ...request, result: Prisma.JsonNull };
  const { count } = await tx.idempotencyKey.createMany({ data, skipDuplicates: true });
  return count === 1 ? null : findEarlierRequest(tx, request);
}

export async function keepResult(tx: Db, { actor, key }: KeyedRequest, result: unknown): Promise<void> {
  if (result === null || result === undefined) return;
  await tx.idempotencyKey.updateMany({ where: { actor, key }, data: { result: toJson(result) } });
}
