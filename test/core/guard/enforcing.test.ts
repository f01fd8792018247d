import { describe, expect, test } from "vitest";
import { overdueOnHandBack } from "../../../src/core/guard/overdue.ts";
import { newlyCondemned } from "../../../src/core/preview/consequences.ts";
import { mirror, notReadyFor, policy, REBOOT, workers } from "../facts.ts";
import { type Cluster, names, OWNER, oneCluster } from "../world.ts";

const guarded = (fields = {}) => mirror({ paused: true, guarded: true, ...fields });
const withChecks = (mirroredChecks, options = {}) =>
  oneCluster(workers(10), { policies: [], facts: { mirroredChecks }, ...options });
const remembered = (cluster: Cluster) => ({ cluster: cluster.record, machines: cluster.live(), remediations: [] });
const WAITING = { progress: "waiting", reason: "WaitingForRemediation", message: "" } as const;

describe("a guarded check", () => {
  test("is enforced at its own deadline, with no policy", () => {
    const { world, cluster } = withChecks([guarded()], { owner: OWNER });
    cluster.set("m0", "Ready", "False");
    world.runTo(1000);
    expect(cluster.writes).toEqual(["Replace m0@300.001"]);
    expect(cluster.repair("m0")).toMatchObject({ state: "REPLACED", policy: null, reason: "UnhealthyNode" });
  });

  test.each([
    ["runs", mirror()],
    ["someone else has paused", mirror({ paused: true })],
  ])("is not one that %s", (_, check) => {
    const { world, cluster } = withChecks([check]);
    cluster.set("m0", "Ready", "False");
    world.runTo(1000);
    expect([cluster.writes, cluster.decision("m0").action]).toEqual([[], "DEFER"]);
  });

  test("loses nothing in an outage, and gives fresh timeouts after it", () => {
    const { world, cluster } = withChecks([guarded()]);
    cluster.set(names("m", 0, 10), "Ready", "Unknown");
    world.runTo(1000);
    expect(cluster.holds("m0")).toContain("CLUSTER_OUTAGE");
    cluster.set(names("m", 1, 10), "Ready", "True");
    world.runTo(2000);
    expect(cluster.writes).toEqual(["Replace m0@1300.001"]);
  });

  test.each([
    [{ triggerIf: { unhealthyLessThanOrEqualTo: 2 }, maxInFlight: 5 }, 0, "TRIGGER_IF"],
    [{ triggerIf: { unhealthyLessThanOrEqualTo: 3 }, maxInFlight: 1 }, 1, "MAX_IN_FLIGHT"],
    [{}, 2, "MAX_IN_FLIGHT"],
  ])("keeps its limits %j", (remediation, started, hold) => {
    const { world, cluster } = withChecks([guarded({ remediation })]);
    cluster.set(["m0", "m1", "m2"], "Ready", "False");
    world.runTo(400);
    expect([cluster.writes.length, cluster.holds("m2")]).toEqual([started, [hold]]);
  });

  test("beside another, has its own template and limit", () => {
    const deadlock = { unhealthyNodeConditions: [{ type: "KernelDeadlock", status: "True", timeoutSeconds: 10 }] };
    const { world, cluster } = withChecks([
      guarded({ remediation: { triggerIf: { unhealthyInRange: "[5-6]" } } }),
      guarded({ name: "kernel", checks: deadlock, remediation: { templateRef: REBOOT.templateRef } }),
    ]);
    cluster.set("m0", "KernelDeadlock", "True");
    cluster.set("m1", "Ready", "False");
    world.runTo(400);
    expect([cluster.writes, cluster.holds("m1")]).toEqual([["Template m0@10.001"], ["TRIGGER_IF"]]);
  });

  test("is outranked only where a policy selects the Machine", () => {
    const slow = policy({ selector: { matchLabels: { gpu: "yes" } }, checks: notReadyFor(900) });
    const { world, cluster } = withChecks([guarded()], { policies: [slow] });
    cluster.editMachine("m0", { labels: { gpu: "yes" } });
    cluster.set(["m0", "m1"], "Ready", "False");
    world.runTo(400);
    expect([cluster.writes, cluster.verdict("m0").state]).toEqual([["Replace m1@300.001"], "SUSPECT"]);
    const rules = { before: cluster.rules, after: { ...cluster.rules, policies: [] } };
    expect(newlyCondemned(remembered(cluster), rules, world.now).map(({ machineName }) => machineName)).toEqual(["m0"]);
    expect(overdueOnHandBack(remembered(cluster), world.now).map(({ machineName }) => machineName)).toEqual([
      "m0",
      "m1",
    ]);
  });

  test("is named where the policy that outranks it passes over a dead Node", () => {
    const checks = { unhealthyNodeConditions: [{ type: "DiskPressure", status: "True", timeoutSeconds: 60 }] };
    const { world, cluster } = withChecks([guarded()], { policies: [policy({ checks })] });
    cluster.set("m0", "Ready", "False");
    world.runTo(400);
    expect(cluster.decision("m0").message).toMatch(/nothing will repair it.*outranks the guarded MachineHealthCheck/);
    cluster.set("m0", "Ready", "True");
    world.runTo(410);
    expect([cluster.writes, cluster.decision("m0").message]).toEqual([[], "No repair is needed."]);
  });

  test.each([
    ["given more time", guarded({ checks: notReadyFor(900) }), "Its check has changed"],
    ["paused by someone else", mirror({ paused: true }), "no longer enforces"],
    ["given a template", guarded({ remediation: { templateRef: REBOOT.templateRef } }), "no longer calls for Replace"],
  ])("withdraws a waiting mark once it is %s", (_, check, message) => {
    const { world, cluster } = withChecks([guarded()]);
    cluster.set("m0", "Ready", "False");
    world.runTo(310);
    const { id } = cluster.repair("m0");
    cluster.setFacts({ mirroredChecks: [check] });
    world.runTo(320);
    expect(cluster.repairs.get(id)).toMatchObject({ state: "WITHDRAWN", message: expect.stringContaining(message) });
  });

  test("reports a recovery as one", () => {
    const { world, cluster } = withChecks([guarded()]);
    cluster.set("m0", "Ready", "False");
    world.runTo(310);
    cluster.set("m0", "Ready", "True");
    world.runTo(320);
    expect(cluster.repair("m0").state).toBe("RECOVERED");
  });

  test("that its triggerIf blocks has nothing overdue", () => {
    const { world, cluster } = withChecks([guarded({ remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 1 } } })]);
    cluster.set(["m0", "m1"], "Ready", "False");
    world.runTo(400);
    expect(overdueOnHandBack(remembered(cluster), world.now)).toEqual([]);
  });
});

describe("what a check had set going", () => {
  function takenOver(sick: string[], how: "owner" | "request", options = {}) {
    const remediation = how === "request" ? { templateRef: REBOOT.templateRef } : {};
    const { world, cluster } = withChecks([mirror({ remediation })], options);
    cluster.set(sick, "Ready", "Unknown");
    world.runTo(400);
    cluster.setFacts({ mirroredChecks: [guarded({ remediation })] });
    cluster.editMachine("m0", { handOver: { ...WAITING, ours: true, takenOver: how } });
    world.runTo(410);
    return { world, cluster, first: [...cluster.repairs.values()].find(({ machineName }) => machineName === "m0") };
  }

  test.each(["owner", "request"] as const)("goes on with no second write, by %s, until the Machine recovers", (how) => {
    const { world, cluster, first } = takenOver(["m0"], how);
    expect([cluster.writes, first.state]).toEqual([[], "IN_PROGRESS"]);
    cluster.restart();
    cluster.set("m0", "Ready", "True");
    world.runTo(420);
    expect([cluster.writes, cluster.repair("m0").state]).toEqual([["undo m0@410"], "RECOVERED"]);
  });

  test.each(["owner", "request"] as const)("is withdrawn in an outage, by %s", (how) => {
    const { cluster, first } = takenOver(names("m", 0, 10), how);
    expect([cluster.writes, first.state]).toEqual([["undo m0@400"], "WITHDRAWN"]);
    expect(first.message).toContain("outage");
  });

  test.each([
    ["the Machine is healthy", [], {}],
    ["the cluster is in approve mode", ["m0"], { mode: "APPROVE" }],
  ])("is withdrawn if %s", (_, sick, options) => {
    const { cluster, first } = takenOver(sick, "owner", options);
    expect([cluster.writes, first.state]).toEqual([["undo m0@400"], "WITHDRAWN"]);
  });

  test("gives way to the steps of a policy that outranks the check", () => {
    const policies = [policy({ checks: notReadyFor(399), remediation: { steps: [REBOOT] } })];
    const { world, cluster } = withChecks([mirror()], { policies });
    cluster.editMachine("m0", { handOver: { ...WAITING, ours: false, needsCheck: false } });
    cluster.set("m0", "Ready", "Unknown");
    world.runTo(400);
    cluster.setFacts({ mirroredChecks: [guarded()] });
    cluster.editMachine("m0", { handOver: { ...WAITING, ours: true, takenOver: "owner" } });
    world.runTo(410);
    expect(cluster.writes).toEqual(["undo m0@400", "Template m0@400"]);
  });

  test.each([
    [false, [], "Someone else has handed it to its owner"],
    [true, ["Replace m0@0"], "Its owner"],
  ])("a person's request is carried out once (still to be passed on: %s)", (needsCheck, writes, message) => {
    const { world, cluster } = withChecks([guarded()]);
    cluster.editMachine("m0", { remediationRequested: true, handOver: { ...WAITING, ours: false, needsCheck } });
    world.runTo(10);
    expect([cluster.writes, cluster.holds("m0")]).toEqual([writes, []]);
    expect(cluster.decision("m0").message).toContain(message);
  });

  test("a hand-over of ours that waited for the check is written again once that is paused", () => {
    const { world, cluster } = withChecks([mirror({ checks: notReadyFor(900) })], { policies: [policy()] });
    cluster.set("m0", "Ready", "False");
    world.runTo(310);
    cluster.setFacts({ mirroredChecks: [guarded({ checks: notReadyFor(900) })] });
    world.runTo(320);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "Replace m0@310"]);
  });
});
