// Runs in a thread of the pool, and so does no I/O.
import type { Instant } from "../../core/model/basics.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { type Consequence, newlyCondemned, repairsOnEnforcing } from "../../core/preview/consequences.ts";
import { parseRemembered } from "../../store/remembered.ts";
import type { ThreadTask } from "../threads/pool.ts";

export type Affected = Consequence & { clusterId: number; clusterName: string };

interface GateBatch {
  clusters: {
    id: number;
    name: string;
    records: string;
    before: ClusterRules;
    rules: ClusterRules;
    newPolicies: boolean;
  }[];
  now: Instant;
}

export type Consequences = Record<"condemned" | "starting", Affected[]>;

export const FIND_CONSEQUENCES: ThreadTask<GateBatch, Consequences> = {
  module: import.meta.url,
  run: findConsequences,
  doing: "Judging the edit",
};

export function findConsequences({ clusters, now }: GateBatch): Consequences {
  const found: Consequences = { condemned: [], starting: [] };
  for (const { id: clusterId, name: clusterName, records, before, rules, newPolicies } of clusters) {
    const remembered = parseRemembered(records);
    const harmed = newPolicies ? newlyCondemned(remembered, { before, after: rules }, now) : [];
    const repaired = before.mode === "ENFORCE" ? [] : repairsOnEnforcing(remembered, rules, now);
    for (const each of harmed) found.condemned.push({ ...each, clusterId, clusterName });
    for (const each of repaired) found.starting.push({ ...each, clusterId, clusterName });
  }
  return found;
}
