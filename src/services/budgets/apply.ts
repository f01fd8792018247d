import { BUILT_IN_BUDGET_NAME, releaseEvent } from "../../core/budget/index.ts";
import type { BudgetSpec } from "../../core/model/policy.ts";
import { setTripped } from "../../store/budget-ledger.ts";
import { removeBudget, type StoredBudget, saveBudget } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import { removeRecord } from "../../store/manifest-records.ts";
import type { Scope } from "../../store/scope.ts";
import type { Effects } from "../change.ts";
import { refusal } from "../errors.ts";
import type { BudgetDraft } from "../policies/drafts.ts";

/** An edit keeps what was spent, and a trip too: the workers release it once the waiting Machines fit. */
export async function storeBudget(
  tx: Db,
  effects: Effects,
  { name, spec }: BudgetDraft,
  existing: StoredBudget | null,
  note: string,
): Promise<void> {
  await saveBudget(tx, name, spec);
  announceBudget(effects, name, existing === null ? "created" : "changed", note, [existing?.spec ?? spec, spec]);
  if (existing?.tripped && spec.enabled === false) {
    await setTripped(tx, [name], null);
    announceRelease(effects, name, "turned off");
  }
}

/** Deletes a budget. In place of the fleet's, the built-in one comes back. */
export async function withdrawBudget(
  tx: Db,
  effects: Effects,
  scope: Scope,
  { name, spec, tripped }: StoredBudget,
  reason: string,
): Promise<void> {
  await removeRecord(tx, "RemediationBudget", name);
  if (name !== BUILT_IN_BUDGET_NAME) {
    await removeBudget(tx, name);
    announceBudget(effects, name, "deleted", reason, [spec]);
    if (tripped) announceRelease(effects, name, "deleted");
  } else if (scope.kind === "fleet") {
    await saveBudget(tx, name, null);
    announceBudget(effects, name, "restored the built-in", reason, [spec, {}]);
  } else {
    throw refusal("REFUSED", "name", "Deleting this budget brings back the built-in one, which covers every cluster.");
  }
}

/** `specs` are the budget's, before and after. */
export function announceBudget(
  effects: Effects,
  name: string,
  verb: string,
  reason: string,
  specs: Pick<BudgetSpec, "clusterSelector">[],
): void {
  const reach = specs.map(({ clusterSelector = {} }) => clusterSelector);
  const message = `${effects.actor} ${verb} RemediationBudget ${name}.`;
  effects.bump("budgets");
  effects.audit({ subject: `budget/${name}`, reason });
  effects.emit({ type: "BUDGET_CHANGED", message, details: { budget: name }, reach });
}

export function announceRelease(effects: Effects, name: string, verb: string): void {
  const message = `RemediationBudget ${name} holds nothing now: it was ${verb} by ${effects.actor}.`;
  effects.emit(releaseEvent(name, message, effects.now()));
}
