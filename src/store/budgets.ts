import { budgetAlertKey } from "../core/budget/events.ts";
import type { Instant } from "../core/model/basics.ts";
import type { BudgetSpec } from "../core/model/policy.ts";
import { budgetSpecOf } from "./budget-ledger.ts";
import type { Db } from "./database.ts";
import { toNullableJson } from "./json.ts";

// People's edits of budgets. Each needs `lockBudgets` first.

export interface StoredBudget {
  name: string;
  spec: BudgetSpec;
  version: number;
  builtIn: boolean;
  tripped: boolean;
}

export async function listBudgets(db: Db): Promise<StoredBudget[]> {
  const rows = await db.budget.findMany();
  return rows.map((row) => ({
    name: row.name,
    spec: budgetSpecOf(row),
    version: row.version,
    builtIn: row.spec === null,
    tripped: row.trippedAt !== null,
  }));
}

export async function readTripMessage(db: Db, name: string): Promise<string | null> {
  const alert = await db.firingAlert.findUnique({ where: { key: budgetAlertKey(name) }, select: { message: true } });
  return alert?.message ?? null;
}

/** Keeps what the budget has spent, and its trip. A null spec is the built-in one. */
export async function saveBudget(tx: Db, name: string, spec: BudgetSpec | null): Promise<void> {
  const data = { name, spec: toNullableJson(spec) };
  await tx.budget.upsert({ where: { name }, create: data, update: { spec: data.spec, version: { increment: 1 } } });
}

/** The reset covers the latest spend too, which a worker's clock may have stamped slightly after `at`. */
export async function forgetSpends(tx: Db, name: string, at: Instant): Promise<void> {
  await tx.$executeRaw`
    UPDATE budgets SET tripped_at = NULL,
      reset_at = greatest(${new Date(at)}::timestamptz, (SELECT max(spent_at) FROM budget_spends WHERE budget_name = ${name}))
    WHERE name = ${name}`;
}

export async function removeBudget(tx: Db, name: string): Promise<void> {
  await tx.budget.delete({ where: { name } });
}
