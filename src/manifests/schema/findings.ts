import { z } from "zod";
import { didYouMean, listWords } from "../spelling.ts";
import { describeValue, entriesOf, formatPath, type Path, valueAt } from "../tree.ts";
import { policySpecSchema } from "./policy.ts";

/** A problem that does not yet know its file. */
export interface SchemaProblem {
  path: Path;
  message: string;
  fix: string | null;
}

/** Gives every field that a JSON Schema allows, with 0 for each list index. */
function fieldPaths(jsonSchema: unknown, path: Path): Path[] {
  const partsOf = (keyword: string): [string | number, unknown][] => entriesOf(valueAt(jsonSchema, [keyword]));
  const items = valueAt(jsonSchema, ["items"]);
  return [
    ...partsOf("properties").flatMap(([key, child]) => [[...path, key], ...fieldPaths(child, [...path, key])]),
    ...[...partsOf("oneOf"), ...partsOf("anyOf")].flatMap(([, variant]) => fieldPaths(variant, path)),
    ...(items === undefined ? [] : fieldPaths(items, [...path, 0])),
  ];
}

const knownFields = new WeakMap<z.ZodType, Path[]>();

function fieldsOf(schema: z.ZodType): Path[] {
  const fields = knownFields.get(schema) ?? fieldPaths(z.toJSONSchema(schema, { unrepresentable: "any" }), []);
  knownFields.set(schema, fields);
  return fields;
}

function placeOf(path: Path): string {
  return formatPath(path).replaceAll(/\[\d+\]/g, "[]");
}

function keysUnder(schema: z.ZodType, parent: Path): string[] {
  const siblings = fieldsOf(schema).filter((field) => placeOf(field.slice(0, -1)) === placeOf(parent));
  return [...new Set(siblings.map((field) => String(field.at(-1))))];
}

/** v1beta1's names, which are read wherever the field beside them is. */
const OLDER_NAMES: Readonly<Record<string, string[]>> = {
  checks: ["maxUnhealthy", "unhealthyRange", "unhealthyConditions", "nodeStartupTimeout", "remediationTemplate"],
  timeoutSeconds: ["timeout"],
};

function unknownKeyFix(schema: z.ZodType, parent: Path, key: string): string {
  const siblings = keysUnder(schema, parent);
  if (siblings.includes(key)) return "Remove it, or change the action.";
  const [home] = fieldsOf(schema)
    .filter((field) => field.at(-1) === key)
    .map((field) => field.slice(0, -1))
    .toSorted((a, b) => stepsApart(a, parent) - stepsApart(b, parent));
  const moved = home?.length ? `It belongs under ${placeOf(home)}: check its indentation.` : "It is indented too far.";
  if (home && stepsApart(home, parent) <= 2) return moved;
  if (keysUnder(policySpecSchema, parent).includes(key)) return "Only a HealthPolicy has this field.";
  const candidates = [...siblings, ...siblings.flatMap((sibling) => OLDER_NAMES[sibling] ?? [])];
  const misspelt = didYouMean(
    key,
    candidates.filter((candidate) => candidate !== key),
  );
  return misspelt ?? (home ? moved : `The fields here are ${listWords(siblings, "and")}.`);
}

function stepsApart(a: Path, b: Path): number {
  const differsAt = a.findIndex((step, index) => placeOf([step]) !== placeOf(b.slice(index, index + 1)));
  return a.length + b.length - 2 * (differsAt === -1 ? a.length : differsAt);
}

function findingsOf(schema: z.ZodType, input: unknown, issue: z.core.$ZodIssue): SchemaProblem[] {
  const path = issue.path.filter((step) => typeof step !== "symbol");
  const one = (message: string, fix: unknown = null): SchemaProblem[] => [
    { path, message, fix: typeof fix === "string" ? fix : null },
  ];
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.slice(0, 20).map((key) => ({
        path: [...path, key],
        message: "is not a known field",
        fix: unknownKeyFix(schema, path, key),
      }));
    case "invalid_type": {
      const value = valueAt(input, path);
      if (value === undefined) return one("is required");
      if (issue.expected !== "array") return one(`must be a map, not ${describeValue(value)}`);
      return one(`must be a list, not ${describeValue(value)}`, 'Start each item with "- ".');
    }
    case "too_big":
      return one(`must have at most ${issue.maximum} items`);
    case "too_small":
      return one("must not be empty", "Add an item, or remove the field.");
    case "custom":
      return one(issue.message, issue.params?.fix);
    default:
      return one(issue.message);
  }
}

const MAX_FINDINGS = 100;

export function check<T>(schema: z.ZodType<T>, input: unknown): { value: T | null; findings: SchemaProblem[] } {
  const result = schema.safeParse(input);
  if (result.success) return { value: result.data, findings: [] };
  const issues = result.error.issues.slice(0, MAX_FINDINGS);
  return { value: null, findings: issues.flatMap((issue) => findingsOf(schema, input, issue)) };
}
