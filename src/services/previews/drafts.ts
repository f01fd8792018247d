import { equal } from "../../core/equal.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import type { ClusterRules } from "../../core/model/rules.ts";
import { inForce, type PolicyVersions } from "../../core/preview/shadow.ts";
import { maySelect, type ClusterStatus } from "../../core/rollout/cluster-status.ts";
import { nativeProblems } from "../../providers/cluster-api/native/expressible.ts";
import { findPolicies } from "../../store/policies.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { Refusal, type UserError } from "../errors.ts";
import { errorAt, type ManifestInput, readDrafts } from "../policies/drafts.ts";
import { nameTaken, outOfScope } from "../policies/plan.ts";
import { confinesPolicy } from "../policies/visibility.ts";
import { confines } from "../scope.ts";

/** The files' policies, numbered as an apply would number them and refused where it would refuse their content. */
export async function readDraftVersions(context: ReadContext, input: ManifestInput): Promise<PolicyVersion[]> {
  const scope = requireRole(context.caller, "OPERATOR");
  const { policies } = await readDrafts(context.caller, input);
  const stored = await findPolicies(
    context.database,
    policies.map(({ name }) => name),
  );
  const errors: UserError[] = [];
  const versions = policies.map((draft) => {
    const { name, spec } = draft;
    const existing = stored.find((policy) => policy.name === name);
    if (!confines(scope, spec.clusterSelector)) errors.push(outOfScope(draft));
    else if (existing && !confinesPolicy(scope, existing)) errors.push(nameTaken(draft));
    errors.push(
      ...nativeProblems(spec).map(({ field, message, fix }) => errorAt("INVALID", draft, field, message, fix)),
    );
    const same = [existing?.active, existing?.latest].find((version) => version && equal(version.spec, spec));
    return { name, spec, version: same?.version ?? (existing?.latest.version ?? 0) + 1 };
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
