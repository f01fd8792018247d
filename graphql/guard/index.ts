import { repairerOf } from "../../src/core/guard/standing.ts";
import { describeGuard, disableGuard, enableGuard, type GuardTarget } from "../../src/services/guard/index.ts";
import type { Area } from "../area.ts";
import { loadMirroredChecks } from "../clusters/loaders.ts";
import type { GuardTargetInput, Resolvers } from "../generated/types.ts";
import { clusterIdOf, optionalId, serialOf } from "../ids.ts";
import { payload } from "../payload.ts";
import { loadGovernedCluster } from "../policies/loaders.ts";

function targetOf({ registrationId, clusterId, selector }: GuardTargetInput): GuardTarget {
  return {
    registrationId: optionalId(registrationId, (id) => serialOf(id, "Registration")),
    clusterId: optionalId(clusterId, clusterIdOf),
    selector: selector ?? null,
  };
}

const resolvers: Resolvers = {
  Mutation: {
    guardEnable: (_, { input }, context) =>
      payload(() => enableGuard(context, { ...input, target: targetOf(input.target) })),
    guardDisable: (_, { input }, context) =>
      payload(() => disableGuard(context, { ...input, target: targetOf(input.target) })),
  },
  Cluster: {
    guard: (cluster, _, context) => describeGuard(context.caller, cluster),
    async repairer(cluster, _, context) {
      const [checks, governed] = await Promise.all([
        loadMirroredChecks(context, cluster.id),
        loadGovernedCluster(context, cluster.id),
      ]);
      return repairerOf({
        mode: cluster.mode,
        removing: cluster.lifecycle !== "ACTIVE",
        record: cluster.guardRecord,
        checks: checks ?? [],
        hasPolicy: governed?.policies.some(({ policy }) => policy.spec.delivery !== "Native") ?? false,
        connected: cluster.connectionState === "CONNECTED",
        paused: cluster.paused,
      });
    },
  },
};

export const guard: Area = { resolvers: [resolvers] };
