import { z } from "zod";
import { RequestError } from "./errors.ts";
import { isStorable } from "./inputs.ts";

export const MAX_PAGE_SIZE = 100;
const DEFAULT_PAGE_SIZE = 50;

export interface PageArguments {
  first?: number | null;
  after?: string | null;
}

export interface Page<Item> {
  nodes: Item[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  /** Counted only when asked for. */
  totalCount: () => Promise<number>;
}

type SortKey = string | number | [unknown, ...unknown[]];

export interface PageSource<Item, Key> {
  /** The shape of the sort key, which is all that a cursor holds. */
  key: z.ZodType<Key>;
  keyOf(item: Item): Key;
  read(after: Key | null, limit: number): Promise<Item[]>;
  count(): Promise<number>;
}

/** An `Instant` that both JavaScript and Postgres can write as a date. */
export const instantKey = z
  .int()
  .min(0)
  .max(Date.UTC(9999, 11, 31));

export const timeKey = z.tuple([instantKey, z.guid()]);

export async function readPage<Item, Key extends SortKey>(
  page: PageArguments,
  source: PageSource<Item, Key>,
): Promise<Page<Item>> {
  const size = pageSize(page);
  const after = page.after ?? null;
  const items = await source.read(after === null ? null : decodeCursor(after, source.key), size + 1);
  const nodes = items.slice(0, size);
  const last = nodes.at(-1);
  return {
    nodes,
    // An empty page keeps its place, so that a client can poll with the cursor that it was last given.
    pageInfo: {
      hasNextPage: items.length > size,
      endCursor: last === undefined ? after : encodeCursor(source.keyOf(last)),
    },
    totalCount: () => source.count(),
  };
}

/** In the order of `keyOf`, as `<` orders text. Keys must be unique. */
export function pageOfList<Item>(
  page: PageArguments,
  items: Item[],
  keyOf: (item: Item) => string,
): Promise<Page<Item>> {
  const keyed = items.map((item) => ({ item, key: keyOf(item) })).sort((a, b) => (a.key < b.key ? -1 : 1));
  return readPage(page, {
    key: z.string(),
    keyOf,
    read: async (after, limit) =>
      keyed
        .filter(({ key }) => after === null || key > after)
        .slice(0, limit)
        .map(({ item }) => item),
    count: async () => items.length,
  });
}

export function pageSizeAsked({ first }: PageArguments): number {
  return first ?? DEFAULT_PAGE_SIZE;
}

export function pageSize(page: PageArguments): number {
  const size = pageSizeAsked(page);
  if (size >= 0 && size <= MAX_PAGE_SIZE) return size;
  throw new RequestError("BAD_USER_INPUT", `"first" must be from 0 to ${MAX_PAGE_SIZE}, not ${size}.`);
}

export function encodeCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString("base64url");
}

export function decodeCursor<Key>(cursor: string, shape: z.ZodType<Key>): Key {
  try {
    const refuseUnstorable = (_name: string, value: unknown): unknown =>
      typeof value === "string" && !isStorable(value) ? undefined : value;
    return shape.parse(JSON.parse(Buffer.from(cursor, "base64url").toString(), refuseUnstorable));
  } catch {
    throw new RequestError("BAD_USER_INPUT", `"after" is not a cursor of this list in this order.`);
  }
}
