import type { Labels } from "../../core/model/basics.ts";
import type { ClusterFacts } from "../../core/model/facts.ts";
import type { ProviderName } from "../contract.ts";
import type { MachineEntry } from "./join.ts";

/** What a provider finds of one cluster in a bag of objects, before its Machines are joined to Nodes. */
export interface UnjoinedCluster {
  name: string;
  namespace: string;
  labels: Labels;
  provider: ProviderName;
  facts: ClusterFacts;
  entries: MachineEntry[];
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
