import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../core/json.ts";
import { valueAt } from "../../manifests/tree.ts";
import { type Json, StatusError } from "./objects.ts";
import { keyedBy, listOf, mergePatch } from "./patches.ts";

/** What one field manager last applied: each leaf's value, by its path as JSON. */
export type Applied = ReadonlyMap<string, unknown>;

const IDENTITY = /^\["(apiVersion|kind|metadata","(name|namespace|uid|resourceVersion))"\]$/;
/** The key of a MachineDeployment's entry, which stays when a manager lets go of its own fields in that entry. */
const ENTRY_KEY = /"machineDeployments","[^"]*","(name|class)"\]$/;
const KEYED_LISTS = [
  { path: ["status", "conditions"], key: "type" },
  { path: ["spec", "topology", "workers", "machineDeployments"], key: "name" },
  { path: ["spec", "workers", "machineDeployments"], key: "class" },
];

/**
 * Server-side apply. `KEYED_LISTS` merge by their keys and every other list is atomic. A manager owns a field for as
 * long as it holds the value that the manager applied; joint ownership is not modelled.
 */
export function serverSideApply(
  live: Json,
  intent: Json,
  last: Applied | undefined,
  force: boolean,
): { object: unknown; applied: Applied } {
  const current = withLists(live, keyedBy);
  const wanted = withLists(intent, keyedBy);
  const applied = new Map(leaves(wanted, []).filter(([path]) => !IDENTITY.test(path) && !ENTRY_KEY.test(path)));
  const present = (path: string): unknown => valueAt(current, stepsOf(path));
  const owned = (path: string): boolean => isDeepStrictEqual(last?.get(path), present(path));

  const conflicts = [...applied].filter(
    ([path, value]) => present(path) !== undefined && !isDeepStrictEqual(present(path), value) && !owned(path),
  );
  if (conflicts.length > 0 && !force) {
    const fields = conflicts.map(([path]) => stepsOf(path).join(".")).join(", ");
    throw new StatusError(409, `Apply failed with ${conflicts.length} conflicts: ${fields}`);
  }
  const dropped = [...(last?.keys() ?? [])].filter((path) => !applied.has(path) && owned(path));
  const kept = dropped.reduce((object, path) => without(object, stepsOf(path)), current);
  return { object: withLists(mergePatch(kept, wanted), (_, keyed) => listOf(keyed)), applied };
}

function stepsOf(path: string): string[] {
  return JSON.parse(path) as string[];
}

function withLists(object: unknown, convert: (key: string, list: unknown) => unknown): unknown {
  return KEYED_LISTS.reduce((result, { path, key }) => {
    const list = valueAt(result, path);
    return list ? withValue(result, path, convert(key, list)) : result;
  }, object);
}

function withValue(object: unknown, [field, ...rest]: string[], value: unknown): unknown {
  if (field === undefined || !isRecord(object)) return value;
  return { ...object, [field]: withValue(object[field], rest, value) };
}

function leaves(value: unknown, path: string[]): [string, unknown][] {
  if (!isRecord(value)) return [[JSON.stringify(path), value]];
  return Object.entries(value).flatMap(([field, inner]) => leaves(inner, [...path, field]));
}

/** Also removes the mappings that this leaves empty. */
function without(value: unknown, [field, ...rest]: string[]): unknown {
  if (field === undefined) return undefined;
  if (!isRecord(value)) return value;
  const entries = Object.entries({ ...value, [field]: without(value[field], rest) });
  const left = entries.filter(([, inner]) => inner !== undefined);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}
