import { batchesOf } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Db } from "../../store/database.ts";
import { type LoggedEvent, readEventRange, readEvents } from "../../store/event-reads.ts";
import { createReader } from "../../store/reader.ts";
import {
  findFiringEventIds,
  loadOpenAlerts,
  type OpenAlerts,
  replaceOpenAlerts,
} from "../../store/receivers/alerts.ts";
import { enqueue, type Notification } from "../../store/receivers/deliveries.ts";
import type { Receiver } from "../../store/receivers/receivers.ts";
import { FLEET } from "../../store/scope.ts";
import { matchesEvent } from "../events/match.ts";

const EVENTS_AT_ONCE = 1000;

/**
 * Picks the events for a receiver, and keeps `open` up to date. Whoever was told that an alert fired is told when it
 * resolves, whatever the filter: that event has another type and severity, and its cluster may have other labels.
 */
export function route({ filter }: Pick<Receiver, "filter">, events: LoggedEvent[], open: OpenAlerts): Notification[] {
  const terms = { ...filter, alertsOnly: filter.types === null };
  const notifications: Notification[] = [];
  for (const event of events) {
    const { alert } = event;
    const raisedBy = (alert && open.get(alert.key)) ?? null;
    const resolves = alert?.status === "RESOLVED";
    if (!(resolves && raisedBy) && !matchesEvent(event, FLEET, terms)) continue;
    notifications.push({ event, raisedBy });
    if (resolves) open.delete(alert.key);
    else if (alert) open.set(alert.key, event);
  }
  return notifications;
}

async function queueEvents(
  tx: Db,
  receiver: Receiver,
  events: LoggedEvent[],
  through: number,
  now: Instant,
): Promise<void> {
  const keys = events.flatMap(({ alert }) => alert?.key ?? []);
  const open: OpenAlerts =
    keys.length > 0 ? await loadOpenAlerts(tx, receiver.id, keys) : new Map<string, LoggedEvent>();
  await enqueue(tx, receiver.id, { notifications: route(receiver, events, open), through }, now);
  await replaceOpenAlerts(tx, receiver.id, keys, open);
}

/** Moves a locked receiver on in the log, queueing what it is to be told. Returns whether more events may wait. */
export async function routeNewEvents(tx: Db, receiver: Receiver, now: Instant): Promise<boolean> {
  const events = await readEvents(tx, { after: receiver.routedThrough, limit: EVENTS_AT_ONCE });
  const last = events.at(-1);
  if (last) await queueEvents(tx, receiver, events, last.id, now);
  return events.length === EVENTS_AT_ONCE;
}

/** A receiver that is added during an outage should hear of it. */
export async function routeFiringAlerts(tx: Db, receiver: Receiver, now: Instant): Promise<void> {
  const ids = await findFiringEventIds(tx, receiver.routedThrough);
  const read = createReader(tx);
  for (const batch of batchesOf(ids, EVENTS_AT_ONCE)) {
    const reading = batch.map((id) => readEventRange(read, { after: id - 1, through: id, limit: 1 }));
    await queueEvents(tx, receiver, (await Promise.all(reading)).flat(), receiver.routedThrough, now);
  }
}
