import { guidanceFor } from "../../core/alerts/guidance.ts";
import { alertLabels } from "../../core/alerts/labels.ts";
import type { AlertName } from "../../core/alerts/table.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { LoggedEvent } from "../../store/event-reads.ts";

/** What every format and the API say of an event's alert. */
export interface AlertContent {
  cause: AlertName | null;
  labels: Labels;
  runbookUrl: string | null;
  command: string | null;
  nextCommand: string | null;
}

type Described = Omit<LoggedEvent, "type" | "isAlert" | "clusterId"> & { type: string };

export function alertContentOf(event: Described, serviceUrl: string): AlertContent {
  const { type, severity, cluster, machine, alert, facts } = event;
  // With the time, since a database that is restored from a backup uses event ids again.
  const key = alert?.key ?? `event/${event.id}-${event.occurredAt}`;
  // An alert that an earlier release raised has no facts, and must resolve under the labels with which it fired.
  const bare = { type, severity, machine: machine?.name, cluster: cluster ? { ...cluster, labels: {} } : undefined };
  const labels = alertLabels(facts ?? bare, key);
  if (!facts?.name) return { cause: null, labels, runbookUrl: null, command: null, nextCommand: null };
  const guidance = guidanceFor(facts.name, { ...event, facts }, serviceUrl);
  const nothingToType = alert?.status === "RESOLVED" ? { command: null, nextCommand: null } : {};
  return { cause: facts.name, labels, ...guidance, ...nothingToType };
}
