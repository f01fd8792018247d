import type { PolicyVersion } from "../../core/model/policy.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { inForce, type PolicyVersions } from "../../core/preview/shadow.ts";
import { maySelect, type ClusterStatus } from "../../core/rollout/cluster-status.ts";
import { listSourceRecords } from "../../store/manifest-records.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { readConfiguration } from "../configuration/apply.ts";
import { compare } from "../configuration/entries.ts";
import { POLICIES } from "../configuration/policies.ts";
import { Refusal } from "../errors.ts";
import { resolveDrafts, versionNumber } from "../policies/bases.ts";
import type { ManifestInput } from "../policies/drafts.ts";
import { nameTaken, outOfScope, undeliverable } from "../policies/plan.ts";
import { confinesPolicy } from "../policies/visibility.ts";
import { confines } from "../scope.ts";

export interface DraftsInput extends ManifestInput {
  /** Suppose too that this source's policies which the files lack are retired. */
  pruneSource?: string | null;
}

export interface DraftVersions {
  drafts: PolicyVersion[];
  retired?: string[];
}

/**
 * The files' policies and those that extend them, numbered as an apply would number them and refused where it would
 * refuse their content.
 */
export async function readDraftVersions(context: ReadContext, input: DraftsInput): Promise<DraftVersions> {
  const scope = requireRole(context.caller, "VIEWER");
  const source = input.pruneSource ?? null;
  const { policies: given } = await readConfiguration(context.caller, { ...input, pruneAll: source !== null });
  const records = source === null ? [] : await listSourceRecords(context.database, source);
  const owned = records.filter(({ kind }) => kind === "HealthPolicy").map(({ name }) => name);
  const entries = await compare(context.database, context.caller, POLICIES, given, owned);
  const retired = entries.filter(({ draft, stored }) => draft === null && stored?.readable).map(({ name }) => name);
  // A team's folder may hold the base that it can only read, as long as that is unchanged.
  const quoted = entries.filter(({ differs, stored }) => !differs && stored && !confinesPolicy(scope, stored.policy));
  const policies = given.filter(({ name }) => !quoted.some((entry) => entry.name === name));
  const { drafts, stored, errors } = await resolveDrafts(context.database, scope, policies);
  const versions = drafts.map((draft) => {
    const { name, spec } = draft;
    const existing = stored.get(name);
    if (!confines(scope, spec.clusterSelector)) errors.push(outOfScope(draft));
    else if (existing && !confinesPolicy(scope, existing)) errors.push(nameTaken(draft));
    errors.push(...undeliverable(draft));
    return { name, spec, version: versionNumber(existing, spec) };
  });
  if (errors.length > 0) throw new Refusal(errors);
  return { drafts: versions.filter(({ name }) => !retired.includes(name)), retired };
}

export function suppositionOf({ drafts, retired = [] }: DraftVersions): PolicyVersions {
  const supposed = new Map<string, PolicyVersion | null>(drafts.map((draft) => [draft.name, draft]));
  for (const name of retired) supposed.set(name, null);
  return supposed;
}

/** Whether a draft, or the version that it would replace, selects the cluster. */
export function concerns(drafts: PolicyVersions, cluster: ClusterStatus, rules: ClusterRules): boolean {
  return [...drafts.values(), ...inForce(rules, drafts).values()].some((policy) => maySelect(policy?.spec, cluster));
}
