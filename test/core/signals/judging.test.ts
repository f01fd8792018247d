import { describe, expect, it } from "vitest";
import { newlyCondemned } from "../../../src/core/preview/consequences.ts";
import { at, healthy, policy, workers } from "../facts.ts";
import { names, OWNER, oneCluster, World } from "../world.ts";

const onAlert = (rule = {}, remediation = {}) =>
  policy({ checks: { unhealthyAlerts: [{ name: "Xid", timeoutSeconds: 60, ...rule }] }, remediation });

function signal(machineUid, second, fields = {}) {
  const times = { startsAt: at(second), receivedAt: at(second), sinceAt: at(second), reportedAt: at(second) };
  const unset = { endsAt: null, resolvedAt: null, confirmedAt: null, notBeforeAt: null, predatesNode: false };
  const alert = { id: machineUid, name: "Xid", labels: { gpu: "3" }, summary: "GPU 3 is gone", machineUid };
  return { ...alert, ...times, ...unset, expiresAt: at(second + 16_200), ...fields };
}

const fleet = (rule = {}, options = {}) => oneCluster(workers(10), { policies: [onAlert(rule)], ...options });

describe("a rule on an alert", () => {
  it("condemns after its timeout, across a restart, and leaves the alert in history", () => {
    const { world, cluster } = fleet();
    cluster.signal(signal("m0", 0));
    world.runTo(30);
    cluster.restart();
    expect(world.runTo(60).starts()).toEqual([]);
    expect(world.runTo(61).starts()).toEqual(["m0@60.001"]);
    expect(cluster.verdict("m0").message).toBe("The alert Xid is firing: GPU 3 is gone.");
    const changes = cluster.history.filter(({ kind }) => kind === "NODE").flatMap(({ data }) => data.changes);
    expect(changes.filter(({ field }) => field !== "presence")).toEqual([
      { field: "alert", name: "Xid", from: null, to: "firing" },
    ]);
  });

  it.each([
    ["has another name", {}, { name: "Other" }],
    ["lacks the rule's labels", { labels: { gpu: "0" } }, {}],
    ["only alerts", { alertOnly: true }, {}],
    ["expires first", {}, { expiresAt: at(59) }],
    ["began on an earlier Node", {}, { predatesNode: true }],
    ["matches no Node", {}, { machineUid: null }],
  ])("does not for one that %s", (_, rule, fields) => {
    const { world, cluster } = fleet(rule);
    cluster.signal(signal("m0", 0, fields));
    expect(world.runTo(20_000).starts()).toEqual([]);
    expect(cluster.verdict("m0").state).toBe("HEALTHY");
  });

  it("takes the rule's own steps, and recovers when the alert is resolved", () => {
    const { world, cluster } = fleet({ labels: { gpu: "3" }, steps: [{ action: "Cordon", timeoutSeconds: 900 }] });
    cluster.signal(signal("m0", 0));
    world.runTo(100);
    cluster.signal(signal("m0", 0, { resolvedAt: at(100) }));
    world.runTo(900);
    expect([cluster.writes[0], cluster.repair("m0").state]).toEqual(["Cordon m0@60.001", "RECOVERED"]);
  });

  it.each([
    [undefined, 900, []],
    [undefined, 1000, ["Replace m0@990.001"]],
    [600, 900, ["Replace m0@660.001"]],
  ])(
    "after a reboot with the timeout %s, and the alert's end at %i s, goes on to %j",
    (timeoutSeconds, endsAt, later) => {
      const templateRef = { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "reboot" };
      const { world, cluster } = fleet({
        steps: [{ action: "Template", templateRef, timeoutSeconds }, { action: "Replace" }],
      });
      cluster.signal(signal("m0", 0));
      world.runTo(endsAt);
      cluster.signal(signal("m0", 0, { resolvedAt: at(endsAt) }));
      world.runTo(2000);
      expect(cluster.writes.filter((write) => !write.startsWith("undo"))).toEqual(["Template m0@60.001", ...later]);
    },
  );

  it("does not call it a recovery when the alert expires", () => {
    const { world, cluster } = fleet();
    cluster.signal(signal("m0", 0, { expiresAt: at(200) }));
    world.runTo(900);
    expect(cluster.repair("m0")).toMatchObject({ state: "WITHDRAWN", message: expect.stringContaining("has expired") });
    expect(cluster.verdict("m0").checks[0].warnings).toEqual([expect.stringContaining("no longer counts")]);
  });

  it("costs no row for a repeat", () => {
    const { world, cluster } = fleet({ timeoutSeconds: 90_000 });
    cluster.signal(signal("m0", 0));
    const rows = world.runTo(14_400) && cluster.history.length;
    cluster.signal(signal("m0", 0, { reportedAt: at(14_400), expiresAt: at(30_600) }));
    world.runTo(30_000);
    expect(cluster.history).toHaveLength(rows);
  });

  it("is not passed on to a replacement that has the same Node name", () => {
    const { world, cluster } = fleet({}, { owner: OWNER });
    cluster.signal(signal("m0", 0));
    world.runTo(300);
    cluster.put(healthy("again", { nodeName: "m0" }, { name: "m0" }));
    expect(world.runTo(5000).starts()).toEqual(["m0@60.001"]);
  });

  it("shows in a preview, from the stored facts alone", () => {
    const { world, cluster } = oneCluster(workers(10));
    cluster.signal(signal("m0", 0));
    world.runTo(100);
    const remembered = { cluster: cluster.record, machines: cluster.live(), remediations: [] };
    const rules = { before: cluster.rules, after: { ...cluster.rules, policies: [onAlert()] } };
    expect(newlyCondemned(remembered, rules, world.now)).toMatchObject([{ machineName: "m0", nodeReady: true }]);
  });
});

describe("where an alert's end may have gone unheard, the rule", () => {
  it("fires only on a repeat after its timeout, and only for a while", () => {
    const hold = { id: "h", target: { kind: "fleet" }, actor: "a", reason: "r", expiresAt: at(1000) };
    const { world, cluster } = fleet({}, { holds: [hold] });
    cluster.signal(signal("m0", 0, { confirmedAt: at(0) }));
    world.runTo(500);
    expect(cluster.verdict("m0")).toMatchObject({ state: "SUSPECT", deadlineAt: null });
    cluster.signal(signal("m0", 0, { confirmedAt: at(500) }));
    world.runTo(501);
    expect(cluster.verdict("m0").state).toBe("UNHEALTHY");
    expect(world.runTo(2000).starts()).toEqual([]);
    cluster.signal(signal("m0", 0, { confirmedAt: at(2000) }));
    expect(world.runTo(2001).starts()).toEqual(["m0@2000"]);
  });

  it("waits after a long gap for Alertmanager to deliver what it could not", () => {
    const { world, cluster } = fleet();
    cluster.signal(signal("m0", 0), signal("m1", 0));
    world.runTo(10);
    cluster.disconnect();
    world.runTo(600);
    cluster.reconnect();
    world.runTo(690);
    cluster.signal(signal("m0", 0, { resolvedAt: at(690) }));
    cluster.restart();
    expect(world.runTo(1000).starts()).toEqual(["m1@720.001"]);
  });
});

describe("one bad rule that fires everywhere", () => {
  it("is an outage, and its last alerts get time to be resolved", () => {
    const { world, cluster } = fleet({ timeoutSeconds: 0 });
    const all = names("m", 0, 10);
    cluster.signal(...all.map((name) => signal(name, 0)));
    world.runTo(1000);
    expect(cluster.holds("m0")).toContain("CLUSTER_OUTAGE");
    const resolve = (some) => cluster.signal(...some.map((name) => signal(name, 0, { resolvedAt: world.now })));
    resolve(all.slice(2));
    world.runTo(1300);
    resolve(["m1"]);
    expect(world.runTo(2000).starts()).toEqual(["m0@1330.001"]);
  });

  it("is an incident where it strikes one zone in many clusters", () => {
    const world = new World();
    const clusters = Array.from({ length: 5 }, () =>
      world.add([...workers(2, "a", {}, { zone: "a" }), ...workers(8, "b", {}, { zone: "b" })], {
        policies: [onAlert()],
      }),
    );
    world.findIncidents().runTo(0);
    for (const cluster of clusters) cluster.signal(signal("a0", 0), signal("a1", 0));
    expect(world.runTo(600).starts()).toEqual([]);
    expect(clusters[0].holds("a0")).toContain("INCIDENT");
  });
});

describe("the preset gpu", () => {
  it.each([
    ["AcceleratedHardwareReady", "False", "NvidiaXID79Error", 1],
    ["AcceleratedHardwareReady", "False", "DCGMError", 0],
    ["SysLogsGPUFallenOff", "True", "", 1],
    ["GpuThermalWatch", "True", "", 0],
  ])("finds %s=%s (%s) unhealthy, and starts %i repairs", (type, status, reason, repairs) => {
    const { world, cluster } = oneCluster(workers(10), { policies: [policy({ presets: ["gpu"] })] });
    cluster.set("m0", type, status, { reason });
    expect(world.runTo(601).starts()).toHaveLength(repairs);
    expect(cluster.verdict("m0").state).toBe("UNHEALTHY");
  });
});
