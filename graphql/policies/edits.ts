import type { Advice } from "../../src/core/advice/model.ts";
import { manifestJsonSchema } from "../../src/manifests/json-schema.ts";
import { applyManifests } from "../../src/services/configuration/apply.ts";
import { adoptChecks } from "../../src/services/policies/adopt.ts";
import { adviseOnEdit } from "../../src/services/policies/advice.ts";
import { checkDrafts } from "../../src/services/policies/check-drafts.ts";
import { exportPolicies } from "../../src/services/policies/export.ts";
import { archivePolicy, rollBackPolicy } from "../../src/services/policies/lifecycle.ts";
import type { ApiContext } from "../context.ts";
import type { Resolvers } from "../generated/types.ts";
import { clusterIdOf } from "../ids.ts";
import { payload } from "../payload.ts";
import { loadPolicy } from "./loaders.ts";
import type { ManifestsApplyPayloadSource } from "./mappers.ts";
import { policyDiff } from "./versions.ts";

const EXPORT_VERSIONS = { FLEETMEDIC: null, V1BETA2: "v1beta2", V1BETA1: "v1beta1" } as const;

// Worked out only when asked for, and after the edit has let go of its locks.
function advice(
  { policies, budgets }: ManifestsApplyPayloadSource,
  _args: unknown,
  context: ApiContext,
): Promise<Advice[]> | null {
  return policies && budgets ? adviseOnEdit(context, { policies, budgets }) : null;
}

export const editResolvers: Resolvers = {
  Query: {
    policiesExport: (_root, { names, format }, context) =>
      exportPolicies(context, names ?? null, EXPORT_VERSIONS[format ?? "FLEETMEDIC"]),
    manifestSchema: manifestJsonSchema,
    draftCheck: (_root, { input }, context) => payload(() => checkDrafts(context, input)),
  },
  Mutation: {
    manifestsApply: (_root, { input }, context) => payload(() => applyManifests(context, input)),
    clusterChecksAdopt: (_root, { input }, context) =>
      payload(() =>
        adoptChecks(context, { ...input, clusterId: input.clusterId ? clusterIdOf(input.clusterId) : null }),
      ),
    policyRollBack: (_root, { input }, context) => payload(() => rollBackPolicy(context, input)),
    policyArchive: (_root, { input }, context) => payload(() => archivePolicy(context, input)),
  },
  ManifestsApplyPayload: { advice },
  PolicyChangePayload: { advice, change: ({ policies }) => policies?.[0] },
  PolicyChange: {
    diff: ({ name, previousVersion, version, before, after, extras }) =>
      policyDiff(
        name,
        { version: previousVersion, spec: before, extras: extras?.before },
        { version, spec: after, extras: extras?.after },
      ),
    policy: ({ name }, _args, context) => loadPolicy(context, name),
  },
};
