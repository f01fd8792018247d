import { compileExpression, type Expression } from "../expression.ts";
import type { Checks, ConditionRule, ExpressionRule, Step, TaintRule } from "../model/policy.ts";
import { conditionTest, mistakesIn, mistakeText } from "./mistakes.ts";

export const DEFAULT_STARTUP_TIMEOUT_SECONDS = 600;
export const STATUSES: readonly string[] = ["True", "False", "Unknown"];

interface RuleBase {
  /** The rule in short, such as "Ready=False". */
  label: string;
  subject: string;
  timeoutSeconds: number;
  withinSeconds: number | null;
  alertOnly: boolean;
  steps: Step[] | null;
  /**
   * Names our own record of when it matched, and is null for a rule timed by `lastTransitionTime`. It leaves the
   * timeout out, so that a policy edit keeps the timer running.
   */
  timerKey: string | null;
}

export type Rule = RuleBase &
  (
    | { kind: "NODE_CONDITION" | "MACHINE_CONDITION"; spec: ConditionRule }
    | { kind: "NODE_TAINT"; spec: TaintRule }
    | { kind: "EXPRESSION"; expression: Expression }
  );

export interface RuleSet {
  /** 0 turns it off. */
  startupTimeoutSeconds: number;
  rules: Rule[];
  warnings: string[];
}

/** In a policy, a rule with a mistake only alerts. A cluster's own check is judged as its controller judges it. */
export function compileChecks(checks: Checks = {}, owner: "policy" | "cluster" = "cluster"): RuleSet {
  const mistakes = mistakesIn(checks);
  const safe = (spec: ConditionRule): ConditionRule =>
    owner === "policy" && mistakes.some(({ rule }) => rule === spec) ? { ...spec, alertOnly: true } : spec;
  const nodeConditions = checks.unhealthyNodeConditions ?? [];
  return {
    startupTimeoutSeconds: checks.nodeStartupTimeoutSeconds ?? DEFAULT_STARTUP_TIMEOUT_SECONDS,
    rules: [
      ...(checks.unhealthyMachineConditions ?? []).map((rule) => conditionRule("MACHINE_CONDITION", safe(rule))),
      ...nodeConditions.map((rule) => conditionRule("NODE_CONDITION", safe(rule))),
      ...(checks.unhealthyNodeTaints ?? []).map(taintRule),
      ...(checks.unhealthyExpressions ?? []).map(expressionRule),
    ],
    warnings: nodeConditions
      .filter(({ status }) => status !== undefined && !STATUSES.includes(status))
      .map(({ type, status }) => `The rule ${type}=${status} can never match: a status is True, False or Unknown.`)
      .concat(mistakes.map((mistake) => mistakeText(mistake, owner))),
  };
}

function common(
  rule: ConditionRule | TaintRule | ExpressionRule,
): Pick<RuleBase, "timeoutSeconds" | "alertOnly" | "steps"> {
  return {
    timeoutSeconds: rule.timeoutSeconds,
    alertOnly: rule.alertOnly ?? false,
    steps: rule.steps?.length ? rule.steps : null,
  };
}

function conditionRule(kind: "NODE_CONDITION" | "MACHINE_CONDITION", spec: ConditionRule): Rule {
  const narrowing = [
    ...(spec.reasons?.length ? [`reason ${spec.reasons.join(" or ")}`] : []),
    ...(spec.messageContains ? [`message contains ${JSON.stringify(spec.messageContains)}`] : []),
  ];
  const test = conditionTest(spec);
  const match = narrowing.length === 0 ? test : `${test} (${narrowing.join(", ")})`;
  const withinSeconds = spec.withinSeconds ?? null;
  const label = withinSeconds === null ? match : `${match} within ${withinSeconds}s`;
  const timerKey = spec.statusNot === undefined && withinSeconds === null ? null : `${kind}/${label}`;
  return { ...common(spec), kind, spec, label, subject: spec.type, withinSeconds, timerKey };
}

function taintRule(spec: TaintRule): Rule {
  const label = `taint ${spec.key}${spec.value === undefined ? "" : `=${spec.value}`}${spec.effect ? `:${spec.effect}` : ""}`;
  return { ...common(spec), kind: "NODE_TAINT", spec, label, subject: spec.key, withinSeconds: null, timerKey: label };
}

function expressionRule(spec: ExpressionRule): Rule {
  return {
    ...common(spec),
    kind: "EXPRESSION",
    expression: compileExpression(spec.expression),
    label: `expression ${spec.name}`,
    subject: spec.name,
    withinSeconds: null,
    timerKey: `expression ${spec.expression}`,
  };
}
