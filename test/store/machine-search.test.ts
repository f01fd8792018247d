import { beforeAll, expect, test } from "vitest";
import { countMachines, type MachineFilter, readMachines } from "../../src/store/machine-reads.ts";
import type { Reader } from "../../src/store/reader.ts";
import { FLEET } from "../../src/store/scope.ts";
import { createDatabase, type TestDatabase } from "../support/postgres.ts";

let database: TestDatabase;

beforeAll(async () => {
  database = await createDatabase();
  await database.query(`
    ALTER TABLE machines DROP CONSTRAINT machines_cluster_id_fkey;
    INSERT INTO machines (cluster_id, uid, name, node_name, labels, state, state_rank, ready, action, own, common)
    SELECT i / 20, i, 'machine-' || i, 'node-' || i, jsonb_build_object('rack', 'r' || i % 1000), 'HEALTHY', 7, true,
      'NONE', '[]', to_json(repeat('x', 1200))
    FROM generate_series(1, 5000) i`);
  await database.query("VACUUM ANALYZE machines");
});

/** How Postgres would get at the rows that are tested against the filter. */
async function plansFor(filter: MachineFilter) {
  const plans: string[] = [];
  const explain: Reader = async ({ text, values }) => {
    plans.push(JSON.stringify(await database.query(`EXPLAIN ${text}`, values)));
    return [];
  };
  const search = { scope: FLEET, filter, unattendedIds: [] };
  await countMachines(explain, search);
  await readMachines(explain, search, { order: "WORST_FIRST", after: null, limit: 101 });
  return plans;
}

test.each([
  [{ selector: { matchLabels: { rack: "r7" } } }, "Bitmap Index Scan on machines_labels_idx"],
  [{ search: "node-123" }, "Index Only Scan using machines_worst_first_idx"],
])("the count and the page for %j do not visit every Machine's row", async (filter, scan) => {
  expect(await plansFor(filter)).toEqual([expect.stringContaining(scan), expect.stringContaining(scan)]);
});
