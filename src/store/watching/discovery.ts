import type { ClassFacts } from "../../core/model/facts.ts";
import type { DiscoveredCluster } from "../../providers/contract.ts";
import { deriveClusterSettings } from "../cluster-settings.ts";
import type { Db } from "../database.ts";
import { jsonText, storableText } from "../json.ts";
import { findNamesakes, type Namesake, rebindCluster } from "./moves.ts";

export interface AddedCluster {
  id: number;
  name: string;
  /** The cluster was known before, and gets its earlier settings and history back. */
  returned: boolean;
  /** Set where it is back with a new UID. */
  from: Namesake | null;
}

export interface DiscoveryOutcome {
  added: AddedCluster[];
  changed: boolean;
  /** Left out because another registration follows them already: two owners would repair each Machine twice. */
  followedElsewhere: string[];
  /** Left out until their old Cluster objects, in other management clusters, are gone. */
  listedElsewhere: Namesake[];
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
  const followed = { registrationId: { not: registrationId }, removedAt: null, uid: { in: uids.filter(Boolean) } };
  const elsewhere = await tx.cluster.findMany({ where: followed, select: { uid: true, name: true } });
  const taken = new Set(elsewhere.map((cluster) => cluster.uid));
  const vanished = await recordVanished(tx, registrationId, uids);

  const own = await tx.cluster.findMany({ where: { registrationId }, select: { uid: true } });
  const known = new Set(own.map(({ uid }) => uid));
  const newcomers = found.filter(({ uid }) => !known.has(uid) && !taken.has(uid));
  const namesakes = newcomers.length > 0 ? await findNamesakes(tx, registrationId, newcomers) : [];
  for (const namesake of namesakes) {
    if (namesake.free) await rebindCluster(tx, registrationId, namesake);
    else taken.add(namesake.uid);
  }
  const rows = jsonText(found.filter((cluster) => !taken.has(cluster.uid)));

  const relabelled = await tx.$executeRaw`
    UPDATE clusters c SET source_labels = found.labels, identity = found.identity, vanished_at = NULL
    FROM jsonb_to_recordset(${rows}::jsonb) AS found (uid text, labels jsonb, identity text)
    WHERE c.registration_id = ${registrationId} AND c.uid = found.uid
      AND (c.source_labels, c.identity, c.vanished_at) IS DISTINCT FROM (found.labels, found.identity, NULL)`;
  const added = await tx.$queryRaw<{ id: number; uid: string; name: string }[]>`
    INSERT INTO clusters (registration_id, uid, name, namespace, source_labels, identity)
    SELECT ${registrationId}, uid, name, namespace, labels, identity
    FROM jsonb_to_recordset(${rows}::jsonb) AS found (uid text, name text, namespace text, labels jsonb, identity text)
    WHERE NOT EXISTS (
      SELECT FROM clusters c
      WHERE c.registration_id = ${registrationId} AND c.uid = found.uid AND (c.removed_at IS NULL OR c.excluded)
    )
    ON CONFLICT (registration_id, uid) DO UPDATE SET removing_since = NULL, abandoned = FALSE, removed_at = NULL
    RETURNING id, uid, name`;
  if (relabelled + added.length > 0) await deriveClusterSettings(tx, registrationId);
  const moved = new Map(namesakes.map((namesake) => [namesake.uid, namesake]));
  return {
    added: added.map(({ id, uid, name }) => {
      const from = moved.get(uid) ?? null;
      return { id, name, from, returned: from !== null || known.has(uid) };
    }),
    changed: relabelled + added.length + vanished > 0,
    followedElsewhere: elsewhere.map((cluster) => cluster.name),
    listedElsewhere: namesakes.filter(({ listed }) => listed),
  };
}

/** With its Cluster object gone there is nothing left to withdraw a mark from. Returns how many have gone. */
function recordVanished(tx: Db, registrationId: number, listedUids: string[]): Promise<number> {
  return tx.$executeRaw`
    UPDATE clusters SET vanished_at = now(), removing_since = coalesce(removing_since, now()), abandoned = TRUE
    WHERE registration_id = ${registrationId} AND vanished_at IS NULL
      AND uid NOT IN (SELECT unnest(${listedUids}::text[]))`;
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
  await tx.registration.updateMany({
    where: { id: registrationId },
    data: { problem: problem && storableText(problem) },
  });
}
