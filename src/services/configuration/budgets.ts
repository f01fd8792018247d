import type { BudgetSpec } from "../../core/model/policy.ts";
import { lockBudgets } from "../../store/budget-ledger.ts";
import { listBudgets } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import { storeBudget, withdrawBudget } from "../budgets/apply.ts";
import { type Caller, scopeOf } from "../caller.ts";
import type { Effects } from "../change.ts";
import { requireVersion } from "../inputs.ts";
import { confines } from "../scope.ts";
import { type Entry, type ManagedKind, isAdminOver } from "./entries.ts";

export const BUDGETS: ManagedKind<BudgetSpec> = {
  kind: "RemediationBudget",
  role: "ADMIN",
  mayStore: isAdminOver,
  async load(db, caller) {
    const viewed = scopeOf(caller, "VIEWER");
    return new Map(
      (await listBudgets(db)).map(({ name, spec, version }) => [
        name,
        { spec, version, readable: confines(viewed, spec.clusterSelector), editable: isAdminOver(caller, spec) },
      ]),
    );
  },
};

/** Every repair waits for the budgets' lock, so it is taken last, and what was planned without it is checked again. */
export async function storeBudgets(
  tx: Db,
  caller: Caller,
  effects: Effects,
  entries: readonly Entry<BudgetSpec>[],
  note: string,
): Promise<void> {
  const changed = entries.filter(({ differs }) => differs);
  if (changed.length === 0) return;
  await lockBudgets(tx);
  const present = new Map((await listBudgets(tx)).map((budget) => [budget.name, budget]));
  for (const { name, draft, stored } of changed) {
    const existing = present.get(name) ?? null;
    requireVersion(`RemediationBudget ${name}`, existing?.version ?? 0, stored?.version ?? 0);
    if (draft) await storeBudget(tx, effects, draft, existing, note);
    else if (existing) await withdrawBudget(tx, effects, scopeOf(caller, "ADMIN"), existing, note);
  }
}
