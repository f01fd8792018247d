import type { LabelRequirement, LabelSelector } from "../core/model/basics.ts";
import { check } from "./schema/findings.ts";
import { selectorSchema } from "./schema/selector.ts";
import { describeValue, withoutEmpty } from "./tree.ts";

// Selectors as kubectl's -l takes them: env=prod,tier!=db,zone in (a,b),!spot

export type ParsedSelector = { kind: "valid"; selector: LabelSelector } | { kind: "invalid"; message: string };

const MAX_LENGTH = 10_000;
const TERM = /^(!?) ?([^ !=(),]+)(?: ?(==?|!=) ?([^ !=(),]*)| (in|notin) ?\(([^()]*)\))?$/;

function requirementOf(term: string): LabelRequirement | null {
  const [, negation, key, comparison, value = "", membership, list = ""] = TERM.exec(term) ?? [];
  if (key === undefined) return null;
  if (negation) return comparison || membership ? null : { key, operator: "DoesNotExist" };
  if (comparison) return { key, operator: comparison === "!=" ? "NotIn" : "In", values: [value] };
  if (!membership) return { key, operator: "Exists" };
  return { key, operator: membership === "in" ? "In" : "NotIn", values: list.split(",").map((item) => item.trim()) };
}

function invalid(message: string): ParsedSelector {
  return { kind: "invalid", message };
}

export function parseSelector(text: string): ParsedSelector {
  if (text.length > MAX_LENGTH) return invalid(`A selector may have at most ${MAX_LENGTH} characters.`);
  const spaced = text.replaceAll(/\s+/g, " ").trim();
  const labels = new Map<string, string>();
  const matchExpressions: LabelRequirement[] = [];
  for (const term of spaced === "" ? [] : spaced.split(/,(?![^()]*\))/)) {
    const requirement = requirementOf(term.trim());
    if (!requirement) {
      return invalid(
        `Cannot read ${describeValue(term.trim())} in the selector. Write key=value, key!=value, key in (a,b), key notin (a,b), key or !key.`,
      );
    }
    const [finding] = check(selectorSchema, { matchExpressions: [requirement] }).findings;
    if (finding)
      return invalid(
        `In ${describeValue(term.trim())}, the ${finding.path[2] === "key" ? "key" : "value"} ${finding.message}.`,
      );
    const { key, operator, values: [value = ""] = [] } = requirement;
    if (operator === "In" && term.includes("=") && !labels.has(key)) labels.set(key, value);
    else matchExpressions.push(requirement);
  }
  return { kind: "valid", selector: withoutEmpty({ matchLabels: Object.fromEntries(labels), matchExpressions }) };
}
