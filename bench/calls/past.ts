import { pino } from "pino";
import { digestHistory } from "../../src/services/statistics/digest.ts";
import { openDatabase } from "../../src/store/database.ts";
import { DAY_MS, historyPartitionName } from "../../src/store/history-partitions.ts";
import { timestampText } from "../../src/store/json.ts";
import { sql } from "../database.ts";
import { secondsFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import type { Service } from "../service.ts";
import { fillFaults, HISTORY_ROWS_PER_FAULT } from "./faults.ts";

/** Nearly all of the default retention, as each day is a partition that a query may have to visit. */
const DAYS = 88;
/** As in a real fleet, a Node's steady conditions have a time of its own, and Ready that of the entry. */
const OWN_TRANSITIONS = `(SELECT jsonb_set(data::jsonb, '{5}', jsonb_agg(round(1000 * CASE WHEN condition ->> 0 = 'Ready'
    THEN date_part('epoch', at) ELSE 1.7e9 + n END)))::json FROM json_array_elements(common -> 0) condition)`;

/**
 * Gives the fleet a past of short faults, Machine after Machine. Each is a copy of the last four entries of `model`, a
 * Machine whose Node has just failed and recovered.
 */
export async function fillPast(service: Pick<Service, "databaseUrl">, model: string, rows: number): Promise<void> {
  const perDay = Math.ceil(rows / HISTORY_ROWS_PER_FAULT / DAYS);
  await sql(
    service,
    `CREATE UNLOGGED TABLE bench_machines AS
     SELECT row_number() OVER (ORDER BY md5(uid)) - 1 AS n, cluster_id, uid FROM machines WHERE gone_at IS NULL;
     CREATE UNLOGGED TABLE bench_fault AS SELECT *, rank() OVER (PARTITION BY kind ORDER BY id) = 2 AS ends FROM (
       SELECT * FROM history WHERE (cluster_id, machine_uid) = (SELECT cluster_id, uid FROM machines WHERE name = '${model}')
         AND kind IN ('NODE', 'VERDICT') ORDER BY id DESC LIMIT ${HISTORY_ROWS_PER_FAULT}
     ) latest;
     ANALYZE bench_machines, bench_fault`,
  );
  const today = Date.now() - (Date.now() % DAY_MS);
  // The service has made yesterday's partition already.
  for (let index = 0; index < DAYS; index++) {
    if (index % 22 === 0) progress(`writing history: day ${index + 1} of ${DAYS}`);
    const day = today - (index + 2) * DAY_MS;
    const [name, from, to] = [historyPartitionName(day), timestampText(day), timestampText(day + DAY_MS)];
    // Unlogged, and indexed when it is full: it reads the same, and is written several times faster.
    await sql(
      service,
      `SET work_mem = '256MB';
       CREATE UNLOGGED TABLE ${name} (LIKE history INCLUDING DEFAULTS);
       INSERT INTO ${name} (cluster_id, machine_uid, at, kind, data, common, changes)
       SELECT cluster_id, uid, at, kind, CASE WHEN kind = 'NODE' THEN ${OWN_TRANSITIONS} ELSE data END, common, changes FROM (
         SELECT m.n, m.cluster_id, m.uid, '${from}'::timestamptz + i * interval '23 hours' / ${perDay}
           + CASE WHEN ends THEN 1 + i % 289 ELSE 0 END * interval '1 s' AS at, kind, data, common, changes
         FROM generate_series(0, ${perDay - 1}) i
         JOIN bench_machines m ON n = (i + ${index * perDay}) % (SELECT count(*) FROM bench_machines), bench_fault
       ) entries ORDER BY at, kind;
       ALTER TABLE history ATTACH PARTITION ${name} FOR VALUES FROM ('${from}') TO ('${to}')`,
    );
    // What autovacuum would long have done for a history that grew day by day.
    await sql(service, `VACUUM ANALYZE ${name}`);
  }
  await sql(service, "DROP TABLE bench_machines, bench_fault");
  progress("writing faults");
  await fillFaults(service, perDay * DAYS, DAYS);
  await sql(service, "VACUUM ANALYZE machines, clusters, cluster_statuses, events, remediations, firing_alerts");
  await sql(service, "CHECKPOINT");
}

/** Runs what a worker would have run each hour, had the history grown day by day. */
export async function* timeDigests(service: Pick<Service, "databaseUrl">): AsyncGenerator<Figure> {
  const backend = { database: openDatabase(service.databaseUrl), log: pino() };
  for (const what of ["Digesting all of the history", "The same, once it is digested"]) {
    yield { what, unit: "s", value: await secondsFor(() => digestHistory(backend)) };
  }
  await backend.database.$disconnect();
  await sql(service, "VACUUM ANALYZE history_digests");
}
