import type { Db } from "./database.ts";
import { jsonText } from "./json.ts";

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
  const inserted = await tx.$executeRaw`
    INSERT INTO idempotency_keys (actor, key, request_hash, result)
    VALUES (${request.actor}, ${request.key}, ${request.requestHash}, 'null') ON CONFLICT DO NOTHING`;
  return inserted === 1 ? null : findEarlierRequest(tx, request);
}

export async function keepResult(tx: Db, { actor, key }: KeyedRequest, result: unknown): Promise<void> {
  await tx.$executeRaw`
    UPDATE idempotency_keys SET result = ${jsonText(result ?? null)}::jsonb WHERE actor = ${actor} AND key = ${key}`;
}
