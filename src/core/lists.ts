export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function* batchesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Each batch ends with the item that brings its weight to `size`. */
export function batchesByWeight<Item>(
  items: readonly Item[],
  size: number,
  weightOf: (item: Item) => number,
): Item[][] {
  const batches: Item[][] = [];
  let room = 0;
  for (const item of items) {
    if (room <= 0) {
      batches.push([]);
      room = size;
    }
    batches.at(-1)?.push(item);
    room -= weightOf(item);
  }
  return batches;
}

/** Empties the set, and returns what it held. */
export function takeAll<Item>(set: Set<Item>): Item[] {
  if (set.size === 0) return [];
  const items = [...set];
  set.clear();
  return items;
}
