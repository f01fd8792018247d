import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { createEngine } from "../../src/core/engine/index.ts";
import { writeChanges } from "../../src/store/changes.ts";
import { loadRememberedLazily } from "../../src/store/remembered.ts";
import { startBackfillWorker } from "../../workers/backfill.ts";
import { cli, json, pointAt } from "../cli/support.ts";
import { createDatabase } from "../support/postgres.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

it("reports the faults in what 0.1.0 stored, each once", async () => {
  const database = await createDatabase({ migrated: false });
  await database.query(readFileSync(packagePath("test/compatibility/releases/0.1.0/database.sql"), "utf8"));
  // With no controller, so that nothing dials the addresses in the dump.
  const service = await startService({ role: "api", databaseUrl: database.url });
  const { backend } = service;
  pointAt(service);
  const report = () => json`report --since 2026-12-01T00:00:00Z --until 2026-12-27T00:00:00Z`;
  await database.query("UPDATE fault_backfills SET until_at = '2026-12-27'");
  expect((await cli`report`).stderr).toContain("still being read: 2");

  const workers = [startBackfillWorker(backend), startBackfillWorker(backend)];
  await until("the history is read", async () => (await report()).pendingClusterCount === 0);
  await Promise.all(workers.map((worker) => worker.stop()));
  const replaced = { key: "one", faults: 1, ongoing: 0, repairsByOutcome: [{ state: "REPLACED", count: 1 }] };
  expect((await report()).rows).toMatchObject([replaced]);

  // The fault that had not ended is taken up by each engine that is built for its cluster.
  const rules = { mode: "OBSERVE" as const, labels: {}, policies: [], holds: [], trippedBudgets: [] };
  for (const clusterId of [1, 2, 2]) {
    const remembered = (await loadRememberedLazily(backend.database, [clusterId])).get(clusterId)();
    const changes = createEngine({ clusterId, clusterName: "", rules, remembered, newId: () => "" }).drain();
    if (changes) await writeChanges(backend.database, [{ clusterId, changes }]);
  }
  expect((await report()).rows).toMatchObject([{ key: "two", faults: 1, ongoing: 1 }, replaced]);
});
