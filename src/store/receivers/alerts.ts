import { type Db, Prisma } from "../database.ts";
import type { LoggedEvent } from "../event-reads.ts";
import { fromJson, toJson } from "../json.ts";
import { countRows, type Reader } from "../reader.ts";

/** The event that raised an alert at a receiver. For an incident, with the receiver's clusters that are still in it. */
export type OpenAlert = LoggedEvent & {
  sharedBy?: LoggedEvent["clusterId"][];
  /** The keys of the alerts that are folded into it. */
  standsFor?: string[];
};

/** Begins the key of an alert that stands for others at a receiver. */
export const FOLDED_KEY_PREFIX = "folded/";

/** By alert key. */
export type OpenAlerts = Map<string, OpenAlert>;

/** All of the receiver's, or only those with these keys or names and those that stand for others. */
export async function loadOpenAlerts(
  db: Db,
  receiverId: string,
  only?: { keys: string[]; names: string[] },
): Promise<OpenAlerts> {
  const OR = only && [
    { key: { in: only.keys } },
    { key: { startsWith: FOLDED_KEY_PREFIX } },
    ...only.names.map((name) => ({ event: { path: ["facts", "name"], equals: name } })),
  ];
  const rows = await db.receiverAlert.findMany({ where: { receiverId, OR } });
  return new Map(rows.map(({ key, event }) => [key, fromJson<OpenAlert>(event)]));
}

/** Of `keys`, those in `open` are stored and the others removed. */
export async function replaceOpenAlerts(tx: Db, receiverId: string, keys: string[], open: OpenAlerts): Promise<void> {
  if (keys.length === 0) return;
  await tx.receiverAlert.deleteMany({ where: { receiverId, key: { in: keys } } });
  await tx.receiverAlert.createMany({
    data: [...open].map(([key, event]) => ({ receiverId, key, event: toJson(event) })),
  });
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
