import type { Db } from "../../store/database.ts";
import { activateVersions, insertVersions } from "../../store/policies.ts";
import { type ActorContext, requireRole } from "../caller.ts";
import type { ChangeOptions, Effects } from "../change.ts";
import { Refusal } from "../errors.ts";
import { readNote } from "../inputs.ts";
import { type GateOptions, throughGate } from "../previews/gate.ts";
import {
  type AppliedManifests,
  announcePolicies,
  type EditOutcome,
  onlyPolicies,
  type PolicyChange,
} from "./changes.ts";
import type { Drafts } from "./drafts.ts";
import { type EditOptions, planPolicies, type PolicyPlan } from "./plan.ts";

export interface EditInput extends ChangeOptions, GateOptions {
  note?: string | null;
}

/** Puts in force policies that come from no file, or throws a `Refusal` with all that stands in the way. */
export async function applyDrafts(
  tx: Db,
  context: ActorContext,
  effects: Effects,
  drafts: Pick<Drafts, "policies" | "warnings">,
  options: EditOptions & GateOptions,
): Promise<AppliedManifests> {
  const { plans, errors, warnings } = await planPolicies(tx, context, drafts.policies, options);
  if (errors.length > 0) throw new Refusal(errors);
  const changes = plans.map(changeOf);
  if (changes.some(({ outcome }) => outcome !== "UNCHANGED")) {
    const reach = { scope: requireRole(context.caller, "OPERATOR"), now: context.now };
    const { condemnedCount } = await throughGate(tx, reach, options, () => storePlans(tx, plans));
    announcePolicies(context, effects, changes, readNote(options.note), condemnedCount);
  }
  return onlyPolicies(changes, [...drafts.warnings, ...warnings]);
}

/** Only within `throughGate`. */
export async function storePlans(tx: Db, plans: readonly PolicyPlan[]): Promise<void> {
  const changed = plans.filter((plan) => outcomeOf(plan) !== "UNCHANGED");
  if (changed.length === 0) return;
  await insertVersions(
    tx,
    changed.filter((plan) => plan.created).map((plan) => plan.version),
  );
  await activateVersions(
    tx,
    changed.map(({ version: { name, version } }) => ({ name, version })),
  );
}

export function changeOf(plan: PolicyPlan): PolicyChange {
  return {
    name: plan.version.name,
    outcome: outcomeOf(plan),
    version: plan.version.version,
    previousVersion: plan.existing?.active?.version ?? null,
    before: plan.existing?.active?.spec ?? null,
    after: plan.version.spec,
  };
}

function outcomeOf({ existing, version, created }: PolicyPlan): EditOutcome {
  if (existing === null) return "CREATED";
  if (created) return "UPDATED";
  return existing.active?.version === version.version && !existing.pinned ? "UNCHANGED" : "ACTIVATED";
}
