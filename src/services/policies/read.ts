import { groupBy } from "../../core/lists.ts";
import {
  findPolicies,
  findVersions,
  listPolicyReach,
  listVersionSelectors,
  type PolicyFilter,
  type PolicyRecord,
  type VersionKey,
  type VersionRecord,
} from "../../store/policies.ts";
import { listExtensions } from "../../store/policy-children.ts";
import { type Caller, type ReadContext, requireRole, scopeOf } from "../caller.ts";
import { type Page, type PageArguments, pageOfList } from "../paging.ts";
import { confines } from "../scope.ts";
import { readablePolicies } from "./readable.ts";
import { confinesPolicy } from "./visibility.ts";

export async function readPolicies(context: ReadContext, names: readonly string[]): Promise<PolicyRecord[]> {
  const scope = requireRole(context.caller, "VIEWER");
  const policies = await findPolicies(context.database, names);
  if (policies.every((policy) => confinesPolicy(scope, policy))) return policies;
  const readable = await readablePolicies(context);
  const shown = (version: VersionRecord | null): VersionRecord | null =>
    version && readable.allows(version, version.spec.clusterSelector) ? version : null;
  return policies.flatMap((policy) => {
    if (confinesPolicy(scope, policy)) return policy;
    const [active, latest] = [shown(policy.active), shown(policy.latest) ?? shown(policy.active)];
    return readable.governing.has(policy.name) && latest ? { ...policy, active, latest } : [];
  });
}

/** Whether the caller could store a version of it. */
export function mayEditPolicy(caller: Caller, policy: PolicyRecord): boolean {
  const locks = policy.active?.spec.locks !== undefined;
  return confinesPolicy(scopeOf(caller, locks ? "ADMIN" : "OPERATOR"), policy);
}

/** For each of these, the policies in force that extend it and that the caller may read. */
export async function readChildren(
  context: ReadContext,
  bases: readonly string[],
): Promise<Map<string, PolicyRecord[]>> {
  const names = (await listExtensions(context.database))
    .filter(({ base }) => bases.includes(base))
    .map(({ name }) => name);
  return groupBy(await readPolicies(context, names), ({ active }) => active?.spec.extends ?? "");
}

export async function listPolicyNames(context: ReadContext, filter: PolicyFilter): Promise<string[]> {
  const scope = requireRole(context.caller, "VIEWER");
  const policies = await listPolicyReach(context.database, filter);
  const { governing } = await readablePolicies(context);
  return policies
    .filter((policy) => confinesPolicy(scope, policy) || governing.has(policy.name))
    .map((policy) => policy.name);
}

export async function pagePolicies(
  context: ReadContext,
  filter: PolicyFilter,
  args: PageArguments,
): Promise<Page<PolicyRecord>> {
  const page = await pageOfList(args, await listPolicyNames(context, filter), (name) => name);
  return { ...page, nodes: await readPolicies(context, page.nodes) };
}

export async function readVersions(context: ReadContext, keys: readonly VersionKey[]): Promise<VersionRecord[]> {
  const scope = requireRole(context.caller, "VIEWER");
  const versions = await findVersions(context.database, keys);
  if (versions.every(({ spec }) => confines(scope, spec.clusterSelector))) return versions;
  const readable = await readablePolicies(context);
  return versions.filter((version) => readable.allows(version, version.spec.clusterSelector));
}

/** The versions of each policy that the caller may see, newest first. */
export async function listVersionKeys(
  context: ReadContext,
  names: readonly string[],
): Promise<Map<string, VersionKey[]>> {
  const readable = await readablePolicies(context);
  const keys = new Map(names.map((name): [string, VersionKey[]] => [name, []]));
  for (const { name, version, clusterSelector } of await listVersionSelectors(context.database, names)) {
    if (readable.allows({ name, version }, clusterSelector)) keys.get(name)?.push({ name, version });
  }
  return keys;
}
