import { compileExpression } from "../expression.ts";
import type { ExpressionRule } from "../model/policy.ts";
import { GOOD, type Matcher, type RuleKind, UNSEEN } from "./kind.ts";

export const expression: RuleKind<"EXPRESSION", "unhealthyExpressions", ExpressionRule> = {
  kind: "EXPRESSION",
  list: "unhealthyExpressions",
  reason: "UnhealthyNode",
  countsInOutage: true,
  inClusterApi: false,
  lagSeconds: 0,
  compile({ name, expression: source }) {
    const compiled = compileExpression(source);
    const [label, timerKey] = [`expression ${name}`, `expression ${source}`];
    const match: Matcher["match"] = ({ machine, node }) => {
      if (node.kind !== "present" && compiled.needsNode) return UNSEEN;
      const result = compiled.run(machine, node.kind === "present" ? node.facts : null);
      if (result.kind === "error") return { kind: "error", message: `The ${label} failed: ${result.message}` };
      return result.bad ? { kind: "bad", message: `The ${label} is true.`, stamp: null } : GOOD;
    };
    return { label, subject: name, withinSeconds: null, timerKey, condition: null, cost: compiled.steps, match };
  },
};
