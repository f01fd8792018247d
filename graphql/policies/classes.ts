import { clearClassDefault, setClassDefault } from "../../src/services/classes/defaults.ts";
import { classKey, pageClasses, pageUses, usesOf } from "../../src/services/classes/read.ts";
import { clusterChecks, machineChecks, pastChecks } from "../../src/services/policies/effective.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId } from "../ids.ts";
import { payload } from "../payload.ts";
import { loadGovernedCluster, loadPolicyVersions } from "./loaders.ts";

const RELATION_NAMES = { inherits: "INHERITS", overrides: "OVERRIDES", disables: "DISABLES" } as const;
const RELATIONS = { INHERITS: "inherits", OVERRIDES: "overrides", DISABLES: "disables" } as const;

export const classResolvers: Resolvers = {
  Query: {
    clusterClasses: (_root, { filter, ...page }, context) => pageClasses(context, filter ?? {}, page),
  },
  Mutation: {
    clusterClassDefaultSet: (_root, { input }, context) => payload(() => setClassDefault(context, input)),
    clusterClassDefaultClear: (_root, { input }, context) => payload(() => clearClassDefault(context, input)),
  },
  Cluster: {
    classUses: async ({ id }, _args, context) => {
      const cluster = await loadGovernedCluster(context, id);
      return cluster ? usesOf(cluster) : [];
    },
    effectiveChecks: async ({ id }, _args, context) => {
      const cluster = await loadGovernedCluster(context, id);
      return cluster ? clusterChecks(cluster) : [];
    },
  },
  Machine: {
    effectiveChecks: async ({ clusterId, observation, verdict, goneAt }, _args, context) => {
      const cluster = await loadGovernedCluster(context, clusterId);
      if (!cluster) return [];
      if (goneAt !== null) return pastChecks(context.database, cluster, verdict);
      return machineChecks(cluster, observation.machine);
    },
  },
  ClusterClass: { id: (each) => globalId("ClusterClass", classKey(each)) },
  ClusterClassPart: {
    controlPlane: ({ machineDeploymentClass }) => machineDeploymentClass === null,
    healthCheck: ({ block }) => block,
    defaults: ({ defaults }, _args, context) => loadPolicyVersions(context, defaults),
    uses: (part, { relation, ...page }) => pageUses(part, { ...page, relation: relation && RELATIONS[relation] }),
  },
  ClusterClassUse: {
    cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId),
    machineDeployment: ({ name }) => name,
    relation: ({ relation }) => RELATION_NAMES[relation],
  },
};
