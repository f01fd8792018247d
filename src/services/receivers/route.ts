import type { AlertChange } from "../../core/model/event.ts";
import { isIncidentShare } from "../../core/incidents/events.ts";
import { batchesOf } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Db } from "../../store/database.ts";
import { type LoggedEvent, readEventRange, readEvents } from "../../store/event-reads.ts";
import { createReader } from "../../store/reader.ts";
import {
  findFiringEventIds,
  loadOpenAlerts,
  type OpenAlert,
  type OpenAlerts,
  replaceOpenAlerts,
} from "../../store/receivers/alerts.ts";
import { enqueue, type Notification } from "../../store/receivers/deliveries.ts";
import type { Receiver } from "../../store/receivers/receivers.ts";
import { matchesEvent } from "../events/match.ts";
import { scopeOfReceiver } from "./access.ts";
import { Folder, foldingNames } from "./fold.ts";

const EVENTS_AT_ONCE = 1000;

/**
 * Picks the events for a receiver, and keeps `open` up to date. Whoever was told that an alert fired is told when it
 * resolves, whatever the filter: that event has another type and severity, and its cluster may have other labels.
 */
export function route(
  receiver: Pick<Receiver, "filter" | "teamOwned">,
  events: LoggedEvent[],
  open: OpenAlerts,
): Notification[] {
  const { filter, teamOwned } = receiver;
  const scope = scopeOfReceiver(receiver);
  // A team's selector is its scope, which also takes in the events of its own policies, budgets and rollouts.
  const terms = { ...filter, alertsOnly: filter.types === null, ...(teamOwned && { clusterSelector: null }) };
  const notifications: Notification[] = [];
  const folder = new Folder(open);
  for (const event of events) {
    const key = keyAtReceiver(event);
    const raisedBy = (key === null ? null : open.get(key)) ?? null;
    const wanted = !event.silenced && matchesEvent(event, scope, terms);
    if (key === null) {
      if (wanted) notifications.push({ event, raisedBy });
      continue;
    }
    notifications.push(...folder.leave(event, key));
    const folded = wanted ? folder.join(event, key) : null;
    if (folded !== null) {
      notifications.push(...folded);
      continue;
    }
    const status = isIncidentShare(event) ? foldShare(event, key, wanted, open) : statusFor(event, raisedBy, wanted);
    if (status === null) continue;
    const told = { ...event, alert: { key, status } };
    notifications.push({ event: told, raisedBy });
    if (status === "RESOLVED") open.delete(key);
    else open.set(key, isIncidentShare(event) ? { ...told, sharedBy: [event.clusterId] } : told);
  }
  return notifications;
}

type Status = AlertChange["status"] | null;

/** All the clusters' shares of an incident are one alert at a receiver. */
function keyAtReceiver(event: LoggedEvent): string | null {
  const { incidentId } = event.details;
  if (event.alert === null) return null;
  return isIncidentShare(event) && typeof incidentId === "string" ? `incident/${incidentId}/part` : event.alert.key;
}

/** An alert that turns into one which the receiver does not want, as an approval into a repair, is over for it. */
function statusFor({ alert, facts }: LoggedEvent, raisedBy: LoggedEvent | null, wanted: boolean): Status {
  if (wanted) return alert?.status ?? null;
  if (raisedBy === null) return null;
  return alert?.status === "RESOLVED" || facts?.severity !== raisedBy.facts?.severity ? "RESOLVED" : null;
}

/** The first share raises the alert and the last resolves it. */
function foldShare({ alert, clusterId }: LoggedEvent, key: string, wanted: boolean, open: OpenAlerts): Status {
  const fires = alert?.status === "FIRING";
  const raised = open.get(key);
  if (raised === undefined) return fires && wanted ? "FIRING" : null;
  const sharedBy = (raised.sharedBy ?? []).filter((id) => id !== clusterId);
  if (fires && wanted) sharedBy.push(clusterId);
  open.set(key, { ...raised, sharedBy });
  return sharedBy.length === 0 ? "RESOLVED" : null;
}

async function queueEvents(
  tx: Db,
  receiver: Receiver,
  events: LoggedEvent[],
  through: number,
  now: Instant,
): Promise<void> {
  const keys = [...new Set(events.flatMap((event) => keyAtReceiver(event) ?? []))];
  const only = { keys, names: foldingNames(events) };
  const open: OpenAlerts = keys.length > 0 ? await loadOpenAlerts(tx, receiver.id, only) : new Map<string, OpenAlert>();
  const touched = [...keys, ...open.keys()];
  await enqueue(tx, receiver.id, { notifications: route(receiver, events, open), through }, now);
  await replaceOpenAlerts(tx, receiver.id, touched, open);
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
