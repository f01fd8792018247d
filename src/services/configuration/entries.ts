import { equal } from "../../core/equal.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { ManifestKind } from "../../manifests/manifest.ts";
import type { Db } from "../../store/database.ts";
import { findRecords, type ManifestExtras, type ManifestRecord, NO_EXTRAS } from "../../store/manifest-records.ts";
import { type Caller, type Role, scopeOf } from "../caller.ts";
import { RequestError, type UserError } from "../errors.ts";
import type { EditOutcome, ObjectChange } from "../policies/changes.ts";
import type { Draft } from "../policies/drafts.ts";
import { nameTaken, outOfScope } from "../policies/plan.ts";
import { confines } from "../scope.ts";

/** Whether the caller is an admin of every cluster that the object can select. */
export function isAdminOver(caller: Caller, { clusterSelector }: { clusterSelector?: LabelSelector }): boolean {
  return confines(scopeOf(caller, "ADMIN"), clusterSelector);
}

/** An object as it is now, in the form of its manifest. */
export interface StoredObject<Spec> {
  spec: Spec;
  version: number;
  readable: boolean;
  editable: boolean;
  /** What was stored last, where that may not be in force: a rollout can take it back. */
  latestSpec?: Spec;
}

/** Whether someone has stored something else since a source applied `appliedSpec`. */
export function wasEdited({ spec, latestSpec }: StoredObject<unknown>, appliedSpec: object | null): boolean {
  return !equal(appliedSpec, spec) && !equal(appliedSpec, latestSpec);
}

/** What comparing files with stored objects needs to know of a kind. */
export interface ManagedKind<Spec, Stored extends StoredObject<Spec> = StoredObject<Spec>> {
  kind: ManifestKind;
  /** The least role that can change one. */
  role: Role;
  /** Where its manifest selects clusters. Absent: `spec.clusterSelector`. */
  selectorField?: string;
  /** At least those of these names that exist. */
  load(db: Db, caller: Caller, names: readonly string[]): Promise<Map<string, Stored>>;
  mayStore(caller: Caller, spec: Spec): boolean;
}

/** One object that the files hold, or that a prune retires. */
export interface Entry<Spec = object, Stored extends StoredObject<Spec> = StoredObject<Spec>> {
  kind: ManifestKind;
  name: string;
  /** Null: it is retired. */
  draft: Draft<Spec> | null;
  stored: Stored | null;
  record: ManifestRecord | null;
  /** Whether its settings must be written. Always so for one that the caller may not read, or a guess could be tried. */
  differs: boolean;
}

/** `owned` names the objects of this kind that belong to the source. Those that the drafts lack come last. */
export async function compare<Spec, Stored extends StoredObject<Spec>>(
  db: Db,
  caller: Caller,
  managed: ManagedKind<Spec, Stored>,
  drafts: readonly Draft<Spec>[],
  owned: readonly string[],
): Promise<Entry<Spec, Stored>[]> {
  const { kind } = managed;
  const given = new Map(drafts.map((draft) => [draft.name, draft]));
  const names = [...new Set([...given.keys(), ...owned])];
  if (names.length === 0) return [];
  const objects = await managed.load(db, caller, names);
  const records = new Map((await findRecords(db, kind, names)).map((record) => [record.name, record]));
  return names.flatMap((name) => {
    const [draft = null, stored = null, record = null] = [given.get(name), objects.get(name), records.get(name)];
    if (draft === null && stored === null) return [];
    return { kind, name, draft, stored, record, differs: !stored?.readable || !equal(stored.spec, draft?.spec) };
  });
}

export function extrasOf(holder: ManifestExtras | null | undefined): ManifestExtras {
  const { labels, annotations, rollout } = holder ?? NO_EXTRAS;
  return { labels, annotations, rollout };
}

export function changes({ differs, draft, record }: Entry<unknown>): boolean {
  return differs || !equal(extrasOf(draft?.extras), extrasOf(record));
}

/** Where errors about an entry point. One that is retired is in no file. */
export function placeOf({ name, draft }: Entry<unknown>): Draft<unknown> {
  return draft ?? { name, spec: null, file: null, line: null };
}

/** Only what changes takes a right. */
export function rightsErrors<Spec>(
  caller: Caller,
  managed: ManagedKind<Spec>,
  entries: readonly Entry<Spec>[],
): UserError[] {
  return entries.filter(changes).flatMap((entry) => {
    const scope = scopeOf(caller, managed.role);
    if (scope.kind === "selected" && scope.selectors.length === 0) {
      const need = `needs the ${managed.role.toLowerCase()} role, which ${caller.name} does not have`;
      throw new RequestError(
        "FORBIDDEN",
        `${entry.draft ? "Changing" : "Retiring"} ${entry.kind} ${entry.name} ${need}.`,
      );
    }
    const { draft, stored } = entry;
    if (draft && !managed.mayStore(caller, draft.spec)) return outOfScope(draft, managed.selectorField);
    if (stored === null || stored.editable) return [];
    return stored.readable ? outOfScope(placeOf(entry), managed.selectorField) : nameTaken(placeOf(entry));
  });
}

function outcomeOf(entry: Entry<unknown>): EditOutcome {
  if (entry.draft === null) return "DELETED";
  if (entry.stored === null) return "CREATED";
  return changes(entry) ? "UPDATED" : "UNCHANGED";
}

export function objectChangeOf<Spec>(entry: Entry<Spec>): ObjectChange<Spec> {
  const { kind, name, draft, stored, record } = entry;
  return {
    kind,
    name,
    outcome: outcomeOf(entry),
    before: stored?.spec ?? null,
    after: draft?.spec ?? null,
    extras: { before: extrasOf(record), after: extrasOf(draft?.extras) },
  };
}
