import type { Instant } from "../core/model/basics.ts";
import { type Database, type Db, inTransaction } from "./database.ts";

export const DAY_MS = 86_400_000;

const knownDays = new WeakMap<Database, Set<number>>();

export function historyPartitionName(instant: Instant): string {
  return `history_${new Date(instant).toISOString().slice(0, 10).replaceAll("-", "")}`;
}

/** The start of each day that has a partition, oldest first. */
export async function listHistoryDays(db: Db): Promise<Instant[]> {
  const rows = await db.$queryRaw<{ day: Instant }[]>`
    SELECT date_part('epoch', to_date(right(relname, 8), 'YYYYMMDD')) * 1000 AS day
    FROM pg_inherits JOIN pg_class ON pg_class.oid = inhrelid
    WHERE inhparent = 'history'::regclass AND NOT inhdetachpending ORDER BY relname`;
  return rows.map(({ day }) => day);
}

/** Call it outside a transaction, before writing history at these times. */
export async function ensureHistoryPartitions(database: Database, instants: Iterable<Instant>): Promise<void> {
  const known = knownDays.get(database) ?? new Set();
  knownDays.set(database, known);
  for (const instant of instants) {
    const day = instant - (instant % DAY_MS);
    if (known.has(day)) continue;
    await createPartition(database, day);
    known.add(day);
  }
}

function createPartition(database: Database, day: Instant): Promise<void> {
  const name = historyPartitionName(day);
  const [from, to] = [day, day + DAY_MS].map((bound) => new Date(bound).toISOString());
  return inTransaction(database, async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic history partitions'))`;
    const found = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ${name}`;
    if (found.length > 0) return;
    // Attaching, unlike CREATE … PARTITION OF, blocks neither readers nor writers of the other days.
    await tx.$executeRawUnsafe(`CREATE TABLE ${name} (LIKE history INCLUDING DEFAULTS)`);
    await tx.$executeRawUnsafe(`ALTER TABLE history ATTACH PARTITION ${name} FOR VALUES FROM ('${from}') TO ('${to}')`);
  });
}
