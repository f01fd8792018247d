import { describe, expect, it } from "vitest";
import { at, healthy, mirror, policy, REBOOT, STAND_IN, workers } from "../facts.ts";
import { names, oneCluster } from "../world.ts";

const taint = (key: string) => ({ key, value: "", effect: "NoSchedule", addedAt: null });
const SHUTDOWN = { taints: [taint("node.cloudprovider.kubernetes.io/shutdown")] };
const SCALE_DOWN = { taints: [taint("ToBeDeletedByClusterAutoscaler")] };
const EXCLUDED = { labels: { "remediation.medik8s.io/exclude-from-remediation": "true" } };
const UPDATING = { updater: "kured" };
const REMOVALS = [
  { deletingSince: at(0) },
  SCALE_DOWN,
  { taints: [taint("karpenter.sh/disrupted")] },
  { taints: [taint("aws-node-termination-handler/spot-itn")] },
];

const bareNodes = (count: number, remediation = {}) =>
  oneCluster(workers(count, "m", STAND_IN), {
    policies: [policy({ remediation: { steps: [REBOOT], ...remediation } })],
  });

function failing({ world, cluster }: ReturnType<typeof oneCluster>, node: object) {
  cluster.editNode("m0", node);
  cluster.set("m0", "Ready", "Unknown");
  return { world: world.runTo(400), cluster };
}

describe("a Node that is leaving", () => {
  it.each(REMOVALS)("is DELETING if it has no Machine: %j", (node) => {
    const { world, cluster } = failing(bareNodes(5), node);
    expect(cluster.verdict("m0").state).toBe("DELETING");
    expect([world.starts(), world.raised()]).toEqual([[], []]);
  });

  it("is not one that is only a candidate for removal", () => {
    const { world } = failing(bareNodes(5), { taints: [taint("DeletionCandidateOfClusterAutoscaler")] });
    expect(world.starts()).toEqual(["m0@300.001"]);
  });

  it.each(REMOVALS)("leaves its Machine's verdict alone, holds the repair, and alerts if it stays: %j", (node) => {
    const { world, cluster } = failing(oneCluster(workers(5)), node);
    expect([cluster.verdict("m0").state, cluster.holds("m0"), world.raised()]).toEqual(["UNHEALTHY", ["LEAVING"], []]);
    expect(world.runTo(2101).raised()).toEqual(["MACHINE_HELD"]);
    cluster.editNode("m0", { taints: [], deletingSince: undefined });
    expect(world.runTo(2102).starts()).toEqual(["m0@2101"]);
  });

  it("has its repair withdrawn, which frees the slot", () => {
    const { world, cluster } = failing(bareNodes(5, { maxInFlight: 1 }), {});
    cluster.set("m1", "Ready", "False");
    world.runTo(800);
    cluster.editNode("m0", SCALE_DOWN);
    expect(world.runTo(801).starts()).toEqual(["m0@300.001", "m1@800"]);
    expect(cluster.repair("m0").state).toBe("WITHDRAWN");
  });
});

describe("a Node that is powered off", () => {
  it("is left alone if it has no Machine, and has a fresh timeout when it is powered on", () => {
    const { world, cluster } = failing(bareNodes(5), SHUTDOWN);
    expect(cluster.verdict("m0")).toMatchObject({
      state: "SKIPPED",
      reason: "PoweredOff",
      message: expect.stringContaining("powered off"),
    });
    cluster.editNode("m0", { taints: [] });
    expect(world.runTo(1000).starts()).toEqual(["m0@700.001"]);
  });

  it("is judged as ever if it has one", () => {
    expect(failing(oneCluster(workers(5)), SHUTDOWN).world.starts()).toEqual(["m0@300.001"]);
  });

  it("keeps the request of the remediator that is cycling its power", () => {
    const { world, cluster } = failing(bareNodes(5), {});
    cluster.editNode("m0", SHUTDOWN);
    world.runTo(500);
    expect(cluster.writes).toEqual(["Template m0@300.001"]);
  });

  it("does not add to its pool's slots", () => {
    const { world, cluster } = bareNodes(20, { maxInFlight: "20%" });
    for (const name of names("m", 5, 20)) cluster.editNode(name, SHUTDOWN);
    cluster.set(["m0", "m1"], "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["m0@300.001"]);
  });
});

describe("a Node that is being updated", () => {
  it("is held for an hour from when that was first seen, across a restart", () => {
    const { world, cluster } = failing(bareNodes(5), UPDATING);
    expect(cluster.decision("m0").holds).toMatchObject([
      { code: "UPGRADING", untilAt: at(3600), message: expect.stringContaining("kured") },
    ]);
    cluster.restart();
    expect(world.runTo(3700).starts()).toEqual(["m0@3600"]);
  });

  it("has a fresh timeout when the update ends", () => {
    const { world, cluster } = failing(bareNodes(5), UPDATING);
    cluster.editNode("m0", { updater: undefined });
    expect(world.runTo(1000).starts()).toEqual(["m0@700.001"]);
  });

  it("counts towards an outage once its hour is up", () => {
    const { world, cluster } = bareNodes(5);
    for (const name of names("m", 0, 3)) cluster.editNode(name, UPDATING);
    cluster.set(names("m", 0, 3), "Ready", "False");
    expect(world.runTo(3599).raised()).toEqual([]);
    expect([world.runTo(4000).raised(), world.starts()]).toEqual([["OUTAGE_STARTED"], []]);
  });
});

describe("a Machine whose Node is excluded", () => {
  it("is SKIPPED by policies but not by a mirrored check, and no person can request its repair", () => {
    const { world, cluster } = failing(oneCluster(workers(5), { facts: { mirroredChecks: [mirror()] } }), EXCLUDED);
    expect(cluster.verdict("m0").checks.map(({ state }) => state)).toEqual(["SKIPPED", "UNHEALTHY"]);
    expect(cluster.instruct({ kind: "REQUEST", machineUid: "m0", overrides: [] })).toMatch(/left out by/);
    expect(world.starts()).toEqual([]);
  });

  it("has a waiting mark taken back", () => {
    const { world, cluster } = failing(oneCluster(workers(5)), {});
    cluster.editNode("m0", EXCLUDED);
    world.runTo(401);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "undo m0@400"]);
  });
});

it.each([SCALE_DOWN, SHUTDOWN, UPDATING, EXCLUDED])(
  "Nodes that are down with %j make no outage to hide a fault",
  (node) => {
    const { world, cluster } = bareNodes(10);
    for (const name of names("m", 3, 10)) cluster.editNode(name, node);
    cluster.set(["m0", ...names("m", 3, 10)], "Ready", "Unknown");
    expect([world.runTo(400).starts(), world.raised()]).toEqual([["m0@300.001"], ["REMEDIATION_STARTED"]]);
  },
);

describe("quorum", () => {
  const API_SERVERS = workers(3, "cp", { pool: "control-plane", controlPlane: { memberHealthy: null } });
  const MEMBERS = [
    [{ labels: { "rke.cattle.io/etcd-role": "true" } }, {}],
    [
      { labels: { "rke.cattle.io/control-plane-role": "true" } },
      { labels: { "node-role.kubernetes.io/etcd": "true" } },
    ],
    [{}, { labels: { "node-role.kubernetes.io/etcd": "" } }],
  ];
  const withEtcd = (size: number, machine: object, node: object) =>
    oneCluster([...workers(5), ...API_SERVERS, ...workers(size, "e", { pool: "etcd", ...machine }, node)]);

  it.each(MEMBERS)("guards etcd members labelled %j %j, however sound the API servers are", (machine, node) => {
    for (const [size, down, repaired] of [
      [1, 1, 0],
      [3, 2, 0],
      [3, 1, 1],
      [5, 2, 1],
    ]) {
      const { world, cluster } = withEtcd(size, machine, node);
      cluster.set(names("e", 0, down), "Ready", "Unknown");
      expect(world.runTo(400).starts(), `${down} of ${size}`).toHaveLength(repaired);
      expect(cluster.holds(`e${down - 1}`)).toEqual(down > repaired ? ["CONTROL_PLANE_QUORUM"] : []);
    }
  });

  it("does not guard a Machine whose etcd role is false", () => {
    const { world, cluster } = withEtcd(1, { labels: { "rke.cattle.io/etcd-role": "false" } }, {});
    cluster.set("e0", "Ready", "Unknown");
    expect(world.runTo(400).starts()).toEqual(["e0@300.001"]);
  });

  it("guards a member whose only label went with its Node, across a restart", () => {
    const { world, cluster } = withEtcd(3, {}, { labels: { "node-role.kubernetes.io/etcd": "" } });
    for (const name of ["e0", "e1"]) cluster.setNode(name, { kind: "deleted" });
    world.runTo(1);
    cluster.restart();
    expect([world.runTo(400).starts(), cluster.holds("e0")]).toEqual([[], ["CONTROL_PLANE_QUORUM"]]);
  });

  it.each([UPDATING, SCALE_DOWN])("waits while another member is about to go down: %j", (node) => {
    const { world, cluster } = oneCluster([...workers(5), ...API_SERVERS]);
    cluster.editNode("cp1", node);
    cluster.set("cp0", "Ready", "Unknown");
    expect([world.runTo(400).starts(), cluster.holds("cp0")]).toEqual([[], ["CONTROL_PLANE_QUORUM"]]);
  });

  describe("of Machines that never get a Node", () => {
    const labels = { "cluster.x-k8s.io/etcd-cluster": "one-etcd" };
    const external = names("e", 0, 3).map((name) => ({
      ...healthy(name, { labels, pool: "etcd", nodeName: null, infrastructureReadyAt: at(-9000) }),
      node: { kind: "awaited" as const },
    }));

    it("has no start-up timeout under a policy, though a mirrored check keeps its own", () => {
      const { world, cluster } = oneCluster([...workers(2), ...external], { facts: { mirroredChecks: [mirror()] } });
      expect([world.runTo(9000).starts(), world.raised()]).toEqual([[], []]);
      expect(cluster.verdict("e0").checks.map(({ state }) => state)).toEqual(["HEALTHY", "UNHEALTHY"]);
      expect(cluster.records.get("e0").readiness.status).toBe("True");
    });

    it.each([
      [1, ["e0@0"]],
      [2, []],
    ])("lets %i that fail start %j", (down, starts) => {
      const { world, cluster } = oneCluster([...workers(2), ...external]);
      for (const name of names("e", 0, down)) cluster.editMachine(name, { failure: "The VM is gone" });
      expect(world.runTo(400).starts()).toEqual(starts);
    });
  });
});
