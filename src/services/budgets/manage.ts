import { lockBudgets } from "../../store/budget-ledger.ts";
import { forgetSpends, listBudgets, type StoredBudget } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import type { Scope } from "../../store/scope.ts";
import { type ChangeContext, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { change, type ChangeOptions } from "../change.ts";
import { refusal } from "../errors.ts";
import { readNote, requireVersion } from "../inputs.ts";
import { confines } from "../scope.ts";
import { announceBudget, announceRelease, withdrawBudget } from "./apply.ts";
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
    const budget = await lockForEdit(tx, scope, input);
    const { name, builtIn } = budget;
    const reason = readNote(input.reason, "reason");
    if (builtIn) {
      throw refusal(
        "REFUSED",
        "name",
        `The built-in budget cannot be deleted; replace it with one that has enabled: false.`,
      );
    }
    await withdrawBudget(tx, effects, scope, budget, reason);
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
