import {
  readClassDeliveries,
  readDeliveries,
  restoreDeliveries,
  takeOverClasses,
} from "../../src/services/rollouts/deliveries.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { clusterIdOf, optionalId } from "../ids.ts";
import { payload } from "../payload.ts";

export const deliveryResolvers: Resolvers = {
  Query: {
    nativeDeliveries: (_root, args, context) => readDeliveries(context, args),
    nativeClassDeliveries: (_root, args, context) => readClassDeliveries(context, args),
  },
  Mutation: {
    nativeDeliveryRestore: (_root, { input }, context) =>
      payload(() => restoreDeliveries(context, { ...input, clusterId: optionalId(input.clusterId, clusterIdOf) })),
    clusterClassTakeOver: (_root, { input }, context) => payload(() => takeOverClasses(context, input)),
  },
  NativeDelivery: { cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId) },
  NativeClassDelivery: { takeOverPending: ({ takeOver }) => takeOver !== null },
};
