import type { ClusterFacts, MachineFacts, NodeView, ObjectProblem, Observation } from "../../core/model/facts.ts";
import type { NodeObject } from "./node.ts";

/** A provider's Machine, ready to be joined to its Node. */
export interface MachineEntry {
  facts: MachineFacts;
  problem: ObjectProblem | null;
  providerId: string | null;
  /** Whether its Node has ever existed. Gardener names the Node before it joins. */
  joined: boolean;
  /** For providers whose facts depend on the Node. */
  withNode?: (node: NodeObject) => MachineFacts;
}

export type Absence = Extract<NodeView, { kind: "deleted" | "unconfirmed" }>;

/** A cluster has no Nodes to read before its control plane is initialised. */
export function hasNodes(facts: ClusterFacts): boolean {
  return facts.controlPlaneInitializedAt !== null;
}

/** Whether a Node that cannot be found is missing, rather than still to come. */
export function expectsNode(entry: MachineEntry): boolean {
  return entry.problem === null && entry.joined && entry.facts.nodeName !== null;
}

export function withoutNode(entry: MachineEntry, absence: Absence | null): Observation {
  if (entry.problem) return { machine: entry.facts, node: { kind: "unconfirmed" } };
  return { machine: entry.facts, node: absence ?? { kind: "awaited" } };
}

export function withNode(entry: MachineEntry, node: NodeObject): Observation {
  if (entry.problem) return withoutNode(entry, null);
  return { machine: entry.withNode?.(node) ?? entry.facts, node: viewOf(node) };
}

export function viewOf(node: NodeObject): NodeView {
  return node.problem ? { kind: "unconfirmed" } : { kind: "present", facts: node.facts };
}

/** Half-read facts must not condemn a Machine, so its provider's reading is replaced by this. */
export function unreadable(facts: MachineFacts): MachineFacts {
  return {
    ...facts,
    remediationRequested: false,
    preserved: { reason: "The Machine is malformed and could not be read.", untilAt: null },
  };
}
