import type { Db } from "./database.ts";
import { COVERS_MACHINE } from "./hold-coverage.ts";

/** The names of the Machines, in a hold's reach, that are still there and whose owner has begun to replace them. */
export async function readUnstoppableRepairs(db: Db, holdId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ name: string }[]>`
    SELECT m.name FROM holds h, remediations r JOIN machines m ON (m.cluster_id, m.uid) = (r.cluster_id, r.machine_uid)
    WHERE h.id = ${holdId}::uuid AND r.closed_at IS NULL AND r.state <> 'AWAITING_REPLACEMENT'
      AND r.record #> '{memory,ownerActedAt}' IS NOT NULL AND ${COVERS_MACHINE}
    ORDER BY m.name`;
  return rows.map(({ name }) => name);
}
