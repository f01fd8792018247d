import { openDatabase } from "../../src/store/database.ts";
import { DAY_MS, ensureHistoryPartitions } from "../../src/store/history-partitions.ts";
import { historyRows, sql } from "../database.ts";
import { type FleetRow, scaled } from "../fleet.ts";
import { percentile, secondsFor } from "../measure.ts";
import { type Figure, progress } from "../report.ts";
import type { Service } from "../service.ts";

/** Nearly all of the default retention, as each day is a partition that a query may have to visit. */
const DAYS = 88;
const SAMPLES = 200;

/** Copies each Machine's real entries into earlier days, in turn, until there are enough. */
async function fillHistory(service: Service, rows: number): Promise<void> {
  const today = Date.now() - (Date.now() % DAY_MS);
  const days = Array.from({ length: DAYS }, (_, index) => today - (index + 1) * DAY_MS);
  const database = openDatabase(service.databaseUrl);
  await ensureHistoryPartitions(database, days);
  await database.$disconnect();

  const [seeds] = await sql<{ count: string }>(service, "SELECT count(*) FROM history WHERE machine_uid IS NOT NULL");
  const seedCount = Number(seeds?.count);
  const perDay = Math.ceil(Math.max(0, rows - (await historyRows(service))) / DAYS);
  await sql(
    service,
    `CREATE UNLOGGED TABLE bench_seeds AS
     SELECT row_number() OVER (ORDER BY kind, cluster_id) - 1 AS n, cluster_id, machine_uid, kind, data
     FROM history WHERE machine_uid IS NOT NULL;
     CREATE INDEX ON bench_seeds (n)`,
  );
  for (const [index, day] of days.entries()) {
    if (index % 11 === 0) progress(`writing history: day ${index + 1} of ${DAYS}`);
    await sql(
      service,
      `INSERT INTO history (cluster_id, machine_uid, at, kind, data)
       SELECT cluster_id, machine_uid, $1::timestamptz + (i - $2::int) * interval '1 day' / $3::int, kind, data
       FROM generate_series($2::int, $2::int + $3::int - 1) i JOIN bench_seeds ON n = i % $4::int`,
      [new Date(day), index * perDay, perDay, seedCount],
    );
  }
  await sql(service, "DROP TABLE bench_seeds");
  // What autovacuum and the checkpointer would long have done for a history that grew day by day.
  await sql(service, "VACUUM ANALYZE");
  await sql(service, "CHECKPOINT");
}

const QUERIES = {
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
    return figures;
  });
