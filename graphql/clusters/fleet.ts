import { totalOf } from "../../src/core/counts.ts";
import { rollUpReadiness } from "../../src/services/clusters/describe.ts";
import { mapClusters, pageClusters, pageWorkers, summarizeFleet } from "../../src/services/clusters/read.ts";
import { brokenRegistrations } from "../../src/services/clusters/registration-reads.ts";
import type { FleetSummary } from "../../src/store/fleet-reads.ts";
import type { ClusterCounts, Resolvers } from "../generated/types.ts";
import { globalId } from "../ids.ts";
import { clusterFilterOf } from "./filter.ts";

function clusterCountsOf({ groups }: FleetSummary): ClusterCounts {
  const count = (word?: (typeof groups)[number]["health" | "mode"]): number =>
    groups
      .filter(({ health, mode }) => word === undefined || word === health || word === mode)
      .reduce((sum, { clusters }) => sum + clusters, 0);
  return {
    total: count(),
    outage: count("OUTAGE"),
    unhealthy: count("UNHEALTHY"),
    unknown: count("UNKNOWN"),
    suspect: count("SUSPECT"),
    healthy: count("HEALTHY"),
    unchecked: count("UNCHECKED"),
    observing: count("OBSERVE"),
    approving: count("APPROVE"),
    enforcing: count("ENFORCE"),
  };
}

export const fleetResolvers: Resolvers = {
  Query: {
    async fleet(_, args, context) {
      const filter = clusterFilterOf(args.filter);
      return { ...(await summarizeFleet(context, filter)), filter };
    },
    workers: (_, page, context) => pageWorkers(context, page),
  },
  Fleet: {
    clusterCounts: clusterCountsOf,
    openRemediationCount: ({ openRemediations }) => openRemediations,
    awaitingApprovalCount: ({ awaitingApproval }) => awaitingApproval,
    underRepairCount: ({ underRepair }) => underRepair,
    brokenRegistrations: (_fleet, _, context) => brokenRegistrations(context),
    readiness: ({ counts }) => rollUpReadiness(counts),
    map: ({ filter }, _, context) => mapClusters(context, filter),
  },
  ClusterMap: {
    ids: ({ ids }) => ids.map((id) => globalId("Cluster", id)),
  },
  StateCounts: {
    total: totalOf,
    unhealthy: ({ byState }) => byState.UNHEALTHY,
    unknown: ({ byState }) => byState.UNKNOWN,
    suspect: ({ byState }) => byState.SUSPECT,
    pending: ({ byState }) => byState.PENDING,
    deleting: ({ byState }) => byState.DELETING,
    healthy: ({ byState }) => byState.HEALTHY,
    skipped: ({ byState }) => byState.SKIPPED,
    unchecked: ({ byState }) => byState.UNCHECKED,
    coverage: ({ byCoverage }) => ({
      policy: byCoverage.POLICY,
      classDefault: byCoverage.CLASS_DEFAULT,
      guarded: byCoverage.GUARDED,
      native: byCoverage.NATIVE,
      exempt: byCoverage.EXEMPT,
      none: byCoverage.NONE,
    }),
  },
  Worker: {
    name: ({ id }) => id,
    clusters: ({ id }, page, context) => pageClusters(context, { ownerId: id }, "NAME", page),
  },
};
