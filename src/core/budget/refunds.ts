import type { Instant } from "../model/basics.ts";
import type { Remediation } from "../model/remediation.ts";

/** For each of these repairs that has just closed unused, when it spent. Budgets give that spend back. */
export function refundsOf(remediations: Iterable<Remediation>): Instant[] {
  return [...remediations].flatMap(({ memory, startedAt }) => (memory?.unused && startedAt !== null ? startedAt : []));
}
