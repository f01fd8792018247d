import { GetReport } from "../../src/cli/generated/operations.ts";
import { DAY_MS, historyPartitionName } from "../../src/store/history-partitions.ts";
import { timestampText } from "../../src/store/json.ts";
import { historyRows, sql } from "../database.ts";
import { type FleetRow, scaled } from "../fleet.ts";
import { percentile, secondsFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import { fillFaults, HISTORY_ROWS_PER_FAULT } from "./faults.ts";
import type { Service } from "../service.ts";

/** Nearly all of the default retention, as each day is a partition that a query may have to visit. */
const DAYS = 88;
const SAMPLES = 200;

/** Copies each Machine's real entries into earlier days, in turn, until there are enough. */
export async function fillHistory(service: Pick<Service, "databaseUrl">, rows: number): Promise<void> {
  const [seeds] = await sql<{ count: string }>(service, "SELECT count(*) FROM history WHERE machine_uid IS NOT NULL");
  const seedCount = Number(seeds?.count);
  const perDay = Math.ceil(Math.max(0, rows - (await historyRows(service))) / DAYS);
  await sql(
    service,
    `CREATE UNLOGGED TABLE bench_seeds AS
     SELECT row_number() OVER (ORDER BY kind, cluster_id) - 1 AS n, cluster_id, machine_uid, kind, data, common, changes
     FROM history WHERE machine_uid IS NOT NULL;
     ANALYZE bench_seeds (n)`,
  );
  const today = Date.now() - (Date.now() % DAY_MS);
  // The service has made yesterday's partition already.
  for (let index = 0; index < DAYS; index++) {
    if (index % 11 === 0) progress(`writing history: day ${index + 1} of ${DAYS}`);
    const day = today - (index + 2) * DAY_MS;
    const [name, from, to] = [historyPartitionName(day), timestampText(day), timestampText(day + DAY_MS)];
    const first = index * perDay;
    // Unlogged, and indexed when it is full: it reads the same, and is written several times faster.
    await sql(
      service,
      `CREATE UNLOGGED TABLE ${name} (LIKE history INCLUDING DEFAULTS);
       INSERT INTO ${name} (cluster_id, machine_uid, at, kind, data, common, changes)
       SELECT cluster_id, machine_uid, '${from}'::timestamptz + (i - ${first}) * interval '1 day' / ${perDay},
         kind, data, common, changes
       FROM bench_seeds JOIN generate_series(${first}, ${first + perDay - 1}) i ON n = i % ${seedCount};
       ALTER TABLE history ATTACH PARTITION ${name} FOR VALUES FROM ('${from}') TO ('${to}')`,
    );
    // What autovacuum would long have done for a history that grew day by day.
    await sql(service, `VACUUM ANALYZE ${name}`);
  }
  await sql(service, "DROP TABLE bench_seeds");
  await sql(service, "VACUUM ANALYZE machines, clusters, cluster_statuses");
  await sql(service, "CHECKPOINT");
}

export const QUERIES = {
  "fleet summary": `{ fleet { counts { total unhealthy unknown suspect healthy held }
    clusterCounts { total outage unhealthy } openRemediationCount oldestObservedAt } }`,
  "a page of 100 Machines": `{ machines(first: 100) { totalCount pageInfo { endCursor }
    nodes { id name cluster { name } verdict { state reason deadlineAt observedAt } decision { holds { code } } } } }`,
  "one Machine's timeline of 90 days": `query($name: String!, $sinceAt: DateTime) { machine(name: $name) {
    timeline(sinceAt: $sinceAt) { tracks { kind name spans { value startAt endAt } } } } }`,
};

export const history: FleetRow = (fleet, _bare, settings) =>
  Promise.resolve(async ({ service }) => {
    await fillHistory(service, scaled(10_000_000, settings));
    const rows = await historyRows(service);
    const sinceAt = new Date(Date.now() - 90 * DAY_MS).toISOString();
    const figures: Figure[] = [];
    for (const [name, source] of Object.entries(QUERIES)) {
      const times: number[] = [];
      for (const { node } of fleet.victims(SAMPLES)) {
        times.push(1000 * (await secondsFor(() => service.query(source, { name: node, sinceAt }))));
      }
      figures.push({
        what: `${rows} history rows: ${name}, p99`,
        unit: "ms",
        value: percentile(times, 99),
        limit: 100,
      });
    }
    await fillFaults(service, Math.ceil(rows / HISTORY_ROWS_PER_FAULT), DAYS);
    const report = await secondsFor(() => service.query(GetReport.text, { by: "CLUSTER", rows: 10_000, listed: 500 }));
    return [...figures, { what: `${rows} history rows: a report of 30 days`, unit: "s", value: report, limit: 2 }];
  });
