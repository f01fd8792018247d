import { beforeAll, describe, expect, it } from "vitest";
import { podManifest } from "../../src/simulator/pods.ts";
import { fleetBudget, LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;
const reads: string[] = [];

beforeAll(async () => {
  const steps = [{ action: "Drain" }, { action: "Replace" }];
  const policy = { remediation: { steps, maxInFlight: "100%", recoverySeconds: 0 } };
  fleet = await startFleet({ clusters: { a: 6, b: 6, c: 6, d: 6 }, policy, simulator: { pods: true } });
  await fleet.api.apply(fleetBudget({ limit: 100 }));
});

const podsOn = (cluster: string) =>
  fleet.sim.list("Pod", cluster).filter(({ spec }) => spec?.nodeName === `${cluster}-m0`);
const evictionsIn = (name: string) =>
  fleet.sim.writes().filter(({ cluster, path }) => cluster === name && path.endsWith("/eviction"));
const isCordoned = (cluster: string) =>
  fleet.sim.get({ kind: "Node", name: `${cluster}-m0`, cluster })?.spec?.unschedulable === true;

function addPods(cluster: string, count: number) {
  for (let made = 0; made < count; made++) fleet.sim.put(podManifest(`${cluster}-m0`, "batch"), cluster);
}

describe("a Drain", () => {
  it("cordons, pages through the Node's Pods, evicts each by its UID, and only then replaces", async () => {
    const { sim, untilWritten } = fleet;
    addPods("a", 260);
    const uids = podsOn("a").flatMap(({ metadata }) => (metadata.labels?.app === "log-agent" ? [] : metadata.uid));
    sim.intercept(({ cluster, method, path }, phase) => {
      if (phase === "before" && method === "GET" && path.includes("/pods"))
        reads.push(`${cluster} ${isCordoned(cluster!)}`);
    });

    sim.setCondition("a", "a-m0", LONG_NOT_READY);

    await untilWritten("marked", "a-m0");
    expect(podsOn("a").map(({ metadata }) => metadata.labels?.app)).toEqual(["log-agent"]);
    expect(evictionsIn("a").map(({ body }) => body)).toMatchObject(
      uids.map((uid) => ({ apiVersion: "policy/v1", deleteOptions: { preconditions: { uid } } })),
    );
    expect(new Set(reads)).toEqual(new Set(["a true"]));
  });

  it.each([
    ["b", "the Node recovers", "RECOVERED", () => fleet.sim.setCondition("b", "b-m0", READY)],
    [
      "c",
      "a hold is placed",
      "WITHDRAWN",
      async () => {
        const clusterId = (await fleet.api.machine("c-m0")).cluster.id;
        await fleet.api.change("holdPlace", { clusterId, reason: "a drill", durationSeconds: 3600 });
      },
    ],
  ])("in %s evicts no further Pod once %s", async (name, _what, state, happen) => {
    const { sim, api } = fleet;
    addPods(name, 20);
    let seen = 0;
    // The third eviction is answered only when the worker has the news, so that the round is still under way.
    sim.intercept(async ({ cluster, path }, phase) => {
      if (cluster !== name || !path.endsWith("/eviction") || phase !== "after" || ++seen !== 3) return;
      await Promise.resolve(happen());
      await until(
        "the worker knows",
        async () => (await api.machine(`${name}-m0`)).remediations.nodes[0].state !== "IN_PROGRESS",
      );
    });

    sim.setCondition(name, `${name}-m0`, LONG_NOT_READY);

    await api.untilRepair(`${name}-m0`, state);
    expect([evictionsIn(name).length, isCordoned(name)]).toEqual([3, false]);
  });

  it("leaves a Pod that has taken the name of one that it listed, and one that comes despite the cordon", async () => {
    const { sim, untilWritten } = fleet;
    const web = podsOn("d").find(({ metadata }) => metadata.labels?.app === "web")!;
    const tolerant = podManifest("d-m0", "tolerant");
    let swapped = false;
    sim.intercept(({ cluster, path }) => {
      if (cluster !== "d" || !path.endsWith("/eviction") || swapped) return;
      swapped = true;
      sim.put({ ...web, metadata: { ...web.metadata, uid: "new" }, spec: { nodeName: "d-m1" } }, "d");
      const metadata = { ...tolerant.metadata, creationTimestamp: new Date(Date.now() + 5000).toISOString() };
      sim.put({ ...tolerant, metadata, spec: { nodeName: "d-m0", tolerations: [{ operator: "Exists" }] } }, "d");
    });

    sim.setCondition("d", "d-m0", LONG_NOT_READY);

    await untilWritten("marked", "d-m0");
    expect(sim.get({ kind: "Pod", name: web.metadata.name, cluster: "d" })).not.toBeNull();
    expect(podsOn("d").map(({ metadata }) => metadata.labels?.app)).toEqual(["log-agent", "tolerant"]);
  });
});
