export interface Page<Item> {
  nodes: Item[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export interface Listing<Item> {
  items: Item[];
  /** Whether the limit cut it short. */
  truncated: boolean;
}

const PAGE_SIZE = 100;

export async function readPages<Item>(
  readPage: (position: { first: number; after: string | null }) => Promise<Page<Item>>,
  limit: number = Number.POSITIVE_INFINITY,
  pageSize: number = PAGE_SIZE,
): Promise<Listing<Item>> {
  const items: Item[] = [];
  let after: string | null = null;
  for (;;) {
    const { nodes, pageInfo }: Page<Item> = await readPage({ first: Math.min(pageSize, limit - items.length), after });
    items.push(...nodes);
    if (!pageInfo.hasNextPage || items.length >= limit) return { items, truncated: pageInfo.hasNextPage };
    after = pageInfo.endCursor;
  }
}

export function whole<Item>(items: Item[]): Listing<Item> {
  return { items, truncated: false };
}
