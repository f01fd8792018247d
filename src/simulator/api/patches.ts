import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../core/json.ts";
import { type Json, StatusError } from "./objects.ts";

/** RFC 7386. A strategic patch differs here only in merging conditions by type. */
export function mergePatch(target: unknown, patch: unknown, strategic = false): unknown {
  if (!isRecord(patch)) return patch;
  const result = new Map(Object.entries(isRecord(target) ? target : {}));
  for (const [field, value] of Object.entries(patch)) {
    const old = result.get(field);
    if (value === null) result.delete(field);
    else if (strategic && field === "conditions") {
      result.set(field, listOf(mergePatch(keyedBy("type", old), keyedBy("type", value))));
    } else result.set(field, mergePatch(old, value, strategic));
  }
  return Object.fromEntries(result);
}

export function keyedBy(key: string, list: unknown): Json {
  const entries = Array.isArray(list) ? list.filter(isRecord) : [];
  return Object.fromEntries(entries.map((entry) => [String(entry[key]), entry]));
}

export function listOf(keyed: unknown): unknown[] {
  return isRecord(keyed) ? Object.values(keyed) : [];
}

/** RFC 6902, without `move` and `copy`. */
export function jsonPatch(target: unknown, operations: unknown): unknown {
  if (!Array.isArray(operations) || !operations.every(isRecord)) throw new StatusError(400, "a JSON patch is a list");
  const result = structuredClone(target);
  for (const operation of operations) {
    if (!perform(result, operation))
      throw new StatusError(422, "the server rejected our request due to an error in it");
  }
  return result;
}

function child(parent: unknown, step: string): unknown {
  if (Array.isArray(parent)) return parent[Number(step)];
  return isRecord(parent) && Object.hasOwn(parent, step) ? parent[step] : undefined;
}

function perform(root: unknown, { op, path, value }: Json): boolean {
  const steps = String(path)
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const last = steps.pop() ?? "";
  const parent = steps.reduce(child, root);
  const old = child(parent, last);
  if (op === "test") return isDeepStrictEqual(old ?? null, value);
  if (op !== "add" && ((op !== "remove" && op !== "replace") || old === undefined)) return false;
  if (Array.isArray(parent)) {
    parent.splice(
      last === "-" ? parent.length : Number(last),
      op === "add" ? 0 : 1,
      ...(op === "remove" ? [] : [value]),
    );
  } else if (!isRecord(parent)) return false;
  else if (op === "remove") Reflect.deleteProperty(parent, last);
  else parent[last] = value;
  return true;
}
