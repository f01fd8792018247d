import { BUILT_IN_BUDGET_NAME } from "../../core/budget/index.ts";
import { lockBudgets } from "../../store/budget-ledger.ts";
import { forgetSpends, listBudgets, removeBudget, type StoredBudget, saveBudget } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import type { Scope } from "../../store/scope.ts";
import { type ChangeContext, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { change, type ChangeOptions } from "../change.ts";
import { refusal } from "../errors.ts";
import { readNote, requireVersion } from "../inputs.ts";
import { confines } from "../scope.ts";
import { announceBudget, announceRelease } from "./apply.ts";
import { type BudgetStatus, budgetStatuses } from "./read.ts";

interface BudgetAction extends ChangeOptions {
  name: string;
  expectedVersion?: number | null;
  reason?: string | null;
}

export function resetBudget(context: ChangeContext, input: BudgetAction): Promise<{ budget: BudgetStatus | null }> {
  const scope = requireRole(context.caller, "OPERATOR");
  return change(context, "budgetReset", input, async (tx, effects) => {
    const { name, spec, tripped } = await lockForEdit(tx, scope, input);
    await forgetSpends(tx, name, context.now());
    announceBudget(effects, name, "reset", readNote(input.reason, "reason"), [spec]);
    if (tripped) announceRelease(effects, name, "reset");
    return statusAfter(tx, context, scope, name);
  });
}

export function deleteBudget(context: ChangeContext, input: BudgetAction): Promise<{ budget: BudgetStatus | null }> {
  const scope = requireRole(context.caller, "ADMIN");
  return change(context, "budgetDelete", input, async (tx, effects) => {
    const { name, spec, tripped, builtIn } = await lockForEdit(tx, scope, input);
    const reason = readNote(input.reason, "reason");
    if (builtIn) {
      throw refusal(
        "REFUSED",
        "name",
        `The built-in budget cannot be deleted; replace it with one that has enabled: false.`,
      );
    }
    if (name !== BUILT_IN_BUDGET_NAME) {
      await removeBudget(tx, name);
      announceBudget(effects, name, "deleted", reason, [spec]);
      if (tripped) announceRelease(effects, name, "deleted");
    } else if (scope.kind === "fleet") {
      await saveBudget(tx, name, null);
      announceBudget(effects, name, "restored the built-in", reason, [spec, {}]);
    } else {
      throw refusal(
        "REFUSED",
        "name",
        "Deleting this budget brings back the built-in one, which covers every cluster.",
      );
    }
    return statusAfter(tx, context, scope, name);
  });
}

async function lockForEdit(tx: Db, scope: Scope, { name, expectedVersion }: BudgetAction): Promise<StoredBudget> {
  await lockBudgets(tx);
  const budget = (await listBudgets(tx)).find((each) => each.name === name);
  if (!budget || !confines(scope, budget.spec.clusterSelector)) {
    throw refusal("NOT_FOUND", "name", `There is no RemediationBudget named ${name} that you may change.`);
  }
  requireVersion(`RemediationBudget ${name}`, budget.version, expectedVersion);
  return budget;
}

async function statusAfter(
  tx: Db,
  context: Pick<Backend, "now">,
  scope: Scope,
  name: string,
): Promise<{ budget: BudgetStatus | null }> {
  const budgets = await budgetStatuses(tx, scope, context.now());
  return { budget: budgets.find((budget) => budget.name === name) ?? null };
}
