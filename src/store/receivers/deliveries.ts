import type { Instant } from "../../core/model/basics.ts";
import { type Db, Prisma } from "../database.ts";
import type { LoggedEvent } from "../event-reads.ts";
import { jsonText } from "../json.ts";
import { countRows, createReader, type Reader } from "../reader.ts";
import { allOf, type Filter, given, instantOf, timestamp } from "../sql.ts";

export type DeliveryState = "PENDING" | "RETRYING" | "DELIVERED" | "FAILED";

export interface Notification {
  event: LoggedEvent;
  /** The earlier event whose alert this one resolves or takes over. */
  raisedBy: LoggedEvent | null;
}

export interface Delivery {
  id: number;
  receiverId: string;
  notification: Notification;
  state: DeliveryState;
  attempts: number;
  problem: string | null;
  queuedAt: Instant;
  endedAt: Instant | null;
}

export type DeliveryFilter = Filter<{
  ids: number[];
  receiverId: string;
  among: string[];
  states: readonly DeliveryState[];
}>;

const COLUMNS = Prisma.sql`id, receiver_id AS "receiverId", notification, state, attempts, problem,
  ${instantOf("queued_at")} AS "queuedAt", ${instantOf("ended_at")} AS "endedAt"`;

function matching(filter: DeliveryFilter): Prisma.Sql {
  return Prisma.sql`receiver_deliveries WHERE ${allOf(
    given(filter.ids, (ids) => Prisma.sql`id = ANY(${ids}::bigint[])`),
    given(filter.receiverId, (id) => Prisma.sql`receiver_id = ${id}::uuid`),
    given(filter.among, (ids) => Prisma.sql`receiver_id = ANY(${ids}::uuid[])`),
    given(filter.states, (states) => Prisma.sql`state = ANY(${[...states]}::text[])`),
  )}`;
}

/** Newest first. */
export function readDeliveries(
  read: Reader,
  filter: DeliveryFilter,
  before: number | null,
  limit: number,
): Promise<Delivery[]> {
  return read(Prisma.sql`
    SELECT ${COLUMNS} FROM ${matching(filter)} AND ${allOf(given(before, (id) => Prisma.sql`id < ${id}::bigint`))}
    ORDER BY id DESC LIMIT ${limit}`);
}

export function countDeliveries(read: Reader, filter: DeliveryFilter): Promise<number> {
  return countRows(read, matching(filter));
}

/** In the order in which they must be sent. */
export function loadWaiting(db: Db, receiverId: string, limit: number): Promise<Delivery[]> {
  return createReader(db)(Prisma.sql`
    SELECT ${COLUMNS} FROM ${matching({ receiverId })} AND ended_at IS NULL ORDER BY id LIMIT ${limit}`);
}

export async function enqueue(
  tx: Db,
  receiverId: string,
  routed: { notifications: Notification[]; through: number },
  now: Instant,
): Promise<void> {
  await tx.$executeRaw`
    WITH advanced AS (UPDATE receivers SET routed_through = ${routed.through}::bigint WHERE id = ${receiverId}::uuid)
    INSERT INTO receiver_deliveries (receiver_id, alert_key, notification, queued_at)
    SELECT ${receiverId}::uuid, item #>> '{event,alert,key}', item, ${timestamp(now)}
    FROM jsonb_array_elements(${jsonText(routed.notifications)}::jsonb) WITH ORDINALITY AS items (item, place)
    ORDER BY place`;
}

export async function recordAttempt(
  db: Db,
  deliveries: Delivery[],
  result: { state: Exclude<DeliveryState, "PENDING">; problem: string | null },
  now: Instant,
): Promise<void> {
  await db.receiverDelivery.updateMany({
    where: { id: { in: deliveries.map(({ id }) => id) } },
    data: { ...result, attempts: { increment: 1 }, endedAt: result.state === "RETRYING" ? null : new Date(now) },
  });
}

export async function giveUp(
  db: Db,
  receiverId: string,
  queuedBefore: Instant,
  problem: string,
  now: Instant,
): Promise<void> {
  await db.receiverDelivery.updateMany({
    where: { receiverId, endedAt: null, queuedAt: { lt: new Date(queuedBefore) } },
    data: { state: "FAILED", problem, endedAt: new Date(now) },
  });
}

/**
 * Queues the given deliveries again, or else all that failed, and ends the back-off. Later ones about the same alert
 * go again too: otherwise an alert that was long resolved would be left firing. Returns how many were queued.
 */
export async function requeue(tx: Db, receiverId: string, ids: number[] | null, now: Instant): Promise<number> {
  await tx.receiver.update({ where: { id: receiverId }, data: { retryAt: null } });
  return tx.$executeRaw`
    WITH chosen AS (
      SELECT id, alert_key FROM ${matching({ receiverId, ids, states: ids ? null : ["FAILED"] })}
    )
    UPDATE receiver_deliveries SET state = 'PENDING', ended_at = NULL, queued_at = ${timestamp(now)}
    WHERE id IN (
      SELECT id FROM chosen
      UNION
      SELECT later.id FROM chosen JOIN receiver_deliveries later USING (alert_key)
      WHERE later.receiver_id = ${receiverId}::uuid AND later.id > chosen.id
    )`;
}
