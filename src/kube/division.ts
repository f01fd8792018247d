// A collection is divided by the values of one label, so that a reader is sent only the objects that it follows.

/** With the rest of its request, a selector must fit the 8 kB that proxies commonly allow. */
const MAX_SELECTOR_BYTES = 6000;
const ENCODED_COMMA_BYTES = 3;
const LABEL_VALUE = /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i;

/** The values that one list or watch selects. */
export type Group = ReadonlySet<string>;

/** A selector with any other value is refused whole. No object can bear one, so none is missed without it. */
export function isLabelValue(value: string): boolean {
  return LABEL_VALUE.test(value);
}

/** Null: the objects that lack the label, which every reader takes. */
export function selectorOf(label: string, group: Group | null): string {
  return group ? `${label} in (${[...group].join(",")})` : `!${label}`;
}

export interface Regrouping {
  /** What becomes of each group, in order: the same object if nothing changes, and empty if it is not needed. */
  kept: Group[];
  added: Group[];
}

/** No value moves between groups, and at most one group grows, since a group that grows must be listed again. */
export function regroup(
  groups: readonly Group[],
  wanted: ReadonlySet<string>,
  mayGrow: readonly boolean[] = [],
): Regrouping {
  const kept = groups.map((group) => {
    const left = [...group].filter((value) => wanted.has(value));
    return left.length === group.size ? group : new Set(left);
  });
  const missing = [...wanted].filter((value) => isLabelValue(value) && !kept.some((group) => group.has(value)));
  if (missing.length === 0) return { kept, added: [] };
  const [smallest] = kept
    .filter(({ size }, index) => size > 0 && mayGrow[index])
    .toSorted((a, b) => bytesOf(a) - bytesOf(b));
  if (!smallest || bytesOf(smallest) + bytesOf(missing) > MAX_SELECTOR_BYTES) return { kept, added: pack(missing) };
  return { kept: kept.with(kept.indexOf(smallest), new Set([...smallest, ...missing])), added: [] };
}

function pack(values: readonly string[]): Group[] {
  const groups: Set<string>[] = [];
  let room = 0;
  for (const value of values) {
    if (bytesOf([value]) > room) {
      groups.push(new Set());
      room = MAX_SELECTOR_BYTES;
    }
    groups.at(-1)?.add(value);
    room -= bytesOf([value]);
  }
  return groups;
}

function bytesOf(values: Iterable<string>): number {
  return [...values].reduce((sum, value) => sum + value.length + ENCODED_COMMA_BYTES, 0);
}

/** The parts of a collection, as one. */
export function merged<Value>(maps: ReadonlyMap<string, Value>[]): ReadonlyMap<string, Value> {
  const [first, ...others] = maps;
  return first && others.length === 0 ? first : new Map(maps.flatMap((map) => [...map]));
}
