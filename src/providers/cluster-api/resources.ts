import type { KubeClient } from "../../kube/client.ts";
import { type Resource, servedResources } from "../resource.ts";
import { type CapiVersion, GROUP, VERSIONS } from "./names.ts";

export type { CapiVersion };

const KINDS = {
  clusters: "Cluster",
  clusterclasses: "ClusterClass",
  machines: "Machine",
  machinehealthchecks: "MachineHealthCheck",
} as const;
export type CapiPlural = keyof typeof KINDS;

const REQUIRED: CapiPlural[] = ["clusters", "machines", "machinehealthchecks"];

export function capiResource(version: CapiVersion, plural: CapiPlural): Resource {
  return { apiVersion: `${GROUP}/${version}`, kind: KINDS[plural], plural };
}

/** The newest version that serves all that we need; null for a cluster without Cluster API. */
export async function discoverVersion(client: KubeClient): Promise<CapiVersion | null> {
  for (const version of VERSIONS) {
    const served = new Set((await servedResources(client, `${GROUP}/${version}`)).map(({ plural }) => plural));
    if (REQUIRED.every((plural) => served.has(plural))) return version;
  }
  return null;
}
