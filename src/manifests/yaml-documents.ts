import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  Scalar,
  visit,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { type ManifestDocument, objectsIn } from "./document.ts";
import { exceededLimit, MAX_ALIASED_VALUES, MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_TOKENS } from "./limits.ts";
import { fileProblem, ManifestError, type Problem } from "./problem.ts";
import { type Source, splitJson, textOf } from "./source.ts";
import { holdsTemplate, TEMPLATE_FIX, TEMPLATE_MESSAGE, templateProblem } from "./templates.ts";
import { describeValue, isFields, type Path } from "./tree.ts";
import { substitute, type Variables } from "./variables.ts";

interface ParsedFile {
  name: string;
  text: string;
  lines: LineCounter;
  /** Where comments hold ytt directives. */
  yttOffsets: number[];
}

const TOO_DEEP = `is nested more than ${MAX_DEPTH} levels deep`;
const TOO_ALIASED = "has aliases that expand beyond the limit";

function refusal(file: ParsedFile, offset: number, message: string, fix: string | null = null): ManifestError {
  return new ManifestError([fileProblem(file.name, file.lines.linePos(offset).line, message, fix)]);
}

/** Runs the parser one token at a time, so as to stop as soon as a limit is passed. */
function* tokensOf(file: ParsedFile): Generator<CST.Token> {
  const parser = new Parser(file.lines.addNewLine);
  file.lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(file.text)) {
    if (/^#@[ a-z][^\n]*$/.test(lexeme)) file.yttOffsets.push(parser.offset);
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH + 2) throw refusal(file, parser.offset, TOO_DEEP);
    if (++count > MAX_TOKENS) {
      throw refusal(file, parser.offset, `has more than ${MAX_TOKENS} tokens`, "Split it into several files.");
    }
  }
  yield* parser.end();
}

const SYNTAX_FIXES: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Check the indentation of this line and the one above.",
  BLOCK_AS_IMPLICIT_KEY: "Check the indentation of the next line, and quote a value that holds a colon.",
  MULTILINE_IMPLICIT_KEY: "Check for a missing colon or space, and the indentation.",
  MISSING_CHAR: "Check the quotes, brackets and indentation here.",
};

function syntaxProblem(file: ParsedFile, error: YAMLError): Problem {
  const { line } = file.lines.linePos(error.pos[0]);
  const message = `is not valid YAML or JSON: ${error.message}`;
  return (
    templateProblem(file.name, file.text, line) ??
    fileProblem(file.name, line, message, SYNTAX_FIXES[error.code] ?? null)
  );
}

// The library's own check takes quadratic time.
function refuseRepeatedKeys(file: ParsedFile, map: YAMLMap): void {
  const seen = new Set<string>();
  for (const { key } of map.items) {
    if (!isScalar(key) || key.source === undefined || key.source === "<<") continue;
    if (seen.has(key.source)) {
      const fix = "Remove one, or put a line with --- between objects.";
      throw refusal(file, key.range?.[0] ?? 0, `has the key ${describeValue(key.source)} twice`, fix);
    }
    seen.add(key.source);
  }
}

/** Keeps what was typed where YAML would change it: the label `1.10` is not 1.1. Returns the count of nodes. */
function keepSpelling(file: ParsedFile, document: Document.Parsed): number {
  let nodes = 0;
  let aliases = 0;
  visit(document, {
    Node(_key, node) {
      nodes++;
      const [start = 0, end = 0] = node.range ?? [];
      if (isAlias(node) && ++aliases > MAX_ALIASES) throw refusal(file, start, `has more than ${MAX_ALIASES} aliases`);
      if (isScalar(node) && ["number", "boolean"].includes(typeof node.value) && node.source !== String(node.value)) {
        node.value = node.source;
      }
      if (!isMap(node)) return undefined;
      // An unquoted template action happens to be a valid map.
      if (file.text.startsWith("{{", start) && node.flow) return new Scalar(file.text.slice(start, end));
      refuseRepeatedKeys(file, node);
      return undefined;
    },
  });
  return nodes;
}

function expand(file: ParsedFile, document: Document.Parsed): unknown {
  const [start] = document.range;
  const nodes = keepSpelling(file, document);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES * 10 });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const excessive = error instanceof RangeError || message.startsWith("Excessive");
    throw refusal(file, start, excessive ? TOO_ALIASED : `is not valid YAML: ${message}`);
  }
  const exceeded = exceededLimit(value, nodes + MAX_ALIASED_VALUES);
  if (exceeded) throw refusal(file, start, exceeded === "depth" ? TOO_DEEP : TOO_ALIASED);
  return value;
}

function offsetOf(document: Document.Parsed, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range[0] ?? document.range[0];
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === step) : undefined;
    node = isSeq(node) && typeof step === "number" ? node.items[step] : pair?.value;
    const written = pair?.key ?? node;
    if (!isNode(written)) break;
    offset = written.range?.[0] ?? offset;
  }
  return offset;
}

function* objectsOf(file: ParsedFile, document: Document.Parsed): Generator<ManifestDocument> {
  const [start, , end] = document.range;
  const ytt = file.yttOffsets.find((offset) => offset >= start && offset < end);
  const yttLine = ytt === undefined ? undefined : file.lines.linePos(ytt).line;
  for (const [value, base] of objectsIn(expand(file, document))) {
    if (!isFields(value)) {
      const offset = offsetOf(document, base);
      if (typeof value === "string" && holdsTemplate(value))
        throw refusal(file, offset, TEMPLATE_MESSAGE, TEMPLATE_FIX);
      throw refusal(file, offset, `holds ${describeValue(value)} where an object with apiVersion and kind should be`);
    }
    const lineOf = (path: Path): number => file.lines.linePos(offsetOf(document, [...base, ...path])).line;
    yield { file: file.name, value, lineOf, yttLine };
  }
}

function refuseOversize(name: string, size: number): void {
  if (size <= MAX_BYTES) return;
  const message = `is larger than ${MAX_BYTES / 1024 / 1024} MiB`;
  throw new ManifestError([fileProblem(name, null, message, "Split it into several files.")]);
}

/** Reads a manifest file with the position of every field. Throws `ManifestError` on bad syntax or past a limit. */
export function readDocuments(source: Source, variables: Variables): ManifestDocument[] {
  refuseOversize(source.name, source.content.length);
  const substituted = substitute(textOf(source), variables);
  refuseOversize(source.name, substituted.length);
  const text = splitJson(substituted)?.join("--- ") ?? substituted;
  const file: ParsedFile = { name: source.name, text, lines: new LineCounter(), yttOffsets: [] };

  const composer = new Composer({ merge: true, uniqueKeys: false, resolveKnownTags: false, logLevel: "error" });
  const objects: ManifestDocument[] = [];
  for (const document of composer.compose(tokensOf(file))) {
    // Later errors mostly follow from the first.
    const [error] = document.errors;
    if (error) throw new ManifestError([syntaxProblem(file, error)]);
    for (const object of objectsOf(file, document)) objects.push(object);
  }
  return objects;
}
