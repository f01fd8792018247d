import type { ClusterFacts, MachineFacts, NodeView, ObjectProblem, Observation } from "../../core/model/facts.ts";
import type { NodeObject } from "./node.ts";

/** A provider's Machine, ready to be joined to its Node. */
export interface MachineEntry {
  facts: MachineFacts;
  problem: ObjectProblem | null;
  providerId: string | null;
  /** The part of a provider ID that the Machine and its Node must agree on, if not the whole. */
  instanceOf?: (providerId: string) => string;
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

/** Whether their provider IDs name the same instance; null while either has none. Azure varies their letter case. */
export function sharesProviderId(entry: MachineEntry, node: NodeObject): boolean | null {
  const [own, other] = [entry.providerId, node.facts.providerId];
  if (own === null || other === null) return null;
  const instance = (id: string): string => (entry.instanceOf?.(id) ?? id).toLowerCase();
  return own === other || instance(own) === instance(other);
}

/** Whether a Node only has the name that the Machine's own is going to have, and is left over from another instance. */
export function isLeftover(entry: MachineEntry, node: NodeObject): boolean {
  return !entry.joined && sharesProviderId(entry, node) === false;
}

/** `unnamed` is a Node that has the Machine's provider ID, although the Machine does not name it. */
export function withoutNode(entry: MachineEntry, absence: Absence | null, unnamed?: NodeObject): Observation {
  if (entry.problem) return { machine: entry.facts, node: { kind: "unconfirmed" } };
  const doubt = unnamed && `The Node ${unnamed.name} has its provider ID, but the Machine does not name that Node.`;
  return { machine: doubting(entry.facts, doubt), node: absence ?? { kind: "awaited" } };
}

/**
 * A Machine is judged by the Node that it names, as its own controller judges it. Where provider IDs speak against
 * that, the facts say so. `claimants` are the Machines that name the Node.
 */
export function withNode(entry: MachineEntry, node: NodeObject, claimants: readonly MachineEntry[]): Observation {
  if (entry.problem) return withoutNode(entry, null);
  const facts = entry.withNode?.(node) ?? entry.facts;
  return { machine: doubting(facts, doubtAbout(entry, node, claimants)), node: viewOf(node) };
}

function doubtAbout(entry: MachineEntry, node: NodeObject, claimants: readonly MachineEntry[]): string | undefined {
  if (sharesProviderId(entry, node) === false) {
    return `Its provider ID is ${entry.providerId}, but that of the Node ${node.name} is ${node.facts.providerId}.`;
  }
  const rival = claimants.find(
    (other) => other.facts.uid !== entry.facts.uid && sharesProviderId(other, node) !== false,
  );
  return rival && `The Machine ${rival.facts.name} names the Node ${node.name} too.`;
}

function doubting(facts: MachineFacts, pairingDoubt: string | undefined): MachineFacts {
  return pairingDoubt === undefined ? facts : { ...facts, pairingDoubt };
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
