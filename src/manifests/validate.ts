import type { z } from "zod";
import type { ClusterModeSpec } from "../core/cluster-mode.ts";
import { checkExpression, checkExpressionsTogether } from "../core/expression.ts";
import type { LabelSelector } from "../core/model/basics.ts";
import type { BudgetSpec, PolicySpec } from "../core/model/policy.ts";
import { readHealthBlock } from "./health-block.ts";
import type { PolicyManifest } from "./manifest.ts";
import type { Problem } from "./problem.ts";
import { Reading } from "./reading.ts";
import { clusterModeSpecSchema } from "./schema/cluster-mode.ts";
import { asText, objectName } from "./schema/fields.ts";
import { check } from "./schema/findings.ts";
import { budgetSpecSchema, policyManifestSpecSchema, policySpecSchema } from "./schema/policy.ts";
import { type ReceiverSpec, receiverSpecSchema, SECRET_FIELDS, SECRET_IN_MANIFEST } from "./schema/receiver.ts";
import { selectorSchema } from "./schema/selector.ts";
import { entriesOf, type Path, valueAt } from "./tree.ts";

export type Validated<T> = { kind: "valid"; spec: T; warnings: Problem[] } | { kind: "invalid"; errors: Problem[] };

function compileExpressions(reading: Reading): void {
  const path = ["spec", "checks", "unhealthyExpressions"];
  for (const [index, rule] of entriesOf(reading.at(path)).slice(0, 20)) {
    const source = asText(valueAt(rule, ["expression"]));
    const problem = typeof source === "string" && source !== "" ? checkExpression(source) : null;
    if (problem !== null) reading.refuse([...path, index, "expression"], problem.replace(/\.$/, ""));
  }
}

const SELECTS_ALL: Readonly<Record<string, string>> = { clusterSelector: "every cluster", selector: "every Machine" };
/** Without one of these, a rule repairs Machines that it was written to spare. */
const NARROWING = ["messageContains", "reasons", "alertOnly"];

function isBlankSelector(selector: unknown): boolean {
  const parts = entriesOf(selector);
  return selector === null || (parts.length > 0 && parts.every(([, part]) => part === null));
}

/** A blank field reads as absent. It is often a variable that came out empty, so that is never done in silence. */
function reportBlanks(reading: Reading, path: Path): void {
  for (const [key, value] of entriesOf(reading.at(path))) {
    const field = [...path, key];
    const everything = Object.hasOwn(SELECTS_ALL, key) ? SELECTS_ALL[key] : undefined;
    const fix = "Fill it in, or remove it.";
    if (everything && isBlankSelector(value)) {
      reading.warn(field, `is blank, so it selects ${everything}`, fix);
    } else if (value === null && NARROWING.includes(String(key))) {
      reading.refuse(field, "is blank, which would widen the rule", fix);
    } else if (value === null) {
      reading.warn(field, "is blank, and is read as absent", fix);
    } else if (key !== "matchLabels") {
      reportBlanks(reading, field);
    }
  }
}

export function readPolicySpec(reading: Reading, { imported = false } = {}): PolicySpec | null {
  return readPolicyWith(policySpecSchema, reading, imported);
}

/** With `rollout`, which only a manifest has. */
export function readPolicyManifestSpec(reading: Reading): PolicyManifest["spec"] | null {
  if (reading.at(["spec", "rollout"]) === null) {
    const fix = "Write rollout: {} for the default waves, or remove it.";
    reading.refuse(["spec", "rollout"], "is blank, which would put the policy in force everywhere at once", fix);
  }
  return readPolicyWith(policyManifestSpecSchema, reading, false);
}

function readPolicyWith<Spec extends PolicySpec>(
  schema: z.ZodType<Spec>,
  reading: Reading,
  imported: boolean,
): Spec | null {
  const spec = readHealthBlock(reading, ["spec"], schema, "HealthPolicy", imported);
  compileExpressions(reading);
  const tooCostly = checkExpressionsTogether(
    spec?.checks?.unhealthyExpressions?.map(({ expression }) => expression) ?? [],
  );
  if (tooCostly !== null) reading.refuse(["spec", "checks", "unhealthyExpressions"], tooCostly);
  if (spec) reportBlanks(reading, ["spec"]);
  if (spec?.remediation?.steps && spec.remediation.templateRef) {
    reading.warn(["spec", "remediation", "templateRef"], "is not used, as steps is set", "Make it a Template step.");
  }
  return spec;
}

export function readBudgetSpec(reading: Reading): BudgetSpec | null {
  const spec = reading.parse(budgetSpecSchema, ["spec"]);
  if (spec) reportBlanks(reading, ["spec"]);
  return spec;
}

export function readClusterModeSpec(reading: Reading): ClusterModeSpec | null {
  const spec = reading.parse(clusterModeSpecSchema, ["spec"]);
  if (spec && spec.mode !== "Observe" && isBlankSelector(reading.at(["spec", "clusterSelector"]))) {
    reading.refuse(
      ["spec", "clusterSelector"],
      "is blank, which would select every cluster",
      "Fill it in, or remove it.",
    );
  } else if (spec) reportBlanks(reading, ["spec"]);
  return spec;
}

export function readReceiverSpec(reading: Reading): ReceiverSpec | null {
  const secrets = SECRET_FIELDS.filter((field) => reading.has(["spec", field]));
  for (const field of secrets) reading.refuse(["spec", field], SECRET_IN_MANIFEST.message, SECRET_IN_MANIFEST.fix);
  const spec = secrets.length === 0 ? reading.parse(receiverSpecSchema, ["spec"]) : null;
  if (spec) reportBlanks(reading, ["spec"]);
  return spec;
}

function validate<T>(key: string, value: unknown, read: (reading: Reading) => T | null): Validated<T> {
  const reading = new Reading({ [key]: value }, null);
  const spec = read(reading);
  if (spec === null || reading.errors.length > 0) return { kind: "invalid", errors: reading.errors };
  return { kind: "valid", spec, warnings: reading.warnings };
}

/** `imported`: it is a copy of a cluster's own check, in which a mistaken rule gets a warning and is not refused. */
export function validatePolicySpec(spec: unknown, { imported = false } = {}): Validated<PolicySpec> {
  return validate("spec", spec, (reading) => readPolicySpec(reading, { imported }));
}

export function validateSelector(selector: unknown): Validated<LabelSelector> {
  return validate("selector", selector, (reading) => reading.parse(selectorSchema, ["selector"]));
}

/** What is wrong with this as the name of a policy or a budget, if anything. */
export function nameProblem(name: string): string | null {
  return check(objectName, name).findings[0]?.message ?? null;
}
