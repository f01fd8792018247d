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
import { type ReadContext, requireRole } from "../caller.ts";
import { type Page, type PageArguments, pageOfList } from "../paging.ts";
import { confines } from "../scope.ts";
import { confinesPolicy } from "./visibility.ts";

export async function readPolicies(context: ReadContext, names: readonly string[]): Promise<PolicyRecord[]> {
  const scope = requireRole(context.caller, "VIEWER");
  return (await findPolicies(context.database, names)).filter((policy) => confinesPolicy(scope, policy));
}

export async function listPolicyNames(context: ReadContext, filter: PolicyFilter): Promise<string[]> {
  const scope = requireRole(context.caller, "VIEWER");
  const policies = await listPolicyReach(context.database, filter);
  return policies.filter((policy) => confinesPolicy(scope, policy)).map((policy) => policy.name);
}

export async function pagePolicies(
  context: ReadContext,
  filter: PolicyFilter,
  args: PageArguments,
): Promise<Page<PolicyRecord>> {
  const page = await pageOfList(args, await listPolicyNames(context, filter), (name) => name);
  return { ...page, nodes: await readPolicies(context, page.nodes) };
}

/** Each version is judged by its own selector: an older one may have reached further than the policy does now. */
export async function readVersions(context: ReadContext, keys: readonly VersionKey[]): Promise<VersionRecord[]> {
  const scope = requireRole(context.caller, "VIEWER");
  return (await findVersions(context.database, keys)).filter(({ spec }) => confines(scope, spec.clusterSelector));
}

/** The versions of each policy that the caller may see, newest first. */
export async function listVersionKeys(
  context: ReadContext,
  names: readonly string[],
): Promise<Map<string, VersionKey[]>> {
  const scope = requireRole(context.caller, "VIEWER");
  const keys = new Map(names.map((name): [string, VersionKey[]] => [name, []]));
  for (const { name, version, clusterSelector } of await listVersionSelectors(context.database, names)) {
    if (confines(scope, clusterSelector)) keys.get(name)?.push({ name, version });
  }
  return keys;
}
