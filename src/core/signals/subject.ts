import type { Instant, Labels } from "../model/basics.ts";

// Which cluster and Machine an alert is about. Where that is in doubt it is about none, and says why.

export const SIGNAL_PROBLEMS = {
  NO_CLUSTER_LABEL: "It has no label that names its cluster.",
  UNKNOWN_CLUSTER: "No cluster that its sender may report on has that name.",
  AMBIGUOUS_CLUSTER: "Several clusters have that name. Write namespace/name, or limit the token to one of them.",
  NO_NODE_LABEL: "It has no label that names its Node.",
  UNKNOWN_NODE: "Its cluster had no Node of that name when it was last reported.",
  PREDATES_NODE: "It began on an earlier Node of the same name, so it counts only if it ends and fires again.",
} as const;
export type SignalProblem = keyof typeof SIGNAL_PROBLEMS;

export interface LabelMapping {
  clusterLabel: string;
  nodeLabel: string;
  /** Names the cluster in place of any label. */
  cluster?: string;
}

export const DEFAULT_MAPPING: LabelMapping = { clusterLabel: "cluster", nodeLabel: "node" };

/** Prometheus uses a vanished target's last samples for 5 minutes, and Alertmanager takes as long to pass on the end. */
export const LINGERS_MS = 600_000;

export function namesIn(
  labels: Labels,
  mapping: LabelMapping,
): { clusterName: string | null; nodeName: string | null } {
  const valueOf = (key: string): string | null => (Object.hasOwn(labels, key) && labels[key]) || null;
  // The label `instance` has a port after the name.
  const nodeName = valueOf(mapping.nodeLabel)?.replace(/:\d+$/, "") ?? null;
  return { clusterName: mapping.cluster ?? valueOf(mapping.clusterLabel), nodeName };
}

/** A Machine that has, or once had, a Node of the name in question. */
export interface NodeHolder {
  uid: string;
  /** When its first Node was created, or failing that the Machine itself. */
  joinedAt: Instant;
  goneAt: Instant | null;
}

export interface Binding {
  machineUid: string | null;
  problem: SignalProblem | null;
  notBeforeAt: Instant | null;
}

/** Node names come back: on bare metal, and wherever they follow from an address. */
export function bindToMachine(holders: readonly NodeHolder[], beganAt: Instant): Binding {
  const [latest] = holders.filter(({ goneAt }) => goneAt === null).toSorted((a, b) => b.joinedAt - a.joinedAt);
  if (latest === undefined) return { machineUid: null, problem: "UNKNOWN_NODE", notBeforeAt: null };
  // One that joined at the same moment had the very same Node, as after `clusterctl move`.
  const earlier = holders.filter(({ joinedAt }) => joinedAt < latest.joinedAt);
  if (earlier.length === 0) return { machineUid: latest.uid, problem: null, notBeforeAt: null };
  if (beganAt < latest.joinedAt) return { machineUid: latest.uid, problem: "PREDATES_NODE", notBeforeAt: null };
  return { machineUid: latest.uid, problem: null, notBeforeAt: latest.joinedAt + LINGERS_MS };
}
