import type { Db } from "../../store/database.ts";
import { activateVersions, insertVersions } from "../../store/policies.ts";
import { applyBudgets, planBudgets } from "../budgets/apply.ts";
import { type ActorContext, type ChangeContext, requireRole } from "../caller.ts";
import { change, type ChangeOptions, type Effects } from "../change.ts";
import { Refusal } from "../errors.ts";
import { readNote } from "../inputs.ts";
import { type GateOptions, throughGate } from "../previews/gate.ts";
import { type AppliedManifests, announcePolicies, type EditOutcome, type PolicyChange } from "./changes.ts";
import { type Drafts, type ManifestInput, readDrafts } from "./drafts.ts";
import { type EditOptions, expectationsOf, planPolicies, type PolicyPlan } from "./plan.ts";

export interface EditInput extends ChangeOptions, GateOptions {
  note?: string | null;
}

export async function applyManifests(
  context: ChangeContext,
  input: ManifestInput & EditOptions & EditInput,
): Promise<AppliedManifests> {
  requireRole(context.caller, "OPERATOR");
  const drafts = await readDrafts(context.caller, input);
  if (drafts.budgets.length > 0) requireRole(context.caller, "ADMIN");
  return change(context, "manifestsApply", input, (tx, effects) => applyDrafts(tx, context, effects, drafts, input));
}

/** Puts every draft in force, or throws a `Refusal` with all that stands in the way. */
export async function applyDrafts(
  tx: Db,
  context: ActorContext,
  effects: Effects,
  drafts: Drafts,
  options: EditOptions & GateOptions,
): Promise<AppliedManifests> {
  const policies = await planPolicies(tx, context, drafts.policies, options);
  // Before the budgets are locked, so that no repair's claim waits while Machines are judged.
  const condemnedCount = policies.errors.length === 0 ? await putInForce(tx, context, policies.plans, options) : 0;
  const expected = expectationsOf(options, "budget", drafts.budgets);
  const budgets = await planBudgets(tx, context.caller, drafts.budgets, expected);
  const errors = [...policies.errors, ...budgets.errors];
  if (errors.length > 0) throw new Refusal(errors);

  const changes = policies.plans.map(changeOf);
  const note = readNote(options.note);
  announcePolicies(context, effects, changes, note, condemnedCount);
  return {
    policies: changes,
    budgets: await applyBudgets(tx, effects, budgets.plans, note),
    warnings: [...drafts.warnings, ...policies.warnings],
  };
}

/** Returns how many Machines that newly condemns. */
async function putInForce(tx: Db, context: ActorContext, plans: PolicyPlan[], options: GateOptions): Promise<number> {
  const changed = plans.filter((plan) => outcomeOf(plan) !== "UNCHANGED");
  if (changed.length === 0) return 0;
  const scope = requireRole(context.caller, "OPERATOR");
  const { condemnedCount } = await throughGate(tx, { scope, now: context.now }, options, async () => {
    await insertVersions(
      tx,
      changed.filter((plan) => plan.created).map((plan) => plan.version),
    );
    await activateVersions(
      tx,
      changed.map(({ version: { name, version } }) => ({ name, version })),
    );
  });
  return condemnedCount;
}

function changeOf(plan: PolicyPlan): PolicyChange {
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
