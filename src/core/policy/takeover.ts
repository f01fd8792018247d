import type { MachineFacts, Topology } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";
import { governingPolicies, locksOn } from "./govern.ts";
import { underLocks } from "./locks.ts";
import { cover, rulesOf } from "./written-rules.ts";

export interface Takeover {
  from: PolicyVersion;
  /** More than one is a tie, under which no rule repairs. */
  by: PolicyVersion[];
  /** In short, such as "Ready=False". */
  lostRules: string[];
}

/**
 * The repairing rules that would judge a Machine if only the `protected` policies existed, and that nothing tests for
 * once the rest outrank them. Null if there are none. `policies` are those that select the cluster.
 */
export function takeoverOf(
  policies: readonly PolicyVersion[],
  isProtected: (policy: PolicyVersion) => boolean,
  machine: Pick<MachineFacts, "labels" | "topologyPart">,
  topology: Topology | null,
): Takeover | null {
  const [from, ...tied] = governingPolicies(policies.filter(isProtected), machine, topology);
  const by = governingPolicies(policies, machine, topology);
  const [heir] = by;
  if (from === undefined || tied.length > 0 || heir === undefined) return null;
  const kept = by.length > 1 ? [] : rulesOf(underLocks(heir, locksOn(policies, machine, topology)).spec);
  const lost = rulesOf(from.spec).filter((rule) => !rule.spec.alertOnly && !cover(kept, rule));
  return lost.length === 0 ? null : { from, by, lostRules: lost.map(({ label }) => label) };
}
