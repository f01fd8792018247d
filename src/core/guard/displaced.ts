import type { MachineFacts, MirroredCheck, Topology } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";
import { governingPolicies, locksOn } from "../policy/govern.ts";
import { underLocks } from "../policy/locks.ts";
import { cover, rulesOf } from "../policy/written-rules.ts";
import { matchesSelector } from "../selector.ts";
import { listed } from "../words.ts";

export interface Displacement {
  policyName: string;
  /** In short, such as "Ready=False". */
  rules: string[];
}

/**
 * What the `standby` checks repair a Machine for, and the policy that outranks them does not; null if that is nothing.
 * A tie has advice of its own. `policies` are those that select the cluster.
 */
export function displacedChecks(
  policies: readonly PolicyVersion[],
  machine: Pick<MachineFacts, "labels" | "topologyPart" | "standIn">,
  topology: Topology | null,
  standby: readonly MirroredCheck[],
): Displacement | null {
  const selecting = standby.filter(({ selector }) => matchesSelector(selector, machine.labels));
  if (machine.standIn || selecting.length === 0) return null;
  const [policy, ...tied] = governingPolicies(policies, machine, topology);
  if (policy === undefined || tied.length > 0 || policy.spec.delivery === "Native") return null;
  const { spec } = underLocks(policy, locksOn(policies, machine, topology));
  const repairing = rulesOf(spec).filter((rule) => !rule.spec.alertOnly);
  const lost = selecting.flatMap(({ checks }) => rulesOf({ checks })).filter((rule) => !cover(repairing, rule));
  return lost.length === 0 ? null : { policyName: policy.name, rules: [...new Set(lost.map(({ label }) => label))] };
}

export function displacementText({ policyName, rules }: Displacement): string {
  return (
    `Policy ${policyName} outranks guarded checks that repair for ${listed(rules, 10)}, and does not itself, so under ` +
    "guard nothing does. Add that to the policy, or narrow its selector."
  );
}
