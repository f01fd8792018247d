import { readFileSync } from "node:fs";
import { pino } from "pino";
import { beforeAll, expect, test } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { SpellTally } from "../../src/core/statistics/tally.ts";
import { batchesOfClusters, splitMachines } from "../../src/services/statistics/batches.ts";
import { digestHistory } from "../../src/services/statistics/digest.ts";
import { loadBudgetWaiting } from "../../src/store/budget-ledger.ts";
import { writeChanges } from "../../src/store/changes.ts";
import { type Database, openDatabase } from "../../src/store/database.ts";
import { listMachineGroups } from "../../src/store/machine-groups.ts";
import { migrate } from "../../src/store/migrate.ts";
import { unpackEntry, unpackRecord } from "../../src/store/packed-records.ts";
import { loadRememberedLazily } from "../../src/store/remembered.ts";
import { readJoins } from "../../src/store/statistics/joins.ts";
import { momentsIn, readPasts } from "../../src/store/statistics/pasts.ts";
import { listSampled } from "../../src/store/statistics/sample.ts";
import { onCleanup } from "../support/cleanup.ts";
import { createDatabase } from "../support/postgres.ts";

const CREATED = Date.parse("2026-12-26T08:00:00Z");
const NEXT_DAY = Date.parse("2026-12-27T00:00:00Z");
const SAMPLE = { clusterIds: [1, 2], from: 0, to: NEXT_DAY - 1, selectors: [], pool: null, zone: null };

/** Each is a pool of one, made from a row of the snapshot. Times are seconds after its creation. */
const CASES = [
  { name: "prompt", nodeAt: 90 },
  { name: "provisioned", nodeAt: 90, infrastructureAt: 60 },
  { name: "slow", nodeAt: 900 },
  { name: "registered-again", nodeAt: 3000, firstNodeAt: 120 },
  { name: "node-deleted", firstNodeAt: 45 },
  { name: "booting" },
  { name: "never-joined", gone: true },
  { name: "stand-in", nodeAt: 0, standIn: true },
  { name: "control-plane", nodeAt: 30, part: { kind: "controlPlane" } },
  { name: "budgeted", nodeAt: 30, memory: { waitsForBudgets: ["fleet", "gpu"] } },
  { name: "stopped", nodeAt: 30, gone: true, memory: { stop: { kind: "failed", message: "It failed." } } },
  { name: "chained", nodeAt: 30, gone: true, memory: { chain: { predecessorId: "r", names: ["a"], readyAt: null } } },
  { name: "cordoned", nodeAt: 30, gone: true, memory: { strayMarks: [{ action: "Cordon" }] } },
];

const after = (seconds?: number) => (seconds === undefined ? null : CREATED + seconds * 1000);

/** The snapshot, and the cases in the columns and places that 0.1.0 used. */
async function openUpgraded(): Promise<Database> {
  const { url, query } = await createDatabase({ migrated: false });
  await query(readFileSync(packagePath("test/compatibility/releases/0.1.0/database.sql"), "utf8"));
  const [model] = await query("SELECT own, common FROM machines WHERE name = 'two-m0'");
  for (const { name, nodeAt, firstNodeAt, infrastructureAt, gone, standIn, part, memory } of CASES) {
    const nodeOf = (at?: number) => (at === undefined ? null : model.own[1].with(2, after(at)));
    const nodeName = (nodeAt ?? firstNodeAt) === undefined ? null : name;
    const machine = [name, name, CREATED, after(infrastructureAt), nodeName, null, []];
    const own = [machine, nodeOf(nodeAt), CREATED, memory ?? {}];
    const common = model.common
      .with(0, [standIn ?? false, part ?? null, "default", name, ...model.common[0].slice(4)])
      .with(1, nodeAt === undefined ? "deleted" : model.common[1]);
    await query(
      `INSERT INTO machines (cluster_id, uid, name, pool, node_name, labels, state, state_rank, ready, action, gone_at, own, common)
       VALUES (2, $1, $1, $1, $2, '{}', 'UNHEALTHY', 0, false, 'HOLD', CASE WHEN $3 THEN now() END, $4, $5)`,
      [name, nodeName, gone ?? false, JSON.stringify(own), JSON.stringify(common)],
    );
    for (const at of firstNodeAt === undefined ? [] : [undefined, firstNodeAt]) {
      await query(
        "INSERT INTO history (cluster_id, machine_uid, at, kind, data, common) VALUES (2, $1, $2, 'NODE', $3, $4)",
        [
          name,
          new Date(after(at ?? 1)!),
          JSON.stringify(nodeOf(at)),
          JSON.stringify(at === undefined ? "awaited" : model.common[1]),
        ],
      );
    }
  }
  await query(`
    INSERT INTO machines (cluster_id, uid, name, labels, state, state_rank, ready, action, gone_at, own, common)
    VALUES (1, 'damaged', 'damaged', '{}', 'HEALTHY', 5, true, 'NONE', '2020-01-01', 'null', 'null')`);
  await migrate(url);
  const database = openDatabase(url);
  onCleanup(() => database.$disconnect());
  return database;
}

const machinesOf = (database: Database) =>
  database.machine.findMany({ where: { uid: { not: "damaged" } }, orderBy: { uid: "asc" } });

/** Writes every Machine and every entry of the history again, as this version does. */
async function rewrite(database: Database) {
  const machines = await machinesOf(database);
  const entries = await database.historyEntry.findMany({ orderBy: { id: "asc" } });
  await database.historyEntry.deleteMany();
  await database.machine.updateMany({
    data: {
      standIn: false,
      createdMs: null,
      infrastructureReadyMs: null,
      waitsForBudgets: [],
      hasInheritableMemory: false,
    },
  });
  await database.$executeRaw`UPDATE machines SET topology_part = NULL`;
  await database.machine.updateMany({
    where: { name: { notIn: ["registered-again", "node-deleted"] } },
    data: { joinedMs: null },
  });
  const batch = SAMPLE.clusterIds.map((clusterId) => {
    const here = (rows) => rows.filter((row) => row.clusterId === clusterId);
    const changes = {
      machines: here(machines).map(({ own, common, goneAt }) => unpackRecord(own, common, goneAt?.getTime() ?? null)),
      history: here(entries).map((entry) => unpackEntry({ ...entry, at: entry.at.getTime() })),
      remediations: [],
      instructions: [],
    };
    return { clusterId, changes };
  });
  await writeChanges(database, batch);
}

const databases: Record<string, Database> = {};
beforeAll(async () => {
  databases.migrated = await openUpgraded();
  databases.rewritten = await openUpgraded();
  await rewrite(databases.rewritten);
  databases.digested = await openUpgraded();
  await digestHistory({ database: databases.digested, log: pino({ enabled: false }) });
});
const WRITERS = ["migrated", "rewritten"];

test.each(WRITERS)("%s rows give the times to join", async (which) => {
  const pools = await readJoins(databases[which], SAMPLE);
  const byPool = Object.fromEntries(pools.map(({ pool, ...rest }) => [pool, rest]));
  expect(byPool).toMatchObject({
    prompt: { seconds: [90], topologyPart: null },
    provisioned: { seconds: [30] },
    slow: { seconds: [900] },
    "registered-again": { seconds: [120] },
    "node-deleted": { seconds: [45], waiting: 0 },
    booting: { seconds: [], waiting: 1, neverJoined: 0 },
    "never-joined": { seconds: [], waiting: 0, neverJoined: 1 },
    "control-plane": { seconds: [30], topologyPart: { kind: "controlPlane" } },
    "two-workers": { seconds: [0, 0, 0] },
  });
  expect(byPool).not.toHaveProperty("stand-in");
});

test.each(WRITERS)("%s rows tell stand-ins and parts of a class", async (which) => {
  const groups = await listMachineGroups(databases[which], [2], []);
  expect(groups.filter(({ standIn }) => standIn)).toMatchObject([{ pool: "stand-in" }]);
  expect(groups.filter(({ topologyPart }) => topologyPart !== null)).toMatchObject([{ pool: "control-plane" }]);
});

test.each(WRITERS)("%s rows wait for the budgets that they name, and no other", async (which) => {
  expect(await loadBudgetWaiting(databases[which], "gpu")).toEqual([{ clusterId: 2, count: 1 }]);
  expect(await loadBudgetWaiting(databases[which], "other")).toEqual([]);
});

test.each(WRITERS)("%s rows of gone Machines are loaded only if a namesake would inherit from them", async (which) => {
  const { former } = (await loadRememberedLazily(databases[which], [2])).get(2)!();
  expect(former.map(({ name }) => name).toSorted()).toEqual(["chained", "cordoned", "stopped"]);
});

const on = (holder, type, status, statusNot = null) => ({ on: holder, type, status, statusNot });

test.each([
  ["Ready=False", on("NODE", "Ready", "False"), 4],
  ["Ready!=True", on("NODE", "Ready", null, "True"), 4],
  ["Ready=Unknown", on("NODE", "Ready", "Unknown"), 0],
  ["an absent type", on("NODE", "Absent", null, "True"), 0],
  ["a type that Postgres cannot store", on("NODE", "\u0000", "True"), 0],
  ["a Machine's condition", on("MACHINE", "UpToDate", "True"), 7],
])("statistics of %s are the same from 0.1.0's entries, from ours and from digests", async (_, match, count) => {
  const [migrated, ...others] = await Promise.all(
    ["migrated", "rewritten", "digested"].map(async (which) => {
      const database = databases[which];
      const tally = new SpellTally([match], { from: 0, discover: true });
      for (const batch of await batchesOfClusters(database, SAMPLE.clusterIds, SAMPLE)) {
        const sampled = await listSampled(database, { ...SAMPLE, clusterIds: batch.clusterIds });
        for (const machines of await splitMachines(database, batch, sampled, SAMPLE)) {
          for (const moments of momentsIn(await readPasts(database, machines, SAMPLE, batch.digested)))
            tally.add(moments);
        }
      }
      return tally.statistics();
    }),
  );
  expect(await databases.digested.historyDigest.count()).toBe(2);
  expect(others).toEqual([migrated, migrated]);
  expect(migrated[0].count).toBe(count);
});
