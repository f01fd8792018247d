import { CORE_SCHEMA, type EventType, loadAll, type Schema, type State, Type, YAMLException } from "js-yaml";
import { isRecord } from "../core/json.ts";
import { type ManifestDocument, objectsIn } from "./document.ts";
import { exceededLimit, MAX_ALIASED_VALUES, MAX_DEPTH } from "./limits.ts";
import { fileProblem, ManifestError, type Problem, refusal } from "./problem.ts";
import { isUnquotedTemplate, TEMPLATE_FIX, TEMPLATE_MESSAGE, templateProblem } from "./templates.ts";
import { describeValue, type Path, valueAt } from "./tree.ts";

/** As Kubernetes reads YAML: with merge keys, with times as strings, and with unknown tags ignored. */
export const KUBERNETES_SCHEMA: Schema = CORE_SCHEMA.extend({
  implicit: [new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text: unknown) => text === "<<" })],
  explicit: (["scalar", "sequence", "mapping"] as const).map((kind) => new Type("", { kind, multi: true })),
});

/** A key or value, and where it is written. */
export interface YamlNode {
  value: unknown;
  line: number;
  start: number;
  end: number;
  /** A list's items, or a map's keys and values in turn. */
  children: YamlNode[];
}

export interface YamlOptions {
  schema: Schema;
  /** How many levels of nodes keep their children. Deeper fields get the line of their ancestor. */
  levels: number;
  /** Sees each scalar and alias as it is read, and may throw to stop the parser. */
  onLeaf?: (node: YamlNode) => void;
}

const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep`;

/** By what the offending line holds. Text that was pasted from a web page or a chat brings most of these along. */
const FIXES_BY_LINE: [RegExp, string][] = [
  [/^```/, "Remove the lines with ```."],
  [/^\s*\/[/*]/, "Remove the comment: JSON has none, and YAML's start with #."],
  [/\u00A0/, "This line has a no-break space: replace it with an ordinary one."],
  [/^ *\t/, "Indent with spaces."],
];

function syntaxProblem(file: string, text: string, { reason, mark }: YAMLException): Problem {
  const line = mark.line + 1;
  if (reason.startsWith("nesting exceeded")) return fileProblem(file, line, TOO_DEEP, null);
  const template = templateProblem(file, text, line);
  if (template) return template;
  const lines = text.split("\n", line);
  if (reason === "duplicated mapping key") {
    const key = /^\s*["']?([^"':]*)/.exec(lines.at(-1)?.slice(mark.column) ?? "")?.[1];
    const fix = "Remove one, or put a line with --- between objects.";
    return fileProblem(file, line, `has the key ${describeValue(key)} twice`, fix);
  }
  const message = `is not valid YAML or JSON: ${reason}`;
  // The parser often stumbles only a line or two after the fault.
  for (const suspect of [line, line - 1, line - 2]) {
    const fix = FIXES_BY_LINE.find(([pattern]) => pattern.test(lines[suspect - 1] ?? ""))?.[1];
    if (fix) return fileProblem(file, suspect, message, fix);
  }
  const fix = "Check the indentation, quotes and brackets of this line and the one above.";
  return fileProblem(file, line, message, fix);
}

/** The root of each document in a text. Throws `ManifestError` on bad syntax, or on aliases that expand too far. */
export function parseYaml(file: string, text: string, { schema, levels, onLeaf }: YamlOptions): YamlNode[] {
  const roots: YamlNode[] = [];
  const open: YamlNode[] = [];
  function listener(event: EventType, { line, position, result }: State): void {
    if (event === "open") {
      open.push({ value: null, line: line + 1, start: position, end: position, children: [] });
      return;
    }
    const node = open.pop();
    if (!node) return;
    node.value = result;
    node.end = position;
    const [first] = node.children;
    if (!first) onLeaf?.(node);
    // What turns out not to be a map's first key is reported twice, once within the other.
    else if (first.value === node.value) node.children = first.children;
    if (open.length >= levels) node.children = [];
    (open.at(-1)?.children ?? roots).push(node);
  }
  try {
    const exceeded = exceededLimit(loadAll(text, null, { schema, listener }), text.length + MAX_ALIASED_VALUES);
    if (exceeded === null) return roots;
    throw refusal(file, null, exceeded === "depth" ? TOO_DEEP : "has aliases that expand beyond the limit");
  } catch (error) {
    throw error instanceof YAMLException ? new ManifestError([syntaxProblem(file, text, error)]) : error;
  }
}

/** The line of a field, or of its nearest ancestor that is written out. */
function lineAt(root: YamlNode, path: Path): number {
  let { line } = root;
  let node: YamlNode | undefined = root;
  for (const step of path) {
    const children: YamlNode[] = node?.children ?? [];
    const at =
      typeof step === "number"
        ? step
        : children.findIndex(({ value }, index) => index % 2 === 0 && String(value) === step);
    const found = children[typeof step === "number" ? at : at + 1];
    if (at < 0 || !found || found.value !== valueAt(node?.value, [step])) break;
    line = children[at]?.line ?? line;
    node = found;
  }
  return line;
}

/** The Kubernetes objects in one document. */
export function objectsOf(file: string, root: YamlNode): ManifestDocument[] {
  return Array.from(objectsIn(root.value), ([value, base]) => {
    const lineOf = (path: Path): number => lineAt(root, [...base, ...path]);
    if (isUnquotedTemplate(value)) throw refusal(file, lineOf([]), TEMPLATE_MESSAGE, TEMPLATE_FIX);
    if (isRecord(value)) return { file, value, lineOf };
    throw refusal(file, lineOf([]), `holds ${describeValue(value)} where an object with apiVersion and kind should be`);
  });
}
