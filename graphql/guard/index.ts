import { repairerOf } from "../../src/core/guard/standing.ts";
import {
  describeGuard,
  disableGuard,
  enableGuard,
  type GuardTarget,
  whollyHeld,
} from "../../src/services/guard/index.ts";
import type { Area } from "../area.ts";
import { loadMirroredChecks } from "../clusters/loaders.ts";
import type { GuardTargetInput, Resolvers } from "../generated/types.ts";
import { clusterIdOf, optionalId, serialOf } from "../ids.ts";
import { defineLoader } from "../loader.ts";
import { payload } from "../payload.ts";
import { loadGovernedCluster } from "../policies/loaders.ts";

const loadHeld = defineLoader(whollyHeld);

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
      const [checks, governed, held] = await Promise.all([
        loadMirroredChecks(context, cluster.id),
        loadGovernedCluster(context, cluster.id),
        loadHeld(context, cluster.id),
      ]);
      return repairerOf({
        mode: cluster.mode,
        removing: cluster.lifecycle !== "ACTIVE",
        record: cluster.guardRecord,
        checks: checks ?? [],
        hasPolicy: governed?.policies.some(({ policy }) => policy.spec.delivery !== "Native") ?? false,
        connected: cluster.connectionState === "CONNECTED",
        paused: cluster.paused,
        held: held ?? false,
      });
    },
  },
};

export const guard: Area = { resolvers: [resolvers] };
