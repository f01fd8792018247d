import { request } from "../client.ts";
import { age, labelText, relative, stateCell } from "../format.ts";
import { ListSignals, type SignalFilter, type SignalFragment } from "../generated/operations.ts";
import { readPages } from "../paging.ts";
import { enumValues } from "../words.ts";
import { defineResource } from "./resource.ts";

/** By default those that are firing. */
export const signals = defineResource<SignalFragment>({
  names: ["signals", "signal"],
  filters: ["name", "cluster", "selector", "state", "unmatched", "all"],
  manyToAName: true,
  list({ name, cluster, selector, state, unmatched, all }, limit) {
    const statuses = enumValues("SignalStatus", state) ?? (all ? null : ["FIRING"]);
    const filter: SignalFilter = {
      name,
      cluster,
      clusterSelector: selector,
      statuses,
      matched: unmatched ? false : null,
    };
    return readPages(async (at) => (await request(ListSignals, { filter, ...at })).page, limit);
  },
  key: ({ uid }) => uid,
  columns: [
    ["CLUSTER", ({ clusterName }) => clusterName],
    ["NODE", ({ nodeName }) => nodeName],
    ["ALERT", ({ name }) => name],
    ["STATE", ({ status }) => stateCell(status)],
    ["SINCE", ({ sinceAt }) => age(sinceAt)],
    ["REPORTED", ({ reportedAt }) => age(reportedAt)],
    ["PROBLEM", ({ problem }) => problem?.message],
  ],
  wide: [
    ["MACHINE", ({ machine }) => machine?.name],
    ["EXPIRES", ({ status, expiresAt }) => (status === "FIRING" ? relative(expiresAt) : null)],
    ["SENDER", ({ sender }) => sender],
    ["LABELS", ({ labels }) => labelText(labels)],
    ["SUMMARY", ({ summary }) => summary],
  ],
});
