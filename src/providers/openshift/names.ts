import { OPENSHIFT_GROUP } from "../../manifests/dialects/openshift.ts";
import type { Resource } from "../resource.ts";

export const GROUP = OPENSHIFT_GROUP;
export const API_VERSION = `${GROUP}/v1beta1`;
export const CONFIG_GROUP = "config.openshift.io";
/** The only one that OpenShift's controllers look at. */
export const MACHINES_NAMESPACE = "openshift-machine-api";

export const MACHINES: Resource = { apiVersion: API_VERSION, kind: "Machine", plural: "machines" };
export const HEALTH_CHECKS: Resource = {
  apiVersion: API_VERSION,
  kind: "MachineHealthCheck",
  plural: "machinehealthchecks",
};
export const CLUSTER_VERSIONS: Resource = {
  apiVersion: `${CONFIG_GROUP}/v1`,
  kind: "ClusterVersion",
  plural: "clusterversions",
};
