import { laddersOf } from "../../core/policy/ladders.ts";
import { templatesOf } from "../../core/steps/index.ts";
import type { TemplateUse } from "../../providers/contract.ts";
import { listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { loadFleetRules } from "../../store/rules.ts";
import type { Scope } from "../../store/scope.ts";
import { policyFinder } from "../policies/in-force.ts";

/** The templates that the policies in force in a registration's clusters name, once for each namespace. */
export async function templateUses(db: Db, scope: Scope, registrationId: number): Promise<TemplateUse[]> {
  const rules = await loadFleetRules(db);
  const versions = [...rules.active, ...[...rules.pins.values()].flatMap((pinned) => [...pinned.values()])];
  // Most fleets name none, and need not have their clusters read.
  if (!versions.some((each) => each && templatesOf(laddersOf(each).all).length > 0)) return [];
  const find = policyFinder(rules);
  const uses = new Map<string, TemplateUse>();
  for (const cluster of await listClusterOutlines(db, [scope])) {
    if (cluster.registrationId !== registrationId) continue;
    for (const { policy } of find(cluster).filter((each) => each.policy.spec.delivery !== "Native")) {
      for (const ref of templatesOf(laddersOf(policy).all)) {
        const key = [policy.name, ref.apiVersion, ref.kind, ref.name, ref.namespace ?? cluster.namespace].join(" ");
        uses.set(key, { policy: policy.name, ref, clusterNamespace: cluster.namespace });
      }
    }
  }
  return [...uses.values()];
}
