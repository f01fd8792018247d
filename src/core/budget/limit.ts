import { scale } from "../limits.ts";
import type { Instant } from "../model/basics.ts";
import type { BudgetAccount, Spend } from "../model/budget.ts";
import type { BudgetSpec } from "../model/policy.ts";

const DEFAULT_WINDOW_SECONDS = 600;

export const BUILT_IN_BUDGET_NAME = "fleet";
export const BUILT_IN_BUDGET: BudgetSpec = { limit: "1%", minimum: 10, windowSeconds: DEFAULT_WINDOW_SECONDS };

export function budgetLimit(spec: BudgetSpec, machineCount: number): number {
  if (typeof spec.limit === "number") return spec.limit;
  return Math.max(spec.minimum ?? 0, scale(spec.limit, machineCount, "down"));
}

export function budgetWindowMs(spec: BudgetSpec): number {
  return (spec.windowSeconds ?? DEFAULT_WINDOW_SECONDS) * 1000;
}

/** What one cluster may spend in a window. It is at least 1, or a small budget would allow nothing. */
export function clusterShare(spec: BudgetSpec, limit: number): number {
  return Math.max(1, scale(spec.clusterShare ?? "50%", limit, "down"));
}

/** Oldest first. */
export function spendsInWindow({ spec, spends }: BudgetAccount, now: Instant): Spend[] {
  const startAt = now - budgetWindowMs(spec);
  return spends.filter(({ spentAt }) => spentAt > startAt).sort((a, b) => a.spentAt - b.spentAt);
}

/** Whether a tripped budget has room again for the Machines that wait for it. */
export function mayRelease(
  account: BudgetAccount,
  waiting: { clusterId: number; count: number }[],
  now: Instant,
): boolean {
  if (account.spec.enabled === false) return true;
  const limit = budgetLimit(account.spec, account.machineCount);
  const clusters = waiting.filter(({ count }) => count > 0);
  const total = clusters.reduce((sum, { count }) => sum + count, 0);
  // One cluster cannot trip a budget, so neither can it keep one tripped: it needs room only for its share.
  const needed = clusters.length === 1 ? Math.min(total, clusterShare(account.spec, limit)) : total;
  return needed <= Math.max(0, limit - spendsInWindow(account, now).length);
}
