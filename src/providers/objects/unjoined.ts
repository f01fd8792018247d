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
