import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { type JsonSchema, schemasAt, valuesOf } from "./schema.ts";

type SyntaxNode = ReturnType<typeof yamlLanguage.parser.parse>["topNode"];

/** The keys that lead to a place, outermost first, and those that its mapping has already. */
function placeOf(text: string, at: number): { kind: string | undefined; path: string[]; siblings: string[] } {
  const keyOf = (pair: SyntaxNode): string => {
    const key = pair.getChild("Key");
    return key ? text.slice(key.from, key.to).replaceAll(/["']/g, "") : "";
  };
  const place = { kind: undefined as string | undefined, path: [] as string[], siblings: [] as string[] };
  let node: SyntaxNode | null = yamlLanguage.parser.parse(text).resolveInner(at, 1);
  for (; node; node = node.parent) {
    if (node.name !== "Pair") continue;
    const pairs = node.parent?.getChildren("Pair") ?? [];
    if (node.from === at) place.siblings = pairs.map(keyOf);
    else place.path.unshift(keyOf(node));
    // The last that the loop meets is the document's own.
    const kind = pairs.find((pair) => keyOf(pair) === "kind" && !(pair.from <= at && at < pair.to))?.lastChild;
    place.kind = kind ? /\w+/.exec(text.slice(kind.from, kind.to))?.[0] : undefined;
  }
  return place;
}

/** YAML would read these as booleans. */
function quoted(value: unknown): string {
  return typeof value === "string" && /^(true|false|yes|no|on|off)$/i.test(value) ? `"${value}"` : String(value);
}

/** What may stand in place of the word that runs from `from` to `to`. */
export function completionsAt(root: JsonSchema, text: string, from: number, to: number): Completion[] {
  const before = text.slice(text.lastIndexOf("\n", from - 1) + 1, from);
  if (/(^|\s)#/.test(before)) return [];
  const isValue = /(:\s+|\[([^{}\]]*,)?\s*)["']?$/.test(before);
  const hasColon = /^\s*:/.test(text.slice(to).split("\n", 1)[0] ?? "");
  // A half-written line belongs to no mapping, so it is parsed as if it were finished.
  const finished = `${text.slice(0, from)}x${isValue || hasColon ? "" : ": "}${text.slice(to)}`;
  const { kind, path, siblings } = placeOf(finished, from);
  const schemas = schemasAt(root, kind, path);
  const keys = (isValue ? [] : schemas.flatMap(({ properties }) => Object.entries(properties ?? {})))
    .filter(([key]) => !siblings.includes(key))
    .map(([label, { description }]) => ({ label, apply: hasColon ? label : `${label}: `, info: description }));
  const values = schemas
    .flatMap(valuesOf)
    .map((value) => ({ label: String(value), apply: /["']$/.test(before) ? String(value) : quoted(value) }));
  return [...new Map([...keys, ...values].map((option) => [option.label, option])).values()];
}

export function schemaCompletion(schema: () => JsonSchema | null): CompletionSource {
  return (context) => {
    const [root, word] = [schema(), context.matchBefore(/\w[\w./-]*|/)];
    if (!root || !word || (word.text === "" && !context.explicit)) return null;
    const options = completionsAt(root, context.state.doc.toString(), word.from, word.to);
    return { from: word.from, options, validFor: /^[\w./-]*$/ };
  };
}
