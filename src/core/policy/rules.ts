import type { Checks, RuleBase } from "../model/policy.ts";
import type { Step } from "../steps/index.ts";
import { type FindingKind, RULE_KINDS } from "../rules/index.ts";
import type { Matcher } from "../rules/kind.ts";
import { mistakesIn, mistakeText } from "./mistakes.ts";

export const DEFAULT_STARTUP_TIMEOUT_SECONDS = 600;
export const STATUSES: readonly string[] = ["True", "False", "Unknown"];

export interface Rule extends Matcher {
  kind: FindingKind;
  timeoutSeconds: number;
  alertOnly: boolean;
  steps: Step[] | null;
}

export interface RuleSet {
  /** 0 turns it off. */
  startupTimeoutSeconds: number;
  rules: Rule[];
  warnings: string[];
}

/** In a policy, a rule with a mistake only alerts. A cluster's own check is judged as its controller judges it. */
export function compileChecks(checks: Checks = {}, owner: "policy" | "cluster" = "cluster"): RuleSet {
  const mistakes = mistakesIn(checks);
  const isMistaken = (spec: RuleBase): boolean => owner === "policy" && mistakes.some(({ rule }) => rule === spec);
  return {
    startupTimeoutSeconds: checks.nodeStartupTimeoutSeconds ?? DEFAULT_STARTUP_TIMEOUT_SECONDS,
    rules: RULE_KINDS.flatMap((ruleKind) =>
      (checks[ruleKind.list] ?? []).map((spec) => ({
        ...ruleKind.compile(spec),
        kind: ruleKind.kind,
        timeoutSeconds: spec.timeoutSeconds,
        alertOnly: spec.alertOnly === true || isMistaken(spec),
        steps: spec.steps?.length ? spec.steps : null,
      })),
    ),
    warnings: (checks.unhealthyNodeConditions ?? [])
      .filter(({ status }) => status !== undefined && !STATUSES.includes(status))
      .map(({ type, status }) => `The rule ${type}=${status} can never match: a status is True, False or Unknown.`)
      .concat(mistakes.map((mistake) => mistakeText(mistake, owner))),
  };
}
