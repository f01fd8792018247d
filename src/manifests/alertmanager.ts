import { z } from "zod";
import { isRecord } from "../core/json.ts";
import type { AlertReport } from "../core/model/signal.ts";
import { formatPath } from "./tree.ts";

// Reads alerts as Alertmanager writes them: in its webhook's body, and in its API's list.

export const SIGNAL_LIMITS = { alertsInDelivery: 5000, labels: 64, labelName: 256, labelValue: 1024, summary: 1024 };

/** Postgres can store neither a NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Cs}]/gu;

const text = (max: number): z.ZodString =>
  z
    .string()
    .max(max)
    .refine((value) => value.search(UNSTORABLE) < 0, "holds a character that cannot be stored");

/** Go writes a time that is not set as the year 1. */
const moment = z.iso.datetime({ offset: true }).transform((value) => Math.max(0, Date.parse(value)) || null);

const alertSchema = z.object({
  status: z.union([z.enum(["firing", "resolved"]), z.object({ state: z.string() })], 'must be "firing" or "resolved"'),
  labels: z
    .record(text(SIGNAL_LIMITS.labelName), text(SIGNAL_LIMITS.labelValue))
    .refine((labels) => Object.keys(labels).length <= SIGNAL_LIMITS.labels, `has over ${SIGNAL_LIMITS.labels} labels`)
    .refine(({ alertname }) => alertname, "lacks alertname"),
  annotations: z.record(z.string(), z.string()).nullish(),
  startsAt: moment,
  endsAt: moment.nullish(),
});

const bodySchema = z.object({
  alerts: z.array(z.unknown()).max(SIGNAL_LIMITS.alertsInDelivery),
  groupKey: z.string().default(""),
  truncatedAlerts: z.number().nullish(),
});

export interface AlertDelivery {
  reports: AlertReport[];
  groupKey: string;
  /** Alertmanager has left some of the group out, and will not send those that had ended again. */
  truncated: boolean;
  /** For each alert that cannot be read. The others still count: one of them may be what spares a Machine. */
  problems: string[];
}

export function readAlerts(body: unknown): AlertDelivery | { error: string } {
  const parsed = bodySchema.safeParse(Array.isArray(body) ? { alerts: body } : body);
  if (!parsed.success) {
    const cause = isRecord(body) || Array.isArray(body) ? issueText(parsed.error, []) : "it is no object";
    return { error: `This is not Alertmanager's webhook body: ${cause}.` };
  }
  const { alerts, groupKey, truncatedAlerts } = parsed.data;
  const delivery: AlertDelivery = { reports: [], groupKey, truncated: Boolean(truncatedAlerts), problems: [] };
  for (const [index, raw] of alerts.entries()) {
    const alert = alertSchema.safeParse(raw);
    if (alert.success) delivery.reports.push(reportOf(alert.data));
    else delivery.problems.push(`${issueText(alert.error, ["alerts", index])}.`);
  }
  return delivery;
}

function reportOf({ status, labels, annotations, startsAt, endsAt }: z.infer<typeof alertSchema>): AlertReport {
  const summary = annotations?.summary ?? annotations?.description ?? annotations?.message ?? "";
  return {
    name: labels.alertname ?? "",
    labels,
    summary: summary.slice(0, SIGNAL_LIMITS.summary).replaceAll(UNSTORABLE, ""),
    // One that is silenced or inhibited is `suppressed`, and would not be sent to us.
    firing: typeof status === "string" ? status === "firing" : status.state === "active",
    startsAt: startsAt ?? 0,
    endsAt: endsAt ?? null,
  };
}

function issueText({ issues: [issue] }: z.ZodError, within: (string | number)[]): string {
  const path = [...within, ...(issue?.path ?? []).filter((step) => typeof step !== "symbol")];
  return `${formatPath(path).slice(0, 300)}: ${issue?.message ?? "is invalid"}`;
}
