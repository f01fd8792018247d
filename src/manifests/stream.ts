import { CORE_SCHEMA, load, type Schema, Type, YAMLException } from "js-yaml";
import { isRecord } from "../core/json.ts";
import { type ManifestDocument, objectsIn, withListKind } from "./document.ts";
import { exceededLimit, MAX_ALIASED_VALUES } from "./limits.ts";
import { fileProblem, ManifestError } from "./problem.ts";
import { countLines, type Source, splitJson, textOf } from "./source.ts";
import { templateProblem } from "./templates.ts";
import { describeValue } from "./tree.ts";

// The reader for dumps of a fleet. It gives up the position of each field for speed, and parses a large List one item
// at a time, so that a caller who trims as it goes never holds them all.

interface Piece {
  file: string;
  text: string;
  line: number;
}

/** Without timestamps, which Kubernetes treats as strings. */
const SCHEMA: Schema = CORE_SCHEMA.extend({
  implicit: [new Type("tag:yaml.org,2002:merge", { kind: "scalar", resolve: (text: unknown) => text === "<<" })],
});

/** Smaller documents may be written by hand, with aliases from one item to another. */
const SPLIT_ABOVE = 1024 * 1024;

/** Cuts before each match. */
function* cut({ file, text, line }: Piece, boundary: RegExp): Generator<Piece> {
  let start = 0;
  for (const { index } of text.matchAll(boundary)) {
    if (index === 0) continue;
    yield { file, text: text.slice(start, index), line };
    line += countLines(text, start, index);
    start = index;
  }
  yield { file, text: text.slice(start), line };
}

function parseYaml({ file, text, line }: Piece): unknown {
  try {
    const value = load(text, { schema: SCHEMA });
    if (/[\s[,]\*\w/.test(text) && exceededLimit(value, text.length + MAX_ALIASED_VALUES)) {
      throw new ManifestError([fileProblem(file, line, "has aliases that expand beyond the limit", null)]);
    }
    return value;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const within = error.mark?.line ?? 0;
    const fix = error.reason.startsWith("duplicated") ? "Put a line with --- between objects." : null;
    const problem =
      templateProblem(file, text, within + 1) ??
      fileProblem(file, within + 1, `is not valid YAML or JSON: ${error.reason}`, fix);
    throw new ManifestError([{ ...problem, line: line - 1 + (problem.line ?? 1) }]);
  }
}

function* documentsIn(parsed: unknown, file: string, line: number | null): Generator<ManifestDocument> {
  for (const [value, path] of objectsIn(parsed)) {
    if (!isRecord(value)) {
      const message = `holds ${describeValue(value)} where an object with apiVersion and kind should be`;
      throw new ManifestError([fileProblem(file, line, message, null)]);
    }
    yield { file, value, lineOf: () => (path.length === 0 ? line : null) };
  }
}

/** Takes the items out of a List that is laid out as kubectl prints it. */
function splitList(document: Piece): { rest: Piece; items: Piece } | null {
  const { text } = document;
  const heading = /^items:\n(?=- )/m.exec(text);
  if (!heading) return null;
  const start = heading.index + heading[0].length;
  const nextKey = /\n[^-\s#]/g;
  nextKey.lastIndex = start;
  const end = (nextKey.exec(text)?.index ?? text.length - 1) + 1;
  // Empty lines take the items' place, so that an error in the rest has its true line.
  const rest = text.slice(0, start) + "\n".repeat(countLines(text, start, end)) + text.slice(end);
  return {
    rest: { ...document, text: rest },
    items: { ...document, text: text.slice(start, end), line: document.line + countLines(text, 0, start) },
  };
}

function* yamlDocuments(document: Piece): Generator<ManifestDocument> {
  const split = document.text.length > SPLIT_ABOVE ? splitList(document) : null;
  const list = split && parseYaml(split.rest);
  if (!split || !isRecord(list) || typeof list.kind !== "string" || !list.kind.endsWith("List")) {
    yield* documentsIn(parseYaml(document), document.file, document.line);
    return;
  }
  for (const piece of cut(split.items, /^- /gm)) {
    for (const [item] of objectsIn(parseYaml(piece)))
      yield* documentsIn(withListKind(item, list), piece.file, piece.line);
  }
}

function parseJson(text: string): unknown[] | null {
  try {
    return splitJson(text)?.map((part): unknown => JSON.parse(part)) ?? null;
  } catch {
    // It may still be YAML. If not, that parser names the line.
    return null;
  }
}

/** The objects in `kubectl get -o yaml` or `-o json` output. Throws `ManifestError` on bad syntax. */
export function* streamObjects(source: Source): Generator<ManifestDocument> {
  const text = textOf(source);
  const json = parseJson(text);
  if (json) {
    yield* documentsIn(json, source.name, null);
    return;
  }
  for (const document of cut({ file: source.name, text, line: 1 }, /^---(?=\s|$)/gm)) yield* yamlDocuments(document);
}
