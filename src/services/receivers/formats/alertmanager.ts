import { alertContentOf } from "../../events/alert-content.ts";
import { equal } from "../../../core/equal.ts";
import { readable } from "../../../core/words.ts";
import type { Instant } from "../../../core/model/basics.ts";
import { consoleLink, type Format, isoTime, type Message, type RenderContext, type SentEvent } from "./message.ts";

/** Long enough that a restart of Fleetmedic resolves nothing. */
const FIRING_MS = 3_600_000;
/** An event that nothing resolves must outlast Alertmanager's default group_interval of five minutes. */
const PASSING_MS = 600_000;
const ALERTS_PATH = "/api/v2/alerts";

function annotationsOf(event: SentEvent, serviceUrl: string): object {
  const { runbookUrl, command, nextCommand } = alertContentOf(event, serviceUrl);
  return {
    summary: readable(event.message, 2000),
    runbook_url: runbookUrl ?? undefined,
    command: command ?? undefined,
    next_command: nextCommand ?? undefined,
  };
}

/** The labels are an alert's identity, so they come from the event that raised it. */
function alertsOf({ event, raisedBy }: Message, { now, publicUrl, serviceUrl }: RenderContext): object[] {
  const labelsOf = (raiser: SentEvent): object => alertContentOf(raiser, serviceUrl).labels;
  const alert = (raiser: SentEvent, endsAt: Instant, annotations?: object): object => ({
    labels: labelsOf(raiser),
    annotations: { ...annotationsOf(raiser, serviceUrl), ...annotations },
    startsAt: isoTime(raiser.occurredAt),
    endsAt: isoTime(Math.max(endsAt, raiser.occurredAt)),
    generatorURL: publicUrl ? consoleLink(publicUrl, raiser) : undefined,
  });
  if (!event.alert) return [alert(event, now + PASSING_MS)];
  if (event.alert.status === "RESOLVED") {
    return [alert(raisedBy ?? event, event.occurredAt, { resolution: readable(event.message, 2000) })];
  }
  const relabelled = raisedBy && !equal(labelsOf(raisedBy), labelsOf(event));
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
