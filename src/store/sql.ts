import type { Instant } from "../core/model/basics.ts";
import { Prisma } from "./database.ts";

/** Every term is optional, and null means the same as absent. */
export type Filter<Terms> = { [Name in keyof Terms]?: Terms[Name] | null };

/** The condition for a filter's term, or none if the term is unset. */
export function given<Value>(
  value: Value | null | undefined,
  condition: (value: Value) => Prisma.Sql,
): Prisma.Sql | null {
  return value === null || value === undefined ? null : condition(value);
}

export function allOf(...conditions: (Prisma.Sql | null)[]): Prisma.Sql {
  const present = conditions.flatMap((condition) => (condition ? Prisma.sql`(${condition})` : []));
  return present.length === 0 ? Prisma.sql`TRUE` : Prisma.join(present, " AND ");
}

/** A timestamp column as an `Instant`. `column` is SQL of ours, never a user's text. */
export function instantOf(column: string): Prisma.Sql {
  // Several times cheaper than `extract`, which goes through numeric.
  return Prisma.raw(`round(date_part('epoch', ${column}) * 1000)`);
}

export function timestamp(at: Instant): Prisma.Sql {
  return Prisma.sql`${new Date(at).toISOString()}::timestamptz`;
}

/** A stretch of a list that runs newest first. `before` is the sort key of the last row of the previous stretch. */
export type Slice<Key = TimeKey> = { before?: Key | null; limit: number };
export type TimeKey = [at: Instant, id: string];

/** Follows a WHERE clause. The columns are SQL of ours: a timestamp, and a UUID that breaks ties. */
export function newestFirst(time: string, id: string, slice?: Slice): Prisma.Sql {
  const earlier = given(
    slice?.before,
    (key) => Prisma.sql`${Prisma.raw(`(${time}, ${id})`)} < (${timestamp(key[0])}, ${key[1]}::uuid)`,
  );
  return Prisma.sql`AND ${allOf(earlier)} ORDER BY ${Prisma.raw(`${time} DESC, ${id} DESC`)} LIMIT ${slice?.limit ?? null}::int`;
}

/** Kubernetes' names are in lower case already. Unlike LIKE, this gives no character a special meaning. */
export function nameContains(column: string, text: string): Prisma.Sql {
  return Prisma.sql`strpos(${Prisma.raw(column)}, ${text.toLowerCase()}::text) > 0`;
}

/** The writes do not see each other's rows, and run in no set order. Foreign keys are checked after the last. */
export function asOneStatement(writes: readonly Prisma.Sql[]): Prisma.Sql {
  const named = writes.map((write, index) => Prisma.sql`${Prisma.raw(`write_${index}`)} AS (${write})`);
  return Prisma.sql`WITH ${Prisma.join(named)} SELECT`;
}
