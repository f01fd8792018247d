import { qualifiedName } from "../../src/core/cluster-names.ts";
import { allUnknown, totalOf } from "../../src/core/counts.ts";
import { connectionOf, rollUpReadiness } from "../../src/services/clusters/describe.ts";
import { editCluster, removeCluster, restoreCluster } from "../../src/services/clusters/edit.ts";
import { findCluster, pageClusters } from "../../src/services/clusters/read.ts";
import type { ClusterView } from "../../src/store/cluster-reads.ts";
import type { MachineGroup } from "../../src/store/fleet-reads.ts";
import type { Resolvers } from "../generated/types.ts";
import { clusterIdOf, globalId } from "../ids.ts";
import { payload } from "../payload.ts";
import { clusterFilterOf } from "./filter.ts";
import { loadMirroredChecks, loadPools, loadRegistration, loadWorker, loadZones } from "./loaders.ts";

function groupsIn(cluster: ClusterView, groups: MachineGroup[] | null): MachineGroup[] {
  const isStale = cluster.connectionState === "UNATTENDED";
  return (groups ?? []).map((group) => (isStale ? { ...group, counts: allUnknown(group.counts) } : group));
}

export const clusterResolvers: Resolvers = {
  Query: {
    clusters: (_, args, context) => pageClusters(context, clusterFilterOf(args.filter), args.orderBy, args),
    cluster: (_, { name }, context) => findCluster(context, name),
  },
  Mutation: {
    clusterUpdate: (_, { input }, context) =>
      payload(() => editCluster(context, { ...input, id: clusterIdOf(input.id) })),
    clusterRemove: (_, { input }, context) =>
      payload(() => removeCluster(context, { ...input, id: clusterIdOf(input.id) })),
    clusterRestore: (_, { input }, context) =>
      payload(() => restoreCluster(context, { ...input, id: clusterIdOf(input.id) })),
  },
  Cluster: {
    id: ({ id }) => globalId("Cluster", id),
    qualifiedName,
    connection: connectionOf,
    readiness: ({ counts, observedAt }) =>
      observedAt === null && totalOf(counts) === 0
        ? { status: "Unknown", message: "Its Machines are not known." }
        : rollUpReadiness(counts),
    registration: ({ registrationId }, _, context) => loadRegistration(context, registrationId),
    worker: ({ ownerId }, _, context) => (ownerId === null ? null : loadWorker(context, ownerId)),
    mirroredChecks: async ({ id }, _, context) => (await loadMirroredChecks(context, id)) ?? [],
    pools: async (cluster, _, context) => groupsIn(cluster, await loadPools(context, cluster.id)),
    zones: async (cluster, _, context) =>
      groupsIn(cluster, await loadZones(context, cluster.id)).map((group) => ({
        ...group,
        outage: cluster.outages.find(({ zone }) => zone !== null && zone === group.name) ?? null,
      })),
  },
  Pool: { readiness: ({ counts }) => rollUpReadiness(counts) },
  Zone: { readiness: ({ counts }) => rollUpReadiness(counts) },
  MirroredCheck: { delivered: ({ deliveredPolicy }) => deliveredPolicy !== null },
};
