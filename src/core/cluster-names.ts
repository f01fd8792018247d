import { groupBy } from "./lists.ts";
import { type Labels, MANAGEMENT_LABEL, NAMESPACE_LABEL } from "./model/basics.ts";

export interface ClusterPlace {
  registrationName: string;
  namespace: string;
  name: string;
}

export function qualifiedName({ registrationName, namespace, name }: ClusterPlace): string {
  return `${registrationName}/${namespace}/${name}`;
}

/** The shortest name that tells a cluster from the others of its name, given the namespace of each, its own too. */
export function displayName(cluster: ClusterPlace, namespaces: readonly string[] | null | undefined): string {
  if (!namespaces || namespaces.length < 2) return cluster.name;
  const aloneThere = cluster.namespace !== "" && namespaces.filter((each) => each === cluster.namespace).length === 1;
  return aloneThere ? `${cluster.namespace}/${cluster.name}` : qualifiedName(cluster);
}

/** For clusters whose names only go into messages: no two of them are then named alike. */
export function withDisplayNames<Cluster extends { name: string; labels: Labels }>(clusters: Cluster[]): Cluster[] {
  const namesakes = groupBy(clusters, ({ name }) => name);
  const namespaceOf = ({ labels }: Cluster): string => labels[NAMESPACE_LABEL] ?? "";
  const namespaces = new Map([...namesakes].map(([name, alike]) => [name, alike.map(namespaceOf)]));
  return clusters.map((cluster) => {
    const { name, labels } = cluster;
    const place = { name, namespace: namespaceOf(cluster), registrationName: labels[MANAGEMENT_LABEL] ?? "" };
    return { ...cluster, name: displayName(place, namespaces.get(name)) };
  });
}
