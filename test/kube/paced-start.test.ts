import { expect, test, vi } from "vitest";
import { connectPacer } from "../../src/kube/list.ts";
import { NOT_READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

/** More than a worker opens in one round. */
const CLUSTERS = 110;

// The pacer's own tests show how it admits. This shows that no cluster of the real service gets past it.
test("a worker connects to each cluster in its turn, at start-up and after a reset", async () => {
  const { sim, api } = await startFleet({ clusters: { first: 1 } });
  const reached = new Set<string>();
  sim.intercept(({ cluster, path }, phase) => {
    if (cluster !== null && phase === "before" && path === "/api/v1/nodes") reached.add(cluster);
  });
  const enter = connectPacer.enter.bind(connectPacer);
  const waiting: (() => void)[] = [];
  const admit = (count: number) => waiting.splice(0, count).forEach((go) => go());
  const gate = vi.spyOn(connectPacer, "enter");
  const shutGate = () =>
    gate.mockImplementation((...args) => new Promise((resolve) => waiting.push(() => resolve(enter(...args)))));

  async function admitInTurn() {
    await until("every cluster waits", () => waiting.length === CLUSTERS);
    reached.clear();
    admit(10);
    await until("those admitted connect", () => reached.size >= 10);
    expect([reached.size, waiting.length]).toEqual([10, CLUSTERS - 10]);
    gate.mockImplementation(enter);
    admit(CLUSTERS);
    await until("the rest connect", () => reached.size === CLUSTERS);
  }

  shutGate();
  const clusters = sim.addClusters(CLUSTERS, { machines: 1 });
  await admitInTurn();
  await api.untilCount({ states: ["HEALTHY"] }, CLUSTERS + 1);

  shutGate();
  for (const cluster of clusters) {
    sim.inject(cluster, { kind: "reset" });
    sim.setCondition(cluster, sim.machines(cluster), NOT_READY);
  }
  await admitInTurn();
  await api.untilCount({ states: ["SUSPECT"] }, CLUSTERS);
});
