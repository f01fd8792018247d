import type { Condition, NodeView } from "../model/facts.ts";

export function findCondition(conditions: readonly Condition[], type: string): Condition | undefined {
  for (const condition of conditions) if (condition.type === type) return condition;
  return undefined;
}

export function isNodeReady(node: NodeView): boolean {
  return node.kind === "present" && findCondition(node.facts.conditions, "Ready")?.status === "True";
}
