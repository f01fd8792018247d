import { beforeAll, describe, expect, it } from "vitest";
import { enforceRetention } from "../../../src/services/retention.ts";
import { cli, file, json, output, pointAt } from "../../cli/support.ts";
import { apiClient } from "../../support/client.ts";
import { startFleet } from "../../support/fleet.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { alert, ended, signalApi } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;
let signals: ReturnType<typeof signalApi>;
let unannounced: typeof signals;

const CHECKS = {
  unhealthyAlerts: [
    { name: "Xid", timeoutSeconds: 0 },
    { name: "Slow", timeoutSeconds: 3600 },
  ],
};
const slow = (cluster, node, labels = {}) => alert(cluster, node, {}, { alertname: "Slow", ...labels });
const tokenFor = async (name, role, clusterSelector?) =>
  (await fleet.api.change("tokenCreate", { name, role, clusterSelector }, "secret")).secret;

beforeAll(async () => {
  const clusters = { one: 5, two: 5, race: 5, quiet: 10, mapped: 10, reborn: 5, past: 5, twin: 3 };
  fleet = await startFleet({ clusters, policy: { checks: CHECKS } });
  // Deliveries go to a process that owns no cluster.
  unannounced = signalApi(await startService({ role: "api", databaseUrl: fleet.service.databaseUrl }));
  // The worker would otherwise take up to 2 s to look.
  const wake = () => fleet.service.backend.broker.wakeups.send("workers");
  signals = { ...unannounced, post: (...delivery) => unannounced.post(...delivery).finally(wake) };
  pointAt(fleet.service);
});

describe("an alert", () => {
  it("gets its Machine marked, and its end takes the mark back", async () => {
    const firing = alert("one", "one-m0", { annotations: { summary: "GPU 3 is gone" } });
    expect(await signals.post([firing, firing])).toEqual({ status: 200, body: { recorded: 2, unmatched: 0 } });
    await fleet.untilWritten("marked", "one-m0");
    expect(await output`explain one-m0`).toContain("The alert Xid is firing: GPU 3 is gone.");
    expect(await output`history one-m0`).toMatch(/Xid.*firing/);

    await signals.post([{ ...firing, ...ended() }]);
    await signals.post([firing]);
    await fleet.untilWritten("withdrawn", "one-m0");
    expect(await signals.list({ nodeName: "one-m0" })).toMatchObject([{ status: "RESOLVED" }]);
  });

  it("that ends while its write is being prepared gets nothing marked", async () => {
    let resolving: Promise<unknown> | undefined;
    fleet.sim.intercept(async ({ path }) => {
      if (path.endsWith("/race-m0")) await (resolving ??= unannounced.post([alert("race", "race-m0", ended())]));
    });
    await signals.post([alert("race", "race-m0")]);
    await until("its repair has begun and stopped", async () => {
      const { remediations, verdict } = await fleet.api.machine("race-m0");
      return remediations.nodes.length > 0 && verdict.state === "HEALTHY";
    });
    fleet.sim.intercept(null);
    expect(fleet.repairs("marked")).not.toContain("race-m0");
  });

  it("expires unless it is repeated", async () => {
    await signals.post([slow("quiet", "quiet-m0")]);
    await fleet.api.untilState("quiet-m0", "SUSPECT");
    await signals.post([slow("quiet", "quiet-m0")], { search: "?expireAfterSeconds=1" });
    await fleet.api.untilState("quiet-m0", "HEALTHY");
    expect(await signals.list({ nodeName: "quiet-m0" })).toMatchObject([{ status: "EXPIRED" }]);
  });

  it("that a truncated delivery leaves out neither ends nor condemns, until it is repeated", async () => {
    const deadlineIs = (wanted) => () =>
      fleet.api
        .machine("quiet-m1")
        .then(({ verdict }) => verdict.state === "SUSPECT" && Boolean(verdict.deadlineAt) === wanted);
    await signals.post([slow("quiet", "quiet-m1")], { groupKey: "cut" });
    await signals.post([], { groupKey: "cut" });
    await signals.post([], { groupKey: "other", truncatedAlerts: 1 });
    await until("its timer runs", deadlineIs(true));
    await signals.post([], { groupKey: "cut", truncatedAlerts: 1 });
    await until("its timer has stopped", deadlineIs(false));
    await signals.post([slow("quiet", "quiet-m1")], { groupKey: "cut" });
    await until("its timer runs again", deadlineIs(true));
  });

  it("is found by other labels, or by the cluster in the URL", async () => {
    await signals.post([slow("", "", { site: "default/mapped", instance: "mapped-m0:9400" })], {
      search: "?clusterLabel=site&nodeLabel=instance",
    });
    await signals.post([slow("elsewhere", "mapped-m1")], { search: "?cluster=mapped&sendResolved=false" });
    expect((await fleet.api.untilState("mapped-m0", "SUSPECT")).verdict.deadlineAt).not.toBeNull();
    expect((await fleet.api.untilState("mapped-m1", "SUSPECT")).verdict.deadlineAt).toBeNull();
  });

  it("is replayed under a rule that did not exist when it fired", async () => {
    await signals.post([alert("past", "past-m0", {}, { alertname: "Ecc" })]);
    await until("it is recorded", async () => (await output`history past-m0`).includes("Ecc"));
    const checks = { unhealthyAlerts: [...CHECKS.unhealthyAlerts, { name: "Ecc", timeoutSeconds: 0 }] };
    const draft = file({
      apiVersion: "fleetmedic/v1",
      kind: "HealthPolicy",
      metadata: { name: "workers" },
      spec: { checks },
    });
    // Alone, or its repair would first wait to see whether the other clusters fail too.
    expect(await output`replay -f ${draft} -l fleetmedic/cluster=past`).toMatch(/past-m0.*Ecc/);
  });
});

describe("an alert that matches no Node", () => {
  it("is shown with the reason", async () => {
    const strays = [alert("", "a"), alert("nowhere", "b"), alert("two", ""), alert("two", "c")];
    expect((await signals.post(strays)).body).toEqual({ recorded: 4, unmatched: 4 });
    const codes = (await json`get signals --unmatched`).items.map(({ problem }) => problem.code);
    expect(codes).toEqual(
      expect.arrayContaining(["NO_CLUSTER_LABEL", "UNKNOWN_CLUSTER", "NO_NODE_LABEL", "UNKNOWN_NODE"]),
    );
    expect((await cli`doctor`).stdout).toMatch(/signals: \d+ firing alerts match no Node/);
  });

  it("includes one whose cluster's name has come to mean two", async () => {
    await signals.post([slow("twin", "twin-m0")]);
    await fleet.api.untilState("twin-m0", "SUSPECT");
    fleet.sim.addCluster({ name: "twin", namespace: "other", machines: 1 });
    await until(
      "both are known",
      async () => (await fleet.api.clusters()).filter(({ name }) => name === "twin").length === 2,
    );
    await signals.post([slow("twin", "twin-m0")]);
    expect(await signals.list({ nodeName: "twin-m0" })).toMatchObject([
      { status: "FIRING", problem: { code: "AMBIGUOUS_CLUSTER" }, cluster: null },
      { status: "EXPIRED", cluster: { namespace: "default" } },
    ]);
  });

  it("includes one that began on an earlier Node of the name", async () => {
    const { sim } = fleet;
    await signals.post([slow("reborn", "reborn-m0")]);
    await fleet.api.untilState("reborn-m0", "SUSPECT");
    const objects = [
      sim.get({ kind: "Machine", name: "reborn-m0" }),
      sim.get({ kind: "Node", name: "reborn-m0", cluster: "reborn" }),
    ];
    const creationTimestamp = new Date(Date.now() + 2000).toISOString();
    sim.remove({ kind: "Machine", name: "reborn-m0" });
    sim.remove({ kind: "Node", name: "reborn-m0", cluster: "reborn" });
    const [machine, node] = objects.map((each) => ({
      ...each,
      metadata: { ...each.metadata, uid: undefined, creationTimestamp },
    }));
    sim.put(node, "reborn");
    sim.put({ ...machine, metadata: { ...machine.metadata, name: "reborn-next" } });
    await fleet.api.untilState("reborn-next", "HEALTHY");
    await signals.post([slow("reborn", "reborn-m0")]);
    expect(await signals.list({ nodeName: "reborn-m0" })).toMatchObject([{ problem: { code: "PREDATES_NODE" } }]);
    await until("it warns", async () => (await output`explain reborn-next`).includes("began on an earlier Node"));
    expect((await fleet.api.machine("reborn-next")).verdict.state).toBe("HEALTHY");
  });
});

describe("a token for signals", () => {
  it("reaches its own clusters only, reads nothing, and takes its alerts with it when revoked", async () => {
    const token = (await output`token create prometheus --role signals -l fleetmedic/cluster=two`).trim();
    await signals.post([slow("two", "two-m0"), slow("one", "one-m4")], { token });
    await fleet.api.untilState("two-m0", "SUSPECT");
    expect(await signals.list({ nodeName: "one-m4" })).toMatchObject([{ problem: { code: "UNKNOWN_CLUSTER" } }]);
    await expect(apiClient(fleet.service.url, token).query("{ viewer { name } }")).rejects.toThrow("viewer role");
    await output`token revoke prometheus`;
    await fleet.api.untilState("two-m0", "HEALTHY");
    expect((await signals.post([], { token })).status).toBe(401);
  });

  it("is needed: a viewer cannot send, and sees the signals of its own clusters only", async () => {
    const token = await tokenFor("reader", "VIEWER", "fleetmedic/cluster=past");
    expect((await signals.post([], { token })).status).toBe(403);
    await signals.post([slow("past", "past-m1"), slow("two", "two-m1"), slow("unknown", "x")]);
    const seen = await signalApi({ ...fleet.service, ...apiClient(fleet.service.url, token) }).list({ name: "Slow" });
    expect(seen).toMatchObject([{ nodeName: "past-m1" }]);
  });
});

describe("a delivery", () => {
  it.each([
    ["alerts: ", { alerts: "none" }],
    ["alerts: Too big", { alerts: Array.from({ length: 5001 }, () => ({})) }],
    ['Unrecognized key: "nodelabel"', { search: "?nodelabel=instance" }],
    ["expireAfterSeconds", { search: "?expireAfterSeconds=4h" }],
  ])("is refused with %s", async (cause, options) => {
    expect(await signals.post([], options)).toMatchObject({
      status: 400,
      body: { errors: [{ message: expect.stringContaining(cause) }] },
    });
  });

  it("keeps the alerts that it can, and names those that it cannot", async () => {
    const many = Array.from({ length: 51 }, (_, gpu) =>
      alert("two", "two-m2", {}, { alertname: "Many", gpu: `${gpu}` }),
    );
    const { status, body } = await signals.post([
      alert("two", "two-m2", { startsAt: "soon" }),
      alert("two", "a\0"),
      ...many,
    ]);
    expect(status).toBe(400);
    expect(body.errors[0].message).toMatch(
      /^50 alerts were recorded, and 3 refused.*alerts\[0\].startsAt.*cannot be stored.*has 50 alerts already/,
    );
    expect(await signals.list({ name: "Many" })).toHaveLength(50);
  });

  it("may hold as many alerts as its limit says", async () => {
    const all = Array.from({ length: 5000 }, (_, index) => alert("two", `absent-${index}`));
    expect((await signals.post(all)).body).toEqual({ recorded: 5000, unmatched: 5000 });
  });

  it("over the rate is answered so that Alertmanager tries it again", async () => {
    const env = { FLEETMEDIC_MAX_REQUESTS_PER_MINUTE: "1" };
    const limited = signalApi(await startService({ role: "api", databaseUrl: fleet.service.databaseUrl, env }));
    expect([(await limited.post([])).status, (await limited.post([])).status]).toEqual([200, 503]);
  });

  it("is forgotten a day after its alert has ended", async () => {
    const { backend } = fleet.service;
    await signals.post([alert("old", "kept"), alert("old", "dropped", ended())], {
      search: "?expireAfterSeconds=172800",
    });
    await enforceRetention({ ...backend, now: () => backend.now() + 86_500_000 });
    expect([await signals.list({ nodeName: "kept" }), await signals.list({ nodeName: "dropped" })]).toMatchObject([
      [{ status: "FIRING" }],
      [],
    ]);
  });
});
