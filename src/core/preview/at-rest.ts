import { createPlanner, type Planner } from "../judge/plan.ts";
import type { ClusterFacts } from "../model/facts.ts";
import type { MachineRecord } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Rule } from "../policy/rules.ts";

/** Whether nothing is wrong with the Machine, nor remembered against it. */
export function isAtRest({ observation: { machine, node }, verdict, decision, memory }: MachineRecord): boolean {
  const plain = node.kind === "present" && machine.deletingSince === null && machine.handOver === null;
  const unaccused = !machine.remediationRequested && machine.failure === null && memory.timers === undefined;
  const { state } = verdict;
  return (
    plain &&
    unaccused &&
    decision.action === "NONE" &&
    (state === "HEALTHY" || state === "UNCHECKED" || state === "SKIPPED")
  );
}

function rulesIn({ checks }: Planner): Rule[] {
  return checks.flatMap(({ ruleSet }) => ruleSet.rules);
}

/** Every rule that could apply to some Machine of the cluster. */
export function everyRule({ policies, labels }: ClusterRules, facts: ClusterFacts): Rule[] {
  return rulesIn(createPlanner(policies, labels, facts));
}

/** Whether judging the Machines under these rules is certain to leave them at rest, and in the states that they have. */
export function staysAtRest(records: readonly MachineRecord[], rules: ClusterRules, facts: ClusterFacts): boolean {
  const planner = createPlanner(rules.policies, rules.labels, facts);
  const all = rulesIn(planner);
  return records.every((record) => {
    const { observation, verdict } = record;
    if (!isAtRest(record) || all.some((rule) => rule.match(observation).kind !== "good")) return false;
    return (planner.planFor(observation.machine).checks.length === 0) === (verdict.state === "UNCHECKED");
  });
}
