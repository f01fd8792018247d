import { admit, budgetWindowMs, mayRelease } from "../budget/index.ts";
import type { Instant } from "../model/basics.ts";
import type { BudgetAccount, BudgetTerms, Claim, ClaimAnswer } from "../model/budget.ts";
import type { MachineRecord } from "../model/record.ts";

/**
 * The budgets of one simulated fleet: they start unspent, and trip and release as the real ones do.
 * Nothing is refunded, since a replay takes every mark to be acted on.
 */
export class SimulatedBudgets {
  readonly #accounts: BudgetAccount[];
  /** By cluster id and Machine UID, the budgets that each waits for. */
  readonly #waiting = new Map<number, Map<string, string[]>>();

  constructor(budgets: readonly BudgetTerms[]) {
    this.#accounts = budgets.map((budget) => ({ ...budget, spends: [], trippedAt: null }));
  }

  admit(claims: Claim[], now: Instant): ClaimAnswer[] {
    const { answers, spends, tripped } = admit(this.#accounts, claims, now);
    for (const account of this.#accounts) {
      const kept = account.spends.filter(({ spentAt }) => spentAt > now - budgetWindowMs(account.spec));
      account.spends = [...kept, ...spends.filter(({ budget }) => budget === account.name)];
      if (tripped.includes(account.name)) account.trippedAt = now;
    }
    return answers;
  }

  note(clusterId: number, { observation, memory, goneAt }: MachineRecord): void {
    const { uid } = observation.machine;
    const budgets = goneAt === null ? memory.waitsForBudgets : undefined;
    const waiting = this.#waiting.get(clusterId);
    if (budgets) this.#waiting.set(clusterId, (waiting ?? new Map<string, string[]>()).set(uid, budgets));
    else if (waiting?.delete(uid) && waiting.size === 0) this.#waiting.delete(clusterId);
  }

  /** Returns whether any tripped budget had room again. */
  release(now: Instant): boolean {
    let released = false;
    for (const account of this.#accounts) {
      if (account.trippedAt === null) continue;
      const waiting = [...this.#waiting].map(([clusterId, machines]) => ({
        clusterId,
        count: [...machines.values()].filter((budgets) => budgets.includes(account.name)).length,
      }));
      if (!mayRelease(account, waiting, now)) continue;
      account.trippedAt = null;
      released = true;
    }
    return released;
  }

  /** When a spend next leaves the window of a tripped budget. */
  nextRoomAt(now: Instant): Instant | null {
    let earliest: Instant | null = null;
    for (const { trippedAt, spends, spec } of this.#accounts) {
      const next = trippedAt === null ? undefined : spends.find(({ spentAt }) => spentAt + budgetWindowMs(spec) > now);
      if (next) earliest = Math.min(earliest ?? Infinity, next.spentAt + budgetWindowMs(spec));
    }
    return earliest;
  }
}
