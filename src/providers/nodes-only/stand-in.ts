import { nodeExclusion } from "../../core/judge/lifecycle.ts";
import type { ClusterFacts, Observation } from "../../core/model/facts.ts";
import { viewOf } from "../objects/join.ts";
import type { NodeObject } from "../objects/node.ts";

const CONTROL_PLANE_LABELS = ["node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master"];
const POOL_LABELS = [
  "karpenter.sh/nodepool",
  "eks.amazonaws.com/nodegroup",
  "alpha.eksctl.io/nodegroup-name",
  "cloud.google.com/gke-nodepool",
  "kubernetes.azure.com/agentpool",
  "kops.k8s.io/instancegroup",
  "worker.gardener.cloud/pool",
];

export const NODES_ONLY_FACTS: ClusterFacts = {
  paused: false,
  infrastructureReadyAt: 0,
  controlPlaneInitializedAt: 0,
  deletedNodeOutranksGates: false,
  defaultMaxInFlight: "20%",
  topology: null,
  mirroredChecks: [],
};

/** A Node that no Machine names stands as its own. */
export function standIn(node: NodeObject): Observation {
  const { labels, createdAt, zone, kubeletVersion } = node.facts;
  return {
    machine: {
      uid: node.uid,
      name: node.name,
      namespace: "",
      standIn: true,
      createdAt: createdAt ?? 0,
      deletingSince: null,
      labels,
      conditions: [],
      nodeName: node.name,
      pool: POOL_LABELS.map((key) => labels[key]).find(Boolean) ?? null,
      repairer: {
        kind: "none",
        description:
          "No Machine manages this Node, so nothing can replace it. Cordon, Taint, Drain and Template still work.",
      },
      controlPlane: CONTROL_PLANE_LABELS.some((key) => key in labels) ? { memberHealthy: null } : null,
      topologyPart: null,
      failureDomain: zone,
      kubernetesVersion: kubeletVersion,
      infrastructureReadyAt: null,
      readinessGates: [],
      skippedBy: nodeExclusion(node.facts),
      remediationRequested: false,
      failure: null,
      updatingInPlaceSince: null,
      preserved: null,
      ownerSuspectSince: null,
      handOver: null,
    },
    node: viewOf(node),
  };
}
