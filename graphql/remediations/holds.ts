import { mayLift } from "../../src/services/remediations/hold-rights.ts";
import { liftHold, pageHolds, placeHold } from "../../src/services/remediations/holds.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, machineKeyOf, optionalId, uuidOf, withClusterKey } from "../ids.ts";
import { loadMachine } from "../machines/loaders.ts";
import { payload } from "../payload.ts";

export const holdResolvers: Resolvers = {
  Query: {
    holds: (_, args, context) => pageHolds(context, withClusterKey(args.filter), args),
  },
  Mutation: {
    holdPlace: (_, { input }, context) =>
      payload(async () => {
        const machine = optionalId(input.machineId, machineKeyOf);
        return await placeHold(context, { ...withClusterKey(input), reason: input.reason, machine });
      }),
    holdLift: (_, { input }, context) =>
      payload(async () => ({ hold: await liftHold(context, { ...input, id: uuidOf(input.id, "OperatorHold") }) })),
  },
  OperatorHold: {
    id: ({ id }) => globalId("OperatorHold", id),
    viewerCanLift: async ({ clusterId, clusterSelector, liftableBy, liftedAt, expiresAt }, _, context) => {
      if (liftedAt !== null || expiresAt <= context.now()) return false;
      const cluster = clusterId === null ? null : await loadCluster(context, clusterId);
      return mayLift(context.caller, liftableBy, cluster ? { labels: cluster.labels } : { selector: clusterSelector });
    },
    cluster: ({ clusterId }, _, context) => (clusterId === null ? null : loadCluster(context, clusterId)),
    machine: ({ clusterId, machineUid }, _, context) =>
      clusterId === null || machineUid === null ? null : loadMachine(context, { clusterId, uid: machineUid }),
  },
};
