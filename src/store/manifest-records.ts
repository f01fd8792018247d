import type { Labels } from "../core/model/basics.ts";
import type { ManifestKind } from "../manifests/manifest.ts";
import type { RolloutSpec } from "../manifests/schema/rollout.ts";
import type { Db } from "./database.ts";
import { fromJson, toJson, toNullableJson } from "./json.ts";

/** What a manifest says besides the settings. A change of these makes no new version. */
export interface ManifestExtras {
  labels: Labels;
  annotations: Labels;
  rollout: RolloutSpec | null;
}

export const NO_EXTRAS: ManifestExtras = { labels: {}, annotations: {}, rollout: null };

export interface ManifestRecord extends ManifestExtras {
  kind: ManifestKind;
  name: string;
  source: string | null;
  /** The spec as its source last applied it. */
  appliedSpec: object | null;
}

export async function findRecords(db: Db, kind: ManifestKind, names: readonly string[]): Promise<ManifestRecord[]> {
  return fromJson<ManifestRecord[]>(await db.manifestRecord.findMany({ where: { kind, name: { in: [...names] } } }));
}

/** Of one source, or of every source. */
export async function listSourceRecords(db: Db, source: string | null): Promise<ManifestRecord[]> {
  const where = { source: source ?? { not: null } };
  return fromJson<ManifestRecord[]>(await db.manifestRecord.findMany({ where, orderBy: { name: "asc" } }));
}

/** Needs `lockPolicies` first. */
export async function saveRecords(tx: Db, records: readonly ManifestRecord[]): Promise<void> {
  if (records.length === 0) return;
  await tx.manifestRecord.deleteMany({ where: { OR: records.map(({ kind, name }) => ({ kind, name })) } });
  await tx.manifestRecord.createMany({
    data: records.map(({ labels, annotations, rollout, appliedSpec, ...key }) => ({
      ...key,
      labels: toJson(labels),
      annotations: toJson(annotations),
      rollout: toNullableJson(rollout),
      appliedSpec: toNullableJson(appliedSpec),
    })),
  });
}

/** For a deleted object, so that a later one of its name starts with no source. */
export async function removeRecord(tx: Db, kind: ManifestKind, name: string): Promise<void> {
  await tx.manifestRecord.deleteMany({ where: { kind, name } });
}

/** An archived policy keeps its labels, but no longer belongs to a source. */
export async function releasePolicies(tx: Db, names: readonly string[]): Promise<void> {
  await tx.manifestRecord.updateMany({
    where: { kind: "HealthPolicy", name: { in: [...names] } },
    data: { source: null, appliedSpec: toNullableJson(null) },
  });
}
