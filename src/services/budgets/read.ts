import { budgetLimit, budgetWindowMs } from "../../core/budget/index.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { BudgetSpec } from "../../core/model/policy.ts";
import { loadBudgetAccounts, loadBudgetWaiting } from "../../store/budget-ledger.ts";
import { listBudgets, readTripMessage } from "../../store/budgets.ts";
import type { Db } from "../../store/database.ts";
import type { Scope } from "../../store/scope.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import type { Backend } from "../context.ts";
import { confines } from "../scope.ts";

export interface BudgetStatus {
  name: string;
  spec: BudgetSpec;
  version: number;
  builtIn: boolean;
  machineCount: number;
  limit: number;
  windowSeconds: number;
  spent: number;
  remaining: number;
  trippedAt: Instant | null;
}

export function readBudgets(context: ReadContext): Promise<BudgetStatus[]> {
  return budgetStatuses(context.database, requireRole(context.caller, "VIEWER"), context.now());
}

/** A budget that reaches past the scope is left out, since its figures count other clusters. */
export async function budgetStatuses(db: Db, scope: Scope, now: Instant): Promise<BudgetStatus[]> {
  // Read first, so that a version is never newer than the spec that is shown with it.
  const stored = new Map((await listBudgets(db)).map((budget) => [budget.name, budget]));
  return (await loadBudgetAccounts(db, now))
    .filter(({ spec }) => confines(scope, spec.clusterSelector))
    .map(({ name, spec, machineCount, spends, trippedAt }) => {
      const limit = budgetLimit(spec, machineCount);
      return {
        name,
        spec,
        version: stored.get(name)?.version ?? 1,
        builtIn: stored.get(name)?.builtIn ?? false,
        machineCount,
        limit,
        windowSeconds: budgetWindowMs(spec) / 1000,
        spent: spends.length,
        remaining: trippedAt === null ? Math.max(0, limit - spends.length) : 0,
        trippedAt,
      };
    });
}

export async function tripMessageOf(context: Pick<Backend, "database">, budget: BudgetStatus): Promise<string | null> {
  return budget.trippedAt === null ? null : readTripMessage(context.database, budget.name);
}

export async function countWaiting(context: Pick<Backend, "database">, { name }: BudgetStatus): Promise<number> {
  const clusters = await loadBudgetWaiting(context.database, name);
  return clusters.reduce((sum, { count }) => sum + count, 0);
}
