import type { ClusterFacts, MachineFacts, Topology } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";
import { matchesSelector } from "../selector.ts";
import { governingPolicies, locksOn } from "./govern.ts";
import { underLocks } from "./locks.ts";
import { cover, rulesOf, type WrittenRule } from "./written-rules.ts";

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
  if (from === undefined || tied.length > 0 || by.length === 0) return null;
  const kept = keptBy(by, locksOn(policies, machine, topology));
  const lost = rulesOf(from.spec).filter((rule) => !rule.spec.alertOnly && !cover(kept, rule));
  return lost.length === 0 ? null : { from, by, lostRules: lost.map(({ label }) => label) };
}

/** The rules of a Machine's guarded checks that nothing tests for, because a policy governs it in their place. */
export function outrankedGuards(
  policies: readonly PolicyVersion[],
  machine: Pick<MachineFacts, "labels" | "topologyPart" | "standIn">,
  { topology, mirroredChecks }: Pick<ClusterFacts, "topology" | "mirroredChecks">,
): { origin: string; rule: string }[] {
  const by = governingPolicies(policies, machine, topology);
  if (machine.standIn || by.every(({ spec }) => spec.delivery === "Native")) return [];
  const kept = keptBy(by, locksOn(policies, machine, topology));
  return mirroredChecks
    .filter(({ guarded, selector }) => guarded && matchesSelector(selector, machine.labels))
    .flatMap(({ origin, checks }) =>
      rulesOf({ checks }).flatMap((rule) => (cover(kept, rule) ? [] : { origin, rule: rule.label })),
    );
}

function keptBy([heir, ...tied]: readonly PolicyVersion[], locks: readonly PolicyVersion[]): WrittenRule[] {
  return heir === undefined || tied.length > 0 ? [] : rulesOf(underLocks(heir, locks).spec);
}
