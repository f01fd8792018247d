import type { Instant } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";

// JSON.stringify escapes a surrogate only when it stands alone. An escaped backslash is matched to step over it.
const UNSTORABLE = /\\\\|\\u(?:0000|d[89a-f][0-9a-f]{2})/g;

/** JSON that jsonb accepts: it refuses NUL and lone surrogates, and text from a cluster may hold either. */
export function jsonText(value: unknown): string {
  const text = JSON.stringify(value);
  return text.includes("\\u") ? text.replace(UNSTORABLE, (match) => (match === "\\\\" ? match : "\ufffd")) : text;
}

/** Text that Postgres accepts, by the same rule. */
export function storableText(text: string): string {
  return fromJson<string>(toJson(text));
}

export function toJson(value: unknown): Prisma.InputJsonValue {
  return fromJson<Prisma.InputJsonValue>(JSON.parse(jsonText(value)));
}

/** For a column that may be NULL. */
export function toNullableJson(value: unknown): Prisma.InputJsonValue | typeof Prisma.DbNull {
  return value === null || value === undefined ? Prisma.DbNull : toJson(value);
}

/** For JSON that we wrote ourselves, and so need not validate again. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function fromJson<T>(stored: unknown): T {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return stored as T;
}

export function dateOf(instant: Instant | null): Date | null {
  return instant === null ? null : new Date(instant);
}

/** A time as `jsonb_to_recordset` reads it. */
export function timestampText(instant: Instant | null): string | null {
  return dateOf(instant)?.toISOString() ?? null;
}
