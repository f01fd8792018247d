import type { LabelSelector } from "../../core/model/basics.ts";
import type { Problem } from "../../manifests/problem.ts";
import { listBudgets } from "../../store/budgets.ts";
import { findPolicies } from "../../store/policies.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { Refusal, type UserError } from "../errors.ts";
import { confines } from "../scope.ts";
import { type Draft, errorAt, type ManifestInput, readDrafts } from "./drafts.ts";
import { nameTaken, outOfScope } from "./plan.ts";
import { confinesPolicy } from "./visibility.ts";

export interface DraftedObject extends Omit<Draft<unknown>, "spec"> {
  storedVersion: number;
}

/** What the files would create or replace. The version of an object that the caller may not change is not given away. */
export async function checkDrafts(
  { caller, database }: ReadContext,
  input: ManifestInput,
): Promise<{ policies: DraftedObject[]; budgets: DraftedObject[]; warnings: Problem[] }> {
  const scope = requireRole(caller, "OPERATOR");
  const drafts = await readDrafts(caller, input);
  const storedPolicies = await findPolicies(
    database,
    drafts.policies.map(({ name }) => name),
  );
  const storedBudgets = drafts.budgets.length > 0 ? await listBudgets(database) : [];
  // Their versions cannot be expected, so a draft of one could replace what its author has not seen.
  const errors: UserError[] = [...drafts.receivers, ...drafts.clusterModes].map((draft) =>
    errorAt(
      "INVALID",
      draft,
      "kind",
      "must be HealthPolicy or RemediationBudget here",
      'Use "fleetmedic apply" for it.',
    ),
  );

  function describe(
    draft: Draft<{ clusterSelector?: LabelSelector }>,
    stored: { version: number; confined: boolean } | undefined,
  ): DraftedObject {
    if (stored?.confined === false)
      errors.push(confines(scope, draft.spec.clusterSelector) ? nameTaken(draft) : outOfScope(draft));
    return { name: draft.name, file: draft.file, line: draft.line, storedVersion: stored?.version ?? 0 };
  }

  const policies = drafts.policies.map((draft) => {
    const stored = storedPolicies.find(({ name }) => name === draft.name);
    return describe(draft, stored && { version: stored.latest.version, confined: confinesPolicy(scope, stored) });
  });
  const budgets = drafts.budgets.map((draft) => {
    const stored = storedBudgets.find(({ name }) => name === draft.name);
    return describe(
      draft,
      stored && { version: stored.version, confined: confines(scope, stored.spec.clusterSelector) },
    );
  });
  if (errors.length > 0) throw new Refusal(errors);
  return { policies, budgets, warnings: drafts.warnings };
}
