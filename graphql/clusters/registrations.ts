import { pageClusters } from "../../src/services/clusters/read.ts";
import { findRegistration, pageRegistrations } from "../../src/services/clusters/registration-reads.ts";
import {
  checkRegistration,
  editRegistration,
  registerCluster,
  removeRegistration,
} from "../../src/services/clusters/registration.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId, serialOf } from "../ids.ts";
import { payload } from "../payload.ts";
import { loadWorker } from "./loaders.ts";

function withKey<Input extends { id: string }>(input: Input): Omit<Input, "id"> & { id: number } {
  return { ...input, id: serialOf(input.id, "Registration") };
}

export const registrationResolvers: Resolvers = {
  Query: {
    registrations: (_, page, context) => pageRegistrations(context, page),
    registration: (_, { name }, context) => findRegistration(context, name),
  },
  Mutation: {
    clusterRegister: (_, { input }, context) => payload(() => registerCluster(context, input)),
    registrationUpdate: (_, { input }, context) => payload(() => editRegistration(context, withKey(input))),
    registrationRemove: (_, { input }, context) => payload(() => removeRegistration(context, withKey(input))),
    registrationCheck: (_, { input }, context) => payload(() => checkRegistration(context, withKey(input))),
  },
  Registration: {
    id: ({ id }) => globalId("Registration", id),
    worker: ({ ownerId }, _, context) => (ownerId === null ? null : loadWorker(context, ownerId)),
    clusters: ({ id }, page, context) => pageClusters(context, { registrationId: id }, "NAME", page),
  },
};
