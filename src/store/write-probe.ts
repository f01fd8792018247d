import { type Database, inTransaction } from "./database.ts";

/** The table holds at most about this many pages of 8 kB. */
const EMPTY_EVERY = 100;

/**
 * Commits a write that needs a new page, since one that reuses a page succeeds on a full disk. Rejects if Postgres
 * cannot do that.
 */
export async function probeWrite(database: Database): Promise<void> {
  const { id } = await database.writeProbe.create({ data: {}, select: { id: true } });
  if (id % BigInt(EMPTY_EVERY) !== 0n) return;
  await inTransaction(database, async (tx) => {
    // A backup locks every table while it runs. The table then waits for a later turn, and no probe waits at all.
    await tx.$executeRaw`LOCK TABLE write_probes NOWAIT`;
    await tx.$executeRaw`TRUNCATE write_probes`;
  }).catch(() => {});
}
