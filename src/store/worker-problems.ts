import type { Db } from "./database.ts";
import { LEASE_SECONDS } from "./leases.ts";

/** False if the worker has no row yet. */
export async function recordWorkerProblem(db: Db, id: string, problem: string | null): Promise<boolean> {
  return (await db.worker.updateMany({ where: { id }, data: { problem } })).count > 0;
}

/**
 * Brings the fleet's one alert about Redis in line with what the live workers report. Returns null if it was, and
 * otherwise the report that raises it, or no report if it is resolved.
 */
export async function updateQueueAlert(
  tx: Db,
): Promise<{ report: { hostname: string; problem: string } | undefined } | null> {
  const [{ firing }] = await tx.$queryRaw<[{ firing: boolean }]>`
    SELECT queue_alert_firing AS firing FROM installation FOR NO KEY UPDATE`;
  const [report] = await tx.$queryRaw<{ hostname: string; problem: string }[]>`
    SELECT hostname, problem FROM workers
    WHERE problem IS NOT NULL AND seen_at > now() - ${LEASE_SECONDS}::int * interval '1 s' ORDER BY id LIMIT 1`;
  if (firing === (report !== undefined)) return null;
  await tx.installation.updateMany({ data: { queueAlertFiring: !firing } });
  return { report };
}
