import { findCondition } from "../judge/match.ts";
import type { Condition } from "../model/facts.ts";
import type { ConditionRule } from "../model/policy.ts";
import { conditionTest } from "../policy/mistakes.ts";
import { conditionText } from "../words.ts";
import { GOOD, type Match, type Matcher, type RuleKind, UNSEEN } from "./kind.ts";

export const machineCondition: RuleKind<"MACHINE_CONDITION", "unhealthyMachineConditions", ConditionRule> = {
  kind: "MACHINE_CONDITION",
  list: "unhealthyMachineConditions",
  reason: "UnhealthyMachine",
  countsInOutage: true,
  inClusterApi: true,
  lagSeconds: 0,
  compile: (spec) => matcher("MACHINE", spec, ({ machine }) => matchCondition("Machine", spec, machine.conditions)),
};

export const nodeCondition: RuleKind<"NODE_CONDITION", "unhealthyNodeConditions", ConditionRule> = {
  kind: "NODE_CONDITION",
  list: "unhealthyNodeConditions",
  reason: "UnhealthyNode",
  countsInOutage: true,
  inClusterApi: true,
  lagSeconds: 0,
  compile: (spec) =>
    matcher("NODE", spec, ({ node }) =>
      node.kind === "present" ? matchCondition("Node", spec, node.facts.conditions) : UNSEEN,
    ),
};

function matcher(on: "NODE" | "MACHINE", spec: ConditionRule, match: Matcher["match"]): Matcher {
  const narrowing = [
    ...(spec.reasons?.length ? [`reason ${spec.reasons.join(" or ")}`] : []),
    ...(spec.messageContains ? [`message contains ${JSON.stringify(spec.messageContains)}`] : []),
  ];
  const test = narrowing.length === 0 ? conditionTest(spec) : `${conditionTest(spec)} (${narrowing.join(", ")})`;
  const withinSeconds = spec.withinSeconds ?? null;
  const label = withinSeconds === null ? test : `${test} within ${withinSeconds}s`;
  const timerKey = spec.statusNot === undefined && withinSeconds === null ? null : `${on}_CONDITION/${label}`;
  return { label, subject: spec.type, withinSeconds, timerKey, condition: { ...spec, on }, cost: 0, match };
}

function matchCondition(holder: "Node" | "Machine", rule: ConditionRule, conditions: Condition[]): Match {
  const condition = findCondition(conditions, rule.type);
  if (condition === undefined) return GOOD;
  if (rule.statusNot === undefined ? condition.status !== rule.status : condition.status === rule.statusNot)
    return GOOD;
  if (rule.reasons?.length && !rule.reasons.includes(condition.reason)) return GOOD;
  if (rule.messageContains && !condition.message.includes(rule.messageContains)) return GOOD;
  return { kind: "bad", message: conditionText(holder, condition), stamp: condition.lastTransitionAt };
}
