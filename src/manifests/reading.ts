import type { z } from "zod";
import type { ManifestDocument } from "./document.ts";
import { exceededLimit, MAX_ERRORS, MAX_SETTING_VALUES } from "./limits.ts";
import type { Problem } from "./problem.ts";
import { check } from "./schema/findings.ts";
import { holdsTemplate, isUnquotedTemplate, TEMPLATE_FIX, TEMPLATE_MESSAGE } from "./templates.ts";
import { entriesOf, formatPath, type Path, valueAt, withoutNulls } from "./tree.ts";
import { unmark, unsetVariablesIn } from "./variables.ts";

/** Reads fields of one object, and gathers what is wrong with them. */
export class Reading {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** Fields that could not be taken, such as one with an unset variable. Any other error in them follows from that. */
  readonly #unusable = new Set<string>();

  constructor(
    private readonly value: unknown,
    private readonly document: ManifestDocument | null,
  ) {}

  /** The field as it was written. */
  at(path: Path): unknown {
    return valueAt(this.value, path);
  }

  has(path: Path): boolean {
    return (this.at(path) ?? undefined) !== undefined;
  }

  /** A copy of a field that we use. Only such fields must be free of templates and unset variables. */
  take(path: Path): unknown {
    if (exceededLimit(this.at(path), MAX_SETTING_VALUES)) {
      this.refuse(path, `holds more than ${MAX_SETTING_VALUES} values, or is nested too deeply`);
      this.#unusable.add(formatPath(path));
      return undefined;
    }
    if (this.document) this.#refuseUnrendered(this.at(path), path);
    return withoutNulls(this.at(path)) ?? undefined;
  }

  /** Null if it is invalid. */
  parse<T>(schema: z.ZodType<T>, path: Path): T | null {
    const { value, findings } = check(schema, this.take(path));
    for (const finding of findings) this.refuse([...path, ...finding.path], finding.message, finding.fix);
    return value;
  }

  /** Undefined if it is absent or invalid. */
  optional<T>(schema: z.ZodType<T>, path: Path): T | undefined {
    return this.has(path) ? (this.parse(schema, path) ?? undefined) : undefined;
  }

  /** The paths of a list's items. */
  items(path: Path): Path[] {
    const list = this.at(path);
    if (Array.isArray(list)) return list.map((_item, index) => [...path, index]);
    if (this.has(path)) {
      this.take(path);
      this.refuse(path, "must be a list", 'Start each item with "- ".');
    }
    return [];
  }

  refuse(path: Path, message: string, fix: string | null = null): void {
    if (this.errors.length >= MAX_ERRORS || this.#unusable.has(formatPath(path))) return;
    this.errors.push(this.problem(path, message, fix));
  }

  warn(path: Path, message: string, fix: string | null = null): void {
    this.warnings.push(this.problem(path, message, fix));
  }

  problem(path: Path, message: string, fix: string | null): Problem {
    const file = this.document?.file ?? null;
    const field = formatPath(path.map((step) => (typeof step === "string" ? unmark(step) : step)));
    return { file, line: this.document?.lineOf(path) ?? null, field: field || null, message: unmark(message), fix };
  }

  #refuseUnrendered(value: unknown, path: Path): void {
    if (isUnquotedTemplate(value)) {
      this.refuse(path, TEMPLATE_MESSAGE, TEMPLATE_FIX);
      this.#unusable.add(formatPath(path));
      return;
    }
    if (typeof value === "string") this.#refuseUnrenderedText(value, path);
    for (const [key, child] of entriesOf(value)) {
      if (typeof key === "string") this.#refuseUnrenderedText(key, [...path, key]);
      this.#refuseUnrendered(child, [...path, key]);
    }
  }

  #refuseUnrenderedText(text: string, path: Path): void {
    const unset = new Set(unsetVariablesIn(text));
    if (unset.size === 0 && !holdsTemplate(text)) return;
    for (const name of unset) this.refuse(path, `needs the variable ${name}`, `Pass --set ${name}=VALUE.`);
    if (unset.size === 0) this.refuse(path, TEMPLATE_MESSAGE, TEMPLATE_FIX);
    this.#unusable.add(formatPath(path));
  }
}
