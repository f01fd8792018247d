import type { Instant } from "../model/basics.ts";
import type { Admission, BudgetAccount, Claim, Spend } from "../model/budget.ts";
import type { Hold } from "../model/verdict.ts";
import { matchesSelector } from "../selector.ts";
import { tripEvent } from "./events.ts";
import { slowedHold, trippedHold } from "./holds.ts";
import { budgetLimit, budgetWindowMs, clusterShare, spendsInWindow } from "./limit.ts";

interface AccountUsage {
  account: BudgetAccount;
  limit: number;
  spends: Spend[];
  /** The claims refused since it tripped within this admission. */
  refused: Claim[];
}

/** Answers claims in order. A claim spends from every budget that covers its cluster, or from none. */
export function admit(accounts: BudgetAccount[], claims: Claim[], now: Instant): Admission {
  const ledgers = accounts
    .filter(({ spec }) => spec.enabled !== false)
    .map((account): AccountUsage => {
      const limit = budgetLimit(account.spec, account.machineCount);
      return { account, limit, spends: spendsInWindow(account, now), refused: [] };
    });
  const admission: Admission = { answers: [], spends: [], tripped: [], events: [] };
  for (const claim of claims) {
    const covering = ledgers.filter(({ account }) =>
      matchesSelector(account.spec.clusterSelector, claim.clusterLabels),
    );
    const holds = claim.overridden ? [] : covering.flatMap((ledger) => refuse(ledger, claim) ?? []);
    admission.answers.push({ clusterId: claim.clusterId, machineUid: claim.machineUid, holds });
    if (holds.length > 0) continue;
    const spend = { clusterId: claim.clusterId, spentAt: now, traits: claim.traits };
    for (const ledger of covering) {
      ledger.spends.push(spend);
      admission.spends.push({ ...spend, budget: ledger.account.name });
    }
  }
  for (const { account, spends, refused } of ledgers) {
    if (refused.length === 0) continue;
    admission.tripped.push(account.name);
    admission.events.push(tripEvent(account, [...spends, ...refused], now));
  }
  return admission;
}

function refuse(ledger: AccountUsage, claim: Claim): Hold | null {
  const { account, limit, spends, refused } = ledger;
  if (account.trippedAt !== null) return trippedHold(account.name);
  const own = spends.filter(({ clusterId }) => clusterId === claim.clusterId);
  const alone = own.length > 0 && own.length === spends.length;
  if (refused.length > 0 || (spends.length >= limit && !alone)) {
    refused.push(claim);
    return trippedHold(account.name);
  }
  const share = Math.min(clusterShare(account.spec, limit), Math.max(1, limit));
  const blocking = own[own.length - share];
  return blocking === undefined
    ? null
    : slowedHold(account.name, share, blocking.spentAt + budgetWindowMs(account.spec));
}
