import { afterEach, describe, expect, it } from "vitest";
import { enforceRetention } from "../../src/services/retention.ts";
import { json, output, pointAt } from "../cli/support.ts";
import { CREATE, startInbox } from "../services/receivers/support.ts";
import { runCleanups } from "../support/cleanup.ts";
import { apiClient } from "../support/client.ts";
import { LONG_NOT_READY, operator, READY, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

afterEach(runCleanups);

/** Past its timeout from the first moment, so that nothing but the incident stands between it and a mark. */
const SILENT = { type: "Ready", status: "Unknown", ageSeconds: 400 };
const INCIDENTS = `{ incidents { nodes { id active message factor { kind name cloud } clusterCount nodeCount
  failedNodeCount mostFailedNodeCount members { nodes { cluster { name } failedNodeCount } } } } }`;

const incidentsOf = async (client) => (await client.query(INCIDENTS)).incidents.nodes;
const raised = async (api, filter = {}) =>
  (await api.events(filter)).filter(({ alertStatus }) => alertStatus === "FIRING");

/** Ten clusters with three Nodes in each zone, and two with a worker and a control-plane Machine in each. */
async function twelveClustersOnTwoWorkers() {
  const large = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`c${index}`, 9]));
  const fleet = await startFleet({ clusters: large });
  const { sim, api, service } = fleet;
  for (const name of ["small0", "small1"])
    sim.addCluster({ name, machines: 3, controlPlane: 3, labels: { team: name } });
  const second = await startService({ role: "worker", databaseUrl: service.databaseUrl });
  await api.untilCount({ states: ["HEALTHY"] }, 102);
  await until("both workers watch their clusters", async () => {
    const rows = await service.backend.database.cluster.findMany();
    const owners = new Set(rows.map(({ ownerId }) => ownerId));
    return owners.size === 2 && !owners.has(null) && rows.every(({ observedAt }) => observedAt === null);
  });
  const setZone = (clusters: string[], change) => {
    for (const name of clusters) sim.setCondition(name, sim.machines(name, "zone-b"), change);
  };
  return { ...fleet, second, setZone, large: Object.keys(large) };
}

describe("an incident", () => {
  it("holds 34 Nodes of twelve clusters under one alert, outlasts a restart, and ends with fresh timeouts", async () => {
    const { sim, api, service, second, setZone, large, repairs, untilWritten } = await twelveClustersOnTwoWorkers();
    const { secret } = await api.change(
      "tokenCreate",
      { name: "team", role: "VIEWER", clusterSelector: "team=small0" },
      "secret",
    );
    const outsider = await api.change(
      "tokenCreate",
      { name: "other", role: "VIEWER", clusterSelector: "team=none" },
      "secret",
    );
    const [everything, oneTeam] = [await startInbox(), await startInbox()];
    await service.mutate(CREATE, { input: { name: "all", kind: "WEBHOOK", url: everything.url } });
    const filter = { clusterSelector: "team=small1" };
    await service.mutate(CREATE, { input: { name: "team", kind: "WEBHOOK", url: oneTeam.url, filter } });

    setZone(["small0", "small1", ...large], SILENT);
    await api.untilCount({ holdCodes: ["INCIDENT"] }, 34);
    await until("both receivers have heard", () => everything.messages().length > 0 && oneTeam.messages().length > 0);

    const [incident, ...others] = await incidentsOf(service);
    expect(others).toEqual([]);
    expect(incident).toMatchObject({
      active: true,
      factor: { kind: "ZONE", name: "zone-b", cloud: "simulated" },
      clusterCount: 12,
      failedNodeCount: 34,
    });
    expect(await raised(api, { types: ["OUTAGE_STARTED", "MACHINE_HELD"] })).toHaveLength(1);
    expect(everything.messages().filter((text) => text.includes("zone-b"))).toEqual([
      expect.stringContaining("34 of 34 Nodes"),
    ]);
    expect(oneTeam.messages().filter((text) => text.includes("zone-b"))).toEqual([
      expect.stringMatching(/^small1: Most Nodes/),
    ]);

    const team = apiClient(service.url, secret);
    expect(await incidentsOf(team)).toMatchObject([
      { clusterCount: 1, nodeCount: 2, members: { nodes: [{ cluster: { name: "small0" }, failedNodeCount: 2 }] } },
    ]);
    const teamAlerts = await until(
      "the team is told",
      async () => (await raised(operator(team), { types: ["OUTAGE_STARTED"] }))[0],
    );
    expect(teamAlerts.message).toMatch(/^small0: Most Nodes in the zone zone-b\D+$/);
    const stranger = apiClient(service.url, outsider.secret);
    expect(await incidentsOf(stranger)).toEqual([]);
    expect(await stranger.query("query($id: ID!) { node(id: $id) { id } }", { id: incident.id })).toEqual({
      node: null,
    });

    pointAt(service);
    expect(await output`get incidents`).toMatch(/zone +simulated\/zone-b +active +\S+ +12 +34\/34/);
    const metrics = await fetch(`${service.url}/metrics`, { headers: { authorization: `Bearer ${service.token}` } });
    expect(await metrics.text()).toContain('fleetmedic_incidents{kind="ZONE"} 1');

    await Promise.all([second.stop(), service.stop()]);
    const again = await startService({ databaseUrl: service.databaseUrl });
    const restarted = operator(again);
    sim.setCondition("c0", "c0-m0", LONG_NOT_READY);
    await untilWritten("marked", "c0-m0");
    expect(await incidentsOf(again)).toMatchObject([{ id: incident.id, active: true }]);

    const recoveredAt = again.backend.now();
    setZone(["small1", ...large], READY);
    const last = await restarted.untilState("small0-m1", "SUSPECT");
    expect(Date.parse(last.verdict.deadlineAt)).toBeGreaterThanOrEqual(recoveredAt + 300_000);
    expect(await incidentsOf(again)).toMatchObject([{ active: false, mostFailedNodeCount: 34 }]);
    expect(repairs("marked")).toEqual(["c0-m0"]);
    expect(await restarted.events({ types: ["OUTAGE_STARTED", "OUTAGE_ENDED"] })).toHaveLength(2);
    pointAt(again);
    expect((await json`get incidents`).items).toEqual([]);
    expect((await json`get incidents --all`).items).toHaveLength(1);

    const { backend } = again;
    expect(await enforceRetention(backend)).not.toHaveProperty("incidents");
    await backend.database.incident.updateMany({ data: { endedAt: new Date(0) } });
    expect(await enforceRetention(backend)).toMatchObject({ incidents: 1 });
  });

  it("stands for every cluster of a management cluster that is lost", async () => {
    const { sim, api, service } = await startFleet({ clusters: { one: 3, two: 3, three: 3 } });
    sim.inject(null, { kind: "down" });
    await api.untilCount({ states: ["UNKNOWN"] }, 9);
    await until("all have joined", async () => (await incidentsOf(service))[0]?.clusterCount === 3);
    sim.heal(null);
    await until("it has ended", async () => !(await incidentsOf(service))[0].active);

    expect(await incidentsOf(service)).toMatchObject([{ factor: { kind: "MANAGEMENT_CLUSTER", name: "management" } }]);
    expect(await api.events({ types: ["CLUSTER_UNREACHABLE", "CLUSTER_REACHABLE"] })).toMatchObject([
      { alertStatus: "FIRING", message: expect.stringContaining("the management cluster management") },
      { alertStatus: "RESOLVED" },
    ]);
  });
});
