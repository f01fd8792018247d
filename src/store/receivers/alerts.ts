import { type Db, Prisma } from "../database.ts";
import type { LoggedEvent } from "../event-reads.ts";
import { jsonText } from "../json.ts";
import { countRows, type Reader } from "../reader.ts";

/** By alert key, the event that raised each alert that is open at a receiver. */
export type OpenAlerts = Map<string, LoggedEvent>;

/** All of the receiver's, unless keys are given. */
export async function loadOpenAlerts(db: Db, receiverId: string, keys?: string[]): Promise<OpenAlerts> {
  const rows = await db.$queryRaw<{ key: string; event: LoggedEvent }[]>`
    SELECT key, event FROM receiver_alerts
    WHERE receiver_id = ${receiverId}::uuid AND ${keys ? Prisma.sql`key = ANY(${keys}::text[])` : true}`;
  return new Map(rows.map(({ key, event }) => [key, event]));
}

/** Of `keys`, those in `open` are stored and the others removed. */
export async function replaceOpenAlerts(tx: Db, receiverId: string, keys: string[], open: OpenAlerts): Promise<void> {
  if (keys.length === 0) return;
  await tx.receiverAlert.deleteMany({ where: { receiverId, key: { in: keys } } });
  await tx.$executeRaw`
    INSERT INTO receiver_alerts
    SELECT ${receiverId}::uuid, entry->>0, entry->1 FROM jsonb_array_elements(${jsonText([...open])}::jsonb) AS entry`;
}

export function countOpenAlerts(read: Reader, receiverId: string): Promise<number> {
  return countRows(read, Prisma.sql`receiver_alerts WHERE receiver_id = ${receiverId}::uuid`);
}

/** The events, up to `through`, whose alerts were still firing then. Oldest first. */
export async function findFiringEventIds(db: Db, through: number): Promise<number[]> {
  const rows = await db.$queryRaw<{ id: bigint }[]>`
    SELECT id FROM (
      SELECT DISTINCT ON (alert_key) id, alert_status FROM events
      WHERE alert_key IS NOT NULL AND id <= ${through}::bigint ORDER BY alert_key, id DESC
    ) latest WHERE alert_status = 'FIRING' ORDER BY id`;
  return rows.map(({ id }) => Number(id));
}
