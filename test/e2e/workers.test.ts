import { afterEach, describe, expect, it } from "vitest";
import { runCleanups } from "../support/cleanup.ts";
import { fleetBudget, LONG_NOT_READY, operator, READY, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

const clustersOf = (count: number, machines: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`c${index}`, machines]));

/** One in each zone by turns, since the same zone of every cluster would be an incident. */
const faultyIn = (cluster: string) => `${cluster}-m${Number(cluster.slice(1)) % 3}`;

async function untilSpreadOver(api: ReturnType<typeof operator>, workers: number) {
  await until(`the clusters are spread over ${workers} workers`, async () => {
    const owners = (await api.clusters()).map((cluster) => cluster.worker?.name);
    return !owners.includes(undefined) && new Set(owners).size === workers;
  });
}

describe("workers", () => {
  it("share the clusters, and hand them over with no verdict changed and no repair repeated", async () => {
    const { sim, api, service, repairs } = await startFleet({ clusters: clustersOf(30, 3) });
    await api.apply(fleetBudget({ limit: "100%" }));
    const names = sim.clusters().map((name) => name.replace("default/", ""));
    for (const name of names) sim.setCondition(name, faultyIn(name), LONG_NOT_READY);
    await until("each fault is marked", () => repairs("marked").length === 30);

    const second = await startService({ role: "worker", databaseUrl: service.databaseUrl });
    await untilSpreadOver(api, 2);
    await second.stop();
    await untilSpreadOver(api, 1);
    for (const name of names) sim.setCondition(name, faultyIn(name), READY);
    await until("each mark is withdrawn", () => repairs("withdrawn").length === 30);

    expect(repairs("marked")).toHaveLength(30);
    expect(await api.events({ types: ["REMEDIATION_STARTED"] })).toHaveLength(30);
    expect(await api.events({ types: ["CLUSTER_UNREACHABLE"] })).toEqual([]);
  });

  it.for(["WATCH", "POLL"])("read only their own clusters' Machines, by %s", async (method) => {
    const registration = { method, pollIntervalSeconds: 5 };
    const { sim, api, service, untilWritten } = await startFleet({ clusters: clustersOf(24, 3), registration });
    const selected = new Map<string, string[]>();
    sim.intercept(({ labelSelector = "" }) => {
      const names = /cluster-name in \((.*)\)/.exec(labelSelector)?.[1]?.split(",");
      for (const name of names ?? []) selected.set(name, names!.toSorted());
    });
    await startService({ role: "worker", databaseUrl: service.databaseUrl, env: { FLEETMEDIC_WORKER_NAME: "second" } });
    await untilSpreadOver(api, 2);
    sim.addCluster({ name: "c24", machines: 3 });
    await api.untilCount({ states: ["HEALTHY"] }, 75);

    await until("each worker selects its own clusters and no others", async () => {
      const clusters = await api.clusters();
      const shareOf = ({ worker }) => clusters.flatMap((each) => (each.worker?.name === worker?.name ? each.name : []));
      return clusters.every((cluster) => String(selected.get(cluster.name)) === String(shareOf(cluster).sort()));
    });
    sim.setCondition("c24", "c24-m0", LONG_NOT_READY);
    await untilWritten("marked", "c24-m0");
    expect(await api.events({ types: ["CLUSTER_UNREACHABLE"] })).toEqual([]);
    expect(await api.count({ presence: "GONE" })).toBe(0);
  });

  it("neither record nor write under a fencing number that is old", async () => {
    const { sim, api, service, repairs, untilWritten } = await startFleet({ clusters: { one: 3, two: 3 } });
    // A write makes the worker catch up with Postgres, so it has no cause to read its roster again.
    sim.setCondition("two", "two-m0", LONG_NOT_READY);
    await untilWritten("marked", "two-m0");
    // As if another worker had taken the cluster, and this one had not heard.
    await service.backend.database.cluster.updateMany({ where: { name: "one" }, data: { fence: { increment: 1 } } });

    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    sim.setCondition("two", "two-m0", READY);
    await untilWritten("withdrawn", "two-m0");

    expect((await api.machine("one-m0")).verdict.state).toBe("HEALTHY");
    expect(repairs("marked")).toEqual(["two-m0"]);
  });
});

describe("a budget", () => {
  it("is exact over three workers, stays tripped through a restart, and a reset judges afresh", async () => {
    const deadlock = { type: "KernelDeadlock", status: "True" };
    const policy = { checks: { unhealthyNodeConditions: [{ ...deadlock, timeoutSeconds: 0 }] } };
    const { sim, api, service, repairs } = await startFleet({ clusters: clustersOf(60, 8), policy });
    const { databaseUrl } = service;
    await api.apply(fleetBudget({ limit: 20, windowSeconds: 600 }));
    const others = [
      await startService({ role: "worker", databaseUrl }),
      await startService({ role: "worker", databaseUrl }),
    ];
    await untilSpreadOver(api, 3);

    const names = sim.clusters().map((name) => name.replace("default/", ""));
    for (const name of names) sim.setCondition(name, [`${name}-m0`, `${name}-m1`], { ...deadlock, ageSeconds: 5 });
    await api.untilCount({ holdCodes: ["BUDGET"] }, 100);
    await until("those granted are marked", () => repairs("marked").length === 20);
    expect(await api.events({ types: ["BUDGET_TRIPPED"] })).toMatchObject([
      { message: expect.stringContaining("KernelDeadlock") },
    ]);

    for (const running of [...others, service]) await running.stop();
    const again = await startService({ databaseUrl });
    const restarted = operator(again);
    await until("every cluster is watched again", async () => {
      const waiting = await again.backend.database.cluster.count({ where: { observedAt: { not: null } } });
      return waiting === 0;
    });
    expect(await restarted.count({ holdCodes: ["BUDGET"] })).toBe(100);
    expect(repairs("marked")).toHaveLength(20);

    await restarted.change("budgetReset", { name: "fleet", reason: "the detector is right" });
    await restarted.untilCount({ holdCodes: ["BUDGET"] }, 80);
    await until("the next twenty are marked", () => repairs("marked").length === 40);
    expect(await restarted.events({ types: ["REMEDIATION_STARTED"] })).toHaveLength(40);
  });

  it("is released once the Machines that wait for it fit", async () => {
    const { sim, api, repairs } = await startFleet({ clusters: clustersOf(4, 3) });
    await api.apply(fleetBudget({ limit: 2, windowSeconds: 600 }));
    for (const name of ["c0", "c1", "c2", "c3"]) sim.setCondition(name, faultyIn(name), LONG_NOT_READY);
    await api.untilCount({ holdCodes: ["BUDGET"] }, 2);
    await until("two are marked", () => repairs("marked").length === 2);
    expect(await api.events({ types: ["BUDGET_RELEASED"] })).toEqual([]);

    await api.apply(fleetBudget({ limit: 4, windowSeconds: 600 }));

    await until("all four are marked", () => repairs("marked").length === 4);
    expect(await api.events({ types: ["BUDGET_RELEASED"] })).toHaveLength(1);
  });
});

describe("the fleet's brakes", () => {
  it("mark the one real fault beside a lost zone, a cluster cut off from its kubelets and an unreachable one", async () => {
    const { sim, api, repairs, untilWritten } = await startFleet({ clusters: { zone: 15, cut: 5, far: 5, real: 5 } });
    const silent = { type: "Ready", status: "Unknown" };
    const faults = [
      ["zone", sim.machines("zone", "zone-b")],
      ["cut", sim.machines("cut")],
      ["far", sim.machines("far")],
    ] as const;
    for (const [cluster, nodes] of faults) sim.setCondition(cluster, nodes, silent);
    await api.untilCount({ states: ["SUSPECT"] }, 15);
    sim.inject("far", { kind: "down" });
    await api.untilCount({ states: ["UNKNOWN"] }, 5);

    await api.apply({
      apiVersion: "fleetmedic/v1",
      kind: "HealthPolicy",
      metadata: { name: "workers" },
      spec: { checks: { unhealthyNodeConditions: [{ ...silent, timeoutSeconds: 0 }] } },
    });
    sim.setCondition("real", "real-m0", silent);

    await untilWritten("marked", "real-m0");
    await api.untilCount({ holdCodes: ["ZONE_OUTAGE"], cluster: "zone" }, 5);
    await api.untilCount({ holdCodes: ["CLUSTER_OUTAGE"], cluster: "cut" }, 5);
    expect(repairs("marked")).toEqual(["real-m0"]);
  });
});
