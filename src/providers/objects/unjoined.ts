import type { Labels } from "../../core/model/basics.ts";
import type { ClassFacts, ClusterFacts, ObjectProblem } from "../../core/model/facts.ts";
import type { MachineEntry } from "./join.ts";

/** What a provider finds of one cluster in a dump of objects, before its Machines are joined to Nodes. */
export interface UnjoinedCluster {
  name: string;
  namespace: string;
  labels: Labels;
  facts: ClusterFacts;
  entries: MachineEntry[];
}

/** Gathers one provider's objects from a dump. */
export interface ObjectCollector {
  add(kind: string, object: Record<string, unknown>): void;
  clusters(warnings: string[]): UnjoinedCluster[];
  classes?(): ClassFacts[];
  problems(): ObjectProblem[];
}
