import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { enforceRetention } from "../../../src/services/retention.ts";
import { batchesOfClusters } from "../../../src/services/statistics/batches.ts";
import { digestHistory } from "../../../src/services/statistics/digest.ts";
import { writeChanges } from "../../../src/store/changes.ts";
import { DAY_MS, ensureHistoryPartitions } from "../../../src/store/history-partitions.ts";
import { readDigestTexts } from "../../../src/store/statistics/digests.ts";
import { startRetentionWorker } from "../../../workers/retention.ts";
import { condition, healthy } from "../../core/facts.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { policyApi } from "../policies/support.ts";

const DAYS = 4;
const START = (Math.floor(Date.now() / DAY_MS) - DAYS) * DAY_MS;
const HOUR_MS = 3_600_000;
const NOTHING = { cluster: null, machines: [], remediations: [], events: [], instructions: [] };

type Reading = [clusterId: number, uid: string, at: number, ready: string];

/** Each cluster has Machines of the same UIDs. */
async function setUp({ clusters = 2, uids = ["a", "b"] } = {}) {
  const service = await startService({ role: "api" });
  const { backend } = service;
  const { database } = backend;
  for (let id = 1; id <= clusters; id++) {
    const settings = { name: `c${id}`, mode: "OBSERVE", method: "WATCH", pollIntervalSeconds: 60, labels: {} };
    const registration = { create: { provider: "CLUSTER_API", management: false, server: "", ...settings } };
    await database.cluster.create({ data: { uid: "", namespace: "", registration, ...settings } });
    await database.$executeRaw`
      INSERT INTO machines (cluster_id, uid, name, labels, state, state_rank, ready, action, own, common)
      SELECT ${id}, uid, uid, '{}', 'HEALTHY', 5, true, 'NONE', 'null', 'null' FROM unnest(${uids}::text[]) uid`;
  }
  async function record(readings: Reading[]) {
    await ensureHistoryPartitions(
      database,
      readings.map((each) => each[2]),
    );
    const batch = readings.map(([clusterId, machineUid, at, ready]) => {
      const { node } = healthy(machineUid, {}, { conditions: [condition("Ready", ready, at - 1000)] });
      return {
        clusterId,
        changes: { ...NOTHING, history: [{ kind: "NODE", machineUid, at, data: { node, changes: [] } }] },
      };
    });
    await writeChanges(database, batch);
  }
  async function spells(from = START - DAY_MS, to = START + DAYS * DAY_MS) {
    const source = `query($filter: StatisticsFilter) {
      conditionStatistics(filter: $filter, conditions: [{ type: "Ready", statusNot: "True" }]) {
        count machineCount clearedUnaided ongoing durations { medianSeconds p90Seconds maxSeconds } } }`;
    const filter = { sinceAt: new Date(from).toISOString(), untilAt: new Date(to).toISOString() };
    return (await policyApi(service).query(source, { filter })).conditionStatistics[0];
  }
  return { backend, database, record, spells };
}

it("changes no answer, whichever entries came after the digests were made", async () => {
  const { backend, database, record, spells } = await setUp();
  // Often a midnight, or the last moment before one.
  const time = fc
    .tuple(fc.nat(DAYS - 1), fc.constantFrom(0, 5 * HOUR_MS, 9 * HOUR_MS, DAY_MS - 1))
    .map(([day, offset]) => START + day * DAY_MS + offset);
  const reading = fc.tuple(fc.constantFrom(1, 2), fc.constantFrom("a", "b"), time, fc.constantFrom("True", "False"));
  const cases = fc.tuple(
    fc.array(reading, { minLength: 12, maxLength: 30 }),
    fc.array(reading, { maxLength: 2 }),
    time,
    time,
  );
  let counted = 0;
  for (const [early, late, one, other] of fc.sample(cases, { seed: 22, numRuns: 15 })) {
    const range = [Math.min(one, other), Math.max(one, other) + 1];
    await database.historyEntry.deleteMany();
    await record(early);
    await digestHistory(backend);
    await record(late);
    const digested = [await spells(), await spells(...range)];
    await database.historyDigest.deleteMany();
    expect(digested).toEqual([await spells(), await spells(...range)]);
    counted += digested[1].count;
  }
  expect(counted).toBeGreaterThan(10);
});

it("is read in place of the entries, until one is added to its day", async () => {
  const { backend, database, record, spells } = await setUp();
  await record([
    [1, "a", START + HOUR_MS, "False"],
    [1, "a", START + DAY_MS + HOUR_MS, "True"],
    [2, "a", START + DAY_MS + HOUR_MS, "True"],
  ]);
  expect([await digestHistory(backend), await digestHistory(backend)]).toEqual([3, 0]);
  await database.$executeRaw`UPDATE history SET kind = 'DECISION' WHERE at < ${new Date(START + DAY_MS)}`;
  expect(await spells()).toMatchObject({ count: 1, durations: { maxSeconds: 86_400 } });

  await record([[1, "b", START + DAY_MS + HOUR_MS, "False"]]);
  expect(await spells()).toMatchObject({ count: 2, ongoing: 1 });
  const batches = await batchesOfClusters(database, [1, 2], { from: START, to: START + 2 * DAY_MS - 1 });
  expect(batches.map(({ digested }) => digested)).toEqual([[START], [START, START + DAY_MS]]);
  expect(await digestHistory(backend)).toBe(1);
});

it("takes a very busy day in parts, which keep apart the Machines that have the entries", async () => {
  const uids = Array.from({ length: 40 }, (_, index) => `m${index}`);
  const { backend, database, record, spells } = await setUp({ clusters: 1, uids });
  await record(
    uids.flatMap((uid): Reading[] => [
      [1, uid, START + HOUR_MS, "False"],
      [1, uid, START + 2 * HOUR_MS, "True"],
    ]),
  );
  await database.$executeRaw`
    INSERT INTO history (cluster_id, machine_uid, at, kind, data)
    SELECT 1, 'm1' || n % 2, ${new Date(START)}, 'DECISION', '{}' FROM generate_series(1, 32000) n`;
  const expected = { count: 40, machineCount: 40, clearedUnaided: 40 };
  expect(await spells()).toMatchObject(expected);
  await digestHistory(backend);
  const parts = await database.historyDigest.findMany({ orderBy: { part: "asc" } });
  expect(parts.map((part) => part.uids.at(-1))).toEqual(["m10", "m11", "m9"]);
  const texts = await readDigestTexts(database, { clusterIds: [1], uids: ["m11"] }, [START]);
  expect(JSON.parse(texts.get(1))).toHaveLength(1);
  expect(await spells()).toMatchObject(expected);
});

it("is made for the other clusters and days when one has a damaged entry", async () => {
  const { backend, database, record } = await setUp({ clusters: 3 });
  await record([1, 2, 3].flatMap((id) => [START, START + DAY_MS].map((at): Reading => [id, "a", at, "False"])));
  await database.$executeRaw`UPDATE history SET data = 'null' WHERE cluster_id = 2 AND at = ${new Date(START)}`;
  const warn = vi.spyOn(backend.log, "warn");
  expect(await digestHistory(backend)).toBe(5);
  expect(warn.mock.calls).toMatchObject([[{ clusterId: 2 }, "a day of history was not digested"]]);
});

it("expires after its day, and a spell that is open then is still counted", async () => {
  const { backend, database, record, spells } = await setUp();
  await record([
    [1, "a", START + HOUR_MS, "False"],
    [1, "b", START + DAY_MS + HOUR_MS, "True"],
  ]);
  await digestHistory(backend);
  const retention = { ...backend.settings.retention, historyDays: 1 };
  const expire = (days: number) =>
    enforceRetention({ database, now: () => START + days * DAY_MS, settings: { retention } });
  expect(await expire(2)).toEqual({ history_days: 1 });
  expect(await spells()).toMatchObject({ count: 1, ongoing: 1 });
  expect(await digestHistory(backend)).toBe(1);
  expect(await spells()).toMatchObject({ count: 1, ongoing: 1 });
  expect(await expire(3)).toEqual({ history_days: 1, history_digests: 1 });
});

it("is made by a worker as it starts", async () => {
  const { backend, database, record } = await setUp();
  await record([[1, "a", START + HOUR_MS, "False"]]);
  const worker = startRetentionWorker(backend);
  onCleanup(() => worker.stop());
  await until("the day is digested", () => database.historyDigest.count());
  expect(await database.historyDigest.findMany()).toMatchObject([{ clusterId: 1, entries: 1, uids: ["a"] }]);
});
