import type { Instant } from "../../../core/model/basics.ts";
import {
  consoleLink,
  type Format,
  isoTime,
  type Message,
  readable,
  type RenderContext,
  type SentEvent,
} from "./message.ts";

/** Long enough that a restart of Fleetmedic resolves nothing. */
const FIRING_MS = 3_600_000;
/** An event that nothing resolves must outlast Alertmanager's default group_interval of five minutes. */
const PASSING_MS = 600_000;
const ALERTS_PATH = "/api/v2/alerts";

/** The labels are an alert's identity, so they come from the event that raised it. */
function labelsOf(event: SentEvent, messageId: string): Record<string, string> {
  const name = event.type.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());
  const labels = {
    alertname: `Fleetmedic${name}`,
    severity: event.severity.toLowerCase(),
    fleetmedic_alert: event.alert?.key ?? messageId,
    cluster: event.cluster?.name,
    namespace: event.cluster?.namespace,
    machine: event.machine?.name,
  };
  return Object.fromEntries(
    Object.entries(labels).flatMap(([key, value]) => (value ? [[key, readable(value, 500)]] : [])),
  );
}

function alertsOf({ id, event, raisedBy }: Message, { now, publicUrl }: RenderContext): object[] {
  const alert = (raiser: SentEvent, endsAt: Instant, annotations?: object): object => ({
    labels: labelsOf(raiser, id),
    annotations: { summary: readable(raiser.message, 2000), ...annotations },
    startsAt: isoTime(raiser.occurredAt),
    endsAt: isoTime(Math.max(endsAt, raiser.occurredAt)),
    generatorURL: publicUrl ? consoleLink(publicUrl, raiser) : undefined,
  });
  if (!event.alert) return [alert(event, now + PASSING_MS)];
  if (event.alert.status === "RESOLVED") {
    return [alert(raisedBy ?? event, event.occurredAt, { resolution: readable(event.message, 2000) })];
  }
  const relabelled = raisedBy && JSON.stringify(labelsOf(raisedBy, id)) !== JSON.stringify(labelsOf(event, id));
  return [...(relabelled ? [alert(raisedBy, event.occurredAt)] : []), alert(event, now + FIRING_MS)];
}

export const alertmanager: Format = {
  batchSize: 100,
  signed: false,
  // Alertmanager forgets its alerts when it restarts.
  refreshMs: 60_000,
  render(messages, sending) {
    const url = new URL(sending.target.url);
    const base = url.pathname.replace(/\/$/, "");
    url.pathname = base.endsWith(ALERTS_PATH) ? base : base + ALERTS_PATH;
    return { url, headers: {}, body: JSON.stringify(messages.flatMap((message) => alertsOf(message, sending))) };
  },
};
