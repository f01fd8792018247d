import DataLoader from "dataloader";
import { RequestError } from "../src/services/errors.ts";
import type { ApiContext } from "./context.ts";

export type Load<Key, Value> = (context: ApiContext, key: Key) => Promise<Value | null>;

/**
 * Gathers the keys of one turn of the event loop into one call. Nothing is cached, since a subscription's context
 * outlives what it reads. Callers with equal grants share a batch, so an event costs one query however many
 * subscribers ask for its cluster: `read` may depend on the caller's grants, but not on its name.
 */
export function defineLoader<Key extends string | number, Value>(
  read: (context: ApiContext, keys: Key[]) => Promise<Map<Key, Value>>,
): Load<Key, Value> {
  const batchesByService = new WeakMap<object, Map<string, DataLoader<Key, Value | null>>>();
  return (context, key) => {
    const batches = batchesByService.get(context.feed) ?? new Map<string, DataLoader<Key, Value | null>>();
    batchesByService.set(context.feed, batches);
    const grants = JSON.stringify(context.caller.grants);
    const readBatch = async (keys: readonly Key[]): Promise<(Value | null)[]> => {
      batches.delete(grants);
      const found = await read(context, [...new Set(keys)]);
      return keys.map((each) => found.get(each) ?? null);
    };
    const batch = batches.get(grants) ?? new DataLoader(readBatch, { cache: false });
    batches.set(grants, batch);
    return batch.load(key);
  };
}

export function byId<Item extends { id: string | number }>(items: Item[]): Map<Item["id"], Item> {
  return new Map(items.map((item) => [item.id, item]));
}

/** For a link that the database guarantees. */
export async function required<Value>(loading: Promise<Value | null>, what: string): Promise<Value> {
  const value = await loading;
  if (value === null) throw new RequestError("NOT_FOUND", `The ${what} can no longer be read.`);
  return value;
}
