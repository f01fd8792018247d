import { describe, expect, it } from "vitest";
import { at, CONTROL_PLANE, condition, healthy, mirror, policy, workers } from "../facts.ts";
import { names, OWNER, oneCluster } from "../world.ts";

const limited = (remediation) => ({ policies: [policy({ remediation })] });

describe("maxInFlight", () => {
  it("frees a slot when the replacement is Ready, pool by pool", () => {
    const { world, cluster } = oneCluster([...workers(9), ...workers(2, "g", { pool: "gpu" })], {
      ...limited({ maxInFlight: 1 }),
      owner: OWNER,
    });
    cluster.set(["m0", "m1", "g0"], "Ready", "False");
    world.runTo(400);
    expect(cluster.holds("m1")).toEqual(["MAX_IN_FLIGHT"]);
    expect(cluster.repair("m0").state).toBe("AWAITING_REPLACEMENT");
    cluster.restart();
    expect(world.runTo(1000).starts()).toEqual(["g0@300.001", "m0@300.001", "m1@405.001"]);
    expect(cluster.repair("m0")).toMatchObject({ state: "REPLACED", replacement: { name: "r2" } });
  });

  it("is 20% rounded up by default, and frees a slot when the repair is given up", () => {
    const { world, cluster } = oneCluster(workers(6), limited({ maxInFlight: undefined }));
    cluster.set(names("m", 0, 3), "Ready", "False");
    expect(world.runTo(4000).starts()).toEqual(["m0@300.001", "m1@300.001", "m2@3900.001"]);
  });

  it.each([
    { handOver: { ours: false, progress: "waiting" as const, reason: "", message: "" } },
    { occupiesSlot: true },
  ])("counts a repair that someone else started, and alerts if that never ends", (fields) => {
    const { world, cluster } = oneCluster(workers(9), limited({ maxInFlight: 1 }));
    cluster.editMachine("m0", fields);
    cluster.set("m1", "Ready", "False");
    expect(world.runTo(4000).starts()).toEqual([]);
    expect(world.firing().map(({ details }) => details.code)).toContain("MAX_IN_FLIGHT");
    cluster.remove("m0");
    expect(world.runTo(4001).starts()).toEqual(["m1@4000"]);
  });

  it("holds a later Replace step while the pool's own controller has since taken the slot", () => {
    const steps = [{ action: "Cordon", timeoutSeconds: 600 }, { action: "Replace" }];
    const { world, cluster } = oneCluster(workers(9), limited({ maxInFlight: 1, steps }));
    cluster.set("m0", "Ready", "False");
    world.after(800, () => cluster.editMachine("m1", { occupiesSlot: true }));
    world.after(1200, () => cluster.editMachine("m1", { occupiesSlot: false }));
    world.runTo(1000);
    expect(cluster.holds("m0")).toEqual(["MAX_IN_FLIGHT"]);
    world.runTo(1300);
    expect(cluster.writes).toEqual(["Cordon m0@300.001", "Replace m0@1200"]);
  });

  it("keeps the slot of a Machine that its controller still counts, though the replacement is Ready", () => {
    const { world, cluster } = oneCluster(workers(9), {
      ...limited({ maxInFlight: 1 }),
      owner: { ...OWNER, drains: 500 },
    });
    cluster.set(["m0", "m1"], "Ready", "False");
    world.after(306, () => cluster.editMachine("m0", { occupiesSlot: true }));
    expect(world.runTo(900).starts()).toEqual(["m0@300.001", "m1@805.001"]);
  });
});

describe("someone else's request", () => {
  const request = {
    remediationRequested: true,
    handOver: { ours: false, progress: "waiting" as const, reason: "", message: "" },
  };

  it.each([
    [[mirror()], []],
    [[], ["m0@0"]],
  ])("is followed by us only where no check would", (mirroredChecks, starts) => {
    const { world, cluster } = oneCluster(workers(5), { facts: { mirroredChecks } });
    cluster.editMachine("m0", request);
    expect(world.runTo(10).starts()).toEqual(starts);
  });
});

describe("a chain of failing replacements", () => {
  function brokenImage() {
    const { world, cluster } = oneCluster(workers(9), {
      ...limited({ maxInFlight: 1, brakes: { chain: { retryLimit: 2 } } }),
      owner: { ...OWNER, joins: null },
    });
    cluster.setNode("m0", { kind: "deleted" });
    return { world, cluster };
  }

  it("backs off, keeps the last Machine, and shows the chain in one alert", () => {
    const { world, cluster } = brokenImage();
    world.runTo(630);
    expect(cluster.holds("r1")).toEqual(["BACKING_OFF"]);
    cluster.restart();
    // Each waits for its owner (5), its start-up timeout (600), and then 60 and 120.
    expect(world.runTo(20_000).starts()).toEqual(["m0@0", "r1@665.001", "r2@1390.002"]);
    expect(cluster.holds("r3")).toEqual(["RETRIES_EXHAUSTED"]);
    expect(world.firing()).toMatchObject([{ type: "RETRIES_EXHAUSTED", details: { chain: ["m0", "r1", "r2", "r3"] } }]);
    expect(world.ofType("RETRIES_EXHAUSTED")).toHaveLength(1);
    expect(cluster.repair("r2")).toMatchObject({ retries: 2, predecessorId: cluster.repair("r1").id });

    cluster.owner = OWNER;
    expect(cluster.instruct({ kind: "RESET_CHAIN", machineUid: "r3" })).toBeNull();
    expect(world.runTo(21_000).firing()).toEqual([]);
    expect(cluster.repair("r3").state).toBe("REPLACED");
  });

  it("keeps its slot from one replacement to the next", () => {
    const { world, cluster } = brokenImage();
    cluster.set("m1", "Ready", "False");
    world.runTo(2500);
    expect(cluster.holds("m1")).toEqual(["MAX_IN_FLIGHT"]);
    expect(world.starts()).toHaveLength(3);
  });

  it.each([
    [1000, 1060],
    [4000, 4000],
  ])("counts a replacement that fails at %i as a retry only if it served under an hour", (failsAt, startsAt) => {
    const { world, cluster } = oneCluster(workers(9), { owner: OWNER });
    cluster.setNode("m0", { kind: "deleted" });
    world.runTo(failsAt);
    cluster.setNode("r1", { kind: "deleted" });
    expect(world.runTo(5000).starts()).toEqual(["m0@0", `r1@${startsAt}`]);
  });
});

describe("the control plane", () => {
  const replicas = (count: number, options = {}) =>
    oneCluster([...workers(count, "cp", CONTROL_PLANE), ...workers(9)], options);

  it.each([
    [1, 1],
    [3, 2],
    [5, 3],
  ])("of %i with %i unhealthy is held, with one alert", (size, down) => {
    const { world, cluster } = replicas(size);
    cluster.set(names("cp", 0, down), "Ready", "False");
    expect(world.runTo(5000).raised()).toEqual(["MACHINE_HELD"]);
    expect(cluster.holds("cp0")).toEqual(["CONTROL_PLANE_QUORUM"]);
  });

  it("is repaired one Machine at a time", () => {
    const { world, cluster } = replicas(5, { owner: OWNER });
    cluster.set(["cp0", "cp1"], "Ready", "False");
    expect(world.runTo(1000).starts()).toEqual(["cp0@300.001", "cp1@405.001"]);
  });

  it("is held when another's etcd member is down although its Node is Ready", () => {
    const { world, cluster } = replicas(3);
    cluster.editMachine("cp1", { controlPlane: { memberHealthy: false } });
    cluster.set("cp0", "Ready", "False");
    expect(world.runTo(400).starts()).toEqual([]);
    cluster.editMachine("cp1", { controlPlane: { memberHealthy: true } });
    expect(world.runTo(401).starts()).toEqual(["cp0@400"]);
  });

  it("has a new Machine that fails in an upgrade repaired", () => {
    const { world, cluster } = replicas(3, { policies: [policy({ presets: ["control-plane"] })] });
    cluster.put(healthy("cp3", { ...CONTROL_PLANE, conditions: [condition("EtcdPodHealthy", "False", at(0))] }));
    expect(world.runTo(700).starts()).toEqual(["cp3@600.001"]);
    expect(cluster.repair("cp3").reason).toBe("UnhealthyMachine");
  });

  it("has its first Machine repaired if it never initialises", () => {
    const first = {
      ...healthy("cp0", { ...CONTROL_PLANE, createdAt: at(0), nodeName: null }),
      node: { kind: "awaited" as const },
    };
    const { world } = oneCluster([first], { facts: { controlPlaneInitializedAt: null } });
    expect(world.runTo(700).starts()).toEqual(["cp0@600.001"]);
  });
});

describe("holds that end", () => {
  const hold = (target) => [{ id: "h", target, actor: "operator", reason: "debugging", expiresAt: at(1000) }];
  const night = { timeZone: "Asia/Tokyo", windows: [{ start: "21:30", end: "04:00" }] };

  it.each([
    ["HELD", { holds: hold({ kind: "fleet" }) }, {}, 1000],
    ["HELD", { holds: hold({ kind: "pool", clusterId: 1, pool: "workers" }) }, {}, 1000],
    ["HELD", { holds: hold({ kind: "machine", clusterId: 1, machineUid: "m0" }) }, {}, 1000],
    ["OUTSIDE_WINDOW", limited({ maintenance: night }), {}, 1800],
    ["UPGRADING", {}, { updatingInPlaceSince: at(0) }, 3600],
  ])("by the clock: %s", (code, options, fields, until) => {
    const { world, cluster } = oneCluster(workers(5), options);
    cluster.editMachine("m0", fields);
    cluster.set("m0", "Ready", "False");
    world.runTo(400);
    expect(cluster.decision("m0").holds).toMatchObject([{ code, untilAt: at(until) }]);
    expect(world.runTo(3700).starts()).toEqual([`m0@${until}`]);
  });

  it("do not reach other pools or Machines", () => {
    const holds = [
      ...hold({ kind: "pool", clusterId: 1, pool: "gpu" }),
      ...hold({ kind: "machine", clusterId: 1, machineUid: "m1" }),
    ];
    const { world, cluster } = oneCluster(workers(5), { holds });
    cluster.editMachine("m1", { updatingInPlaceSince: at(0) });
    cluster.set("m0", "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["m0@300.001"]);
  });

  it.each([
    [true, 0],
    [false, 1800],
  ])("spare a deleted Node if the window says so (%s)", (exceptDeletedNodes, startsAt) => {
    const { world, cluster } = oneCluster(workers(5), limited({ maintenance: { ...night, exceptDeletedNodes } }));
    cluster.setNode("m0", { kind: "deleted" });
    expect(world.runTo(2000).starts()).toEqual([`m0@${startsAt}`]);
  });

  it("by an event are all listed, and their alert resolves", () => {
    const { world, cluster } = oneCluster(workers(5), {
      ...limited({ triggerIf: { unhealthyLessThanOrEqualTo: 1 } }),
      mode: "OBSERVE",
      facts: { paused: true },
    });
    cluster.editMachine("m0", { preserved: { reason: "It is kept for debugging", untilAt: null } });
    cluster.set(["m0", "m1"], "Ready", "False");
    world.runTo(400);
    expect(cluster.holds("m0")).toEqual(["PAUSED", "TRIGGER_IF", "PRESERVED", "OBSERVE_ONLY"]);
    expect(world.firing()).toHaveLength(1);
    cluster.setFacts({ paused: false });
    cluster.set("m1", "Ready", "True");
    cluster.setRules({ mode: "ENFORCE" });
    world.runTo(500);
    expect(cluster.holds("m0")).toEqual(["PRESERVED"]);
    cluster.editMachine("m0", { preserved: null });
    expect(world.runTo(501).starts()).toEqual(["m0@500"]);
    expect(world.firing()).toMatchObject([{ type: "REMEDIATION_STARTED" }]);
  });
});
