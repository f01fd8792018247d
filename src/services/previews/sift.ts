import { equal } from "../../core/equal.ts";
import type { PolicySpec } from "../../core/model/policy.ts";
import { compilePolicy } from "../../core/policy/compile.ts";
import { inForce, type Supposition } from "../../core/preview/shadow.ts";
import type { Db } from "../../store/database.ts";
import { clustersInQuestion } from "../../store/preview-filter.ts";
import { type FleetRules, rulesFor } from "../../store/rules.ts";
import type { ClusterStanding } from "../../store/standings.ts";

/** Longer paths cost Postgres more than they save. */
const MAX_RULES = 200;

function reachOf({ clusterSelector, clusterClass, selector, priority, delivery }: PolicySpec): object {
  return { clusterSelector, clusterClass, selector, priority, delivery };
}

/**
 * Leaves out the clusters that the drafts cannot change: no Machine is in trouble, none matches a rule of theirs, and
 * none comes under its first check or passes to another policy.
 */
export async function worthJudging(
  db: Db,
  clusters: readonly ClusterStanding[],
  drafts: Supposition,
  fleetRules: FleetRules,
): Promise<ClusterStanding[]> {
  const rules = [...drafts.values()].flatMap((draft) => (draft ? compilePolicy(draft).ruleSet.rules : []));
  if (rules.length > MAX_RULES) return [...clusters];
  const ids: Record<"same" | "wider" | "other", number[]> = { same: [], wider: [], other: [] };
  for (const cluster of clusters) {
    const replaced = [...inForce(rulesFor(fleetRules, cluster), drafts).values()];
    const keepsReach = replaced.every(
      (old) => !old || equal(reachOf(old.spec), reachOf(drafts.get(old.name)?.spec ?? {})),
    );
    if (keepsReach) ids[replaced.includes(null) ? "wider" : "same"].push(cluster.id);
    else ids.other.push(cluster.id);
  }
  const found = await Promise.all([
    clustersInQuestion(db, ids.same, { rules, calmStates: ["HEALTHY", "SKIPPED", "UNCHECKED"] }),
    clustersInQuestion(db, ids.wider, { rules, calmStates: ["HEALTHY", "SKIPPED"] }),
  ]);
  const kept = new Set([...found.flat(), ...ids.other]);
  return clusters.filter(({ id }) => kept.has(id));
}
