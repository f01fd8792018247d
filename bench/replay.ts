import assert from "node:assert/strict";
import { openDatabase } from "../src/store/database.ts";
import { DAY_MS, ensureHistoryPartitions } from "../src/store/history-partitions.ts";
import { sql } from "./database.ts";
import { type FleetRow, measureOn, type Settings, scaled } from "./fleet.ts";
import { secondsFor, waitFor } from "./measure.ts";
import { draftFiles } from "./preview.ts";
import { type Figure, progress } from "./report.ts";
import type { Service } from "./service.ts";

const DAYS = 30;

/**
 * Gives the fleet a past, made from its real entries. Nodes take turns to be not Ready: for 30 s as a rule, every
 * 50th time for 120 s, which only the draft repairs, and every 500th for 400 s, which both do.
 */
async function writePast(service: Service, fromAt: number, changes: number): Promise<void> {
  const database = openDatabase(service.databaseUrl);
  await ensureHistoryPartitions(
    database,
    Array.from({ length: DAYS + 2 }, (_, day) => fromAt + (day - 1) * DAY_MS),
  );
  await database.$disconnect();
  await sql(
    service,
    `INSERT INTO history (cluster_id, machine_uid, at, kind, data)
     SELECT DISTINCT ON (cluster_id, machine_uid, kind) cluster_id, machine_uid, $1::timestamptz, kind, data
     FROM history WHERE kind IN ('CLUSTER', 'MACHINE', 'NODE') ORDER BY cluster_id, machine_uid, kind, at DESC, id DESC`,
    [new Date(fromAt - 1)],
  );
  await sql(
    service,
    `WITH seeds AS MATERIALIZED (
       SELECT row_number() OVER (ORDER BY md5(machine_uid)) - 1 AS n, cluster_id, machine_uid, data, (
         SELECT (place - 1)::text FROM jsonb_array_elements(data #> '{node,facts,conditions}') WITH ORDINALITY c (c, place)
         WHERE c ->> 'type' = 'Ready'
       ) AS ready
       FROM history WHERE kind = 'NODE' AND at < $1::timestamptz
     ), turns AS (
       SELECT i % (SELECT count(*) FROM seeds) AS n, status,
         date_trunc('milliseconds', $1::timestamptz + i * $3::float8 * interval '1 ms' + CASE
           WHEN status = 'False' THEN 0 WHEN i % 500 = 0 THEN 400 WHEN i % 50 = 0 THEN 120 ELSE 30
         END * interval '1 s') AS at
       FROM generate_series(0, $2::int - 1) i, unnest(ARRAY['False', 'True']) status
     )
     INSERT INTO history (cluster_id, machine_uid, at, kind, data)
     SELECT cluster_id, machine_uid, at, 'NODE', jsonb_set(data, ARRAY['node', 'facts', 'conditions', ready],
       (data #> ARRAY['node', 'facts', 'conditions', ready])
         || jsonb_build_object('status', status, 'lastTransitionAt', round(extract(epoch FROM at) * 1000)))
     FROM turns JOIN seeds USING (n) ORDER BY at`,
    [new Date(fromAt), Math.ceil(changes / 2), (DAYS * DAY_MS - 1_000_000) / Math.ceil(changes / 2)],
  );
  await sql(service, "VACUUM ANALYZE history");
  await sql(service, "CHECKPOINT");
}

interface Replayed {
  state: string;
  summary: { changes: number; added: number; sooner: number };
}

async function replayOnce(
  service: Service,
  fromAt: number,
  days: number,
): Promise<Replayed["summary"] & Record<"seconds" | "cpuSeconds" | "mib", number>> {
  const files = draftFiles({ type: "Ready", status: "False", timeoutSeconds: 60 });
  const input = { files, fromAt: new Date(fromAt).toISOString(), toAt: new Date(fromAt + days * DAY_MS).toISOString() };
  const start = "mutation($input: ReplayStartInput!) { replayStart(input: $input) { replay { id } } }";
  const read = async (id: string): Promise<Replayed> =>
    (
      await service.query<{ replay: Replayed }>(
        "query($id: ID!) { replay(id: $id) { state summary { changes added sooner } } }",
        { id },
      )
    ).replay;
  const cpuBefore = service.usageWithServers().cpuSeconds;
  let [id, mib] = ["", 0];
  const seconds = await secondsFor(async () => {
    ({ id } = (await service.query<{ replayStart: { replay: { id: string } } }>(start, { input })).replayStart.replay);
    const hasEnded = async (): Promise<boolean> => {
      mib = Math.max(mib, service.usage().mib);
      return !["QUEUED", "RUNNING"].includes((await read(id)).state);
    };
    await waitFor("the replay ends", hasEnded, 250);
  });
  const { state, summary } = await read(id);
  assert.equal(state, "COMPLETED");
  assert.ok(summary.added > 0 && summary.sooner > 0, "the replay found no repairs");
  return { ...summary, seconds, cpuSeconds: service.usageWithServers().cpuSeconds - cpuBefore, mib };
}

const row: FleetRow = ({ machines }, _bare, settings) =>
  Promise.resolve(async ({ service }) => {
    const fromAt = Date.now() - (DAYS + 1) * DAY_MS;
    progress("writing history");
    await writePast(service, fromAt, scaled(1_000_000, settings));
    const quarter = await replayOnce(service, fromAt, DAYS / 4);
    const { changes, seconds, cpuSeconds, mib } = await replayOnce(service, fromAt, DAYS);
    return [
      { what: `Replay of ${changes} changes to ${machines} Machines`, unit: "s", value: seconds, limit: 30 },
      { what: "CPU time for it, Postgres included", unit: "s", value: cpuSeconds },
      { what: "Most memory of the service meanwhile", unit: "MiB", value: mib },
      { what: "The same, for a quarter of the range", unit: "MiB", value: quarter.mib },
    ];
  });

export function replay(settings: Settings): Promise<Figure[]> {
  return measureOn({ clusters: scaled(500, settings), machinesEach: 20, nodeBytes: 30_000 }, [row], settings);
}
