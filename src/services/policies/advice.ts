import { withDisplayNames } from "../../core/cluster-names.ts";
import { optionalConditions } from "../../core/advice/conditions.ts";
import { Adviser } from "../../core/advice/index.ts";
import { budgetRemarks } from "../../core/advice/limits.ts";
import type { Advice, AdviceCode, SurveyedCluster } from "../../core/advice/model.ts";
import { batchesOf, groupBy } from "../../core/lists.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { BudgetSpec, PolicyVersion } from "../../core/model/policy.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { listBudgets } from "../../store/budgets.ts";
import { type ClusterChecks, listClusterChecks, listClusterOutlines } from "../../store/cluster-checks.ts";
import { countMachines, listMachineGroups } from "../../store/machine-groups.ts";
import { sampleMachines } from "../../store/machine-samples.ts";
import { loadFleetRules } from "../../store/rules.ts";
import type { Scope } from "../../store/scope.ts";
import { readJoins } from "../../store/statistics/joins.ts";
import { EVERY_MACHINE } from "../../store/statistics/sample.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { readInTurn } from "../read-ahead.ts";
import { confines } from "../scope.ts";
import type { ObjectChange, PolicyChange } from "./changes.ts";
import { type PolicyRules, policyFinder, rulesAfter } from "./in-force.ts";
import { scopesOf } from "./visibility.ts";

export interface AdviceFilter {
  codes?: readonly AdviceCode[] | null;
  policy?: string | null;
  clusterSelector?: LabelSelector | null;
}

const CLUSTERS_PER_BATCH = 250;
const JOIN_HISTORY_MS = 30 * 86_400_000;

export async function adviseOnFleet(
  context: ReadContext,
  { codes, policy, clusterSelector }: AdviceFilter,
): Promise<Advice[]> {
  const scopes = scopesOf(requireRole(context.caller, "VIEWER"), clusterSelector);
  const isWhollySeen = ({ spec }: { spec: { clusterSelector?: LabelSelector } }): boolean =>
    scopes.every((scope) => confines(scope, spec.clusterSelector));
  const rules = await loadFleetRules(context.database);
  const pinned = new Set([...rules.pins.values()].flatMap((pins) => [...pins.values()].flatMap((each) => each ?? [])));
  const subjects = policy ? [...rules.active, ...pinned].filter(({ name }) => name === policy) : null;
  const adviser = await survey(context, scopes, rules, subjects, codes?.includes("STARTUP_TIMEOUT_TIGHT") ?? true);
  await noteBudgets(context, adviser, (await listBudgets(context.database)).filter(isWhollySeen));
  return adviser
    .conclude(rules.active.filter(isWhollySeen))
    .filter((advice) => (codes?.includes(advice.code) ?? true) && (!policy || advice.policyNames.includes(policy)));
}

export type EditedPolicy = Pick<PolicyChange, "name" | "version" | "before" | "after">;

/** Advice on what an edit touched, as if it were stored: so a dry run gets the same. */
export async function adviseOnEdit(
  context: ReadContext,
  { policies, budgets }: { policies: readonly EditedPolicy[]; budgets: readonly ObjectChange<BudgetSpec>[] },
): Promise<Advice[]> {
  const names = new Set(policies.map(({ name }) => name));
  const saved = policies.flatMap(({ name, version, after }) =>
    after ? { name, version: version ?? 0, spec: after } : [],
  );
  // What a policy selected before may be left uncovered now.
  const replaced = policies.flatMap(({ name, before }) => (before ? { name, version: 0, spec: before } : []));
  const rules = rulesAfter(await loadFleetRules(context.database), names, saved);
  const adviser = await survey(context, [requireRole(context.caller, "VIEWER")], rules, [...saved, ...replaced], true);
  const onPolicies = adviser
    .conclude(saved)
    .filter(({ code, policyNames }) => code === "UNCOVERED_MACHINES" || policyNames.some((name) => names.has(name)));
  const budgetAdviser = new Adviser();
  await noteBudgets(
    context,
    budgetAdviser,
    budgets.flatMap(({ name, after }) => (after ? { name, spec: after } : [])),
  );
  return [...budgetAdviser.conclude([]), ...onPolicies];
}

/** Looks at the clusters in scope; given `subjects`, only at those that one of them selects. */
async function survey(
  context: Pick<Backend, "database" | "now">,
  scopes: Scope[],
  rules: PolicyRules,
  subjects: PolicyVersion[] | null,
  withJoins: boolean,
): Promise<Adviser> {
  const adviser = new Adviser();
  if (subjects?.length === 0) return adviser;
  const findSubjects = subjects && policyFinder({ active: subjects, pins: new Map() });
  const outlines = await listClusterOutlines(context.database, scopes);
  const ids = outlines.filter((cluster) => findSubjects?.(cluster).length !== 0).map(({ id }) => id);
  const names = new Map(withDisplayNames(outlines).map(({ id, name }) => [id, name]));
  const find = policyFinder(rules);
  async function read(batch: number[]): Promise<SurveyedCluster[]> {
    const clusters = (await listClusterChecks(context.database, scopes, batch)).map((cluster) => ({
      ...cluster,
      name: names.get(cluster.id) ?? cluster.name,
      policies: find(cluster).map(({ policy }) => policy),
    }));
    return withMachines(context, clusters, withJoins);
  }
  for await (const [, clusters] of readInTurn([...batchesOf(ids, CLUSTERS_PER_BATCH)], read)) {
    for (const cluster of clusters) adviser.survey(cluster);
  }
  return adviser;
}

async function withMachines(
  context: Pick<Backend, "database" | "now">,
  clusters: (ClusterChecks & { policies: PolicyVersion[] })[],
  withJoins: boolean,
): Promise<SurveyedCluster[]> {
  const clusterIds = clusters.map(({ id }) => id);
  const selectors = clusters.flatMap(({ policies, mirroredChecks }) => [
    ...policies.map(({ spec }) => spec),
    ...mirroredChecks,
  ]);
  const labelKeys = new Set(selectors.flatMap(({ selector }) => labelKeysOf(selector ?? {})));
  const now = context.now();
  const sample = { clusterIds, from: now - JOIN_HISTORY_MS, to: now, ...EVERY_MACHINE };
  const sampled = clusters.filter(({ policies, mirroredChecks }) =>
    [...policies.map(({ spec }) => spec), ...mirroredChecks].some((each) => optionalConditions(each).length > 0),
  );
  const [groups, joins, samples] = await Promise.all([
    listMachineGroups(context.database, clusterIds, [...labelKeys]),
    withJoins ? readJoins(context.database, sample) : [],
    sampleMachines(
      context.database,
      sampled.map(({ id }) => id),
    ),
  ]);
  const samplesOf = groupBy(samples, (each) => each.clusterId);
  const [groupsOf, joinsOf] = [groupBy(groups, (each) => each.clusterId), groupBy(joins, (each) => each.clusterId)];
  return clusters.map((cluster) => ({
    ...cluster,
    groups: groupsOf.get(cluster.id) ?? [],
    samples: (samplesOf.get(cluster.id) ?? []).map(({ observation }) => observation),
    joinSeconds: new Map(
      [...groupBy(joinsOf.get(cluster.id) ?? [], ({ pool }) => pool)].map(([pool, parts]) => [
        pool,
        parts.flatMap(({ seconds }) => seconds),
      ]),
    ),
  }));
}

async function noteBudgets(
  context: Pick<Backend, "database">,
  adviser: Adviser,
  budgets: { name: string; spec: BudgetSpec }[],
): Promise<void> {
  for (const { name, spec } of budgets) {
    adviser.note(budgetRemarks(name, spec, await countMachines(context.database, spec.clusterSelector)));
  }
}
