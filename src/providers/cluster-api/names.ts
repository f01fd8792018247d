import { PAUSED_ANNOTATION } from "../../manifests/dialects/cluster-api.ts";
import type { Standby } from "../guard/contract.ts";
import { digText } from "../objects/fields.ts";

export const GROUP = "cluster.x-k8s.io";

/** Best first. */
export const VERSIONS = ["v1beta2", "v1beta1"] as const;
export type CapiVersion = (typeof VERSIONS)[number];

export {
  CLUSTER_NAME_LABEL,
  CONTROL_PLANE_LABEL,
  TOPOLOGY_DEPLOYMENT_LABEL,
  TOPOLOGY_OWNED_LABEL,
} from "../../manifests/dialects/cluster-api.ts";
export const DEPLOYMENT_LABEL = "cluster.x-k8s.io/deployment-name";

export { PAUSED_ANNOTATION };
export const SKIP_ANNOTATION = "cluster.x-k8s.io/skip-remediation";
export const REMEDIATE_ANNOTATION = "cluster.x-k8s.io/remediate-machine";

export const HEALTH_CHECK_SUCCEEDED = "HealthCheckSucceeded";
export const OWNER_REMEDIATED = "OwnerRemediated";
export const EXTERNALLY_REMEDIATED = "ExternallyRemediated";

export const STANDBY: Standby = {
  checks: VERSIONS.map((version) => ({
    apiVersion: `${GROUP}/${version}`,
    kind: "MachineHealthCheck",
    plural: "machinehealthchecks",
  })),
  pauseAnnotation: PAUSED_ANNOTATION,
};

/** The alpha versions have v1beta1's shape. */
export function versionOf(raw: unknown): CapiVersion {
  return /\/v1(alpha\d|beta1)$/.test(digText(raw, "apiVersion") ?? "") ? "v1beta1" : "v1beta2";
}

/** The key of the Cluster that a Machine or a MachineHealthCheck belongs to. */
export function clusterKeyOf({ namespace, clusterName }: { namespace: string; clusterName: string }): string {
  return `${namespace}/${clusterName}`;
}
