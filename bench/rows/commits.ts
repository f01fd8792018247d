import { type Database, openDatabase, type SqlDb } from "../../src/store/database.ts";
import { inDirectTransaction } from "../../src/store/direct.ts";
import { appendEvents, fleetEvent } from "../../src/store/event-log.ts";
import { renewLeases } from "../../src/store/leases.ts";
import { migrate } from "../../src/store/migrate.ts";
import type { Settings } from "../fleet.ts";
import { secondsFor } from "../measure.ts";
import type { Figure } from "../report.ts";
import { withServers } from "../servers.ts";

/** As many as four workers have: each records two batches at a time. */
const WRITERS = 8;

async function perSecond(
  database: Database,
  seconds: number,
  write: (tx: SqlDb, writer: number) => Promise<unknown>,
): Promise<number> {
  const endAt = performance.now() + seconds * 1000;
  let commits = 0;
  const keepWriting = async (_: unknown, writer: number): Promise<void> => {
    for (; performance.now() < endAt; commits++) await inDirectTransaction(database, (tx) => write(tx, writer));
  };
  const took = await secondsFor(() => Promise.all(Array.from({ length: WRITERS }, keepWriting)));
  return commits / took;
}

/** What all workers share: Postgres's durable commits, and the event log's counter, which is locked until one. */
export function commits({ seconds }: Settings): Promise<Figure[]> {
  return withServers(async ({ databaseUrl }) => {
    await migrate(databaseUrl);
    const database = openDatabase(databaseUrl, { poolSize: WRITERS });
    const event = fleetEvent({ type: "VERDICT_CHANGED", message: "A verdict changed.", occurredAt: Date.now() });
    const append = (count: number) => (tx: SqlDb) =>
      appendEvents(
        tx,
        Array.from({ length: count }, () => event),
      );
    const ownRow = (tx: SqlDb, writer: number): Promise<unknown> => renewLeases(tx, { id: `w${writer}`, hostname: "" });
    const rate = (write: typeof ownRow): Promise<number> => perSecond(database, seconds / 8, write);
    try {
      return [
        { what: "Commits that share no row", unit: "a second", value: await rate(ownRow) },
        { what: "Commits that append one event", unit: "a second", value: await rate(append(1)) },
        { what: "Events, in commits of 100", unit: "a second", value: 100 * (await rate(append(100))) },
      ];
    } finally {
      await database.$disconnect();
    }
  });
}
