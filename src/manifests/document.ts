import { isRecord } from "../core/json.ts";
import type { Fields, Path } from "./tree.ts";

/** One Kubernetes object from a file. */
export interface ManifestDocument {
  file: string;
  value: Fields;
  /** The line of this field, or of its nearest ancestor that is written out. */
  lineOf(path: Path): number | null;
  /** Set where comments hold ytt directives, which leave the values behind them empty. */
  yttLine?: number;
}

/** The items of a List. Those of a typed list, such as NodeList, come without their kind. */
function listItems(value: unknown): unknown[] | null {
  if (!isRecord(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return null;
  if (value.items === null) return [];
  return Array.isArray(value.items) ? value.items.map((item) => withListKind(item, value)) : null;
}

function withListKind(item: unknown, list: Fields): unknown {
  if (!isRecord(item) || item.kind !== undefined || typeof list.kind !== "string" || list.kind === "List") return item;
  return { apiVersion: list.apiVersion, kind: list.kind.replace(/List$/, ""), ...item };
}

/** The objects in a parsed value, with Lists and bare arrays opened, each with its path. */
export function* objectsIn(value: unknown, path: Path = []): Generator<[unknown, Path]> {
  const items = Array.isArray(value) ? value : listItems(value);
  if (items === null) {
    if (value !== null && value !== undefined) yield [value, path];
    return;
  }
  const itemsPath = Array.isArray(value) ? path : [...path, "items"];
  for (const [index, item] of items.entries()) yield* objectsIn(item, [...itemsPath, index]);
}
