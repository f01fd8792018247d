import { describe, expect, it } from "vitest";
import { notReadyFor, policy, REBOOT, STAND_IN, workers } from "../../facts.ts";
import { OWNER, oneCluster } from "../../world.ts";

const REPLACE = { action: "Replace" };
const CORDON = { action: "Cordon" };
const FAILED = { kind: "requestFailed", message: "the BMC does not answer" };
const DELETED = { kind: "requestDeleted" };

function fleet(steps, options = {}, machine = {}) {
  const { world, cluster } = oneCluster(workers(9, "m", machine), {
    policies: [policy({ remediation: { steps } })],
    ...options,
  });
  const answer = (seconds, news) =>
    world.after(seconds, () => {
      for (const inquiry of cluster.engine.inquiries()) cluster.engine.reportInquiry(inquiry, news, world.now);
    });
  return { world, cluster, answer };
}

function failing(...args: Parameters<typeof fleet>) {
  const made = fleet(...args);
  made.cluster.set("m0", "Ready", "Unknown");
  return made;
}

describe("a request", () => {
  it("that fails is quoted, and the next step is taken at once", () => {
    const { world, cluster, answer } = failing([REBOOT, REPLACE]);
    world.after(310, () => cluster.restart());
    answer(320, FAILED);
    world.runTo(400);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Replace m0@320"]);
    expect(world.ofType("REMEDIATION_ESCALATED")[0].message).toContain(FAILED.message);
    expect(cluster.repair("m0").message).toContain(FAILED.message);
  });

  it("that has finished leads on at once", () => {
    const { world, cluster, answer } = failing([REBOOT, REPLACE]);
    answer(320, { kind: "finished" });
    world.runTo(400);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Replace m0@320"]);
  });

  it("that has finished as the last step leaves the Machine time to recover", () => {
    const { world, cluster, answer } = failing([REBOOT]);
    answer(320, { kind: "finished" });
    world.runTo(400);
    expect(cluster.repair("m0").state).toBe("IN_PROGRESS");
    expect(cluster.writes).toEqual(["Template m0@300.001"]);
  });

  it("that fails as the last step fails the repair, with an alert", () => {
    const { world, cluster, answer } = failing([REBOOT]);
    answer(320, FAILED);
    expect(world.runTo(9000).firing()).toMatchObject([{ message: expect.stringContaining(FAILED.message) }]);
    expect(cluster.writes).toEqual(["Template m0@300.001", "undo m0@320"]);
  });

  it("that someone deletes is made once more, and never leads to Replace if they insist", () => {
    const { world, cluster, answer } = failing([REBOOT, REPLACE]);
    answer(320, DELETED);
    answer(340, DELETED);
    expect(world.runTo(9000).firing()).toMatchObject([{ message: expect.stringContaining("deleted the request") }]);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Template m0@320", "undo m0@340"]);
  });

  it("is not judged by a reading of the step before", () => {
    const hard = { ...REBOOT, templateRef: { ...REBOOT.templateRef, name: "hard" } };
    const { world, cluster } = failing([REBOOT, hard, REPLACE]);
    const [inquiry] = world.runTo(899) && cluster.engine.inquiries();
    world.runTo(910);
    cluster.engine.reportInquiry(inquiry, FAILED, world.now);
    world.runTo(1000);
    expect(cluster.writes).toEqual(["Template m0@300.001", "Template m0@900.001"]);
  });

  it("for a healthy Machine is deleted as soon as that is back from its reboot", () => {
    const { world, cluster } = fleet([REBOOT, REPLACE]);
    cluster.instruct({ kind: "REQUEST", machineUid: "m0", overrides: [] });
    world.after(20, () => cluster.set("m0", "Ready", "Unknown"));
    world.after(80, () => cluster.set("m0", "Ready", "True"));
    world.runTo(9000);
    expect([cluster.writes, cluster.repair("m0").state]).toEqual([["Template m0@0", "undo m0@80"], "RECOVERED"]);
  });

  it("that cannot be made for lack of a Node leads on at once", () => {
    const { world, cluster } = failing([REBOOT, REPLACE]);
    cluster.intercept = ({ step }) => (step?.action === "Template" ? { kind: "noNode" } : undefined);
    world.runTo(400);
    expect(cluster.writes).toEqual(["Replace m0@300.001"]);
  });

  it("whose Node leaves the cluster is not reported as withdrawn", () => {
    const { world, cluster } = failing([REBOOT], {}, STAND_IN);
    world.after(400, () => cluster.remove("m0"));
    world.runTo(500);
    expect(cluster.repair("m0").state).toBe("ABANDONED");
  });
});

describe("a deleted Node", () => {
  it.each([
    ["is not rebooted", 100, [CORDON, REBOOT, REPLACE], ["Replace m0@100"]],
    ["gets a request where that is all there is", 100, [REBOOT], ["Template m0@100"]],
    [
      "ends a cordon's wait",
      400,
      [{ ...CORDON, timeoutSeconds: 500 }, REBOOT, REPLACE],
      ["Cordon m0@300.001", "Replace m0@400"],
    ],
    ["keeps the request of a remediator that may have deleted it", 400, [REBOOT, REPLACE], ["Template m0@300.001"]],
  ])("%s", (_, seconds, steps, writes) => {
    const { world, cluster } = failing(steps);
    world.after(seconds, () => cluster.setNode("m0", { kind: "deleted" }));
    world.runTo(600);
    expect(cluster.writes).toEqual(writes);
  });
});

describe("a Node that another has leased", () => {
  function leased() {
    const made = failing([REBOOT, REPLACE]);
    made.world.budget({ limit: 10 });
    made.cluster.intercept = ({ kind, despiteLease }) =>
      kind === "perform" && !despiteLease ? { kind: "leased", holder: "node-maintenance" } : undefined;
    made.world.runTo(400);
    return made;
  }

  it("is held, at no cost, until the lease is free", () => {
    const { world, cluster, answer } = leased();
    cluster.restart();
    expect([world.runTo(500).starts().length, cluster.holds("m0"), world.accounts[0].spends]).toEqual([
      1,
      ["PRESERVED"],
      [],
    ]);
    cluster.intercept = () => undefined;
    answer(100, { kind: "leaseFree" });
    world.runTo(700);
    expect(cluster.writes.at(-1)).toBe("Template m0@600");
  });

  it("is repaired if an admin overrides that", () => {
    const { world, cluster } = leased();
    cluster.instruct({ kind: "REQUEST", machineUid: "m0", overrides: ["PRESERVED"] });
    world.runTo(500);
    expect(cluster.writes.at(-1)).toBe("Template m0@400");
  });
});

it.each([
  ["someone lifted and put back is theirs", [true, false, true], [CORDON]],
  ["nobody touched is ours", [true], []],
])("a cordon that %s", (_, states, lifted) => {
  const { world, cluster } = failing([CORDON]);
  states.forEach((unschedulable, index) => world.after(310 + index, () => cluster.editNode("m0", { unschedulable })));
  world.after(320, () => cluster.restart());
  world.after(330, () => cluster.set("m0", "Ready", "True"));
  const orders = [];
  cluster.intercept = (order) => void orders.push(order);
  world.runTo(400);
  expect(orders.at(-1)).toMatchObject({ kind: "undo", lifted });
});

describe("a gone Machine", () => {
  function dismantle({ world, cluster }) {
    cluster.setRules({ policies: [policy({ checks: notReadyFor(9000) }, "workers", 2)] });
    cluster.setNode("m0", { kind: "deleted" });
    world.runTo(600);
    cluster.restart();
    world.runTo(601);
    cluster.remove("m0");
    world.runTo(602);
    return cluster.verdict("m0");
  }
  const byVersionOne = { checks: [{ source: { name: "workers", version: 1 } }] };

  it("is explained by its repair's evidence, though it recovered too late", () => {
    const made = failing([REPLACE], { owner: { ...OWNER, drains: 9000 } });
    made.world.after(400, () => made.cluster.set("m0", "Ready", "True"));
    made.world.runTo(500);
    expect(dismantle(made)).toMatchObject({ state: "UNHEALTHY", reason: "UnhealthyNode", ...byVersionOne });
  });

  it("is explained by its last verdict before a scale-down", () => {
    const made = fleet([REPLACE]);
    made.cluster.editMachine("m0", { deletingSince: made.world.now });
    made.world.runTo(500);
    expect(dismantle(made)).toMatchObject({ state: "HEALTHY", ...byVersionOne });
  });

  it("is explained by its deleted Node if that came first", () => {
    const { world, cluster } = fleet([REPLACE], { owner: OWNER });
    cluster.setNode("m0", { kind: "deleted" });
    world.runTo(500);
    expect(cluster.records.get("m0")).toMatchObject({ goneAt: expect.any(Number), verdict: { reason: "NodeDeleted" } });
  });
});
