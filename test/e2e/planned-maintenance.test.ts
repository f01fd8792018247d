import { beforeAll, expect, it } from "vitest";
import { startInbox } from "../services/receivers/support.ts";
import { fleetBudget, LONG_NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { until } from "../support/until.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { single: 6, several: 6, zoned: 9, frozen: 5, later: 5 } });
  await fleet.api.apply(fleetBudget({ limit: 100 }));
});

const holder = (nodeID: string) => ({
  nodeID,
  metadata: { unschedulable: false },
  created: "2026-01-01T00:00:00Z",
  TTL: 0,
});
const only = (cluster: string) => `fleetmedic/cluster=${cluster}`;

it.each([
  ["single", holder("single-m0")],
  ["several", { maxOwners: 2, locks: [holder("several-m5"), holder("several-m0")] }],
])("holds the cordoned Node that kured's %s lock names, and repairs another", async (cluster, lock) => {
  const { sim, api, repairs, untilWritten } = fleet;
  const annotations = { "weave.works/kured-node-lock": JSON.stringify(lock) };
  sim.put(
    { apiVersion: "apps/v1", kind: "DaemonSet", metadata: { name: "kured", namespace: "default", annotations } },
    cluster,
  );
  const [rebooted, broken] = [`${cluster}-m0`, `${cluster}-m1`];
  for (const name of [rebooted, broken]) sim.patch({ kind: "Node", name, cluster }, { spec: { unschedulable: true } });
  sim.setCondition(cluster, [rebooted, broken], LONG_NOT_READY);
  expect((await api.untilHeld(rebooted, "UPGRADING")).decision.holds[0].message).toContain("kured");
  await untilWritten("marked", broken);
  expect(repairs("marked")).not.toContain(rebooted);
});

it("pages nobody for a Machine in a silenced zone until the hold is lifted, and pages for one outside it", async () => {
  const { sim, api } = fleet;
  const inbox = await startInbox();
  await api.change("receiverCreate", {
    name: "pager",
    kind: "WEBHOOK",
    url: inbox.url,
    filter: { clusterSelector: only("zoned"), types: ["MACHINE_HELD"] },
  });
  const alerting = {
    unhealthyNodeConditions: [{ type: "NTPProblem", status: "True", timeoutSeconds: 0, alertOnly: true }],
  };
  const clusterSelector = { matchLabels: { "fleetmedic/cluster": "zoned" } };
  await api.apply({
    ...workersPolicy({ priority: 1, clusterSelector, checks: alerting }),
    metadata: { name: "zoned" },
  });
  const zone = sim.get({ kind: "Node", name: "zoned-m0", cluster: "zoned" }).metadata.labels[
    "topology.kubernetes.io/zone"
  ];
  const input = { clusterSelector: only("zoned"), zone, silence: true, reason: "power", durationSeconds: 3600 };
  const { hold } = await api.change("holdPlace", input, "hold { id }");

  sim.setCondition("zoned", "zoned-m0", { type: "NTPProblem", status: "True" });
  await api.untilState("zoned-m0", "UNHEALTHY");
  sim.setCondition("zoned", "zoned-m1", { type: "NTPProblem", status: "True" });
  await until("the other Machine's alert arrives", () => inbox.messages().length > 0);
  expect(inbox.messages()).toEqual([expect.stringContaining("zoned-m1")]);
  await api.change("holdLift", hold);
  await until("the silenced alert arrives", () => inbox.messages().length > 1);
  expect(inbox.messages()[1]).toMatch(/zoned-m0.*silenced this alert until now/);
});

it("takes back a mark when a scheduled hold starts", async () => {
  const { sim, api, service, untilWritten } = fleet;
  const startsAt = new Date(Date.now() + 3_600_000).toISOString();
  await api.change("holdPlace", { clusterSelector: only("later"), startsAt, reason: "tonight", durationSeconds: 3600 });
  sim.setCondition("later", "later-m0", LONG_NOT_READY);
  await untilWritten("marked", "later-m0");
  await service.backend.database.hold.updateMany({ where: { reason: "tonight" }, data: { startsAt: new Date(0) } });
  expect((await api.untilRepair("later-m0", "WITHDRAWN")).message).toContain("tonight");
});

it("holds repairs on a policy's freeze dates", async () => {
  const { sim, api } = fleet;
  const clusterSelector = { matchLabels: { "fleetmedic/cluster": "frozen" } };
  const freezes = [{ start: "2020-01-01", end: "2999-01-01", reason: "Audit" }];
  await api.apply({
    ...workersPolicy({ extends: "workers", clusterSelector, remediation: { freezes } }),
    metadata: { name: "frozen" },
  });
  sim.setCondition("frozen", "frozen-m0", LONG_NOT_READY);
  expect((await api.untilHeld("frozen-m0", "FROZEN")).decision.holds[0].message).toContain("Audit");
});
