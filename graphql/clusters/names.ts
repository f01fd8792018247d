import { displayName } from "../../src/core/cluster-names.ts";
import { namesakesOf } from "../../src/services/clusters/read.ts";
import type { ApiContext } from "../context.ts";
import type { Resolvers } from "../generated/types.ts";
import { defineLoader } from "../loader.ts";
import { loadCluster } from "./loaders.ts";

const loadNamesakes = defineLoader(namesakesOf);

/** For a record that outlives its cluster. Most names are unique, and cost no read of the cluster. */
async function clusterName(
  record: { clusterId: number; clusterName: string },
  _args: unknown,
  context: ApiContext,
): Promise<string> {
  const namespaces = await loadNamesakes(context, record.clusterName);
  const cluster = namespaces && (await loadCluster(context, record.clusterId));
  return cluster ? displayName(cluster, namespaces) : record.clusterName;
}

/** Every field that names a cluster to a person, who must be able to tell two of the same name apart. */
export const nameResolvers: Resolvers = {
  Cluster: {
    displayName: async (cluster, _, context) => displayName(cluster, await loadNamesakes(context, cluster.name)),
  },
  ClusterMap: {
    async displayNames({ names, namespaces, registrations }, _, context) {
      const namesakes = await namesakesOf(context, names);
      return names.map((name, index) =>
        displayName(
          { name, namespace: namespaces[index] ?? "", registrationName: registrations[index] ?? "" },
          namesakes.get(name),
        ),
      );
    },
  },
  IncidentMember: { clusterName },
  PreviewCluster: { clusterName },
  ReplayGap: { clusterName },
  ReplayRepair: { clusterName },
  RolloutCluster: { clusterName },
};
