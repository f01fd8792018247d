import { describe, expect, it } from "vitest";
import type { HandOver } from "../../../../src/core/model/facts.ts";
import type { WriteResult } from "../../../../src/core/model/remediation.ts";
import { mirror, notReadyFor, policy, workers } from "../../facts.ts";
import { oneCluster } from "../../world.ts";

const OURS: HandOver = { ours: true, progress: "waiting", reason: "WaitingForRemediation", message: "" };
const THEIRS: HandOver = { ...OURS, ours: false, needsCheck: false };

/** m0 is marked at 300 s, and it is now 310 s. No owner acts. */
function marked(mirroredChecks = []) {
  const { world, cluster } = oneCluster(workers(5), { facts: { mirroredChecks } });
  cluster.set("m0", "Ready", "False");
  world.runTo(310);
  expect(cluster.writes).toEqual(["Replace m0@300.001"]);
  return { world, cluster, stop: () => cluster.setRules({ mode: "OBSERVE" }) };
}

describe("an undo that took a hand-over back", () => {
  it.each<[WriteResult, string]>([
    [{ kind: "done" }, "WITHDRAWN"],
    [{ kind: "tooLate" }, "IN_PROGRESS"],
  ])("is repeated, and on %o the repair is %s", (confirmation, state) => {
    const { world, cluster, stop } = marked();
    const answers: WriteResult[] = [{ kind: "unconfirmed" }, confirmation];
    cluster.intercept = () => answers.shift();
    stop();
    world.runTo(311.9);
    expect([cluster.repair("m0").state, answers.length]).toEqual(["WITHDRAWING", 1]);
    cluster.restart();
    world.runTo(312);
    expect([cluster.repair("m0").state, answers.length]).toEqual([state, 0]);
  });
});

describe("a withdrawal beside the cluster's own check", () => {
  it("is not reported while that check condemns the Machine, and ends as the Machine does", () => {
    const { world, cluster, stop } = marked([mirror()]);
    stop();
    world.runTo(320);
    expect(cluster.marks.get("m0").size).toBe(0);
    expect(cluster.repair("m0")).toMatchObject({
      state: "WITHDRAWING",
      message: expect.stringContaining("MachineHealthCheck own finds the Machine unhealthy too"),
    });
    cluster.editMachine("m0", { deletingSince: world.now });
    world.runTo(330);
    expect(cluster.repair("m0").message).toContain("Its owner is deleting it");
  });

  it("is reported once that check is paused", () => {
    const { world, cluster, stop } = marked([mirror()]);
    stop();
    world.runTo(320);
    cluster.setFacts({ mirroredChecks: [mirror({ paused: true })] });
    world.runTo(321);
    expect(cluster.repair("m0").state).toBe("WITHDRAWN");
    expect(cluster.repair("m0").message).not.toContain("MachineHealthCheck");
  });

  it("is given up if nothing comes of that check", () => {
    const { world, cluster, stop } = marked([mirror()]);
    stop();
    world.runTo(86_400);
    expect(cluster.repair("m0").state).toBe("TIMED_OUT");
  });

  it.each([
    ["its timer runs", { checks: notReadyFor(900) }],
    ["its triggerIf blocks", { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 0 } } }],
  ])("is reported with a warning while %s", (_, fields) => {
    const { world, cluster, stop } = marked([mirror(fields)]);
    stop();
    world.runTo(320);
    expect(cluster.repair("m0")).toMatchObject({
      state: "WITHDRAWN",
      message: expect.stringContaining("MachineHealthCheck own may still have the Machine repaired"),
    });
  });
});

it("a withdrawal waits for somebody else's hand-over to go", () => {
  const { world, cluster, stop } = marked();
  cluster.editMachine("m0", { handOver: THEIRS });
  stop();
  world.runTo(320);
  expect(cluster.repair("m0")).toMatchObject({
    state: "WITHDRAWING",
    message: expect.stringContaining("Someone else"),
  });
  cluster.editMachine("m0", { handOver: null });
  world.runTo(321);
  expect(cluster.repair("m0").state).toBe("WITHDRAWN");
});

it.each([
  [OURS, true],
  [null, false],
])("a held Machine that shows %o whatever is undone raises an alert: %s", (handOver, alerts) => {
  const { world, cluster, stop } = marked();
  stop();
  world.runTo(320);
  cluster.intercept = () => ({ kind: "done" });
  cluster.editMachine("m0", { handOver });
  world.runTo(400);
  expect(world.firing().some(({ message }) => message.includes("A mark of Fleetmedic's remains"))).toBe(alerts);
  expect(cluster.decision("m0").message.includes("A mark of Fleetmedic's remains")).toBe(alerts);
});

describe("somebody else's hand-over", () => {
  const slow = { checks: notReadyFor(9000) };

  it.each([
    { needsCheck: true, check: "deleted", checks: [], action: "REPAIR" },
    { needsCheck: true, check: "paused", checks: [mirror({ ...slow, paused: true })], action: "REPAIR" },
    { needsCheck: true, check: "running", checks: [mirror(slow)], action: "DEFER" },
    { needsCheck: false, check: "deleted", checks: [], action: "DEFER" },
  ])("with needsCheck $needsCheck and a $check check leads to $action", ({ needsCheck, checks, action }) => {
    const { world, cluster } = oneCluster(workers(5), { facts: { mirroredChecks: [mirror(slow)] } });
    cluster.editMachine("m0", { handOver: { ...THEIRS, needsCheck } });
    cluster.set("m0", "Ready", "False");
    world.runTo(400);
    expect(cluster.decision("m0").action).toBe("DEFER");
    cluster.setFacts({ mirroredChecks: checks });
    world.runTo(401);
    expect(cluster.decision("m0").action).toBe(action);
    expect(cluster.writes).toEqual(action === "REPAIR" ? ["Replace m0@400"] : []);
  });
});

it.each([
  [null, "does not show on the Machine"],
  [OURS, "Its owner has been asked to replace it"],
])("two minutes after a mark, with the hand-over %o, the repair says: %s", (handOver, words) => {
  const { world, cluster } = marked();
  cluster.editMachine("m0", { handOver });
  world.runTo(421);
  expect(cluster.repair("m0").message).toContain(words);
});

it.each([
  [THEIRS, "WITHDRAWING"],
  [null, "WITHDRAWN"],
])("a repair that only cordoned is taken back beside the hand-over %o, and is %s", (handOver, state) => {
  const remediation = { steps: [{ action: "Cordon", timeoutSeconds: 600 }, { action: "Replace" }] };
  const { world, cluster } = oneCluster(workers(5), { policies: [policy({ remediation })] });
  cluster.set("m0", "Ready", "False");
  world.runTo(310);
  expect(cluster.writes).toEqual(["Cordon m0@300.001"]);
  cluster.editMachine("m0", { handOver });
  cluster.setRules({ mode: "OBSERVE" });
  world.runTo(320);
  expect(cluster.repair("m0").state).toBe(state);
});
