import type { Checks, PolicySpec, RuleBase } from "../model/policy.ts";
import { expandPresets } from "../presets.ts";
import { RULE_KINDS } from "../rules/index.ts";
import type { Matcher } from "../rules/kind.ts";
import { STATUSES } from "./rules.ts";

/** A rule as a manifest gives it, with what is needed to compare it with others. */
export interface WrittenRule extends Pick<Matcher, "label" | "subject" | "condition" | "timerKey"> {
  list: (typeof RULE_KINDS)[number]["list"];
  spec: RuleBase;
}

const listed = new WeakMap<PolicySpec, WrittenRule[]>();

/** Its presets' rules included. */
export function rulesOf(policy: PolicySpec): WrittenRule[] {
  const rules = listed.get(policy) ?? rulesIn(expandPresets(policy.presets, policy.checks));
  listed.set(policy, rules);
  return rules;
}

function rulesIn(checks: Checks): WrittenRule[] {
  return RULE_KINDS.flatMap((kind) =>
    (checks[kind.list] ?? []).map((spec) => {
      const { label, subject, condition, timerKey } = kind.compile(spec);
      return { list: kind.list, spec, label, subject, condition, timerKey };
    }),
  );
}

export function startupTimeoutOf({ presets, checks }: PolicySpec): number | undefined {
  return expandPresets(presets, checks).nodeStartupTimeoutSeconds;
}

export function checksWith(rules: readonly WrittenRule[], nodeStartupTimeoutSeconds: number | undefined): Checks {
  const lists = RULE_KINDS.map(({ list }) => [list, rules.filter((rule) => rule.list === list)] as const)
    .filter(([, members]) => members.length > 0)
    .map(([list, members]) => [list, members.map(({ spec }) => spec)] as const);
  return {
    ...(nodeStartupTimeoutSeconds !== undefined && { nodeStartupTimeoutSeconds }),
    ...Object.fromEntries(lists),
  };
}

/** Whether `rules` between them test for all that `rule` does, however long they wait. Expressions go by name. */
export function cover(rules: readonly WrittenRule[], rule: WrittenRule): boolean {
  const alike = rules.filter(({ list, subject }) => list === rule.list && subject === rule.subject);
  if (alike.some(({ label }) => label === rule.label)) return true;
  const { condition } = rule;
  if (condition === null) return false;
  const matched = alike.flatMap(({ condition: other }) =>
    other && !other.reasons?.length && !other.messageContains && other.withinSeconds === condition.withinSeconds
      ? statusesOf(other)
      : [],
  );
  return statusesOf(condition).every((status) => matched.includes(status));
}

function statusesOf({ status, statusNot }: NonNullable<Matcher["condition"]>): string[] {
  return status === undefined ? STATUSES.filter((each) => each !== statusNot) : [status];
}
