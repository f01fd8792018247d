import type { ClusterApiVersion } from "../upgrade.ts";

export const CLUSTER_API_GROUP = "cluster.x-k8s.io";
export const CLUSTER_API_VERSIONS = ["v1beta2", "v1beta1", "v1alpha4", "v1alpha3"];

export const CLUSTER_NAME_LABEL = "cluster.x-k8s.io/cluster-name";
export const CONTROL_PLANE_LABEL = "cluster.x-k8s.io/control-plane";
export const TOPOLOGY_OWNED_LABEL = "topology.cluster.x-k8s.io/owned";
export const TOPOLOGY_DEPLOYMENT_LABEL = "topology.cluster.x-k8s.io/deployment-name";
/** OpenShift's checks heed it too. */
export const PAUSED_ANNOTATION = "cluster.x-k8s.io/paused";

/** The alpha versions have v1beta1's layout. */
export function layoutOf(version: string): ClusterApiVersion {
  return version === "v1beta2" ? "v1beta2" : "v1beta1";
}
