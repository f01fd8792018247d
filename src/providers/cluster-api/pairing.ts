import type { CapiCluster } from "./cluster.ts";
import type { CapiMachine } from "./machine.ts";
import { clusterKeyOf } from "./names.ts";
import { qualifiedName } from "../objects/object.ts";

export type Pairing = { kind: "paired"; cluster: CapiCluster } | { kind: "unpaired"; reason: string };

const NAMES_SHOWN = 5;

/**
 * Finds the Cluster behind a workload cluster that was registered with its own kubeconfig: the one with the
 * registration's name, else the only one, else the only one whose Machines name some of its Nodes.
 */
export async function pairCluster(
  name: string,
  clusters: CapiCluster[],
  machines: CapiMachine[],
  nodeNames: () => Promise<ReadonlySet<string>>,
): Promise<Pairing> {
  if (clusters.length === 0) return { kind: "unpaired", reason: "The namespace has no Cluster." };
  const cluster =
    sole(clusters.filter((each) => each.name === name)) ??
    sole(clusters) ??
    sole(owningSome(clusters, machines, await nodeNames()));
  if (cluster) return { kind: "paired", cluster };
  const names = clusters.slice(0, NAMES_SHOWN).map((each) => each.name);
  const listed = names.join(", ") + (clusters.length > names.length ? ", …" : "");
  return {
    kind: "unpaired",
    reason: `The namespace has several Clusters (${listed}), and none is named ${name}. Register it under its Cluster's name.`,
  };
}

function owningSome(clusters: CapiCluster[], machines: CapiMachine[], nodeNames: ReadonlySet<string>): CapiCluster[] {
  const keys = new Set(machines.filter(({ facts }) => nodeNames.has(facts.nodeName ?? "")).map(clusterKeyOf));
  return clusters.filter((cluster) => keys.has(qualifiedName(cluster)));
}

function sole<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}
