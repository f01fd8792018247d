import type { PolicyVersion } from "../../core/model/policy.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { inForce, type PolicyVersions } from "../../core/preview/shadow.ts";
import { maySelect, type ClusterStatus } from "../../core/rollout/cluster-status.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { Refusal } from "../errors.ts";
import { resolveDrafts, versionNumber } from "../policies/bases.ts";
import { type ManifestInput, readDrafts } from "../policies/drafts.ts";
import { nameTaken, outOfScope, undeliverable } from "../policies/plan.ts";
import { confinesPolicy } from "../policies/visibility.ts";
import { confines } from "../scope.ts";

/** The files' policies and those that extend them, numbered as an apply would number them and refused where it would refuse their content. */
export async function readDraftVersions(context: ReadContext, input: ManifestInput): Promise<PolicyVersion[]> {
  const scope = requireRole(context.caller, "OPERATOR");
  const { policies } = await readDrafts(context.caller, input);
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
  return versions;
}

export function suppositionOf(drafts: readonly PolicyVersion[]): PolicyVersions {
  return new Map(drafts.map((draft) => [draft.name, draft]));
}

/** Whether a draft, or the version that it would replace, selects the cluster. */
export function concerns(drafts: PolicyVersions, cluster: ClusterStatus, rules: ClusterRules): boolean {
  return [...drafts.values(), ...inForce(rules, drafts).values()].some((policy) => maySelect(policy?.spec, cluster));
}
