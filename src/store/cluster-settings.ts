import { CLUSTER_LABEL, MANAGEMENT_LABEL, NAMESPACE_LABEL } from "../core/model/basics.ts";
import { changedModes, listClusterModes, listModeInputs, writeModes } from "./cluster-modes.ts";
import type { Db } from "./database.ts";

/**
 * Recomputes what a registration's clusters inherit. Labels set through the API outrank those of the Cluster object,
 * which the cluster's tenants may be able to edit, and the built-in ones outrank all.
 */
export async function deriveClusterSettings(tx: Db, registrationId: number): Promise<void> {
  await tx.$executeRaw`
    WITH derived AS (
      SELECT c.id,
        c.source_labels || r.labels || c.own_labels || jsonb_build_object(
          ${CLUSTER_LABEL}::text, c.name, ${NAMESPACE_LABEL}::text, c.namespace, ${MANAGEMENT_LABEL}::text, r.name
        ) AS labels,
        coalesce(c.own_guard, r.guard) AS guard,
        coalesce(c.own_method, r.method) AS method,
        coalesce(c.own_poll_interval_seconds, r.poll_interval_seconds) AS poll_interval_seconds
      FROM clusters c JOIN registrations r ON r.id = c.registration_id
      WHERE r.id = ${registrationId} AND c.removed_at IS NULL
      ORDER BY c.id FOR NO KEY UPDATE OF c
    )
    UPDATE clusters c
    SET labels = d.labels, method = d.method, poll_interval_seconds = d.poll_interval_seconds, guard = d.guard
    FROM derived d
    WHERE c.id = d.id
      AND (c.labels, c.method, c.poll_interval_seconds, c.guard)
        IS DISTINCT FROM (d.labels, d.method, d.poll_interval_seconds, d.guard)`;
  await writeModes(tx, changedModes(await listClusterModes(tx), await listModeInputs(tx, registrationId)));
}
