import { describe, expect, it } from "vitest";
import { evaluateSources } from "../../../src/cli/evaluation.ts";
import { parseNode } from "../../../src/providers/objects/node.ts";
import { readSnapshot } from "../../../src/providers/snapshot.ts";
import { at, START } from "../../core/facts.ts";
import { oneCluster } from "../../core/world.ts";
import { following, node as simulatedNode } from "../simulated.ts";

const time = (seconds: number) => new Date(at(seconds)).toISOString();
const ownerReferences = [{ kind: "MachineSet", name: "pool", controller: true }];
const GARDENER_POLICY = {
  apiVersion: "fleetmedic/v1",
  kind: "HealthPolicy",
  metadata: { name: "pool" },
  spec: { presets: ["gardener"] },
};

function node(name: string, providerID: string | undefined, status: string, metadata = {}, ready = {}) {
  const conditions = [{ type: "Ready", status, lastTransitionTime: time(-900), ...ready }];
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, uid: `node-${name}`, ...metadata },
    spec: { providerID },
    status: { conditions },
  };
}

function capiMachine(name: string, providerID: string | undefined, nodeName?: string) {
  const labels = { "cluster.x-k8s.io/cluster-name": "one" };
  return {
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "Machine",
    metadata: { name, uid: name, labels, ownerReferences, creationTimestamp: time(-9000) },
    spec: { providerID },
    status: { nodeRef: nodeName && { name: nodeName } },
  };
}

function gardenerMachine(phase: string, ageSeconds: number, annotations = {}) {
  return {
    apiVersion: "machine.sapcloud.io/v1alpha1",
    kind: "Machine",
    metadata: {
      name: "m",
      uid: "m",
      namespace: "shoot",
      labels: { node: "n", name: "pool" },
      annotations,
      ownerReferences,
      creationTimestamp: time(-ageSeconds),
    },
    spec: { providerID: "aws:///eu-west-1/i-new" },
    status: { currentStatus: { phase, lastUpdateTime: time(-ageSeconds) } },
  };
}

function live(objects: object[]) {
  const [{ facts, observations }] = readSnapshot(objects).clusters;
  return oneCluster(observations, { facts });
}

function evaluate(objects: object[]) {
  const content = JSON.stringify({ apiVersion: "v1", kind: "List", items: [...objects, GARDENER_POLICY] });
  const { results, warnings } = evaluateSources([{ name: "dump", content }], START);
  return { mirrored: results[0].machines[0], own: results.at(-1).machines[0], warnings };
}

describe("a Gardener Machine that is still Pending", () => {
  it("does not take a leftover Node for its own", () => {
    const { world, cluster } = live([gardenerMachine("Pending", 5), node("n", "aws:///eu-west-1a/i-old", "Unknown")]);
    expect(cluster.records.get("m")).toMatchObject({
      observation: { node: { kind: "awaited" } },
      verdict: { state: "PENDING" },
    });
    expect(world.runTo(1000).starts()).toEqual(["m@595.001"]);
  });

  it("has only the creation timeout, from its creation", () => {
    const own = node("n", "aws:///eu-west-1a/i-new", "False");
    const pending = { state: "PENDING", deadlineAt: "2026-01-15T12:08:00Z", remediate: false };
    expect(evaluate([gardenerMachine("Pending", 720), own])).toMatchObject({ mirrored: pending, own: pending });
    const late = { state: "UNHEALTHY", reason: "NodeStartupTimeout", remediate: true };
    expect(evaluate([gardenerMachine("Pending", 1201), own])).toMatchObject({ mirrored: late, own: late });
    expect(evaluate([gardenerMachine("Running", 720), own]).own).toMatchObject({
      reason: "UnhealthyNode",
      remediate: true,
    });
  });

  it("is not condemned by a policy while its Node is Ready", () => {
    const { own, mirrored } = evaluate([gardenerMachine("Pending", 1201), node("n", undefined, "True")]);
    expect([own.state, mirrored.state]).toEqual(["PENDING", "UNHEALTHY"]);
  });

  it.each([
    ["40m", "12:39", "12:39"],
    ["5m", "12:04", "12:19"],
    ["soon", "12:19", "12:19"],
  ])(
    "with the effective creation timeout %s is due at %s for its controller and %s for a policy",
    (value, theirs, ours) => {
      const { mirrored, own } = evaluate([
        gardenerMachine("Pending", 60, { "node.machine.sapcloud.io/effective-creation-timeout": value }),
      ]);
      expect([mirrored, own].map(({ deadlineAt }) => deadlineAt.slice(11, 16))).toEqual([theirs, ours]);
    },
  );
});

describe("doubt about which Node is a Machine's", () => {
  it.each([
    [
      "its Node is another instance",
      [capiMachine("m", "lab://new", "n"), node("n", "lab://old", "Unknown")],
      "UnhealthyNode",
    ],
    [
      "that is so on Gardener",
      [gardenerMachine("Running", 9000), node("n", "aws:///a/i-old", "Unknown")],
      "UnhealthyNode",
    ],
    ["its Node has been renamed", [capiMachine("m", "lab://m", "old"), node("new", "lab://m", "True")], "NodeDeleted"],
    [
      "two Machines name one Node",
      [capiMachine("m", undefined, "n"), capiMachine("twin", undefined, "n"), node("n", undefined, "False")],
      "UnhealthyNode",
    ],
  ])("keeps the verdict and holds the repair when %s", (_, objects, reason) => {
    const { world, cluster } = live(objects);
    expect([world.runTo(1000).starts(), cluster.verdict("m").reason]).toEqual([[], reason]);
    expect(cluster.holds("m")).toContain("NODE_PAIRING");
    expect(evaluate(objects).own).toMatchObject({ state: "UNHEALTHY", remediate: false });
  });

  it.each([
    ["lab://m", "lab://m"],
    ["azure:///resourceGroups/RG/m", "azure:///resourceGroups/rg/m"],
    ["lab://m", undefined],
  ])("does not arise from the IDs %s and %s", (ofMachine, ofNode) => {
    expect(live([capiMachine("m", ofMachine, "n"), node("n", ofNode, "False")]).world.starts()).toEqual(["m@0"]);
  });

  it("raises one alert for all the Machines that a restore left without a nodeRef", () => {
    const restored = ["a", "b", "c", "d", "e"].flatMap((name) => [
      capiMachine(name, `lab://${name}`),
      node(name, `lab://${name}`, "True"),
    ]);
    const { world, cluster } = live(restored);
    expect([world.runTo(9000).starts(), world.raised()]).toEqual([[], ["MACHINE_HELD"]]);
    expect([cluster.verdict("e").reason, cluster.holds("e")]).toEqual(["NodeStartupTimeout", ["NODE_PAIRING"]]);
  });

  it.each(["WATCH", "POLL"] as const)("comes and goes with the Machine and the Node, by %s", async (method) => {
    const { sim, view, uid, connection, feed } = await following({ method });
    const doubts = async (doubt: RegExp | undefined, kind: string) => {
      await connection.poll();
      await feed.poll();
      await view.until(
        uid("one-m0"),
        ({ machine, node: seen }) => seen.kind === kind && (doubt?.test(machine.pairingDoubt) ?? !machine.pairingDoubt),
      );
    };
    const setId = (providerID: string) => sim.patch(simulatedNode("one-m0"), { spec: { providerID } });
    setId("simulated://other");
    await doubts(/simulated:\/\/other/, "present");
    sim.patch({ kind: "Machine", name: "one-m0" }, { status: { nodeRef: null } });
    await doubts(undefined, "awaited");
    setId("simulated://one-m0");
    await doubts(/one-m0 has its provider ID/, "awaited");
    sim.deleteNode("one", "one-m0");
    await doubts(undefined, "awaited");
    expect(view.observations.size).toBe(3);
  });
});

describe("a Node's facts", () => {
  const machineConfig = (state: string, desiredConfig: string) =>
    Object.fromEntries(
      Object.entries({ state, currentConfig: "a", desiredConfig }).map(([key, value]) => [
        `machineconfiguration.openshift.io/${key}`,
        value,
      ]),
    );

  it.each([
    [{ annotations: machineConfig("Working", "b") }, true],
    [{ annotations: machineConfig("Working", "a") }, false],
    [{ annotations: machineConfig("Degraded", "b") }, false],
    [{ annotations: { "weave.works/kured-reboot-in-progress": time(0) } }, true],
    [{ annotations: { "weave.works/kured-most-recent-reboot-needed": time(0) } }, false],
    [{ annotations: { "flatcar-linux-update.v1.flatcar-linux.net/reboot-in-progress": "true" } }, true],
    [{ annotations: { "flatcar-linux-update.v1.flatcar-linux.net/reboot-in-progress": "false" } }, false],
    [{ labels: { "node.machine.sapcloud.io/selected-for-update": "true" } }, true],
    [
      {
        labels: {
          "node.machine.sapcloud.io/selected-for-update": "true",
          "node.machine.sapcloud.io/update-result": "failed",
        },
      },
      false,
    ],
    [{ labels: { "nvidia.com/gpu-driver-upgrade-state": "pod-restart-required" } }, true],
    [{ labels: { "nvidia.com/gpu-driver-upgrade-state": "upgrade-failed" } }, false],
  ])("with %j name an updater: %s", (metadata, updating) => {
    expect("updater" in parseNode(node("n", undefined, "False", metadata)).facts).toBe(updating);
  });

  it("say where it runs, and since when it is being deleted", () => {
    const labels = { "topology.k8s.aws/zone-id": "euw1-az2", "topology.kubernetes.io/region": "eu-west-1" };
    expect(
      parseNode(node("n", "aws:///eu-west-1a/i-1", "True", { labels, deletionTimestamp: time(0) })).facts,
    ).toMatchObject({
      providerId: "aws:///eu-west-1a/i-1",
      cloud: "aws",
      zoneId: "euw1-az2",
      region: "eu-west-1",
      deletingSince: START,
    });
  });

  it("exclude its Machine from a policy", () => {
    const labels = { "remediation.medik8s.io/exclude-from-remediation": "true" };
    const { own } = evaluate([gardenerMachine("Running", 9000), node("n", undefined, "False", { labels })]);
    expect(own).toMatchObject({ state: "SKIPPED", remediate: false, message: expect.stringContaining("exclude-from") });
  });

  it.each([
    [-86_400, "True", true],
    [-600, "True", false],
    [-86_400, "Unknown", false],
  ])("with a heartbeat at %i s and Ready %s warn of a status that is not updated: %s", (seconds, status, warned) => {
    const { warnings } = evaluate([node("n", undefined, status, {}, { lastHeartbeatTime: time(seconds) })]);
    expect(warnings.some((warning) => warning.includes("no longer updated"))).toBe(warned);
  });
});
