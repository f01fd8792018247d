import { groupBy } from "../../core/lists.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { governingPolicies } from "../../core/policy/govern.ts";
import { fieldsBelow, loosenedFields } from "../../core/policy/loosening.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { type ClusterOutline, listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { listMachineGroups } from "../../store/machine-groups.ts";
import { findPinnedSpecs, type PolicyRecord } from "../../store/policies.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type Caller, scopeOf } from "../caller.ts";
import { RequestError } from "../errors.ts";
import { confines, inScope } from "../scope.ts";
import type { PolicyDraft } from "./drafts.ts";
import { policyFinder, rulesAfter } from "./in-force.ts";

interface Sides {
  cluster: ClusterOutline;
  before: PolicyVersion[];
  after: PolicyVersion[];
}

/** Overriding a brake for one repair takes an admin, and so must loosening it for all. */
export async function requireAdminToLoosen(
  tx: Db,
  caller: Caller,
  { name, spec }: PolicyDraft,
  existing: PolicyRecord | null,
): Promise<void> {
  if (confines(scopeOf(caller, "ADMIN"), spec.clusterSelector)) return;
  const inForce = [existing?.active?.spec ?? null, ...(existing?.pinned ? await findPinnedSpecs(tx, name) : [])];
  const fields = [...new Set(inForce.flatMap((replaced) => loosenedFields(spec, replaced)))];
  if (fields.length === 0) return;
  throw forbidden(caller, `HealthPolicy ${name} would loosen the brakes on the Machines that it selects`, name, fields);
}

/**
 * Brakes also loosen where Machines pass to another policy, because theirs is outranked, narrowed or archived.
 * `names` are the policies that are edited, and `saved` the versions of them that will be in force.
 */
export async function requireAdminToHandOver(
  tx: Db,
  caller: Caller,
  names: readonly string[],
  saved: PolicyVersion[],
): Promise<void> {
  const clusters = await clustersAtRisk(tx, caller, new Set(names), saved);
  if (clusters.length === 0) return;
  const policies = clusters.flatMap(({ before, after }) => [...before, ...after]);
  const labelKeys = new Set(policies.flatMap(({ spec }) => labelKeysOf(spec.selector ?? {})));
  const ids = clusters.map(({ cluster }) => cluster.id);
  const groups = groupBy(await listMachineGroups(tx, ids, [...labelKeys]), ({ clusterId }) => clusterId);
  for (const { cluster, before, after } of clusters) {
    for (const group of groups.get(cluster.id) ?? []) {
      const [heir, ...tied] = governingPolicies(after, group, cluster.topology);
      // With no policy, or with a tie, nothing is repaired.
      if (heir === undefined || tied.length > 0) continue;
      for (const { name, spec } of governingPolicies(before, group, cluster.topology)) {
        const fields = fieldsBelow(heir.spec, spec);
        if (fields.length === 0) continue;
        const move = `Machines of cluster ${cluster.name} would pass from HealthPolicy ${name} to ${heir.name}`;
        throw forbidden(caller, `${move}, which has looser brakes`, heir.name, fields);
      }
    }
  }
}

/** The clusters that the edit touches, whose policies differ in their brakes, and of which the caller is no admin. */
async function clustersAtRisk(
  tx: Db,
  caller: Caller,
  names: ReadonlySet<string>,
  saved: PolicyVersion[],
): Promise<Sides[]> {
  const administered = scopeOf(caller, "ADMIN");
  if (administered.kind === "fleet") return [];
  const rules = await loadFleetRules(tx);
  const [findBefore, findAfter] = [policyFinder(rules), policyFinder(rulesAfter(rules, names, saved))];
  return (await listClusterOutlines(tx, [scopeOf(caller, "OPERATOR")]))
    .filter(({ labels }) => !inScope(administered, labels))
    .map((cluster) => ({
      cluster,
      before: findBefore(cluster).map(({ policy }) => policy),
      after: findAfter(cluster).map(({ policy }) => policy),
    }))
    .filter(({ before, after }) => [...before, ...after].some(({ name }) => names.has(name)))
    .filter(({ before, after }) =>
      after.some((to) => before.some((from) => fieldsBelow(to.spec, from.spec).length > 0)),
    );
}

function forbidden(caller: Caller, problem: string, policy: string, fields: string[]): RequestError {
  const need = `This needs the admin role on those clusters, which ${caller.name} does not have.`;
  return new RequestError("FORBIDDEN", `${problem} (${fields.join(", ")}). ${need}`, { policy, fields });
}
