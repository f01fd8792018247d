import type { Problem } from "../../manifests/problem.ts";
import type { Db } from "../../store/database.ts";
import { insertVersions, type VersionRecord } from "../../store/policies.ts";
import type { ActorContext } from "../caller.ts";
import { Refusal } from "../errors.ts";
import type { PolicyDraft } from "./drafts.ts";
import { planPolicies } from "./plan.ts";

export interface StagedVersion {
  version: VersionRecord;
  /** False where the active or the latest version already has this content. */
  created: boolean;
  activeVersion: number | null;
  warnings: Problem[];
}

/** Stores a version without putting it in force, under the same checks as an apply. The policies stay locked. */
export async function stageVersion(
  tx: Db,
  context: ActorContext,
  draft: PolicyDraft,
  options: { note?: string | null; expectedVersion?: number | null; allowScopeChange?: boolean | null },
): Promise<StagedVersion> {
  const version = options.expectedVersion ?? null;
  const expectedVersions = version === null ? [] : [{ policy: draft.name, version }];
  const { plans, errors, warnings } = await planPolicies(tx, context, [draft], { ...options, expectedVersions });
  const [plan] = plans;
  if (plan === undefined || errors.length > 0) throw new Refusal(errors);
  if (plan.created) await insertVersions(tx, [plan.version]);
  return {
    version: plan.version,
    created: plan.created,
    activeVersion: plan.existing?.active?.version ?? null,
    warnings,
  };
}
