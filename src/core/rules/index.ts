import type { RuleBase } from "../model/policy.ts";
import { nodeAlert } from "./alert.ts";
import { machineCondition, nodeCondition } from "./condition.ts";
import { expression } from "./expression.ts";
import type { Reason, RuleKind } from "./kind.ts";
import { nodeTaint } from "./taint.ts";

/** In the order in which a check applies them. */
const KINDS = [machineCondition, nodeCondition, nodeTaint, expression, nodeAlert] as const;

/** What every check looks for without a rule, and the reason for each. */
const BUILT_IN_FINDINGS = {
  REMEDIATE_ANNOTATION: "HasRemediateAnnotation",
  MACHINE_FAILURE: "MachineHasFailure",
  NODE_DELETED: "NodeDeleted",
  NODE_STARTUP: "NodeStartupTimeout",
} as const;

type Listed = (typeof KINDS)[number];
export type RuleLists = { [Kind in Listed as Kind["list"]]?: Parameters<Kind["compile"]>[0][] };
export type FindingKind = Listed["kind"] | keyof typeof BUILT_IN_FINDINGS;

export const RULE_KINDS: readonly RuleKind<Listed["kind"], Listed["list"], RuleBase>[] = KINDS;

/** The reason for each kind of finding. */
export const FINDING_REASONS: ReadonlyMap<string, Reason> = new Map([
  ...Object.entries(BUILT_IN_FINDINGS),
  ...RULE_KINDS.map(({ kind, reason }) => [kind, reason] as const),
]);

export function lagSecondsOf(kind: FindingKind): number {
  return RULE_KINDS.find((each) => each.kind === kind)?.lagSeconds ?? 0;
}
