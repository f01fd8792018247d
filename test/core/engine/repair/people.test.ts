import { describe, expect, it } from "vitest";
import { at, CONTROL_PLANE, policy, REBOOT, workers } from "../../facts.ts";
import { names, OWNER, oneCluster } from "../../world.ts";

describe("in approve mode a repair", () => {
  function proposed() {
    const { world, cluster } = oneCluster(workers(5), { mode: "APPROVE" });
    cluster.set("m0", "Ready", "False");
    world.runTo(400);
    return { world, cluster, remediationId: cluster.repair("m0").id };
  }

  it("waits for approval, and then starts as the same record", () => {
    const { world, cluster, remediationId } = proposed();
    expect([world.raised(), cluster.holds("m0")]).toEqual([["REMEDIATION_PROPOSED"], ["AWAITING_APPROVAL"]]);
    cluster.restart();
    world.runTo(9000);
    expect(cluster.instruct({ kind: "APPROVE", remediationId })).toBeNull();
    world.runTo(9001);
    expect(cluster.writes).toEqual(["Replace m0@9000"]);
    expect(cluster.repair("m0")).toMatchObject({ id: remediationId, approvedBy: "operator" });
  });

  it("passes the brakes again when approved", () => {
    const { world, cluster, remediationId } = proposed();
    cluster.set(names("m", 1, 5), "Ready", "Unknown");
    cluster.instruct({ kind: "APPROVE", remediationId });
    expect(world.runTo(1000).starts()).toEqual([]);
  });

  it("lapses if the Machine recovers, even as it is approved", () => {
    const { world, cluster, remediationId } = proposed();
    cluster.set("m0", "Ready", "True");
    cluster.instruct({ kind: "APPROVE", remediationId });
    expect(world.runTo(1000).starts()).toEqual([]);
    expect(cluster.repair("m0").state).toBe("LAPSED");
    expect(cluster.instruct({ kind: "APPROVE", remediationId })).toMatch(/already closed/);
  });

  it("needs a new approval if its steps change", () => {
    const { world, cluster, remediationId } = proposed();
    cluster.instruct({ kind: "APPROVE", remediationId });
    cluster.setRules({ policies: [policy({ remediation: { steps: [REBOOT] } }, "workers", 2)] });
    expect(world.runTo(1000).starts()).toEqual([]);
    expect(cluster.repair("m0")).toMatchObject({ state: "PROPOSED", approvedBy: null, steps: [REBOOT] });
  });

  it("is not proposed again after a rejection until the next fault", () => {
    const { world, cluster, remediationId } = proposed();
    cluster.instruct({ kind: "REJECT", remediationId });
    world.runTo(5000);
    expect([cluster.repair("m0").state, cluster.holds("m0")]).toEqual(["REJECTED", ["HELD"]]);
    cluster.set("m0", "Ready", "True");
    world.runTo(5001);
    cluster.set("m0", "Ready", "False");
    expect(world.runTo(6000).ofType("REMEDIATION_PROPOSED")).toHaveLength(2);
  });
});

describe("an instruction that no worker took for ten minutes", () => {
  it.each([
    ["APPROVE", /has expired/, "PROPOSED"],
    ["REQUEST", /has expired/, "PROPOSED"],
    ["RESET_CHAIN", /has expired/, "PROPOSED"],
    ["REJECT", /^followed$/, "REJECTED"],
    ["CANCEL", /^followed$/, "WITHDRAWN"],
  ])("is followed only if it stops a repair: %s", (kind, answer, state) => {
    const { world, cluster } = oneCluster(workers(5), { mode: "APPROVE" });
    cluster.set("m0", "Ready", "False");
    world.runTo(1000);
    const about = { remediationId: cluster.repair("m0").id, machineUid: "m0", overrides: [] };
    expect(cluster.instruct({ kind, ...about, givenAt: at(399) }) ?? "followed").toMatch(answer);
    expect([world.runTo(1001).starts(), cluster.repair("m0").state]).toEqual([[], state]);
  });
});

describe("a request", () => {
  const request = (machineUid: string, overrides = []) => ({ kind: "REQUEST", machineUid, overrides });

  it("replaces a healthy Machine that no policy selects", () => {
    const { world, cluster } = oneCluster(workers(5), { policies: [], owner: OWNER, mode: "APPROVE" });
    expect(cluster.instruct(request("m0"))).toBeNull();
    world.runTo(1);
    expect(cluster.instruct(request("m0"))).toMatch(/already being repaired/);
    world.runTo(1000);
    expect(cluster.repair("m0")).toMatchObject({ state: "REPLACED", requestedBy: "operator", reason: "Requested" });
  });

  it("does not go past a reboot that leaves the Machine healthy", () => {
    const { world, cluster } = oneCluster(workers(5), {
      policies: [policy({ remediation: { steps: [{ action: "Cordon" }, REBOOT, { action: "Replace" }] } })],
    });
    cluster.instruct(request("m0"));
    world.runTo(5000);
    expect(cluster.writes).toEqual(["Cordon m0@0", "Template m0@0", "undo m0@600"]);
  });

  it("passes the same brakes, but for those that it overrides", () => {
    const { world, cluster } = oneCluster(workers(1, "cp", CONTROL_PLANE));
    world.budget({ limit: 0 });
    cluster.instruct(request("cp0"));
    world.runTo(10);
    expect(cluster.holds("cp0")).toEqual(["CONTROL_PLANE_QUORUM"]);
    cluster.instruct(request("cp0", ["CONTROL_PLANE_QUORUM"]));
    world.runTo(20);
    expect(cluster.holds("cp0")).toEqual(["BUDGET"]);
    cluster.instruct(request("cp0", ["CONTROL_PLANE_QUORUM", "BUDGET"]));
    world.runTo(30);
    expect([cluster.writes, cluster.repairs.size]).toEqual([["Replace cp0@20"], 1]);
  });

  it("lapses if it is held for an hour", () => {
    const { world, cluster } = oneCluster(workers(5), { facts: { paused: true } });
    cluster.instruct(request("m0"));
    world.runTo(3600);
    cluster.setFacts({ paused: false });
    expect([world.runTo(4000).starts(), cluster.repair("m0").state]).toEqual([[], "LAPSED"]);
  });

  it("is refused, with the cause, where nothing may or can be done", () => {
    const { cluster } = oneCluster(workers(5));
    expect(cluster.instruct(request("nobody"))).toMatch(/gone/);
    expect(cluster.instruct(request("m0", ["STALE_DATA"]))).toMatch(/cannot be overridden/);
    cluster.disconnect();
    expect(cluster.instruct(request("m0"))).toMatch(/stale/);
    cluster.setRules({ mode: "OBSERVE" });
    expect(cluster.instruct(request("m0"))).toMatch(/observe mode/);
    expect(cluster.repairs.size).toBe(0);
  });
});
