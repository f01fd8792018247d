import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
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
import { isRecord } from "../core/json.ts";
import { type ManifestDocument, objectsIn } from "./document.ts";
import { exceededLimit, MAX_ALIASED_VALUES, MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_TOKENS } from "./limits.ts";
import { fileProblem, ManifestError, type Problem } from "./problem.ts";
import { type Source, splitJson, textOf } from "./source.ts";
import { holdsTemplate, TEMPLATE_FIX, TEMPLATE_MESSAGE, templateProblem } from "./templates.ts";
import { describeValue, type Path } from "./tree.ts";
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
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === "error") return;
    }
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

/** What a copy from a web page or a chat brings along. The parser's own words would not name it. */
function pasteFix(lineText: string): string | undefined {
  if (lineText.startsWith("```")) return "Remove the lines with ```.";
  if (/^\s*\/[/*]/.test(lineText)) return "Remove the comment: JSON has none, and YAML's start with #.";
  return lineText.includes("\u00A0") ? "This line has a no-break space: replace it with an ordinary one." : undefined;
}

function syntaxProblem(file: ParsedFile, error: YAMLError): Problem {
  const { line } = file.lines.linePos(error.pos[0]);
  const fix = pasteFix(file.text.split("\n", line).at(-1) ?? "") ?? SYNTAX_FIXES[error.code] ?? null;
  const message = `is not valid YAML or JSON: ${error.message}`;
  return templateProblem(file.name, file.text, line) ?? fileProblem(file.name, line, message, fix);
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

/** Keeps what was typed where YAML would change it: the label `1.10` is not 1.1. */
function keepSpelling(file: ParsedFile, document: Document.Parsed): void {
  visit(document, {
    Scalar(_key, node) {
      if (["number", "boolean"].includes(typeof node.value) && node.source !== String(node.value))
        node.value = node.source;
    },
    Map(_key, node) {
      const [start = 0, end = 0] = node.range ?? [];
      // An unquoted template action happens to be a valid map.
      if (node.flow && file.text.startsWith("{{", start)) return new Scalar(file.text.slice(start, end));
      refuseRepeatedKeys(file, node);
      return undefined;
    },
  });
}

/** Measures what aliases would add before they are expanded, which for merges is the costly part. */
function refuseExcessAliases(file: ParsedFile, document: Document.Parsed): void {
  const sizes = new Map<string, number>();
  let aliases = 0;
  let added = 0;
  function sizeOf(node: unknown): number {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) {
      const size = sizes.get(node.source) ?? 0;
      const [start = 0] = node.range ?? [];
      added += size;
      if (++aliases > MAX_ALIASES) throw refusal(file, start, `has more than ${MAX_ALIASES} aliases`);
      if (added > MAX_ALIASED_VALUES) throw refusal(file, start, TOO_ALIASED);
      return size;
    }
    if (!isNode(node)) return 0;
    // An alias within its own anchor has no end.
    if (node.anchor) sizes.set(node.anchor, Number.POSITIVE_INFINITY);
    let size = 1;
    for (const item of isCollection(node) ? node.items : []) size += sizeOf(item);
    if (node.anchor) sizes.set(node.anchor, size);
    return size;
  }
  sizeOf(document.contents);
}

function expand(file: ParsedFile, document: Document.Parsed): unknown {
  const [start] = document.range;
  keepSpelling(file, document);
  refuseExcessAliases(file, document);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    throw refusal(file, start, `is not valid YAML: ${error instanceof Error ? error.message : String(error)}`);
  }
  // Aliases can nest deeper than the text does.
  if (exceededLimit(value, Number.POSITIVE_INFINITY)) throw refusal(file, start, TOO_DEEP);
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
    if (!isRecord(value)) {
      const offset = offsetOf(document, base);
      if (typeof value === "string" && holdsTemplate(value))
        throw refusal(file, offset, TEMPLATE_MESSAGE, TEMPLATE_FIX);
      throw refusal(file, offset, `holds ${describeValue(value)} where an object with apiVersion and kind should be`);
    }
    const lineOf = (path: Path): number => file.lines.linePos(offsetOf(document, [...base, ...path])).line;
    yield { file: file.name, value, lineOf, yttLine };
  }
}

/** Later errors mostly follow from the first, and recording a million takes long. The library has no option for this. */
function firstErrorComposer(): Composer {
  const composer = new Composer({ merge: true, uniqueKeys: false, resolveKnownTags: false, logLevel: "error" });
  const record: unknown = Reflect.get(composer, "onError");
  let failed = false;
  Reflect.set(composer, "onError", (source: unknown, code: string, message: string, isWarning?: boolean) => {
    if (failed || isWarning || typeof record !== "function") return;
    failed = true;
    Reflect.apply(record, composer, [source, code, message]);
  });
  return composer;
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

  const objects: ManifestDocument[] = [];
  for (const document of firstErrorComposer().compose(tokensOf(file), true)) {
    const [error] = document.errors;
    if (error) throw new ManifestError([syntaxProblem(file, error)]);
    for (const object of objectsOf(file, document)) objects.push(object);
  }
  return objects;
}
