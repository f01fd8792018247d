import type { Instant } from "../model/basics.ts";
import type { Condition, NodeView, Observation, Taint } from "../model/facts.ts";
import type { ConditionRule, TaintRule } from "../model/policy.ts";
import type { Rule } from "../policy/rules.ts";
import { conditionText } from "../words.ts";

/** A taint of ours is a repair step. Counting it as a fault would hide the recovery. */
const OWN_TAINT_PREFIX = "fleetmedic/";

export type Match =
  /** `stamp` is the cluster's own word on when it began. */
  | { kind: "bad"; message: string; stamp: Instant | null }
  | { kind: "good" }
  /** There is no Node to look at. */
  | { kind: "unseen" }
  | { kind: "error"; message: string };

const GOOD: Match = { kind: "good" };
const UNSEEN: Match = { kind: "unseen" };

export function matchRule(rule: Rule, { machine, node }: Observation): Match {
  const nodeFacts = node.kind === "present" ? node.facts : null;
  switch (rule.kind) {
    case "MACHINE_CONDITION":
      return matchCondition("Machine", rule.spec, machine.conditions);
    case "NODE_CONDITION":
      return nodeFacts === null ? UNSEEN : matchCondition("Node", rule.spec, nodeFacts.conditions);
    case "NODE_TAINT":
      return nodeFacts === null ? UNSEEN : matchTaint(rule.spec, nodeFacts.taints);
    case "EXPRESSION": {
      if (nodeFacts === null && rule.expression.needsNode) return UNSEEN;
      const result = rule.expression.run(machine, nodeFacts);
      if (result.kind === "error") return { kind: "error", message: `The ${rule.label} failed: ${result.message}` };
      return result.bad ? { kind: "bad", message: `The ${rule.label} is true.`, stamp: null } : GOOD;
    }
  }
}

export function findCondition(conditions: readonly Condition[], type: string): Condition | undefined {
  for (const condition of conditions) if (condition.type === type) return condition;
  return undefined;
}

export function isNodeReady(node: NodeView): boolean {
  return node.kind === "present" && findCondition(node.facts.conditions, "Ready")?.status === "True";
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

function matchTaint(rule: TaintRule, taints: Taint[]): Match {
  const taint = taints.find(
    ({ key, value, effect }) =>
      key === rule.key && value === (rule.value ?? value) && effect === (rule.effect ?? effect),
  );
  if (taint === undefined || taint.key.startsWith(OWN_TAINT_PREFIX)) return GOOD;
  const text = `${taint.key}${taint.value ? `=${taint.value}` : ""}:${taint.effect}`;
  return { kind: "bad", message: `The Node has the taint ${text}.`, stamp: taint.addedAt };
}
