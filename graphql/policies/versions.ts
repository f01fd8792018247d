import { PRESET_NAMES, type PolicySpec } from "../../src/core/model/policy.ts";
import { compilePolicy } from "../../src/core/policy/compile.ts";
import { writtenSpec } from "../../src/core/policy/lineage.ts";
import { compileChecks } from "../../src/core/policy/rules.ts";
import { PRESETS } from "../../src/core/presets.ts";
import { policyValues } from "../../src/core/provenance.ts";
import { pageOfList } from "../../src/services/paging.ts";
import { mayEditPolicy, pagePolicies } from "../../src/services/policies/read.ts";
import { fieldDiffs, type ManifestDiff } from "../../src/services/policies/render.ts";
import type { ManifestExtras } from "../../src/store/manifest-records.ts";
import { loadCluster } from "../clusters/loaders.ts";
import type { Resolvers } from "../generated/types.ts";
import { globalId } from "../ids.ts";
import { policyMetadata } from "./configuration.ts";
import {
  loadGovernedCluster,
  loadPolicy,
  loadPolicyChildren,
  loadPolicyClusters,
  loadPolicyVersion,
  loadPolicyVersions,
  loadVersionKeys,
  versionKeyText,
} from "./loaders.ts";
import { loadText } from "./rendering.ts";

type Side = { version: number | null; spec: PolicySpec | null; extras?: ManifestExtras } | null;

export function policyDiff(name: string, from: Side, to: Side): ManifestDiff {
  const labelled = (side: Side): ManifestDiff["from"] =>
    side?.spec ? { label: `version ${side.version}`, spec: side.spec, extras: side.extras } : null;
  return { kind: "HealthPolicy", name, from: labelled(from), to: labelled(to) };
}

/** A number that sorts as text. */
function padded(serial: number): string {
  return String(serial).padStart(10, "0");
}

export const versionResolvers: Resolvers = {
  Query: {
    healthPolicy: (_root, { name }, context) => loadPolicy(context, name),
    healthPolicies: (_root, { filter, ...page }, context) => pagePolicies(context, filter ?? { archived: false }, page),
    presets: () => PRESET_NAMES.map((name) => ({ name, ...PRESETS[name] })),
  },
  Cluster: {
    activePolicies: async ({ id }, _args, context) => (await loadGovernedCluster(context, id))?.policies ?? [],
  },
  HealthPolicy: {
    id: ({ name }) => globalId("HealthPolicy", name),
    activeVersion: ({ active }) => active,
    latestVersion: ({ latest }) => latest,
    viewerCanEdit: (policy, _args, { caller }) => mayEditPolicy(caller, policy),
    children: async ({ name }, args, context) =>
      pageOfList(args, (await loadPolicyChildren(context, name)) ?? [], (child) => child.name),
    version: ({ name }, { version }, context) => loadPolicyVersion(context, { name, version }),
    versions: async ({ name }, args, context) => {
      const keys = (await loadVersionKeys(context, name)) ?? [];
      const page = await pageOfList(args, keys, ({ version }) => padded(2 ** 31 - version));
      return { ...page, nodes: await loadPolicyVersions(context, page.nodes) };
    },
    diff: async ({ name, latest }, args, context) => {
      const keys = [args.from, args.to ?? latest.version].map((version) => ({ name, version }));
      const [from, to] = await loadPolicyVersions(context, keys);
      return from && to ? policyDiff(name, from, to) : null;
    },
    clusters: async ({ name }, args, context) =>
      pageOfList(args, (await loadPolicyClusters(context, name)) ?? [], ({ clusterId }) => padded(clusterId)),
  },
  HealthPolicyVersion: {
    spec: ({ spec }) => writtenSpec(spec),
    resolvedSpec: ({ spec: { resolvedFrom: _bases, ...resolved } }) => resolved,
    selector: ({ spec }) => spec.selector ?? {},
    clusterSelector: ({ spec }) => spec.clusterSelector ?? {},
    className: ({ spec }) => spec.clusterClass?.name ?? null,
    id: (version) => globalId("HealthPolicyVersion", versionKeyText(version)),
    policy: ({ name }, _args, context) => loadPolicy(context, name),
    yaml: async ({ name, spec }, args, context) =>
      loadText(context, { kind: "HealthPolicy", name, spec, extras: await policyMetadata({ name }, args, context) }),
    base: ({ spec }, _args, context) => (spec.resolvedFrom ? loadPolicyVersion(context, spec.resolvedFrom.base) : null),
    values: (version) => policyValues(version, null),
    rules: (version) => compilePolicy(version).ruleSet.rules,
    diff: async (to, _args, context) =>
      policyDiff(to.name, await loadPolicyVersion(context, { name: to.name, version: to.version - 1 }), to),
  },
  ActivePolicy: {
    cluster: ({ clusterId }, _args, context) => loadCluster(context, clusterId),
    name: ({ policy }) => policy.name,
    version: ({ policy }) => policy.version,
    policyVersion: ({ policy }, _args, context) => loadPolicyVersion(context, policy),
    judgedSinceAt: async ({ clusterId, policy }, _args, context) => {
      const judged = (await loadGovernedCluster(context, clusterId))?.judgedWith[policy.name];
      return judged?.version === policy.version ? judged.sinceAt : null;
    },
  },
  CheckRule: {
    rule: ({ label }) => label,
    status: (rule) => rule.condition?.status,
    statusNot: (rule) => rule.condition?.statusNot,
  },
  Preset: { rules: ({ checks }) => compileChecks(checks).rules },
  ManifestDiff: { changes: fieldDiffs, unified: (diff, _args, context) => loadText(context, diff) },
};
