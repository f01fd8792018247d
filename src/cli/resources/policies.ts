import { isRecord } from "../../core/json.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import { formatSelector } from "../../core/selector.ts";
import { API_VERSION } from "../../manifests/manifest.ts";
import { metadataOf } from "../../manifests/metadata.ts";
import { valueAt } from "../../manifests/tree.ts";
import { request } from "../client.ts";
import { age, span, stateCell, versioned } from "../format.ts";
import {
  FindPolicy,
  ListAdvice,
  ListBudgets,
  ListClasses,
  ListPolicies,
  ListPresets,
  type PolicyFragment,
} from "../generated/operations.ts";
import { readPages, whole } from "../paging.ts";
import { enumValues } from "../words.ts";
import { defineResource, namedAmong } from "./resource.ts";

function selectorText(spec: unknown, key: string): string {
  return formatSelector(valueAt(spec, [key]) as LabelSelector | undefined) || "all";
}

function fieldText(spec: unknown, ...path: string[]): string | undefined {
  const value = valueAt(spec, path);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

function classText(spec: unknown): string | undefined {
  const name = fieldText(spec, "clusterClass", "name");
  return name && `${name}/${fieldText(spec, "clusterClass", "machineDeploymentClass") ?? "control-plane"}`;
}

function rulesText(rules: readonly { rule: string; timeoutSeconds: number }[]): string | null {
  return rules.map(({ rule, timeoutSeconds }) => `${rule} ${span(timeoutSeconds)}`).join(", ") || null;
}

function shown({ activeVersion, latestVersion }: PolicyFragment): PolicyFragment["latestVersion"] {
  return activeVersion ?? latestVersion;
}

export const policies = defineResource<PolicyFragment>({
  names: ["policies", "policy", "healthpolicies", "healthpolicy", "hp"],
  filters: ["name", "class", "search", "all"],
  async list({ name, class: clusterClass, search, all }, limit) {
    if (name !== undefined) return whole([(await request(FindPolicy, { name })).healthPolicy ?? []].flat());
    const filter = { search, clusterClass, archived: all ? null : false };
    return readPages(async (at) => (await request(ListPolicies, { filter, ...at })).page, limit);
  },
  key: ({ name }) => name,
  columns: [
    ["NAME", ({ name }) => name],
    ["ACTIVE", ({ activeVersion, archivedAt }) => (archivedAt ? "archived" : activeVersion?.version)],
    ["LATEST", ({ latestVersion }) => latestVersion.version],
    ["EXTENDS", (policy) => fieldText(shown(policy).resolvedSpec, "extends")],
    ["PRIORITY", (policy) => fieldText(shown(policy).resolvedSpec, "priority") ?? 0],
    ["CLASS", (policy) => classText(shown(policy).resolvedSpec)],
    ["CLUSTERS", (policy) => selectorText(shown(policy).resolvedSpec, "clusterSelector")],
    ["MACHINES", (policy) => selectorText(shown(policy).resolvedSpec, "selector")],
  ],
  wide: [
    ["DELIVERY", (policy) => fieldText(shown(policy).resolvedSpec, "delivery") ?? "Direct"],
    ["SOURCE", ({ metadata }) => metadata.source],
    ["AUTHOR", (policy) => shown(policy).author],
    ["AGE", (policy) => age(shown(policy).createdAt)],
    ["RULES", ({ activeVersion }) => rulesText(activeVersion?.rules ?? [])],
  ],
  // A manifest, so that it can be edited and applied.
  structured(policy) {
    const { spec, version, author, note, createdAt } = shown(policy);
    const status = {
      version,
      active: policy.activeVersion !== null,
      latestVersion: policy.latestVersion.version,
      author,
      note,
      createdAt,
      archivedAt: policy.archivedAt,
      source: policy.metadata.source,
    };
    const { labels, annotations } = policy.metadata;
    const written = isRecord(spec) && policy.rolloutSpec ? { ...spec, rollout: policy.rolloutSpec } : spec;
    return {
      apiVersion: API_VERSION,
      kind: "HealthPolicy",
      metadata: metadataOf(policy.name, labels, annotations),
      spec: written,
      status,
    };
  },
});

export const budgets = defineResource({
  names: ["budgets", "budget", "remediationbudgets", "remediationbudget"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      readPages(async (at) => (await request(ListBudgets, at)).page),
      filters,
    ),
  key: ({ name }) => name,
  columns: [
    ["NAME", ({ name }) => name],
    ["STATE", ({ enabled, tripped }) => (enabled ? stateCell(tripped ? "TRIPPED" : "OK") : "OFF")],
    ["SPENT", ({ spent, limit }) => `${spent}/${limit}`],
    ["WINDOW", ({ windowSeconds }) => span(windowSeconds)],
    ["WAITING", ({ waiting }) => waiting],
    ["TRIPPED-FOR", ({ trippedAt }) => age(trippedAt)],
    ["CLUSTERS", ({ spec }) => selectorText(spec, "clusterSelector")],
    ["CAUSE", ({ tripMessage }) => tripMessage],
  ],
  wide: [
    ["MACHINES", ({ machineCount }) => machineCount],
    ["VERSION", ({ version }) => version],
    ["BUILT-IN", ({ builtIn }) => (builtIn ? "yes" : "no")],
  ],
  structured: ({ name, spec, metadata: { labels, annotations, source }, ...status }) => ({
    apiVersion: API_VERSION,
    kind: "RemediationBudget",
    metadata: metadataOf(name, labels, annotations),
    spec,
    status: { ...status, source },
  }),
});

export const presets = defineResource({
  names: ["presets", "preset"],
  filters: ["name"],
  list: (filters) =>
    namedAmong(
      request(ListPresets, {}).then((result) => whole(result.presets)),
      filters,
    ),
  key: ({ name }) => name,
  columns: [
    ["NAME", ({ name }) => name],
    ["DESCRIPTION", ({ description }) => description],
  ],
  wide: [["RULES", ({ rules }) => rulesText(rules)]],
});

function usesText({
  totalCount,
  nodes,
}: {
  totalCount: number;
  nodes: { cluster: { displayName: string } | null }[];
}): string | null {
  const names = [...new Set(nodes.flatMap(({ cluster }) => cluster?.displayName ?? []))];
  return [...names, ...(totalCount > nodes.length ? [`and ${totalCount - nodes.length} more`] : [])].join(", ") || null;
}

export const classes = defineResource({
  names: ["classes", "class", "clusterclasses", "clusterclass", "cc"],
  filters: ["name", "namespace", "registration"],
  manyToAName: true,
  async list({ name, namespace, registration: management }) {
    const { items } = await readPages(
      async (at) => (await request(ListClasses, { filter: { name, namespace, management }, ...at })).page,
      undefined,
      20,
    );
    return whole(items.flatMap(({ parts, ...clusterClass }) => parts.map((part) => ({ ...clusterClass, ...part }))));
  },
  key: ({ management, namespace, name, machineDeploymentClass }) =>
    JSON.stringify([management, namespace, name, machineDeploymentClass]),
  columns: [
    ["NAME", ({ name }) => name],
    ["NAMESPACE", ({ namespace }) => namespace],
    ["REGISTRATION", ({ management }) => management],
    ["PART", ({ machineDeploymentClass }) => machineDeploymentClass ?? "control plane"],
    ["OWN-CHECK", ({ healthCheck }) => (isRecord(healthCheck) ? "yes" : "no")],
    ["DEFAULT", ({ defaults }) => defaults.map(({ name, version }) => versioned(name, version)).join(", ") || null],
    ["INHERIT", ({ inherits }) => inherits.totalCount],
    ["OVERRIDE", ({ overrides }) => overrides.totalCount],
    ["DISABLE", ({ disables }) => disables.totalCount],
  ],
  wide: [
    ["OVERRIDDEN-IN", ({ overrides }) => usesText(overrides)],
    ["DISABLED-IN", ({ disables }) => usesText(disables)],
  ],
});

export const advice = defineResource({
  names: ["advice", "advice"],
  filters: ["selector", "policy", "type"],
  list({ selector, policy, type }, limit) {
    const filter = { clusterSelector: selector, policy, codes: enumValues("AdviceCode", type) };
    return readPages(async (at) => (await request(ListAdvice, { filter, ...at })).page, limit);
  },
  key: ({ code, message }) => `${code} ${message}`,
  columns: [
    ["SEVERITY", ({ severity }) => stateCell(severity)],
    ["TYPE", ({ code }) => code],
    ["MESSAGE", ({ message }) => message],
  ],
  wide: [
    ["CLUSTERS", ({ clusterCount }) => clusterCount],
    ["MACHINES", ({ machineCount }) => machineCount],
  ],
});
