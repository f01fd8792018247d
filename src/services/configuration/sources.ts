import { equal } from "../../core/equal.ts";
import { counted, listed } from "../../core/words.ts";
import type { Problem } from "../../manifests/problem.ts";
import type { ManifestRecord } from "../../store/manifest-records.ts";
import { refusal, type UserError } from "../errors.ts";
import { requireName } from "../inputs.ts";
import { errorAt, problemAt } from "../policies/drafts.ts";
import { type Entry, extrasOf, placeOf, wasEdited } from "./entries.ts";

export interface SourceOptions {
  /** The name of the folder or repository to which the files' objects belong. */
  source?: string | null;
  prune?: boolean | null;
  pruneAll?: boolean | null;
  takeOver?: boolean | null;
}

export function readSource({ source = null, prune, pruneAll, takeOver }: SourceOptions): string | null {
  if (pruneAll && !prune) throw refusal("INVALID", "pruneAll", "--prune-all needs --prune.");
  if (source === null && (prune || takeOver)) {
    throw refusal(
      "INVALID",
      "source",
      `${prune ? "--prune" : "--take-over"} needs --source, to say whose objects these are.`,
    );
  }
  return source === null ? null : requireName(source, "source");
}

/** Throws rather than name what the caller may not see, or let it add to a source that is someone else's. */
export function requireOwnSource(source: string | null, entries: readonly Entry[]): void {
  if (source === null || !entries.some(({ record, stored }) => record?.source === source && stored?.readable === false))
    return;
  throw refusal("REFUSED", "source", `The source ${source} holds objects that you may not read. Choose another name.`);
}

/** `entries` hold the source's objects that the files lack, whether or not they will be retired. */
export function checkSource(
  entries: readonly Entry[],
  options: SourceOptions,
): { errors: UserError[]; warnings: Problem[] } {
  const source = options.source ?? null;
  const errors: UserError[] = [];
  const warnings: Problem[] = [];
  for (const entry of entries.filter(({ stored }) => stored?.readable)) {
    const { kind, name, draft, stored, record, differs } = entry;
    const owner = record?.source ?? null;
    const warn = (text: string): number => warnings.push(problemAt(placeOf(entry), null, `${kind} ${name} ${text}.`));
    if (source === null) {
      if (owner !== null && differs) warn(`belongs to the source ${owner}, whose next apply undoes this edit`);
    } else if (owner === null) {
      warn(
        stored?.editable
          ? `was made without a source, and joins ${source}`
          : `stays outside ${source}: you may not change it`,
      );
    } else if (owner !== source && options.takeOver && stored?.editable) {
      warn(`moves from the source ${owner} to ${source}`);
    } else if (owner !== source) {
      const fix = stored?.editable
        ? "Check the source's name. To move it, take it out of that source's files and pass --take-over."
        : "You may not change it, so you cannot move it.";
      errors.push(
        errorAt("REFUSED", placeOf(entry), null, `${kind} ${name} belongs to the source ${owner}, not ${source}.`, fix),
      );
    } else if (
      differs &&
      stored &&
      wasEdited(stored, record?.appliedSpec ?? null) &&
      (draft !== null || options.prune)
    ) {
      warn(
        `was edited since ${source} last applied it, and ${draft ? "the files replace" : "the prune retires"} that edit`,
      );
    }
  }
  if (source === null) return { errors, warnings };

  const owned = entries.filter(({ record, stored }) => record?.source === source && stored !== null);
  const lacking = owned.filter(({ draft }) => draft === null);
  const names = listed(
    lacking.map(({ kind, name }) => `${kind} ${name}`),
    10,
  );
  const note = (message: string): Problem => ({ file: null, line: null, field: null, message, fix: null });
  // Renaming a source's only object is the one ordinary way to retire all of it.
  const isRename = owned.length === 1 && entries.length > 1;
  if (!options.prune) {
    if (lacking.length > 0)
      warnings.push(note(`The files lack ${names}, of the source ${source}. --prune retires what they lack.`));
  } else if (owned.length === 0) {
    warnings.push(
      note(`The source ${source} had no objects, so there is nothing to prune. If it should have, check its name.`),
    );
  } else if (lacking.length === owned.length && !isRename && !options.pruneAll) {
    errors.push({
      code: "REFUSED",
      field: "pruneAll",
      message: `The files hold nothing of the source ${source}, so the prune would retire its ${counted(owned.length, "object")}: ${names}.`,
      fix: "Check the folder and the source's name. If that is meant, pass --prune-all.",
    });
  }
  return { errors, warnings };
}

/** The records that differ afterwards. An apply with no source leaves an object with the source that it has. */
export function recordsAfter(entries: readonly Entry[], source: string | null): ManifestRecord[] {
  return entries.flatMap(({ kind, name, draft, stored, record }) => {
    if (draft === null || stored?.editable === false) return [];
    const before = record ?? { kind, name, source: null, appliedSpec: null, ...extrasOf(null) };
    const after = { ...before, ...extrasOf(draft.extras), ...(source !== null && { source, appliedSpec: draft.spec }) };
    return equal(before, after) ? [] : [after];
  });
}
