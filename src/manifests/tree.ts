import { isRecord } from "../core/json.ts";

// Paths into parsed YAML or JSON.

export type Path = readonly (string | number)[];
export type Fields = Record<string, unknown>;

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value) && typeof step === "number") value = value[step];
    else if (isRecord(value) && Object.hasOwn(value, step)) value = value[step];
    else return undefined;
  }
  return value;
}

export function entriesOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value) : [];
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, index) => path[index] === step);
}

export function formatPath(path: Path): string {
  return path
    .map((step, index) => {
      if (typeof step === "number" || !/^[\w$-]+$/.test(step)) return `[${step}]`;
      return index === 0 ? step : `.${step}`;
    })
    .join("");
}

/**
 * A copy without null fields, which Kubernetes reads as absent. A null label stays, to be refused:
 * dropping it would widen its selector.
 */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, child]) => child !== null && child !== undefined)
      .map(([key, child]) => [key, key === "matchLabels" ? child : withoutNulls(child)]),
  );
}

/** Leaves out fields that are undefined or hold an empty list or map. Cluster API refuses empty blocks. */
export function withoutEmpty<T extends object>(fields: T): Partial<T> {
  const kept: Partial<T> = {};
  for (const key in fields) {
    const value = fields[key];
    const empty = value === undefined || (typeof value === "object" && entriesOf(value).length === 0);
    if (!empty) kept[key] = value;
  }
  return kept;
}

/** A value as an error message quotes it. */
export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (isRecord(value)) return "a map";
  if (value === null || value === undefined) return "empty";
  if (typeof value === "number") return String(value);
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
