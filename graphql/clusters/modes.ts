import { modeOriginOf } from "../../src/services/clusters/describe.ts";
import { pinModes } from "../../src/services/clusters/pin-modes.ts";
import type { Resolvers } from "../generated/types.ts";
import { payload } from "../payload.ts";

export const modeResolvers: Resolvers = {
  Mutation: { clusterModesPin: (_, { input }, context) => payload(() => pinModes(context, input)) },
  Cluster: { modeOrigin: modeOriginOf },
};
