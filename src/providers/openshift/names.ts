import { OPENSHIFT_GROUP } from "../../manifests/dialects/openshift.ts";
import { PAUSED_ANNOTATION } from "../../manifests/dialects/cluster-api.ts";
import type { Standby } from "../guard/contract.ts";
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

export const STANDBY: Standby = { checks: [HEALTH_CHECKS], pauseAnnotation: PAUSED_ANNOTATION };
/** On a Machine whose check had made a request to a remediator before we paused it. */
export const TAKEN_OVER_ANNOTATION = "fleetmedic/taken-over";
