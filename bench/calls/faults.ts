import { sql } from "../database.ts";
import type { Service } from "../service.ts";

const HOUR_MS = 3_600_000;
/** The shortest fault leaves a Node's entry and a verdict as it begins, and again as it ends. */
export const HISTORY_ROWS_PER_FAULT = 4;

/** Spreads faults evenly over the clusters and the last days. One in 19 fires its rule, and the rest clear first. */
export async function fillFaults(service: Pick<Service, "databaseUrl">, count: number, days: number): Promise<void> {
  await sql(
    service,
    `INSERT INTO fault_labels SELECT id, 1, labels FROM clusters ON CONFLICT DO NOTHING;
     INSERT INTO faults (cluster_id, started_ms, detected_ms, lost_from_ms, ended_ms, labels_hash, alert_only, condemned,
       left_to_others, failure, shared, forgiven, outcome, holds, repair_ids, cause, pool, zone, os_image, policy, host,
       machine_uid, machine_name, subjects)
     SELECT ids[1 + i % cardinality(ids)], at, CASE WHEN fired THEN at + 300000 END, at,
       at + (CASE WHEN fired THEN 400 + i % 3000 ELSE i % 290 END) * 1000, 1, FALSE, fired, FALSE, fired, FALSE, FALSE,
       'RECOVERED', '{}', '{}', 'Ready=False', 'workers', 'zone-' || i % 3, 'Flatcar 4230', 'workers', 'uuid:' || host, host,
       'machine-' || n, '{Ready}'
     FROM (SELECT array_agg(id) AS ids FROM clusters) fleet, generate_series(1, ${count}) i, LATERAL (
       SELECT round(${Date.now() - 2 * HOUR_MS} - (${count} - i)::float8 / ${count} * ${days * 24 * HOUR_MS}) AS at, i % 19 = 0 AS fired,
         i % (20 * cardinality(ids)) AS n
     ) timed, LATERAL (SELECT md5(n::text)::uuid::text AS host) named`,
  );
  await sql(service, "VACUUM ANALYZE faults, fault_labels");
}
