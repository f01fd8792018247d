import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { NodeAlert, Signal } from "../model/signal.ts";

/** How long a report is grounds for action, where we would not hear of the alert's end. */
export const CONFIRMATION_LASTS_MS = 300_000;
/** After we were away, Alertmanager needs this long to try again what it could not deliver. */
export const CATCH_UP_MS = 120_000;
/** How long a Node's facts go on showing an alert that has expired. */
export const EXPIRED_SHOWN_MS = 3_600_000;

/** `gapEndedAt` is the end of the last long gap in our view. Null for a signal that has nothing more to say. */
export function nodeAlertOf(signal: Signal, gapEndedAt: Instant | undefined, now: Instant): NodeAlert | null {
  const { name, labels, summary, sinceAt, confirmedAt, expiresAt } = signal;
  if (signal.resolvedAt !== null || now >= expiresAt + EXPIRED_SHOWN_MS) return null;
  const alert: NodeAlert = { name, labels, summary, sinceAt };
  if (signal.predatesNode) return now < expiresAt ? { ...alert, ignored: "predatesNode" } : null;
  if (now >= expiresAt) return { ...alert, ignored: "expired" };
  const caughtUpAt = gapEndedAt !== undefined && signal.reportedAt < gapEndedAt ? gapEndedAt + CATCH_UP_MS : 0;
  const notBeforeAt = Math.max(signal.notBeforeAt ?? 0, caughtUpAt);
  if (notBeforeAt > sinceAt) alert.notBeforeAt = notBeforeAt;
  if (confirmedAt !== null) alert.confirmedAt = now < confirmedAt + CONFIRMATION_LASTS_MS ? confirmedAt : null;
  return alert;
}

/** When the passing of time alone next changes `nodeAlertOf`. */
export function nodeAlertChangesAt({ confirmedAt, expiresAt }: Signal, now: Instant): Instant {
  const moments = [expiresAt, expiresAt + EXPIRED_SHOWN_MS, (confirmedAt ?? -Infinity) + CONFIRMATION_LASTS_MS];
  return Math.min(...moments.filter((at) => at > now));
}

export function alertsIn({ node }: Observation): readonly NodeAlert[] {
  return (node.kind === "present" && node.facts.alerts) || [];
}

export function withAlerts(observation: Observation, alerts: NodeAlert[]): Observation {
  const { machine, node } = observation;
  if (node.kind !== "present" || (alerts.length === 0 && node.facts.alerts === undefined)) return observation;
  const { alerts: _earlier, ...facts } = node.facts;
  return { machine, node: { kind: "present", facts: alerts.length === 0 ? facts : { ...facts, alerts } } };
}

/** By name, whether a Node's alerts fire or why they are ignored. A name's first alert that fires speaks for it. */
export function alertStatuses(alerts: readonly NodeAlert[] = []): Map<string, string> {
  const statuses = new Map<string, string>();
  for (const { name, ignored } of alerts)
    if (statuses.get(name) !== "firing") statuses.set(name, STATUSES[ignored ?? "no"]);
  return statuses;
}

const STATUSES = { no: "firing", expired: "expired", predatesNode: "ignored" };
