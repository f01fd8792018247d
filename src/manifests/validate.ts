import { checkExpression } from "../core/expression.ts";
import type { LabelSelector } from "../core/model/basics.ts";
import type { BudgetSpec, PolicySpec } from "../core/model/policy.ts";
import { readHealthBlock } from "./health-block.ts";
import { exceededLimit, MAX_TOKENS } from "./limits.ts";
import type { Problem } from "./problem.ts";
import { Reading } from "./reading.ts";
import { asText, objectName } from "./schema/fields.ts";
import { check } from "./schema/findings.ts";
import { budgetSpecSchema, policySpecSchema } from "./schema/policy.ts";
import { selectorSchema } from "./schema/selector.ts";
import { entriesOf, valueAt } from "./tree.ts";

export type Validated<T> = { kind: "valid"; spec: T; warnings: Problem[] } | { kind: "invalid"; errors: Problem[] };

function compileExpressions(reading: Reading): void {
  const path = ["spec", "checks", "unhealthyExpressions"];
  for (const [index, rule] of entriesOf(reading.at(path)).slice(0, 20)) {
    const source = asText(valueAt(rule, ["expression"]));
    const problem = typeof source === "string" && source !== "" ? checkExpression(source) : null;
    if (problem !== null) reading.refuse([...path, index, "expression"], problem.replace(/\.$/, ""));
  }
}

/** A selector whose body was lost would otherwise reach everything without a word. */
function warnOfBlankSelectors(reading: Reading): void {
  for (const [key, all] of Object.entries({ clusterSelector: "every cluster", selector: "every Machine" })) {
    const written = reading.at(["spec", key]);
    const parts = entriesOf(written);
    if (written === null || (parts.length > 0 && parts.every(([, part]) => part === null))) {
      reading.warn(["spec", key], `is blank, so it selects ${all}`, "Fill it in, or remove it.");
    }
  }
}

export function readPolicySpec(reading: Reading): PolicySpec | null {
  const spec = readHealthBlock(reading, ["spec"], policySpecSchema, "HealthPolicy");
  compileExpressions(reading);
  warnOfBlankSelectors(reading);
  if (spec?.remediation?.steps && spec.remediation.templateRef) {
    reading.warn(["spec", "remediation", "templateRef"], "is not used, as steps is set", "Make it a Template step.");
  }
  return spec;
}

export function readBudgetSpec(reading: Reading): BudgetSpec | null {
  warnOfBlankSelectors(reading);
  return reading.parse(budgetSpecSchema, ["spec"]);
}

function validate<T>(key: string, value: unknown, read: (reading: Reading) => T | null): Validated<T> {
  const reading = new Reading({ [key]: value }, null);
  if (exceededLimit(value, MAX_TOKENS)) {
    return { kind: "invalid", errors: [reading.problem([key], "is too large or too deeply nested", null)] };
  }
  const spec = read(reading);
  if (spec === null || reading.errors.length > 0) return { kind: "invalid", errors: reading.errors };
  return { kind: "valid", spec, warnings: reading.warnings };
}

export function validatePolicySpec(spec: unknown): Validated<PolicySpec> {
  return validate("spec", spec, readPolicySpec);
}

export function validateBudgetSpec(spec: unknown): Validated<BudgetSpec> {
  return validate("spec", spec, readBudgetSpec);
}

export function validateSelector(selector: unknown): Validated<LabelSelector> {
  return validate("selector", selector, (reading) => reading.parse(selectorSchema, ["selector"]));
}

/** What is wrong with this as the name of a policy or a budget, if anything. */
export function nameProblem(name: string): string | null {
  return check(objectName, name).findings[0]?.message ?? null;
}
