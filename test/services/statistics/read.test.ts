import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, it } from "vitest";
import { createEngine } from "../../../src/core/engine/index.ts";
import type { Observation, ViewChange } from "../../../src/core/model/facts.ts";
import { NODES_ONLY_FACTS } from "../../../src/providers/nodes-only/stand-in.ts";
import { digestHistory } from "../../../src/services/statistics/digest.ts";
import { writeChanges } from "../../../src/store/changes.ts";
import { ensureHistoryPartitions } from "../../../src/store/history-partitions.ts";
import { condition, healthy, machineFacts } from "../../core/facts.ts";
import { startService, type TestService } from "../../support/service.ts";
import { policy, policyApi, readyFor, where } from "../policies/support.ts";

// History comes from the real engine on a stepped clock. Times are seconds after START; 3600 is a midnight, where
// the history's partitions meet.
const START = Math.floor(Date.now() / 86_400_000 - 1) * 86_400_000 - 3_600_000;
const at = (seconds: number) => START + seconds * 1000;
const iso = (seconds: number) => new Date(at(seconds)).toISOString();

let service: TestService;
let api: ReturnType<typeof policyApi>;

function observe(
  name: string,
  {
    pool = "workers",
    created = -100_000,
    joined = -99_000,
  }: { pool?: string; created?: number; joined?: number | null } = {},
): Observation {
  const machine = { createdAt: at(created), labels: { pool }, pool };
  if (joined === null)
    return { machine: machineFacts(name, { ...machine, nodeName: null }), node: { kind: "awaited" } };
  return healthy(name, machine, { createdAt: at(joined), conditions: [condition("Ready", "True", at(joined))] });
}

async function recordedCluster(name: string, mode: "ENFORCE" | "OBSERVE", initial: Observation[]) {
  const { database } = service.backend;
  const labels = { "fleetmedic/cluster": name };
  const registration = {
    name,
    provider: "CLUSTER_API",
    management: false,
    server: "",
    mode,
    labels,
    method: "WATCH",
    pollIntervalSeconds: 60,
  };
  const { id } = await database.cluster.create({
    data: { uid: "", name, namespace: "", labels, registration: { create: registration } },
  });
  const spec = {
    checks: { ...readyFor(300).checks, nodeStartupTimeoutSeconds: 0 },
    remediation: { maxInFlight: "100%" },
  };
  const engine = createEngine({
    clusterId: id,
    clusterName: name,
    rules: { mode, labels, policies: [{ name: "recorded", version: 1, spec }], holds: [], trippedBudgets: [] },
    remembered: { cluster: null, machines: [], remediations: [] },
    newId: randomUUID,
  });
  const known = new Map(initial.map((each) => [each.machine.name, each]));
  const pass = async (now: number) => {
    engine.settle(
      engine.advance(now).map((claim) => ({ ...claim, holds: [] })),
      now,
    );
    const changes = engine.drain();
    await ensureHistoryPartitions(database, [now]);
    if (changes) await writeChanges(database, [{ clusterId: id, changes }]);
  };
  const see = async (seconds: number, change: ViewChange) => {
    for (
      let due = engine.nextDueAt(), last = 0;
      due !== null && due > last && due < at(seconds);
      due = engine.nextDueAt()
    ) {
      await pass(due);
      last = due;
    }
    if (change.kind === "machine") known.set(change.observation.machine.name, change.observation);
    engine.see(change, at(seconds));
    await pass(at(seconds));
  };
  await see(0, { kind: "synced", facts: NODES_ONLY_FACTS, observations: initial });
  return {
    put: (seconds: number, observation: Observation) => see(seconds, { kind: "machine", observation }),
    remove: (seconds: number, uid: string) => see(seconds, { kind: "machineGone", uid }),
    set(seconds: number, machine: string, type: string, status: string, on: "node" | "machine" = "node") {
      const observation = structuredClone(known.get(machine));
      const holder = on === "node" ? observation.node.facts : observation.machine;
      const condition = { type, status, reason: "", message: "", lastTransitionAt: at(seconds) };
      holder.conditions = [...holder.conditions.filter((each) => each.type !== type), condition];
      return see(seconds, { kind: "machine", observation });
    },
  };
}

beforeAll(async () => {
  service = await startService({ role: "api" });
  api = policyApi(service);
  const one = await recordedCluster(
    "one",
    "ENFORCE",
    ["m0", "m1", "m2", "m3", "m4", "m5"].map((name) => observe(name)),
  );
  await one.set(100, "m0", "Ready", "False");
  await one.set(130, "m0", "Ready", "True");
  await one.set(200, "m0", "Ready", "False");
  await one.set(220, "m0", "Ready", "Unknown");
  await one.set(260, "m0", "Ready", "True");
  await one.set(900, "m1", "NTPProblem", "True");
  await one.set(1000, "m1", "Ready", "False");
  await one.remove(1400, "m1");
  await one.set(2000, "m2", "EtcdPodHealthy", "False", "machine");
  await one.set(2045, "m2", "EtcdPodHealthy", "True", "machine");
  await one.set(3500, "m3", "ReadonlyFilesystem", "True");
  await one.set(3700, "m3", "ReadonlyFilesystem", "False");
  await one.set(4000, "m4", "Ready", "Unknown");

  const two = await recordedCluster("two", "OBSERVE", [observe("m0")]);
  await two.set(100, "m0", "Ready", "False");
  await two.set(600, "m0", "Ready", "True");
  await two.put(1000, observe("quick", { created: 940, joined: 1000 }));
  await two.put(2000, observe("slow", { pool: "metal", created: 1500, joined: 2000 }));
  await two.put(2100, observe("waiting", { created: 2100, joined: null }));
  await two.put(2200, observe("stillborn", { created: 2200, joined: null }));
  await two.remove(2900, "stillborn");
  await two.put(3000, observe("reborn", { created: 2900, joined: 3000 }));
  await two.put(9000, observe("reborn", { created: 2900, joined: 9000 }));
});

async function statistics(filter: object, conditions?: object[]) {
  const source = `query($filter: StatisticsFilter, $conditions: [ConditionMatchInput!]) {
    conditionStatistics(filter: $filter, conditions: $conditions) { rule count machineCount clearedUnaided repaired interrupted ongoing
      durations { count medianSeconds p90Seconds p99Seconds }
      clearedDurations { maxSeconds longerThan(seconds: 300) histogram(boundsSeconds: [30, 300]) { toSeconds count } } } }`;
  const { conditionStatistics } = await api.query(source, { filter, conditions });
  return Object.fromEntries(conditionStatistics.map((each) => [each.rule, each]));
}

describe.each(["entries", "digests"])("condition statistics from %s", (source) => {
  beforeAll(async () => {
    if (source === "digests") await digestHistory(service.backend);
  });

  it("have a digest of each cluster's two days, or none", async () => {
    expect(await service.backend.database.historyDigest.count()).toBe(source === "digests" ? 4 : 0);
  });

  it("say how often each condition turned bad, for how long, and what came of it", async () => {
    const found = await statistics({});

    expect(Object.keys(found)).toEqual([
      "Ready!=True",
      "Ready=False",
      "Ready=Unknown",
      "NTPProblem=True",
      "ReadonlyFilesystem=True",
    ]);
    expect(found["Ready!=True"]).toMatchObject({
      count: 5,
      machineCount: 4,
      clearedUnaided: 3,
      repaired: 1,
      interrupted: 0,
      ongoing: 1,
      durations: { count: 4, medianSeconds: 60, p90Seconds: 500, p99Seconds: 500 },
      clearedDurations: {
        longerThan: 1,
        histogram: [
          { toSeconds: 30, count: 1 },
          { toSeconds: 300, count: 1 },
          { toSeconds: null, count: 1 },
        ],
      },
    });
    expect(found["NTPProblem=True"]).toMatchObject({ repaired: 0, interrupted: 1 });
    expect(found["ReadonlyFilesystem=True"]).toMatchObject({
      repaired: 0,
      clearedUnaided: 1,
      clearedDurations: { maxSeconds: 200 },
    });
  });

  it("cover only the time and the part of the fleet that are asked for", async () => {
    const count = async (filter: object) =>
      (await statistics(filter, [{ type: "Ready", statusNot: "True" }]))["Ready!=True"];
    await api.apply([policy("second", where({ "fleetmedic/cluster": "two" }))]);

    expect(await count({ cluster: "one" })).toMatchObject({ count: 4 });
    expect(await count({ policy: "second" })).toMatchObject({ count: 1 });
    expect(await count({ selector: "pool=metal" })).toMatchObject({ count: 0, durations: { medianSeconds: null } });
    expect(await count({ cluster: "one", sinceAt: iso(110), untilAt: iso(250) })).toMatchObject({
      count: 1,
      ongoing: 1,
    });
    expect(await count({ cluster: "/one" })).toEqual(await count({ cluster: "one" }));
    expect(await count({ cluster: "elsewhere/one" })).toMatchObject({ count: 0 });
    await api.archive({ name: "second" });
  });

  it("include a Machine's condition when it is asked for, or a policy looks for it", async () => {
    const rule = { type: "EtcdPodHealthy", status: "False" };
    const expected = { "EtcdPodHealthy=False": { clearedUnaided: 1, durations: { medianSeconds: 45 } } };
    expect(await statistics({}, [{ on: "MACHINE", ...rule }])).toMatchObject(expected);
    await api.apply([policy("etcd", { checks: { unhealthyMachineConditions: [{ ...rule, timeoutSeconds: 600 }] } })]);
    expect(await statistics({})).toMatchObject(expected);
    await api.archive({ name: "etcd" });
  });

  it("take a condition's type as text, and refuse what makes no sense", async () => {
    const type = 'Ready" || @.type != "';
    expect(await statistics({}, [{ type, status: "False" }])).toMatchObject({ [`${type}=False`]: { count: 0 } });
    await expect(statistics({}, [{ type: "Ready" }])).rejects.toThrow("exactly one");
    await expect(statistics({ sinceAt: iso(10), untilAt: iso(0) })).rejects.toThrow("before");
    await expect(
      api.query("{ joinStatistics { durations { histogram(boundsSeconds: [5, 5]) { count } } } }"),
    ).rejects.toThrow("rising");
  });
});

describe("join times", () => {
  it("count from the Machine's creation to its first Node", async () => {
    const source =
      "query($from: DateTime) { joinStatistics(filter: { sinceAt: $from }) { neverJoined waiting durations { count medianSeconds maxSeconds } } }";
    expect((await api.query(source, { from: iso(0) })).joinStatistics).toEqual({
      neverJoined: 1,
      waiting: 1,
      durations: { count: 3, medianSeconds: 100, maxSeconds: 500 },
    });
  });

  it("lead to advice where a start-up timeout is near them, and only there", async () => {
    const advice = async (nodeStartupTimeoutSeconds: number) => {
      const spec = {
        ...where({ "fleetmedic/cluster": "two" }),
        selector: { matchLabels: { pool: "metal" } },
        checks: { nodeStartupTimeoutSeconds },
      };
      const all = await api.adviceOnSave([policy("startup", spec)], { dryRun: true });
      return all.filter(({ code }) => code === "STARTUP_TIMEOUT_TIGHT");
    };
    expect((await advice(749))[0].message).toMatch(/pool metal took up to 500 s.*at least 750 s/);
    expect([await advice(750), await advice(0)]).toEqual([[], []]);
  });
});
