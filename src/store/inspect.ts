import { withConnection } from "./connection.ts";
import type { Db } from "./database.ts";

export function postgresMajor(databaseUrl: string): Promise<number> {
  return withConnection(databaseUrl, (_, { major }) => Promise.resolve(major));
}

/**
 * The `max_locks_per_transaction` that the server needs, or null if it has enough. A query over all history locks each
 * day's table, its two indexes, and the table and index of its long values. The setting is only an average: all
 * sessions draw on one table of locks.
 */
export async function findLockShortage(db: Db, use: { days: number; connections: number }): Promise<number | null> {
  const [{ each, sessions }] = await db.$queryRaw<[{ each: number; sessions: number }]>`
    SELECT current_setting('max_locks_per_transaction')::int AS each,
      current_setting('max_connections')::int + current_setting('max_prepared_transactions')::int AS sessions`;
  const needed = Math.ceil((5 * (use.days + 2) * use.connections) / sessions);
  return needed > each ? needed : null;
}
