import { equal } from "./equal.ts";
import { isRecord } from "./json.ts";

/** A side that is undefined is absent. */
export interface FieldDiff {
  path: string;
  from: unknown;
  to: unknown;
}

/** The smallest parts in which two JSON values differ. A list item's index is its new one, unless it was removed. */
export function diffValues(from: unknown, to: unknown, path = ""): FieldDiff[] {
  if (equal(from, to)) return [];
  if (Array.isArray(from) && Array.isArray(to)) return diffLists(from, to, path);
  if (!isRecord(from) || !isRecord(to)) return [{ path, from, to }];
  const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .toSorted()
    .flatMap((key) => diffValues(before.get(key), after.get(key), path === "" ? key : `${path}.${key}`));
}

/** Equal items at both ends are set aside, so that inserting one rule does not read as a change of all after it. */
function diffLists(from: unknown[], to: unknown[], path: string): FieldDiff[] {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  while (head < shorter && equal(from[head], to[head])) head++;
  let tail = 0;
  while (head + tail < shorter && equal(from.at(-1 - tail), to.at(-1 - tail))) tail++;
  const [before, after] = [from.slice(head, from.length - tail), to.slice(head, to.length - tail)];
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) =>
    diffValues(before[index], after[index], `${path}[${head + index}]`),
  ).flat();
}
