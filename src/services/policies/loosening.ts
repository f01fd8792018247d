import { equal } from "../../core/equal.ts";
import { groupBy } from "../../core/lists.ts";
import type { MirroredCheck } from "../../core/model/facts.ts";
import type { PolicySpec, PolicyVersion } from "../../core/model/policy.ts";
import { governingPolicies } from "../../core/policy/govern.ts";
import { fieldsBelow, loosenedFields } from "../../core/policy/loosening.ts";
import { outrankedGuards, takeoverOf } from "../../core/policy/takeover.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { listed } from "../../core/words.ts";
import { type ClusterOutline, listClusterChecks, listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { listMachineGroups } from "../../store/machine-groups.ts";
import { findPinnedSpecs, type PolicyRecord } from "../../store/policies.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type Caller, scopeOf } from "../caller.ts";
import { Refusal, RequestError } from "../errors.ts";
import { confines, inScope } from "../scope.ts";
import type { PolicyDraft } from "./drafts.ts";
import { policyFinder, rulesAfter } from "./in-force.ts";

interface Sides {
  cluster: ClusterOutline;
  before: PolicyVersion[];
  after: PolicyVersion[];
  /** The guarded checks that the caller may not drop. */
  guarded: MirroredCheck[];
}

/** Overriding a brake for one repair takes an admin, and so must loosening it for all. */
export async function requireAdminToLoosen(
  tx: Db,
  caller: Caller,
  { name, spec }: PolicyDraft,
  existing: PolicyRecord | null,
): Promise<void> {
  const active = existing?.active?.spec ?? null;
  if (!equal(active, spec)) for (const each of [active ?? {}, spec]) requireAdminForLocks(caller, { name, spec: each });
  if (confines(scopeOf(caller, "ADMIN"), spec.clusterSelector)) return;
  const inForce = [active, ...(existing?.pinned ? await findPinnedSpecs(tx, name) : [])];
  const loosened = [...new Set(inForce.flatMap((replaced) => loosenedFields(spec, replaced)))];
  const fields = loosened.filter((field) => !isGrantedByBase(spec, field));
  if (fields.length === 0) return;
  throw forbidden(caller, `HealthPolicy ${name} would loosen the brakes on the Machines that it selects`, name, fields);
}

/** An exception that a base has may be inherited on the Machines that the base selects. */
function isGrantedByBase(spec: PolicySpec, field: string): boolean {
  const base = spec.resolvedFrom?.base.spec;
  return base !== undefined && !loosenedFields({ ...spec, priority: base.priority }, base).includes(field);
}

/** Any edit of a policy with locks could undo them, if only by its selector. */
export function requireAdminForLocks(caller: Caller, { name, spec }: Pick<PolicyVersion, "name" | "spec">): void {
  if (spec.locks === undefined || confines(scopeOf(caller, "ADMIN"), spec.clusterSelector)) return;
  throw forbidden(caller, `HealthPolicy ${name} locks rules or brakes, so only an admin may change it`, name, [
    "spec.locks",
  ]);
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
  const selecting = clusters.flatMap(({ before, after, guarded }) => [
    ...[...before, ...after].map(({ spec }) => spec),
    ...guarded,
  ]);
  const labelKeys = new Set(selecting.flatMap(({ selector }) => labelKeysOf(selector ?? {})));
  const ids = clusters.map(({ cluster }) => cluster.id);
  const groups = groupBy(await listMachineGroups(tx, ids, [...labelKeys]), ({ clusterId }) => clusterId);
  for (const sides of clusters) {
    const { cluster, before, after } = sides;
    for (const group of groups.get(cluster.id) ?? []) {
      refuseTakeover(caller, sides, group);
      refuseOutrankedGuard(sides, group);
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

function isBeyond(caller: Caller): (policy: PolicyVersion) => boolean {
  const scope = scopeOf(caller, "OPERATOR");
  return ({ spec }) => !confines(scope, spec.clusterSelector);
}

/** With no lock at all, a team still cannot blind a policy that it may not edit, by outranking it or tying with it. */
function refuseTakeover(
  caller: Caller,
  { cluster, before, after }: Sides,
  group: Parameters<typeof takeoverOf>[2],
): void {
  const [was, is] = [before, after].map((policies) => takeoverOf(policies, isBeyond(caller), group, cluster.topology));
  const lost = is?.lostRules.filter((rule) => !was?.lostRules.includes(rule)) ?? [];
  if (!is || lost.length === 0) return;
  const names = listed(is.by.map(({ name }) => name));
  const how = is.by.length > 1 ? `${names} would tie` : `HealthPolicy ${names} would outrank it`;
  const problem = `Machines of cluster ${cluster.name} would lose ${listed(lost, 10)} of HealthPolicy ${is.from.name}, as ${how}`;
  const fix = `Add "extends: ${is.from.name}" to keep its rules. Dropping them needs the admin role on those clusters.`;
  throw new Refusal([{ code: "REFUSED", field: "spec.extends", message: `${problem}.`, fix }]);
}

/** Before guard such a check ran whatever a team wrote, and guard must not make it any easier to blind. */
function refuseOutrankedGuard(
  { cluster, before, after, guarded }: Sides,
  group: Parameters<typeof outrankedGuards>[1],
): void {
  const facts = { topology: cluster.topology, mirroredChecks: guarded };
  const was = outrankedGuards(before, group, facts);
  const lost = outrankedGuards(after, group, facts).filter((each) => !was.some((other) => equal(each, other)));
  if (lost.length === 0) return;
  const rules = listed(
    lost.map(({ rule, origin }) => `${rule} of the guarded ${origin}`),
    10,
  );
  const message = `Machines of cluster ${cluster.name} would lose ${rules}, as a policy outranks a guarded check.`;
  const fix = "Add those rules to the policy. Dropping them needs the admin role on those clusters.";
  throw new Refusal([{ code: "REFUSED", field: "spec.checks", message, fix }]);
}

/** The clusters that the edit touches, where it could loosen a brake or drop a rule, and of which the caller is no admin. */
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
  const operated = scopeOf(caller, "OPERATOR");
  const touched = (await listClusterOutlines(tx, [operated]))
    .filter(({ labels }) => !inScope(administered, labels))
    .map((cluster) => ({
      cluster,
      before: findBefore(cluster).map(({ policy }) => policy),
      after: findAfter(cluster).map(({ policy }) => policy),
    }))
    .filter(({ before, after }) => [...before, ...after].some(({ name }) => names.has(name)));
  // An operator of the whole fleet may drop any policy's unlocked rules, and so a guarded check's too.
  const ids = touched.map(({ cluster }) => cluster.id);
  const checked = operated.kind === "fleet" ? [] : await listClusterChecks(tx, [operated], ids);
  const guardedIn = new Map(
    checked.map(({ id, mirroredChecks }) => [id, mirroredChecks.filter((each) => each.guarded)]),
  );
  return touched
    .map((sides) => ({ ...sides, guarded: guardedIn.get(sides.cluster.id) ?? [] }))
    .filter(
      ({ before, after, guarded }) =>
        guarded.length > 0 ||
        after.some(isBeyond(caller)) ||
        after.some((to) => before.some((from) => fieldsBelow(to.spec, from.spec).length > 0)),
    );
}

function forbidden(caller: Caller, problem: string, policy: string, fields: string[]): RequestError {
  const need = `This needs the admin role on those clusters, which ${caller.name} does not have.`;
  return new RequestError("FORBIDDEN", `${problem} (${fields.join(", ")}). ${need}`, { policy, fields });
}
