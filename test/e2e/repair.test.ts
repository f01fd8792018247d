import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, it } from "vitest";
import { inTransaction } from "../../src/store/database.ts";
import { bumpRevision } from "../../src/store/revisions.ts";
import { runCleanups } from "../support/cleanup.ts";
import { type FleetOptions, LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { startPrivateRedis } from "../support/redis.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

async function markedFleet(options: FleetOptions = {}) {
  const fleet = await startFleet(options);
  fleet.sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await fleet.untilWritten("marked", "one-m0");
  return fleet;
}

describe("a repair", () => {
  it("is followed to a Ready replacement, and announced once", async () => {
    const { sim, api, repairs } = await startFleet({ simulator: { owner: { delayMs: 50, drainMs: 50, bootMs: 100 } } });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);

    const repair = await api.untilRepair("one-m0", "REPLACED");

    expect(sim.machines("one")).toContain(repair.replacementName);
    expect(repairs("marked")).toEqual(["one-m0"]);
    expect(await api.events({ types: ["REMEDIATION_STARTED"] })).toMatchObject([{ machineName: "one-m0" }]);
    expect(await api.machine("one-m0")).toMatchObject({ goneAt: expect.any(String) });
  });

  it("is not made in observe mode, which needs only read access and writes nothing", async () => {
    const { sim, api } = await startFleet({ clusters: {}, registration: { mode: "OBSERVE" } });
    sim.addCluster({ name: "one", machines: 5 });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    sim.deleteNode("one", "one-m1");

    await api.untilHeld("one-m0", "OBSERVE_ONLY");
    await api.untilHeld("one-m1", "OBSERVE_ONLY");

    expect(sim.writes()).toEqual([]);
  });

  it("starts at once for a deleted Node under a policy with no conditions, and not for one that is not Ready", async () => {
    const { sim, api, repairs, untilWritten } = await startFleet({ policy: { checks: undefined } });
    sim.setCondition("one", "one-m1", LONG_NOT_READY);
    sim.deleteNode("one", "one-m0");

    await untilWritten("marked", "one-m0");

    expect((await api.machine("one-m0")).verdict).toMatchObject({ state: "UNHEALTHY", reason: "NodeDeleted" });
    expect((await api.machine("one-m1")).verdict.state).toBe("HEALTHY");
    expect(repairs("marked")).toEqual(["one-m0"]);
  });

  it("is not written when the live read shows that the watch is behind", async () => {
    const { sim, api, registration, repairs } = await startFleet({ registration: { mode: "OBSERVE" } });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await api.untilState("one-m0", "UNHEALTHY");
    sim.inject("one", { kind: "lag" });
    sim.setCondition("one", "one-m0", READY);

    await api.change("registrationUpdate", { id: registration.id, mode: "ENFORCE" });

    await api.untilState("one-m0", "HEALTHY");
    await until("the repair is closed", async () =>
      (await api.events({ types: ["REMEDIATION_CLOSED"] })).some((event) => event.machineName === "one-m0"),
    );
    expect(repairs("marked")).toEqual([]);
  });

  it("is not written on an answer that was long on its way", async () => {
    const { sim, api, repairs } = await startFleet();
    sim.intercept(async ({ path }, phase) => {
      if (phase !== "after" || !path.endsWith("/nodes/one-m0")) return;
      sim.intercept(null);
      sim.inject("one", { kind: "lag" });
      sim.setCondition("one", "one-m0", READY);
      await sleep(5100);
    });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);

    await until("the repair is closed", async () => (await api.events({ types: ["REMEDIATION_CLOSED"] })).length > 0);
    expect(repairs("marked")).toEqual([]);
  });

  it("does not start under a hold that the worker has not yet heard of", async () => {
    const { sim, api, service } = await startFleet();
    await inTransaction(service.backend.database, async (tx) => {
      const expiresAt = new Date(Date.now() + 600_000);
      await tx.hold.create({ data: { id: randomUUID(), actor: "admin", reason: "its wake-up is lost", expiresAt } });
      await bumpRevision(tx, "rules");
    });

    sim.setCondition("one", "one-m0", LONG_NOT_READY);

    await api.untilHeld("one-m0", "HELD");
    expect(await api.events({ types: ["REMEDIATION_STARTED"] })).toEqual([]);
    expect(sim.writes()).toEqual([]);
  });

  it("is not made on a request that has lain untaken for hours", async () => {
    const { sim, service } = await startFleet();
    const { database } = service.backend;
    const { clusterId, uid: machineUid } = await database.machine.findFirstOrThrow();
    const instruction = { kind: "REQUEST", machineUid, overrides: [], actor: "admin", reason: "long ago" };
    const createdAt = new Date(Date.now() - 7_200_000);
    await database.instruction.create({ data: { id: randomUUID(), clusterId, instruction, createdAt } });
    service.backend.broker.wakeups.send("workers");

    const taken = await until("it is taken", () =>
      database.instruction.findFirst({ where: { takenAt: { not: null } } }),
    );

    expect(taken.refusal).toMatch(/has expired/);
    expect(sim.writes()).toEqual([]);
  });

  it("waits in approve mode until a person approves it", async () => {
    const { sim, api, repairs, untilWritten } = await startFleet({ registration: { mode: "APPROVE" } });
    sim.setCondition("one", ["one-m0", "one-m1"], LONG_NOT_READY);
    const proposed = await api.untilRepair("one-m0", "PROPOSED");
    await api.untilRepair("one-m1", "PROPOSED");
    expect(sim.writes()).toEqual([]);

    await api.change("remediationApprove", { id: proposed.id });
    await untilWritten("marked", "one-m0");
    sim.setCondition("one", "one-m1", READY);

    await api.untilRepair("one-m1", "LAPSED");
    expect(repairs("marked")).toEqual(["one-m0"]);
  });
});

describe("a mark that no owner has acted on is withdrawn", () => {
  it("when the Machine recovers", async () => {
    const { sim, api, untilWritten } = await markedFleet();
    sim.setCondition("one", "one-m0", READY);
    await untilWritten("withdrawn", "one-m0");
    await api.untilRepair("one-m0", "RECOVERED");
    expect((await api.machine("one-m0")).decision.action).toBe("NONE");
  });

  it.each(["kill", "freeze"] as const)("even while Redis is down, by a %s", async (fault) => {
    const redis = await startPrivateRedis();
    const { sim, api, repairs, service } = await markedFleet({ service: { env: { REDIS_URL: redis.url } } });
    await redis[fault]();
    sim.setCondition("one", "one-m0", READY);
    await api.untilRepair("one-m0", "RECOVERED");
    expect(repairs("withdrawn")).toEqual(["one-m0"]);
    await until("/readyz says why", async () =>
      (await (await fetch(`${service.url}/readyz`)).text()).includes("Redis"),
    );
  });

  it("when the cluster leaves enforce mode", async () => {
    const { api, untilWritten } = await markedFleet();
    const [cluster] = await api.clusters();
    await api.change("clusterUpdate", { id: cluster.id, mode: "OBSERVE" });
    await untilWritten("withdrawn", "one-m0");
    expect(await api.untilRepair("one-m0", "WITHDRAWN")).toMatchObject({ message: expect.stringMatching(/observe/i) });
  });

  it("when a hold is placed, and made again when it is lifted", async () => {
    const { api, repairs, untilWritten } = await markedFleet();
    const { hold } = await api.change(
      "holdPlace",
      { fleet: true, reason: "storm", durationSeconds: 600 },
      "hold { id }",
    );
    await untilWritten("withdrawn", "one-m0");
    await api.untilHeld("one-m0", "HELD");

    await api.change("holdLift", { id: hold.id });

    await until("it is marked again", () => repairs("marked").length === 2);
    expect(repairs("marked")).toEqual(["one-m0", "one-m0"]);
  });

  it("when a person cancels the repair", async () => {
    const { api, repairs, untilWritten } = await markedFleet();
    const repair = await api.untilRepair("one-m0", "IN_PROGRESS");
    await api.change("remediationCancel", { id: repair.id, reason: "I am looking at it" });
    await untilWritten("withdrawn", "one-m0");
    await api.untilRepair("one-m0", "WITHDRAWN");
    expect(repairs("marked")).toEqual(["one-m0"]);
  });

  it("before its registration is removed, which leaves no alert firing and no credentials", async () => {
    const { api, service, registration, repairs } = await markedFleet();

    await api.change("registrationRemove", { id: registration.id });

    const { database } = service.backend;
    await until("it is removed", async () => (await database.registration.findFirstOrThrow()).removedAt);
    expect(repairs("withdrawn")).toEqual(["one-m0"]);
    expect((await database.registration.findFirstOrThrow()).sealedAccess).toBeNull();
    expect(await api.count({})).toBe(0);
    const alerts = (await api.events()).filter((event) => event.alertKey);
    const latest = new Map(alerts.map((event) => [event.alertKey, event.alertStatus]));
    expect(new Set(latest.values())).toEqual(new Set(["RESOLVED"]));
  });
});
