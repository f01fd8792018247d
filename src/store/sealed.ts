import { type Db, Prisma } from "./database.ts";

/** Every column that holds a value sealed with the encryption key. One that is missing here is lost by a rotation. */
export const SEALED_COLUMNS = [
  { table: "key_check", column: "sealed" },
  { table: "registrations", column: "sealed_access" },
  { table: "receivers", column: "sealed_target" },
] as const;

/** Stores `sealed` unless there is a key check already, and returns the stored one, locked. */
export async function lockKeyCheck(tx: Db, sealed: string): Promise<string> {
  const [row] = await tx.$queryRaw<[{ sealed: string }]>`
    INSERT INTO key_check VALUES (1, ${sealed}) ON CONFLICT (id) DO UPDATE SET id = 1 RETURNING sealed`;
  return row.sealed;
}

/** Replaces each sealed value for which `reseal` gives another, and returns how many it replaced. */
export async function resealAll(tx: Db, reseal: (sealed: string) => string | null): Promise<number> {
  let replaced = 0;
  for (const place of SEALED_COLUMNS) {
    const [table, column] = [Prisma.raw(place.table), Prisma.raw(place.column)];
    const rows = await tx.$queryRaw<{ sealed: string }[]>`
      SELECT ${column} AS sealed FROM ${table} WHERE ${column} IS NOT NULL`;
    const pairs = rows.map(({ sealed }) => ({ stale: sealed, fresh: reseal(sealed) })).filter(({ fresh }) => fresh);
    if (pairs.length === 0) continue;
    replaced += await tx.$executeRaw`
      UPDATE ${table} SET ${column} = pair.fresh
      FROM jsonb_to_recordset(${JSON.stringify(pairs)}::jsonb) AS pair (stale text, fresh text)
      WHERE ${column} = pair.stale`;
  }
  return replaced;
}
