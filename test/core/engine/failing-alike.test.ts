import { describe, expect, it } from "vitest";
import { at, CONTROL_PLANE, condition, healthy, policy, workers } from "../facts.ts";
import { type Cluster, names, oneCluster } from "../world.ts";

const controlPlane = (size: number) => workers(size, "cp", CONTROL_PLANE);

function hibernate(size: number, down: number, others = controlPlane(0), options = {}) {
  const { world, cluster } = oneCluster([...workers(size), ...others], options);
  cluster.disconnect();
  world.runTo(50);
  cluster.set(names("m", 0, down), "Ready", "Unknown");
  world.runTo(450);
  cluster.reconnect();
  return { world: world.runTo(451), cluster };
}

function addNotReady(cluster: Cluster, name: string, now: number) {
  cluster.put(healthy(name, { createdAt: now }, { createdAt: now, conditions: [condition("Ready", "False", now)] }));
}

describe("a small cluster that wakes from hibernation", () => {
  it.each([0, 1, 3])("with two workers and %i control-plane Nodes is held, then has fresh timeouts", (size) => {
    const { world, cluster } = hibernate(2, 2, controlPlane(size));
    expect([world.runTo(1000).starts(), cluster.holds("m0")]).toEqual([[], ["CLUSTER_OUTAGE"]]);
    expect(world.firing().map(({ type }) => type)).toEqual(["OUTAGE_STARTED"]);
    cluster.set("m1", "Ready", "True");
    expect(world.runTo(2000).starts()).toEqual(["m0@1300.001"]);
  });

  it("with one worker gives it a fresh timeout", () => {
    expect(hibernate(1, 1).world.runTo(1000).starts()).toEqual(["m0@750.001"]);
  });

  it("gives a fresh timeout to the last Node back, though the outage itself was never seen", () => {
    const { world, cluster } = oneCluster(workers(5));
    cluster.disconnect();
    world.runTo(50);
    cluster.set(names("m", 0, 5), "Ready", "Unknown");
    world.runTo(450);
    cluster.set(names("m", 1, 5), "Ready", "True");
    cluster.reconnect();
    expect(world.runTo(1000).starts()).toEqual(["m0@750.001"]);
  });

  it("has a lone fault repaired at once", () => {
    expect(hibernate(2, 1).world.starts()).toEqual(["m0@450"]);
  });

  it("is not held under a policy that asks for more Nodes", () => {
    const policies = [policy({ remediation: { brakes: { clusterOutage: { minNodes: 4 } } } })];
    expect(hibernate(2, 2, [], { policies }).world.starts()).toHaveLength(2);
  });
});

describe("two workers", () => {
  it("that match one rule are an outage", () => {
    const checks = { unhealthyNodeConditions: [{ type: "KernelDeadlock", status: "True", timeoutSeconds: 0 }] };
    const { world, cluster } = oneCluster([...workers(2), ...controlPlane(3)], { policies: [policy({ checks })] });
    cluster.set(["m0", "m1"], "KernelDeadlock", "True");
    expect([world.runTo(400).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
  });

  it("that fail in different ways are not", () => {
    const { world, cluster } = oneCluster(workers(2));
    cluster.set("m1", "Ready", "False");
    cluster.setNode("m0", { kind: "deleted" });
    expect(world.runTo(1).starts()).toEqual(["m0@0"]);
  });
});

describe("new Machines", () => {
  it.each([
    [0, 0],
    [0, 40],
    [3, 100],
  ])("that all stay NotReady are held with one alert, beside %i control-plane Nodes and %i s apart", (size, apart) => {
    const { world, cluster } = oneCluster(controlPlane(size));
    for (const [index, name] of names("new", 0, 5).entries())
      addNotReady(cluster, name, world.runTo(index * apart).now);
    expect([world.runTo(5000).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
    expect(cluster.holds("new0")).toEqual(["CLUSTER_OUTAGE"]);
    cluster.set(names("new", 1, 5), "Ready", "True");
    expect(world.runTo(6000).starts()).toEqual(["new0@5300.001"]);
  });

  it("that all get no Node are held too", () => {
    const { world, cluster } = oneCluster(controlPlane(3));
    for (const [index, name] of names("new", 0, 5).entries()) {
      const { machine } = healthy(name, { createdAt: world.runTo(index).now, nodeName: null });
      cluster.put({ machine, node: { kind: "awaited" } });
    }
    expect([world.runTo(5000).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
  });

  it("that were made together wait for each other, however far apart their Nodes register", () => {
    const { world, cluster } = oneCluster([]);
    addNotReady(cluster, "quick", at(0));
    const slow = healthy("slow", { createdAt: at(0) }, { conditions: [condition("Ready", "False", at(400))] });
    cluster.put({ machine: slow.machine, node: { kind: "awaited" } });
    world.runTo(400);
    cluster.put(slow);
    expect([world.runTo(5000).starts(), world.raised()]).toEqual([[], ["OUTAGE_STARTED"]]);
  });

  it("wait for their batch until it has come up, and then have a fresh timeout", () => {
    const { world, cluster } = oneCluster([]);
    addNotReady(cluster, "first", at(0));
    addNotReady(cluster, "second", world.runTo(100).now);
    world.runTo(350);
    expect(cluster.decision("first").holds).toMatchObject([{ code: "JOINING", untilAt: at(400.001) }]);
    cluster.set("second", "Ready", "True");
    expect([world.runTo(700).starts(), world.raised()]).toEqual([["first@650.001"], ["REMEDIATION_STARTED"]]);
  });

  it("stop waiting when an update begins that the policy does not excuse", () => {
    const policies = [policy({ remediation: { brakes: { upgrading: { enabled: false } } } })];
    const { world, cluster } = oneCluster([], { policies });
    addNotReady(cluster, "first", at(0));
    addNotReady(cluster, "second", world.runTo(100).now);
    world.runTo(350);
    cluster.editNode("first", { updater: "kured" });
    expect(world.runTo(351).starts()).toEqual(["first@350"]);
  });

  it("within their timeout are no outage, even when first seen, and delay no other repair", () => {
    const { world, cluster } = oneCluster(workers(3));
    cluster.set("m0", "Ready", "False");
    addNotReady(cluster, "slow", at(0));
    world.runTo(200);
    cluster.disconnect();
    for (const name of names("new", 0, 9)) addNotReady(cluster, name, world.now);
    cluster.reconnect();
    expect(world.runTo(400).starts()).toEqual(["m0@300.001", "slow@300.001"]);
    expect(world.ofType("OUTAGE_STARTED")).toEqual([]);
  });
});
