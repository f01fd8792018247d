import { expect, test } from "vitest";
import { rule } from "../services/rollouts/support.ts";
import type { Untyped } from "../support/client.ts";
import { LONG_NOT_READY, startFleet } from "../support/fleet.ts";
import { conditionOf, isMarked } from "../support/objects.ts";
import { until } from "../support/until.ts";

const SICK = { kind: "Machine", name: "one-m0" };

test("a fleet hold takes back what a check passed on, and what it passes on again afterwards", async () => {
  const { sim, api, service } = await startFleet({ simulator: { controllers: true } });
  sim.put({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "MachineHealthCheck",
    metadata: { name: "slow", namespace: "default" },
    spec: { clusterName: "one", selector: {}, checks: { unhealthyNodeConditions: [rule("Ready", "False", 90_000)] } },
  });
  await until("the check is mirrored", async () => {
    const { cluster } = await service.query('{ cluster(name: "one") { mirroredChecks { name } } }');
    return cluster.mirroredChecks.length > 0;
  });
  const machine = (): Untyped => sim.get(SICK);
  const isSpared = () => !isMarked(machine()) && !conditionOf(machine(), "OwnerRemediated");
  sim.setCondition("one", SICK.name, LONG_NOT_READY);
  await until("the check passes it on", () => conditionOf(machine(), "OwnerRemediated"));
  const { status } = machine();
  expect(conditionOf(machine(), "HealthCheckSucceeded").reason).toBe("HasRemediateAnnotation");

  await api.change("holdPlace", { fleet: true, reason: "stop", durationSeconds: 600 });
  await api.untilRepair(SICK.name, "WITHDRAWN");
  expect(isSpared()).toBe(true);

  sim.put({ ...machine(), status });
  expect(isSpared()).toBe(false);
  await until("it is taken back again", isSpared);
  await until("both are closed", async () => {
    const { nodes } = (await api.machine(SICK.name)).remediations;
    return nodes.filter(({ state }: Untyped) => state === "WITHDRAWN").length === 2;
  });
});

test("a waiting mark is taken back while the clocks disagree, and made again once they agree", async () => {
  const { sim, api, untilWritten } = await startFleet({ registration: { method: "POLL", pollIntervalSeconds: 1 } });
  sim.setCondition("one", SICK.name, LONG_NOT_READY);
  await untilWritten("marked", SICK.name);
  sim.skewClock(null, 120_000);
  expect((await api.untilRepair(SICK.name, "WITHDRAWN")).message).toContain("2 min behind the API server's");
  expect(isMarked(sim.get(SICK))).toBe(false);
  sim.skewClock(null, 0);
  await until("it is marked again", () => isMarked(sim.get(SICK)));
});
