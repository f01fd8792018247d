import { groupBy } from "../../core/lists.ts";
import { CLUSTER_LABEL } from "../../core/model/basics.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { selectsCluster } from "../../core/policy/govern.ts";
import { type ClusterOutline, listClusterOutlines } from "../../store/cluster-checks.ts";
import { type FleetRules, loadFleetRules, rulesFor } from "../../store/rules.ts";
import { type ReadContext, requireRole } from "../caller.ts";

export type PolicyRules = Pick<FleetRules, "active" | "pins">;

export interface ActivePolicy {
  clusterId: number;
  policy: PolicyVersion;
  pinned: boolean;
}

/**
 * Finds the versions that are in force for a cluster and select it. Imports leave a few policies for every cluster,
 * so those that name one are looked up, not tried.
 */
export function policyFinder({
  active,
  pins,
}: PolicyRules): (cluster: Pick<ClusterOutline, "id" | "mode" | "labels" | "topology">) => ActivePolicy[] {
  const byCluster = groupBy(active, ({ spec }) => spec.clusterSelector?.matchLabels?.[CLUSTER_LABEL] ?? null);
  return (cluster) => {
    const named = byCluster.get(cluster.labels[CLUSTER_LABEL] ?? "") ?? [];
    const candidates = [...(byCluster.get(null) ?? []), ...named];
    return rulesFor({ active: candidates, pins, holds: [], trippedBudgets: [] }, cluster)
      .policies.filter(({ spec }) => selectsCluster(spec, cluster.labels, cluster.topology))
      .map((policy) => ({ clusterId: cluster.id, policy, pinned: pins.get(cluster.id)?.has(policy.name) ?? false }))
      .toSorted((a, b) => (a.policy.name < b.policy.name ? -1 : 1));
  };
}

/** The rules as they would be with these policies replaced in every cluster. One that is not in `saved` is archived. */
export function rulesAfter(
  { active, pins }: PolicyRules,
  names: ReadonlySet<string>,
  saved: PolicyVersion[],
): PolicyRules {
  return {
    active: [...active.filter(({ name }) => !names.has(name)), ...saved],
    pins: new Map([...pins].map(([id, pinned]) => [id, new Map([...pinned].filter(([name]) => !names.has(name)))])),
  };
}

/** For each of these policies, the caller's clusters that it selects, by id. */
export async function clustersOfPolicies(
  context: ReadContext,
  names: readonly string[],
): Promise<Map<string, ActivePolicy[]>> {
  const clusters = await listClusterOutlines(context.database, [requireRole(context.caller, "VIEWER")]);
  const { active, pins } = await loadFleetRules(context.database);
  const wanted = new Set(names);
  const find = policyFinder({ active: active.filter(({ name }) => wanted.has(name)), pins });
  return groupBy(clusters.flatMap(find), ({ policy }) => policy.name);
}
