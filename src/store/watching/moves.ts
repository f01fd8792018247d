import { MODES } from "../../core/model/basics.ts";
import type { DiscoveredCluster } from "../../providers/contract.ts";
import type { Db } from "../database.ts";
import { jsonText } from "../json.ts";

/** A known cluster that a Cluster object with a new UID stands for. */
export interface Namesake {
  id: number;
  /** The new one. */
  uid: string;
  name: string;
  registrationId: number;
  registration: string;
  /** Its old Cluster object is gone and its records are closed, or its registration is removed. */
  free: boolean;
  /** Its old Cluster object is still listed. */
  listed: boolean;
}

/**
 * Within a registration, a namespace and a name are one cluster. Across registrations names repeat, so the identity
 * must agree as well. Where neither has one, a cluster that is still listed is taken for the same only if the
 * newcomer appeared while we watched.
 */
export function findNamesakes(
  tx: Db,
  registrationId: number,
  newcomers: readonly DiscoveredCluster[],
): Promise<Namesake[]> {
  return tx.$queryRaw`
    SELECT DISTINCT ON (found.uid) c.id, found.uid, c.name, r.id AS "registrationId", r.name AS registration,
      old.listed, NOT old.listed AND c.removed_at IS NOT NULL AS free
    FROM jsonb_to_recordset(${jsonText(newcomers)}::jsonb) AS found (uid text, name text, namespace text, identity text)
    JOIN clusters c ON (c.name, c.namespace) = (found.name, found.namespace) AND c.uid NOT IN ('', found.uid)
    JOIN registrations r ON r.id = c.registration_id
    JOIN registrations here ON here.id = ${registrationId}
    CROSS JOIN LATERAL (SELECT c.vanished_at IS NULL AND r.removing_since IS NULL AS listed) old
    WHERE found.uid <> '' AND (r.id = here.id OR c.identity = found.identity
      OR (c.identity IS NULL AND found.identity IS NULL AND (NOT old.listed OR here.discovered_at IS NOT NULL)))
    ORDER BY found.uid, r.id = here.id AND c.removed_at IS NULL DESC, old.listed DESC, r.id = here.id DESC,
      c.removed_at DESC NULLS FIRST, c.id DESC`;
}

/**
 * Gives a known cluster its new UID and registration, so that all that is kept under its id stays with it. What it
 * inherited from its old registration becomes its own where the new one differs, but a move never raises its mode.
 */
export async function rebindCluster(tx: Db, registrationId: number, { id, uid }: Namesake): Promise<void> {
  await tx.$executeRaw`
    UPDATE clusters c SET uid = ${uid}, registration_id = here.id, vanished_at = NULL,
      own_mode = coalesce(c.own_mode, CASE
        WHEN array_position(${[...MODES]}::text[], old.mode) < array_position(${[...MODES]}::text[], here.mode) THEN c.mode END),
      own_guard = coalesce(c.own_guard, nullif(old.guard, here.guard)),
      own_labels = coalesce((
        SELECT jsonb_object_agg(key, value) FROM jsonb_each(old.labels) WHERE here.labels -> key IS DISTINCT FROM value
      ), '{}') || c.own_labels,
      settings_version = settings_version + 1
    FROM registrations old, registrations here
    WHERE c.id = ${id} AND old.id = c.registration_id AND here.id = ${registrationId}`;
}

/**
 * What native delivery wrote came along with the cluster. Each policy that may have written is looked for again, and
 * then written afresh or removed.
 */
export async function recheckDeliveries(tx: Db, clusterIds: readonly number[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO native_deliveries (policy_name, cluster_id, state, message, touched, changed_at)
    SELECT DISTINCT v.policy_name, c.id, 'PENDING', 'The cluster is back, and is about to be checked.', TRUE, now()
    FROM clusters c, policy_versions v
    WHERE c.id = ANY(${clusterIds}::int[]) AND c.mode = 'ENFORCE' AND v.spec ->> 'delivery' = 'Native'
    ON CONFLICT (policy_name, cluster_id) DO UPDATE SET delivered_version = NULL`;
}

/** Classes move with their clusters, and carry our blocks. The block that a takeover replaced is known only to us. */
export async function copyClassDeliveries(tx: Db, fromIds: readonly number[], registrationId: number): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO native_class_deliveries (policy_name, registration_id, namespace, class_name, state, message, replaced)
    SELECT DISTINCT ON (1, 3, 4) d.policy_name, here.id, d.namespace, d.class_name, d.state, d.message, d.replaced
    FROM native_class_deliveries d JOIN registrations here ON here.id = ${registrationId}
    WHERE d.registration_id = ANY(${fromIds}::int[]) AND d.registration_id <> here.id
      AND here.classes @> jsonb_build_array(jsonb_build_object('name', d.class_name, 'namespace', d.namespace))
    ON CONFLICT (policy_name, registration_id, namespace, class_name)
      DO UPDATE SET replaced = coalesce(native_class_deliveries.replaced, excluded.replaced)`;
}

/** Oldest first: the rollouts that decide which version is in force in these clusters. */
export async function findRolloutsOf(tx: Db, clusterIds: readonly number[]): Promise<string[]> {
  const rollouts = await tx.rollout.findMany({
    where: {
      OR: [{ endedAt: null }, { state: "COMPLETED" }],
      members: { some: { clusterId: { in: [...clusterIds] } } },
    },
    select: { id: true },
    orderBy: { startedAt: "asc" },
  });
  return rollouts.map(({ id }) => id);
}
