import { afterEach, describe, expect, it } from "vitest";
import { runCleanups } from "../support/cleanup.ts";
import { LONG_NOT_READY, NOT_READY, operator, READY, startFleet } from "../support/fleet.ts";
import { startPrivateRedis } from "../support/redis.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

describe("a management cluster's clusters", () => {
  it("are followed as they come, change labels and go, and two of one name stay apart", async () => {
    const { sim, api } = await startFleet({ clusters: { one: 2 } });
    sim.addCluster({ name: "one", namespace: "other", machines: 3, labels: { "fleetmedic/cluster": "forged" } });
    await api.untilCount({ states: ["HEALTHY"] }, 5);

    sim.setCondition("other/one", "one-m0", NOT_READY);
    await api.untilCount({ states: ["SUSPECT"], cluster: "other/one" }, 1);
    expect((await api.machine("one-m0", "default/one")).verdict.state).toBe("HEALTHY");

    sim.patch({ kind: "Cluster", name: "one", namespace: "other" }, { metadata: { labels: { env: "prod" } } });
    await api.untilCount({ clusterSelector: "env=prod,fleetmedic/cluster=one,fleetmedic/namespace=other" }, 3);

    sim.removeCluster("other/one");
    await until("it is removed", async () => (await api.clusters()).length === 1);
    expect(await api.count({})).toBe(2);
    expect(sim.writes()).toEqual([]);
  });

  it("are watched through rotations of their credentials, with no false verdict and no lost timer", async () => {
    const { sim, api } = await startFleet();
    sim.setCondition("one", "one-m0", NOT_READY);
    const before = await api.untilState("one-m0", "SUSPECT");

    for (const name of ["one-m1", "one-m2"]) {
      sim.rotateCredentials("one");
      sim.inject("one", { kind: "reset" });
      sim.setCondition("one", name, NOT_READY);
      await api.untilState(name, "SUSPECT");
      sim.setCondition("one", name, READY);
      await api.untilState(name, "HEALTHY");
    }

    const { sinceAt, deadlineAt } = before.verdict;
    expect((await api.machine("one-m0")).verdict).toMatchObject({ state: "SUSPECT", sinceAt, deadlineAt });
    expect(await api.events({ types: ["CLUSTER_UNREACHABLE"] })).toEqual([]);
  });
});

describe("a broken connection", () => {
  it("makes verdicts unknown, delays no other cluster, and leaves a gap; only what is still sick is repaired", async () => {
    const { sim, api, service, repairs, untilWritten } = await startFleet({ clusters: { one: 6, two: 3 } });
    sim.setCondition("one", ["one-m0", "one-m1"], NOT_READY);
    await api.untilCount({ states: ["SUSPECT"] }, 2);

    sim.inject("one", { kind: "down" });
    await api.untilCount({ states: ["UNKNOWN"] }, 6);
    sim.setCondition("one", "one-m0", READY);
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    sim.setCondition("one", "one-m1", READY);
    sim.setCondition("two", "two-m0", LONG_NOT_READY);
    await untilWritten("marked", "two-m0");
    expect(repairs("marked")).toEqual(["two-m0"]);

    sim.heal("one");
    await untilWritten("marked", "one-m0");

    expect((await api.machine("one-m1")).verdict.state).toBe("HEALTHY");
    expect(repairs("marked")).toEqual(["two-m0", "one-m0"]);
    const { machine } = await service.query(`{ machine(name: "one-m1") {
      history(filter: { kinds: [VERDICT] }) { nodes { verdict { state reason } } } } }`);
    const states = machine.history.nodes.map((entry) => entry.verdict.state);
    expect(states.toReversed()).toEqual(["HEALTHY", "SUSPECT", "UNKNOWN", "HEALTHY"]);
    expect(await api.events({ types: ["CLUSTER_UNREACHABLE", "CLUSTER_REACHABLE"] })).toMatchObject([
      { alertStatus: "FIRING" },
      { alertStatus: "RESOLVED" },
    ]);
  });
});

describe("history", () => {
  it("has every change, whether or not a policy looks at it, and no heartbeat", async () => {
    const { sim, api, service } = await startFleet();
    const node = { kind: "Node", name: "one-m0", cluster: "one" };
    const before = await service.backend.database.historyEntry.count();

    for (const name of sim.machines("one")) sim.heartbeat("one", name);
    sim.setCondition("one", "one-m0", { type: "GpuLost", status: "True", message: "nul \u0000, half \ud83d" });
    sim.setCondition("one", "one-m0", { type: "GpuLost", status: "False" });
    sim.patch(node, { spec: { taints: [{ key: "spot", effect: "NoSchedule" }] } });
    sim.patch(node, { metadata: { labels: { rack: "7" } } });

    const changes = await until("the last change is recorded", async () => {
      const { machine } = await service.query(`{ machine(name: "one-m0") {
        history(filter: { kinds: [NODE] }) { nodes { changes { field name } } } } }`);
      const all = machine.history.nodes.flatMap((entry) => entry.changes);
      return all[0]?.name === "rack" && all.slice(0, 4).toReversed();
    });
    expect(changes.map((change) => change.field)).toEqual(["CONDITION", "CONDITION", "TAINT", "LABEL"]);
    expect(await service.backend.database.historyEntry.count()).toBe(before + 4);
    expect((await api.machine("one-m0")).verdict.state).toBe("HEALTHY");
  });

  it("carries a timer across a restart, though the condition's own time is rewritten", async () => {
    const rule = { type: "GpuReady", statusNot: "True", timeoutSeconds: 600 };
    const { sim, api, service } = await startFleet({ policy: { checks: { unhealthyNodeConditions: [rule] } } });
    sim.setCondition("one", "one-m0", { type: "GpuReady", status: "False", ageSeconds: 200 });
    const before = await api.untilState("one-m0", "SUSPECT");
    const events = await api.events();
    await service.stop();

    sim.setCondition("one", "one-m0", { type: "GpuReady", status: "Unknown", reason: "Rewritten" });
    const again = await startService({ databaseUrl: service.databaseUrl });
    await until("the new condition is read", async () => {
      const { machine } = await again.query(`{ machine(name: "one-m0") { node { conditions { reason } } } }`);
      return machine.node.conditions.some((condition) => condition.reason === "Rewritten");
    });

    const restarted = operator(again);
    expect((await restarted.machine("one-m0")).verdict.deadlineAt).toBe(before.verdict.deadlineAt);
    const news = (await restarted.events()).slice(events.length);
    expect(news.filter((event) => event.machineName !== "one-m0")).toEqual([]);
  });
});

describe("a malformed object", () => {
  it("is reported, is not taken for a deleted one, and its neighbours are still judged", async () => {
    const { sim, api, repairs, untilWritten } = await startFleet();
    sim.patch({ kind: "Node", name: "one-m0", cluster: "one" }, { status: { conditions: "broken" } });
    sim.setCondition("one", "one-m1", LONG_NOT_READY);

    await untilWritten("marked", "one-m1");

    await until("it is reported", async () => (await api.clusters())[0].problems.length > 0);
    expect((await api.clusters())[0].problems).toEqual([{ name: "one-m0" }]);
    expect((await api.machine("one-m0")).verdict.state).toBe("UNKNOWN");
    expect(repairs("marked")).toEqual(["one-m1"]);
  });
});

describe("a polled cluster", () => {
  it("holds no watch, and is polled again after Redis has lost its schedules", async () => {
    const redis = await startPrivateRedis();
    const { sim, api, untilWritten } = await startFleet({
      registration: { method: "POLL", pollIntervalSeconds: 5 },
      service: { env: { REDIS_URL: redis.url } },
    });
    const [before] = await api.clusters();

    await redis.kill();
    await redis.start();
    sim.setCondition("one", "one-m0", LONG_NOT_READY);

    await untilWritten("marked", "one-m0");
    expect(sim.watched()).toBe(0);
    await until("a later poll is recorded", async () => {
      const [after] = await api.clusters();
      return Date.parse(after.connection.observedAt) > Date.parse(before.connection.observedAt) + 1000;
    });
  });

  it("can be switched to watching and back with no verdict changed", async () => {
    const { sim, api } = await startFleet();
    const [{ id }] = await api.clusters();
    const verdicts = await api.events({ types: ["VERDICT_CHANGED"] });

    await api.change("clusterUpdate", { id, method: "POLL", pollIntervalSeconds: 5 });
    await until("the watch ends", () => sim.watched() === 0);
    await api.change("clusterUpdate", { id, method: "WATCH" });
    await until("the watch is back", () => sim.watched() === 1);
    sim.setCondition("one", "one-m0", NOT_READY);
    await api.untilState("one-m0", "SUSPECT");

    expect((await api.events({ types: ["VERDICT_CHANGED"] })).slice(verdicts.length)).toMatchObject([
      { machineName: "one-m0" },
    ]);
  });
});
