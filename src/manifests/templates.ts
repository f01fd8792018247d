import { isRecord } from "../core/json.ts";
import { fileProblem, type Problem } from "./problem.ts";
import { countLines } from "./source.ts";

const GO_TEMPLATE = /\{\{-? {0,8}[.$/(A-Za-z][^\n]{0,300}?\}\}/;

export const TEMPLATE_MESSAGE = "is a template, not a manifest";
export const TEMPLATE_FIX = "Render it first, with helm template, ytt or whichever tool it was written for.";

export function holdsTemplate(text: string): boolean {
  return GO_TEMPLATE.test(text);
}

/** Without quotes, `{{ action }}` is valid YAML: a map whose key is a map, which the parser turns into this text. */
export function isUnquotedTemplate(value: unknown): boolean {
  return isRecord(value) && Object.hasOwn(value, "[object Object]");
}

/** Explains a syntax error by a template action on the same line, or on a line of its own. */
export function templateProblem(file: string, text: string, errorLine: number): Problem | null {
  const ownLine = /^ *\{\{-? *(if|range|with|include|template|define|toYaml|\$|\/\*)/m.exec(text);
  if (ownLine) return fileProblem(file, countLines(text, 0, ownLine.index) + 1, TEMPLATE_MESSAGE, TEMPLATE_FIX);
  const onErrorLine = holdsTemplate(text.split("\n", errorLine).at(-1) ?? "");
  return onErrorLine ? fileProblem(file, errorLine, TEMPLATE_MESSAGE, TEMPLATE_FIX) : null;
}
