import { type Schema, Type } from "js-yaml";
import type { ManifestDocument } from "./document.ts";
import { MAX_ALIASES, MAX_BYTES, MAX_DEPTH, MAX_VALUES } from "./limits.ts";
import { refusal } from "./problem.ts";
import { countLines, type Source, splitJson, textOf } from "./source.ts";
import { substitute, type Variables } from "./variables.ts";
import { KUBERNETES_SCHEMA, objectsOf, parseYaml, type YamlNode } from "./yaml.ts";

const SPLIT_FIX = "Split it into several files.";

function scalarType(name: string, resolve: (text: string) => boolean, construct: (text: string) => unknown): Type {
  return new Type(`tag:yaml.org,2002:${name}`, { kind: "scalar", resolve, construct });
}

const isPlainNumber = (text: string): boolean => Number.isFinite(Number(text)) && String(Number(text)) === text;

/** Keeps as text what would not be written back as it was typed: the label `1.10` is not 1.1. */
const SPELLING_SCHEMA: Schema = KUBERNETES_SCHEMA.extend({
  implicit: [
    scalarType(
      "bool",
      (text) => text === "true" || text === "false",
      (text) => text === "true",
    ),
    scalarType("int", isPlainNumber, Number),
    scalarType("float", isPlainNumber, Number),
  ],
});

function refuseOversize(name: string, size: number): void {
  if (size > MAX_BYTES) throw refusal(name, null, `is larger than ${MAX_BYTES / 1024 / 1024} MiB`, SPLIT_FIX);
}

/** Reads a manifest file with the line of every field. Throws `ManifestError` on bad syntax or past a limit. */
export function readDocuments(source: Source, variables: Variables): ManifestDocument[] {
  const { name } = source;
  refuseOversize(name, source.content.length);
  const substituted = substitute(textOf(source), variables);
  refuseOversize(name, substituted.length);
  const text = splitJson(substituted)?.join("--- ") ?? substituted;

  const yttComments = new Set(Array.from(text.matchAll(/(?<!\S)#@[ a-z]/g), ({ index }) => index));
  let values = 0;
  let aliases = 0;
  function onLeaf({ value, line, start, end }: YamlNode): void {
    const written = text.slice(start, end);
    if (++values > MAX_VALUES) throw refusal(name, line, `has more than ${MAX_VALUES} keys and values`, SPLIT_FIX);
    if (written.trimStart().startsWith("*") && ++aliases > MAX_ALIASES) {
      throw refusal(name, line, `has more than ${MAX_ALIASES} aliases`);
    }
    // Within a string it is text, not a comment.
    if (typeof value !== "string" || !value.includes("#@")) return;
    for (const { index } of written.matchAll(/#@/g)) yttComments.delete(start + index);
  }
  const roots = parseYaml(name, text, { schema: SPELLING_SCHEMA, levels: MAX_DEPTH, onLeaf });

  const pending = [...yttComments].reverse();
  let counted = { offset: 0, line: 1 };
  return roots.flatMap((root) => {
    const objects = objectsOf(name, root);
    const own = pending.splice(pending.findLastIndex((offset) => offset >= root.end) + 1);
    const offset = own.findLast((candidate) => candidate >= root.start);
    if (offset === undefined) return objects;
    counted = { offset, line: counted.line + countLines(text, counted.offset, offset) };
    return objects.map((object) => ({ ...object, yttLine: counted.line }));
  });
}
