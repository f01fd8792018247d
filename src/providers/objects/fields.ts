import { z } from "zod";
import { findCondition } from "../../core/judge/match.ts";
import type { Condition } from "../../core/model/facts.ts";
import { valueAt } from "../../manifests/tree.ts";
import { shared } from "./shared-text.ts";

// Schemas for the fields that objects share. Each drops what it does not name, which is how objects are trimmed.

const optionalText = z.string().nullish();

export const text = optionalText.transform((value) => value ?? "");

/** Kubernetes writes an unset string either way. */
export const textOrNull = optionalText.transform((value) => value || null);

/** As `textOrNull`, for a value that many objects repeat. */
export const commonText = optionalText.transform((value) => (value ? shared(value) : null));

const TIME = /^\d{4}-\d\d-\d\dT.+(Z|[+-]\d\d:\d\d)$/i;
/** An object's conditions tend to have changed together, and `Date.parse` is slow. */
let lastTime = { text: "", instant: Number.NaN };

export const time = optionalText.transform((value, context) => {
  if (!value) return null;
  if (value !== lastTime.text) lastTime = { text: value, instant: TIME.test(value) ? Date.parse(value) : Number.NaN };
  if (!Number.isNaN(lastTime.instant)) return lastTime.instant;
  context.issues.push({ code: "custom", input: value, message: "expected a time such as 2026-01-15T12:00:00Z" });
  return z.NEVER;
});

export const stringMap = z
  .record(z.string(), z.string())
  .nullish()
  .transform((map): Record<string, string> => sortedKeys(map ?? {}));

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

/** An object that may be absent, in which case each of its fields is. */
export function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  return z.preprocess((value) => value ?? {}, z.object(shape));
}

const MAX_MESSAGE_LENGTH = 4096;
/** Kubernetes' own limit for a standard condition's reason. A Node's conditions have none. */
const MAX_WORD_LENGTH = 1024;

/** A condition's text goes on into history, alerts and marks. */
function clipped(value: string, maxLength: number): string {
  // Copied through bytes, since a slice would keep the whole text in memory, and may end in half a character.
  return value.length <= maxLength ? value : Buffer.from(`${value.slice(0, maxLength - 1)}…`).toString();
}

const condition = z
  .object({ type: z.string(), status: z.string(), reason: text, message: text, lastTransitionTime: time })
  .transform(
    ({ type, status, reason, message, lastTransitionTime }): Condition => ({
      type: shared(clipped(type, MAX_WORD_LENGTH)),
      status: clipped(status, MAX_WORD_LENGTH),
      reason: shared(clipped(reason, MAX_WORD_LENGTH)),
      message: shared(clipped(message, MAX_MESSAGE_LENGTH)),
      lastTransitionAt: lastTransitionTime,
    }),
  );

/** Sorted, as writers reorder them freely and that is no change. */
export const conditions = listOf(condition).transform(sortedConditions);

export function sortedConditions(list: Condition[]): Condition[] {
  return list.toSorted((a, b) => compareText(a.type, b.type));
}

/** When a condition turned True: null if it has not, and 0 if it gives no time. */
export function trueSince(list: readonly Condition[], type: string): number | null {
  const found = findCondition(list, type);
  return found?.status === "True" ? (found.lastTransitionAt ?? 0) : null;
}

export function sortedKeys(map: Record<string, string>): Record<string, string> {
  // As Kubernetes sends them.
  if (Object.keys(map).every((key, index, keys) => (keys[index - 1] ?? "") <= key)) return map;
  return Object.fromEntries(Object.entries(map).sort(([a], [b]) => compareText(a, b)));
}

export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** Follows a path through data that has not been validated. */
export function dig(value: unknown, ...path: string[]): unknown {
  return valueAt(value, path);
}

export function digText(value: unknown, ...path: string[]): string | null {
  const found = dig(value, ...path);
  return typeof found === "string" && found !== "" ? found : null;
}

export function digList(value: unknown, ...path: string[]): unknown[] {
  const found = dig(value, ...path);
  return Array.isArray(found) ? found : [];
}
