import { randomUUID } from "node:crypto";
import fc from "fast-check";
import pg from "pg";
import { describe, expect, it } from "vitest";
import { enforceRetention } from "../../src/services/retention.ts";
import { inTransaction, Prisma } from "../../src/store/database.ts";
import { appendEvents, fleetEvent } from "../../src/store/event-log.ts";
import { toJson } from "../../src/store/json.ts";
import { DAY_MS, ensureHistoryPartitions, historyPartitionName } from "../../src/store/history-partitions.ts";
import { onCleanup } from "../support/cleanup.ts";
import { databaseAt } from "../support/postgres.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const NOW = Date.UTC(2026, 5, 30, 12);
/** The first day that is kept, with ten days of retention. */
const FIRST_DAY = Date.UTC(2026, 5, 20);
const day = (offset: number) => new Date(FIRST_DAY + offset * DAY_MS);

type Entry = [day: number, machine: string | null, kind: string, data: unknown, changes?: string[]];

async function setUp() {
  const env = {
    FLEETMEDIC_HISTORY_RETENTION_DAYS: "10",
    FLEETMEDIC_REMEDIATION_RETENTION_DAYS: "30",
    FLEETMEDIC_AUDIT_RETENTION_DAYS: "60",
  };
  const service = await startService({ role: "api", env });
  const { database } = service.backend;
  const { query } = databaseAt(service.databaseUrl);

  async function addCluster(name: string, more: object = {}, registrationMore: object = {}) {
    const settings = { name, mode: "OBSERVE", method: "WATCH", pollIntervalSeconds: 60, labels: {} };
    const registration = {
      create: { provider: "CLUSTER_API", management: true, server: "", ...settings, ...registrationMore },
    };
    return (await database.cluster.create({ data: { uid: name, namespace: "", registration, ...settings, ...more } }))
      .id;
  }

  async function addHistory(clusterId: number, entries: Entry[]) {
    await ensureHistoryPartitions(
      database,
      entries.map(([offset]) => day(offset).getTime()),
    );
    const data = entries.map(([offset, machineUid, kind, data, changes]) => ({
      clusterId,
      machineUid,
      kind,
      data: data === null ? Prisma.JsonNull : toJson(data),
      changes,
      at: day(offset),
    }));
    await database.historyEntry.createMany({ data });
  }

  async function historyOf(clusterId: number): Promise<Entry[]> {
    const rows = await database.historyEntry.findMany({
      where: { clusterId },
      orderBy: [{ at: "asc" }, { id: "asc" }],
    });
    return rows.map(
      ({ at, machineUid, kind, data, changes }) =>
        [(at.getTime() - FIRST_DAY) / DAY_MS, machineUid, kind, data, ...(changes ? [changes] : [])] as Entry,
    );
  }

  const run = (now = NOW) => enforceRetention({ ...service.backend, now: () => now });
  const column = async (sql: string) => (await query(sql)).map((row) => Object.values(row)[0]);
  return { service, database, query, column, addCluster, addHistory, historyOf, run };
}

describe("retention of history", () => {
  it("drops old days, and keeps the state that a replay starts from", async () => {
    const { addCluster, addHistory, historyOf, run } = await setUp();
    const [live, removed] = [await addCluster("live"), await addCluster("removed", { removedAt: day(-1) })];
    await addHistory(removed, [[-3, null, "CLUSTER", { facts: null }]]);
    await addHistory(live, [
      [-3, null, "CLUSTER", { facts: "quiet since" }],
      [-3, "kept", "MACHINE", { facts: "first" }, ["appeared"]],
      [-3, "gone", "MACHINE", { facts: "first" }],
      [-3, "gone", "NODE", { node: "ready" }],
      [-2, "kept", "NODE", { node: "ready" }, ["a"]],
      [-1, "gone", "MACHINE", null],
      [-0.5, "kept", "NODE", { node: "not ready" }, ["b"]],
      [0, "kept", "NODE", { node: "ready at midnight" }, ["c"]],
      [2, "kept", "MACHINE", null],
    ]);
    expect(await run()).toMatchObject({ history_days: 3 });
    expect(await historyOf(live)).toEqual([
      [0, null, "CLUSTER", { facts: "quiet since" }],
      [0, "kept", "MACHINE", { facts: "first" }],
      [0, "kept", "NODE", { node: "not ready" }],
      [0, "kept", "NODE", { node: "ready at midnight" }, ["c"]],
      [2, "kept", "MACHINE", null],
    ]);
    expect(await historyOf(removed)).toEqual([]);
    expect(await run()).toEqual({});
  });

  it("leaves the state at every kept time as it was, day after day", async () => {
    const { addCluster, addHistory, historyOf, run } = await setUp();
    const entry = fc.tuple(
      fc.integer({ min: -8, max: 8 }),
      fc.constantFrom("a", "b", "c"),
      fc.constantFrom("MACHINE", "NODE", "VERDICT"),
    );
    const stories = new Map<number, Entry[]>();
    for (const story of fc.sample(fc.array(entry, { maxLength: 25, size: "max" }), { seed: 7, numRuns: 30 })) {
      const entries = story
        .toSorted(([a], [b]) => a - b)
        .map(([half, uid, kind], index): Entry => [half / 2, uid, kind, { facts: index }]);
      const clusterId = await addCluster(`c${stories.size}`);
      await addHistory(clusterId, entries);
      stories.set(clusterId, entries);
    }
    const stateAt = (entries: Entry[], time: number) =>
      Object.fromEntries(entries.filter(([at]) => at <= time).map(([, uid, kind, data]) => [`${uid} ${kind}`, data]));
    for (const firstDay of [0, 1, 3]) {
      await run(NOW + firstDay * DAY_MS);
      for (const [clusterId, story] of stories) {
        const kept = await historyOf(clusterId);
        expect(kept.filter(([at]) => at < firstDay)).toEqual([]);
        for (let time = firstDay; time <= 4; time += 0.5) expect(stateAt(kept, time)).toEqual(stateAt(story, time));
      }
    }
  });

  it("blocks no writer while it waits for a reader, and finishes a drop that was cut short", async () => {
    const { service, addCluster, addHistory, historyOf, column, query, run } = await setUp();
    const clusterId = await addCluster("one");
    await addHistory(clusterId, [
      [-1, "m", "NODE", { node: "old" }],
      [5, "m", "NODE", { node: "new" }],
    ]);
    const reader = new pg.Client(service.databaseUrl);
    await reader.connect();
    onCleanup(() => reader.end());
    await reader.query("BEGIN; SELECT FROM history");
    const interrupted = run().catch(String);
    const detaching =
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'ALTER%DETACH%' AND wait_event_type = 'Lock'";
    const pid = await until("the drop waits", async () => (await column(detaching))[0]);
    await addHistory(clusterId, [[5.5, "m", "NODE", { node: "meanwhile" }]]);
    await query("SELECT pg_cancel_backend($1)", [pid]);
    expect(await interrupted).toContain("cancel");
    await reader.query("COMMIT");

    expect(await run()).toEqual({ history_days: 1 });
    expect(await column(`SELECT to_regclass('${historyPartitionName(day(-1).getTime())}')`)).toEqual([null]);
    expect((await historyOf(clusterId)).map(([, , , data]) => data)).toEqual([
      { node: "old" },
      { node: "new" },
      { node: "meanwhile" },
    ]);
  });
});

describe("retention of the event log", () => {
  it("drops only its start, after the receivers, and an expired cursor says so", async () => {
    const { service, database, column, run } = await setUp();
    const { eventCursor } = await service.query("{ eventCursor }");
    await service.mutate(
      `mutation { receiverCreate(input: { name: "behind", kind: SLACK, url: "https://chat.example.com", paused: true }) { userErrors { message } } }`,
    );
    const events = [...Array.from({ length: 4500 }, () => -1), 1, -1].map((offset) =>
      fleetEvent({ type: "VERDICT_CHANGED", message: "", occurredAt: day(offset).getTime() }),
    );
    await inTransaction(database, (tx) => appendEvents(tx, events));
    expect(await run()).toEqual({});

    await database.receiver.updateMany({ data: { routedThrough: 4502 } });
    expect(await run()).toEqual({ events: 4500 });
    expect(await column("SELECT id::int FROM events ORDER BY id")).toEqual([4501, 4502]);
    const resumed = service.query("query ($after: String) { events(after: $after) { nodes { type } } }", {
      after: eventCursor,
    });
    await expect(resumed).rejects.toMatchObject({ code: "CURSOR_EXPIRED" });
  });

  it("is a worker's hourly job", async () => {
    const { service, database, column } = await setUp();
    await inTransaction(database, (tx) =>
      appendEvents(tx, [fleetEvent({ type: "VERDICT_CHANGED", message: "", occurredAt: 0 })]),
    );
    await startService({ role: "worker", databaseUrl: service.databaseUrl });
    await until("the event is dropped", async () => (await column("SELECT id FROM events")).length === 0);
  });
});

describe("retention of records", () => {
  it("keeps remediations and the audit log longer, with the Machines and clusters that they name", async () => {
    const { database, column, addCluster, run } = await setUp();
    const long = { removedAt: day(-100) };
    const [live, repaired] = [await addCluster("live"), await addCluster("repaired", long, long)];
    await addCluster("forgotten", long, long);
    await addCluster("excluded", { ...long, excluded: true });
    await addCluster("recent", { removedAt: day(1) });

    const blank = { labels: {}, own: [], common: [] };
    const machine = (clusterId: number, uid: string, goneAt: Date | null) => ({
      clusterId,
      uid,
      name: uid,
      goneAt,
      state: "HEALTHY",
      stateRank: 5,
      ready: true,
      action: "NONE",
      ...blank,
    });
    await database.machine.createMany({
      data: [
        machine(live, "here", null),
        machine(live, "lately", day(1)),
        machine(live, "long-gone", day(-1)),
        machine(repaired, "named", day(-100)),
      ],
    });
    const remediation = (clusterId: number, name: string, closedAt: Date | null) => ({
      id: randomUUID(),
      clusterId,
      machineUid: name,
      machineName: name,
      closedAt,
      state: "REPLACED",
      proposedAt: day(-200),
      record: {},
    });
    await database.remediation.createMany({
      data: [
        remediation(live, "here", null),
        remediation(repaired, "named", day(-19)),
        remediation(live, "long-gone", day(-21)),
      ],
    });
    await database.auditEntry.createMany({
      data: [-49, -51].map((offset) => ({
        at: day(offset),
        actor: "a",
        action: "a",
        subject: String(offset),
        details: {},
      })),
    });
    await database.budget.create({ data: { name: "monthly", spec: { limit: 1, windowSeconds: 30 * 86_400 } } });
    await database.budgetSpend.createMany({
      data: [-29, -40].map((offset) => ({
        budgetName: "monthly",
        clusterId: live,
        spentAt: day(offset),
        traits: offset,
      })),
    });
    await database.hold.createMany({
      data: [-1, 50].map((offset) => ({
        id: randomUUID(),
        actor: "a",
        reason: String(offset),
        createdAt: day(-99),
        expiresAt: day(offset),
      })),
    });

    await run();
    expect(await column("SELECT machine_name FROM remediations ORDER BY 1")).toEqual(["here", "named"]);
    expect(await column("SELECT uid FROM machines ORDER BY 1")).toEqual(["here", "lately", "named"]);
    expect(await column("SELECT name FROM clusters ORDER BY 1")).toEqual(["excluded", "live", "recent", "repaired"]);
    expect(await column("SELECT name FROM registrations ORDER BY 1")).toEqual([
      "excluded",
      "live",
      "recent",
      "repaired",
    ]);
    expect(await column("SELECT subject FROM audit_entries")).toEqual(["-49"]);
    expect(await column("SELECT traits FROM budget_spends")).toEqual([-29]);
    expect(await column("SELECT reason FROM holds")).toEqual(["50"]);
  });
});
