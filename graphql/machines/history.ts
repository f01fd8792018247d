import { describeEntry } from "../../src/services/machines/describe.ts";
import { pageHistory, readTimeline } from "../../src/services/machines/history.ts";
import { upperCase } from "../enums.ts";
import type { Resolvers } from "../generated/types.ts";

export const historyResolvers: Resolvers = {
  Machine: {
    history: ({ cluster, uid }, args, context) => pageHistory(context, cluster, uid, args.filter ?? {}, args),
    timeline: (machine, window, context) => readTimeline(context, machine, window),
  },
  Cluster: {
    history: (cluster, args, context) => pageHistory(context, cluster, null, args.filter ?? {}, args),
  },
  HistoryEntry: {
    recordedAt: ({ at }) => at,
    message: describeEntry,
    changes: (entry) => (entry.kind === "MACHINE" || entry.kind === "NODE" ? entry.data.changes : []),
    conditions(entry) {
      if (entry.kind === "MACHINE") return entry.data.facts?.conditions;
      return entry.kind === "NODE" && entry.data.node.kind === "present" ? entry.data.node.facts.conditions : null;
    },
    verdict: (entry) => (entry.kind === "VERDICT" ? { ...entry.data, observedAt: entry.at } : null),
    decision: (entry) => (entry.kind === "DECISION" ? entry.data : null),
  },
  FactChange: { field: ({ field }) => upperCase(field) },
};
