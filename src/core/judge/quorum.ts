import type { Labels } from "../model/basics.ts";
import type { MachineFacts, Observation } from "../model/facts.ts";
import type { Quorum } from "../model/memory.ts";

/** Marks the Machines of an external etcd cluster, as in EKS Anywhere. They run no kubelet. */
const EXTERNAL_ETCD_LABEL = "cluster.x-k8s.io/etcd-cluster";

/** The labels, on a Machine or on its Node, that make it a member. Any value but "false" counts. */
const MEMBER_LABELS: Readonly<Record<Quorum, readonly string[]>> = {
  controlPlane: [
    "node-role.kubernetes.io/control-plane",
    "node-role.kubernetes.io/controlplane",
    "node-role.kubernetes.io/master",
    "node.kubernetes.io/microk8s-controlplane",
    "rke.cattle.io/control-plane-role",
  ],
  etcd: ["node-role.kubernetes.io/etcd", "rke.cattle.io/etcd-role", EXTERNAL_ETCD_LABEL],
};
const QUORUMS: readonly Quorum[] = ["controlPlane", "etcd"];

/**
 * The quorums that a Machine is a member of. etcd on Machines of its own is counted apart, since healthy API servers
 * do not make up for it. `remembered` are those that its Node gave it before the Node went.
 */
export function quorumsOf({ machine, node }: Observation, remembered: readonly Quorum[] = []): Quorum[] {
  return QUORUMS.filter(
    (quorum) =>
      (quorum === "controlPlane" && machine.controlPlane !== null) ||
      hasAny(machine.labels, MEMBER_LABELS[quorum]) ||
      (node.kind === "present" ? hasAny(node.facts.labels, MEMBER_LABELS[quorum]) : remembered.includes(quorum)),
  );
}

/** Whether it never gets a Node, by design. */
export function isNodeless(machine: MachineFacts): boolean {
  return machine.nodeName === null && EXTERNAL_ETCD_LABEL in machine.labels;
}

function hasAny(labels: Labels, keys: readonly string[]): boolean {
  return keys.some((key) => labels[key] !== undefined && labels[key] !== "false");
}
