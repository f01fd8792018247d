import type { ClassFacts } from "../../core/model/facts.ts";
import type { DiscoveredCluster } from "../../providers/contract.ts";
import { deriveClusterSettings } from "../cluster-settings.ts";
import type { Db } from "../database.ts";
import { jsonText } from "../json.ts";

export interface DiscoveryOutcome {
  added: { id: number; name: string }[];
  changed: boolean;
  /** Left out because another registration follows them already: two owners would repair each Machine twice. */
  followedElsewhere: string[];
}

/** Makes a registration's clusters match what it serves. */
export async function recordClusters(
  tx: Db,
  registrationId: number,
  found: readonly DiscoveredCluster[],
): Promise<DiscoveryOutcome> {
  // Two registrations of one management cluster must not both find that the other lacks a cluster.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic discovery'))`;
  await tx.$executeRaw`SELECT FROM clusters WHERE registration_id = ${registrationId} ORDER BY id FOR NO KEY UPDATE`;
  const uids = found.map((cluster) => cluster.uid);
  const elsewhere = await tx.$queryRaw<{ uid: string; name: string }[]>`
    SELECT uid, name FROM clusters
    WHERE registration_id <> ${registrationId} AND removed_at IS NULL AND uid <> '' AND uid = ANY(${uids}::text[])`;
  const taken = new Set(elsewhere.map((cluster) => cluster.uid));
  const rows = jsonText(found.filter((cluster) => !taken.has(cluster.uid)));

  const relabelled = await tx.$executeRaw`
    UPDATE clusters c SET source_labels = found.labels
    FROM jsonb_to_recordset(${rows}::jsonb) AS found (uid text, labels jsonb)
    WHERE c.registration_id = ${registrationId} AND c.uid = found.uid AND c.source_labels <> found.labels`;
  const added = await tx.$queryRaw<{ id: number; name: string }[]>`
    INSERT INTO clusters (registration_id, uid, name, namespace, source_labels)
    SELECT ${registrationId}, uid, name, namespace, labels
    FROM jsonb_to_recordset(${rows}::jsonb) AS found (uid text, name text, namespace text, labels jsonb)
    WHERE NOT EXISTS (
      SELECT FROM clusters c
      WHERE c.registration_id = ${registrationId} AND c.uid = found.uid AND (c.removed_at IS NULL OR c.excluded)
    )
    ON CONFLICT (registration_id, uid) DO UPDATE SET removing_since = NULL, abandoned = FALSE, removed_at = NULL
    RETURNING id, name`;
  // With its Cluster object gone there is nothing left to withdraw a mark from.
  const vanished = await tx.$executeRaw`
    UPDATE clusters SET removing_since = coalesce(removing_since, now()), abandoned = TRUE
    WHERE registration_id = ${registrationId} AND removed_at IS NULL AND NOT abandoned
      AND uid NOT IN (SELECT unnest(${uids}::text[]))`;
  if (relabelled + added.length > 0) await deriveClusterSettings(tx, registrationId);
  return {
    added,
    changed: relabelled + added.length + vanished > 0,
    followedElsewhere: elsewhere.map((cluster) => cluster.name),
  };
}

export async function recordDiscovered(
  tx: Db,
  registrationId: number,
  found: { apiVersion: string | null; classes: ClassFacts[] },
): Promise<void> {
  await tx.$executeRaw`
    UPDATE registrations
    SET api_version = ${found.apiVersion}, classes = ${jsonText(found.classes)}::jsonb, discovered_at = now()
    WHERE id = ${registrationId}`;
}

export async function recordRegistrationProblem(tx: Db, registrationId: number, problem: string | null): Promise<void> {
  await tx.$executeRaw`
    UPDATE registrations SET problem = ${jsonText(problem)}::jsonb #>> '{}' WHERE id = ${registrationId}`;
}
