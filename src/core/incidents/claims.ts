import type { Claim, ClaimAnswer } from "../model/budget.ts";
import type { Hold } from "../model/verdict.ts";

/** Answers the claims of clusters that must wait for news from others. Only the rest go on to the budgets. */
export function deferClaims(
  claims: readonly Claim[],
  waitFor: (clusterId: number) => Hold | null,
): { waiting: ClaimAnswer[]; ready: Claim[] } {
  const waiting: ClaimAnswer[] = [];
  const ready: Claim[] = [];
  for (const claim of claims) {
    const { clusterId, machineUid } = claim;
    const hold = waitFor(clusterId);
    if (hold === null) ready.push(claim);
    else waiting.push({ clusterId, machineUid, holds: [hold] });
  }
  return { waiting, ready };
}
