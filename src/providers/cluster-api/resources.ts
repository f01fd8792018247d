import type { KubeClient } from "../../kube/client.ts";
import { type Resource, servedResources } from "../resource.ts";
import { type CapiVersion, GROUP, VERSIONS } from "./names.ts";

export type { CapiVersion };

const PLURALS = {
  Cluster: "clusters",
  ClusterClass: "clusterclasses",
  Machine: "machines",
  MachineHealthCheck: "machinehealthchecks",
};
export type CapiKind = keyof typeof PLURALS;

const REQUIRED = [PLURALS.Cluster, PLURALS.Machine, PLURALS.MachineHealthCheck];

export function capiResource(version: CapiVersion, kind: CapiKind): Resource {
  return { apiVersion: `${GROUP}/${version}`, kind, plural: PLURALS[kind] };
}

/** The newest version that serves all that we need; null for a cluster without Cluster API. */
export async function discoverVersion(client: KubeClient): Promise<CapiVersion | null> {
  for (const version of VERSIONS) {
    const served = new Set((await servedResources(client, `${GROUP}/${version}`)).map(({ plural }) => plural));
    if (REQUIRED.every((plural) => served.has(plural))) return version;
  }
  return null;
}
