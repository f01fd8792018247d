import { entriesOf } from "./tree.ts";

/** For each manifest file. A large ClusterClass is under a hundredth of this. */
export const MAX_BYTES = 8 * 1024 * 1024;
/** Keys and values in a file. It bounds the parser's memory, which size alone does not. */
export const MAX_VALUES = 1_000_000;
/** What the values of variables may add to the files that are read together. */
export const MAX_VARIABLE_BYTES = 1024 * 1024;
export const MAX_DEPTH = 100;
export const MAX_ALIASES = 1000;
/** With its aliases expanded, a file may hold this many more values than it has characters. */
export const MAX_ALIASED_VALUES = 100_000;

/** In one spec or health block. */
export const MAX_SETTING_VALUES = 20_000;
export const MAX_ERRORS = 200;

/** Aliases let a small text stand for a huge or endless tree, so measure before anything walks it. */
export function exceededLimit(root: unknown, maxValues: number): "depth" | "values" | null {
  const pending: [unknown, number][] = [[root, 0]];
  let values = 1;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, depth] = next;
    if (depth > MAX_DEPTH) return "depth";
    for (const [, child] of entriesOf(value)) {
      if (++values > maxValues) return "values";
      pending.push([child, depth + 1]);
    }
  }
  return null;
}
