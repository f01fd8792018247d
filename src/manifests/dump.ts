import type { ManifestDocument } from "./document.ts";
import { type Source, splitJson, textOf } from "./source.ts";
import { KUBERNETES_SCHEMA, objectsOf, parseYaml } from "./yaml.ts";

/** JSON.parse is several times faster than a YAML parser. */
function parseJson(text: string): unknown[] | null {
  try {
    return splitJson(text)?.map((part): unknown => JSON.parse(part)) ?? null;
  } catch {
    // It may still be YAML. If not, that parser names the line.
    return null;
  }
}

/**
 * The objects in `kubectl get -o yaml` or `-o json` output, of any size. To save memory, only objects have a line, and
 * not each of their fields. Throws `ManifestError` on bad syntax.
 */
export function readDump(source: Source): ManifestDocument[] {
  const text = textOf(source);
  const json = parseJson(text);
  if (json) {
    const objects = objectsOf(source.name, { value: json, line: 1, start: 0, end: text.length, children: [] });
    return objects.map((object) => ({ ...object, lineOf: () => null }));
  }
  const roots = parseYaml(source.name, text, { schema: KUBERNETES_SCHEMA, levels: 2 });
  return roots.flatMap((root) => objectsOf(source.name, root));
}
