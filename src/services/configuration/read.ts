import type { ManifestKind } from "../../manifests/manifest.ts";
import { findRecords, listSourceRecords, type ManifestRecord } from "../../store/manifest-records.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { BUDGETS } from "./budgets.ts";
import { CLUSTER_MODES } from "./cluster-modes.ts";
import { wasEdited } from "./entries.ts";
import { POLICIES } from "./policies.ts";
import { RECEIVERS } from "./receivers.ts";

export interface SourceObject extends Pick<ManifestRecord, "kind" | "name"> {
  source: string;
  edited: boolean;
}

/** Those that the caller may read, of one source or of all. */
export async function listSourceObjects(context: ReadContext, only: string | null): Promise<SourceObject[]> {
  const { database, caller } = context;
  requireRole(caller, "VIEWER");
  const records = await listSourceRecords(database, only);
  const objects: SourceObject[] = [];
  for (const managed of [POLICIES, BUDGETS, RECEIVERS, CLUSTER_MODES]) {
    const own = records.filter(({ kind }) => kind === managed.kind);
    const stored = await managed.load(
      database,
      caller,
      own.map(({ name }) => name),
    );
    for (const { kind, name, source, appliedSpec } of own) {
      const object = stored.get(name);
      if (source !== null && object?.readable)
        objects.push({ kind, name, source, edited: wasEdited(object, appliedSpec) });
    }
  }
  return objects.toSorted((a, b) => (sourceObjectKey(a) < sourceObjectKey(b) ? -1 : 1));
}

export function sourceObjectKey({ source, kind, name }: SourceObject): string {
  return `${source} ${kind} ${name}`;
}

/** By name. The caller has shown that it may read these objects, by having them. */
export async function recordsOf(
  { database }: ReadContext,
  kind: ManifestKind,
  names: readonly string[],
): Promise<Map<string, ManifestRecord>> {
  return new Map((await findRecords(database, kind, names)).map((record) => [record.name, record]));
}
