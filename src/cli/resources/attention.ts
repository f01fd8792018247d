import { request } from "../client.ts";
import { age, relative, stateCell } from "../format.ts";
import { type AttentionItemFragment, ListAttention } from "../generated/operations.ts";
import { readPages } from "../paging.ts";
import { enumValues } from "../words.ts";
import { defineResource } from "./resource.ts";

function handlingText({ acknowledgement, snooze }: AttentionItemFragment): string | null {
  if (snooze) return `snoozed by ${snooze.actor}, back ${relative(snooze.untilAt)}`;
  return acknowledgement && `acknowledged by ${acknowledgement.actor}`;
}

export const attention = defineResource<AttentionItemFragment>({
  names: ["attention", "attention"],
  filters: ["selector", "cluster", "severity", "all"],
  list({ selector, cluster, severity, all }, limit) {
    const severities = enumValues("Severity", severity);
    const filter = { clusterSelector: selector, cluster, severities, includeSnoozed: all };
    return readPages(async (at) => (await request(ListAttention, { filter, ...at })).page, limit);
  },
  key: ({ id }) => id,
  columns: [
    ["ID", ({ uid }) => uid],
    ["SEVERITY", ({ severity }) => stateCell(severity)],
    ["CAUSE", ({ cause }) => cause],
    ["CLUSTER", ({ cluster }) => cluster?.name],
    ["AGE", ({ sinceAt }) => age(sinceAt)],
    ["HANDLED", handlingText],
    ["MESSAGE", ({ message, command }) => `${message} Run: ${command}`],
  ],
  wide: [
    ["NEXT", ({ nextCommand }) => nextCommand],
    ["RUNBOOK", ({ runbookUrl }) => runbookUrl],
    ["NOTE", ({ acknowledgement, snooze }) => snooze?.reason ?? acknowledgement?.reason],
  ],
});
