import { describe, expect, it } from "vitest";
import { at, condition, healthy, notReadyFor, policy, REBOOT, workers } from "../../facts.ts";
import { names, OWNER, oneCluster } from "../../world.ts";

function failing(remediation = {}, options = {}) {
  const { world, cluster } = oneCluster(workers(9), { policies: [policy({ remediation })], ...options });
  cluster.set("m0", "Ready", "Unknown");
  return { world, cluster };
}

describe("a mark", () => {
  const hold = {
    id: "h",
    target: { kind: "cluster", clusterId: 1 },
    actor: "operator",
    reason: "audit",
    expiresAt: at(9000),
  };

  it.each([
    ["the Machine recovers", (cluster) => cluster.set("m0", "Ready", "True"), "RECOVERED"],
    ["the cluster goes to observe", (cluster) => cluster.setRules({ mode: "OBSERVE" }), "WITHDRAWN"],
    ["the cluster goes to approve", (cluster) => cluster.setRules({ mode: "APPROVE" }), "WITHDRAWN"],
    ["a hold is placed", (cluster) => cluster.setRules({ holds: [hold] }), "WITHDRAWN"],
    ["an outage begins", (cluster) => cluster.set(names("m", 1, 9), "Ready", "Unknown"), "WITHDRAWN"],
    ["its policy is archived", (cluster) => cluster.setRules({ policies: [] }), "WITHDRAWN"],
    [
      "its policy is relaxed",
      (cluster) => cluster.setRules({ policies: [policy({ checks: notReadyFor(9000) }, "workers", 2)] }),
      "WITHDRAWN",
    ],
    [
      "the Machine is annotated to be skipped",
      (cluster) => cluster.editMachine("m0", { skippedBy: "skip" }),
      "WITHDRAWN",
    ],
    [
      "a person cancels",
      (cluster) => cluster.instruct({ kind: "CANCEL", remediationId: cluster.repair("m0").id }),
      "WITHDRAWN",
    ],
  ])("is withdrawn when %s", (_, change, state) => {
    const { world, cluster } = failing();
    world.runTo(400);
    const { id } = cluster.repair("m0");
    expect(cluster.engine.hasMarks()).toBe(true);
    change(cluster);
    world.runTo(2000);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "undo m0@400"]);
    expect([cluster.repairs.get(id).state, cluster.engine.hasMarks()]).toEqual([state, false]);
  });

  it("is withdrawn on a person's order even while the view is stale, however long that takes", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.disconnect();
    cluster.intercept = () => ({ kind: "failed", message: "unreachable", retryable: true });
    cluster.setRules({ mode: "OBSERVE" });
    world.runTo(9000);
    expect(cluster.repair("m0").pendingWrite.attempts).toBeGreaterThan(100);
    cluster.reconnect();
    world.runTo(9001);
    cluster.intercept = () => undefined;
    world.runTo(9100);
    expect([cluster.repair("m0").state, cluster.marks.get("m0").size]).toEqual(["WITHDRAWN", 0]);
  });

  it("is withdrawn when its policy no longer replaces", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.setRules({ policies: [policy({ remediation: { steps: [{ action: "Cordon" }] } }, "workers", 2)] });
    world.runTo(500);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "undo m0@400", "Cordon m0@400"]);
  });

  it("is withdrawn in an outage although the answer to its write was lost", () => {
    const { world, cluster } = failing();
    cluster.intercept = ({ kind }) => {
      if (kind === "undo") return undefined;
      cluster.editMachine("m0", { handOver: { ours: true, progress: "waiting", reason: "", message: "" } });
      cluster.set(names("m", 1, 9), "Ready", "Unknown");
      return { kind: "failed", message: "connection reset", retryable: true };
    };
    world.runTo(400);
    expect([cluster.writes, cluster.repair("m0").state]).toEqual([["undo m0@300.001"], "WITHDRAWN"]);
  });

  it("that cannot be taken back from a healthy Machine raises an alert until it is gone", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.intercept = () => ({ kind: "failed", message: "forbidden", retryable: false });
    cluster.set("m0", "Ready", "True");
    expect(world.runTo(500).firing()).toMatchObject([{ severity: "CRITICAL", details: { code: "STRAY_MARK" } }]);
    cluster.editMachine("m0", { handOver: null });
    expect(world.runTo(501).firing()).toEqual([]);
  });

  it("leaves an alert for the cordon of a Node that stood in, once a Machine has claimed it", () => {
    const { world, cluster } = failing({ steps: [{ action: "Cordon" }] });
    cluster.editMachine("m0", { standIn: true });
    world.runTo(400);
    cluster.editNode("m0", { unschedulable: true });
    const { machine, node } = cluster.truth.get("m0");
    cluster.remove("m0");
    cluster.put({ machine: { ...machine, uid: "heir", name: "heir", standIn: false }, node });
    cluster.set("heir", "Ready", "True");
    expect(world.runTo(500).firing()).toMatchObject([{ machine: { name: "heir" }, details: { code: "STRAY_MARK" } }]);
    expect(cluster.repair("m0").message).toBe("The Machine heir has claimed its Node.");
  });

  it("leaves an alert for a cordon when an owner that had begun does not delete the Machine", () => {
    const { world, cluster } = failing({ steps: [{ action: "Cordon" }] });
    world.runTo(400);
    cluster.editNode("m0", { unschedulable: true });
    cluster.editMachine("m0", { handOver: { ours: false, progress: "acting", reason: "", message: "" } });
    world.after(10, () => cluster.editMachine("m0", { handOver: null }));
    world.after(10, () => cluster.set("m0", "Ready", "True"));
    world.runTo(100_000);
    expect(cluster.repair("m0").state).toBe("TIMED_OUT");
    expect(world.firing()).toMatchObject([{ details: { code: "STRAY_MARK" } }]);
  });

  it.each([
    ["Cordon", { unschedulable: true }, { unschedulable: false }],
    [
      "Taint",
      { taints: [{ key: "fleetmedic/unhealthy", value: "", effect: "NoSchedule", addedAt: null }] },
      { taints: [] },
    ],
  ] as const)("leaves an alert for a %s that cannot be taken back, until it is gone", (action, shown, gone) => {
    const { world, cluster } = failing({ steps: [{ action }] });
    world.runTo(400);
    cluster.editNode("m0", shown);
    cluster.intercept = () => ({ kind: "failed", message: "forbidden", retryable: false });
    cluster.set("m0", "Ready", "True");
    world.after(410, () => cluster.restart());
    expect(world.runTo(500).firing()).toMatchObject([{ severity: "CRITICAL", details: { code: "STRAY_MARK" } }]);
    cluster.editNode("m0", gone);
    expect(world.runTo(501).firing()).toEqual([]);
    cluster.editNode("m0", shown);
    expect(world.runTo(600).firing()).toEqual([]);
  });

  it("stays while the fault only changes its form, or the owner has begun", () => {
    const { world, cluster } = failing({}, { owner: { ...OWNER, acts: 200 } });
    world.after(400, () => cluster.set("m0", "Ready", "False"));
    world.after(505, () => cluster.setRules({ mode: "OBSERVE" }));
    world.runTo(2000);
    expect([cluster.writes, cluster.repair("m0").state]).toEqual([["Replace m0@300.001"], "REPLACED"]);
  });

  it("is lifted while a recovery proves itself, and put back if it does not", () => {
    const { world, cluster } = failing({ recoverySeconds: 120 });
    world.after(400, () => cluster.set("m0", "Ready", "True"));
    world.after(450, () => cluster.set("m0", "Ready", "False"));
    expect(world.runTo(1000).starts()).toHaveLength(1);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "undo m0@400", "Replace m0@750.001"]);
  });

  it("is followed to the replacement if taking it back comes too late", () => {
    const { world, cluster } = failing({}, { owner: OWNER });
    cluster.intercept = (order) => (order.kind === "undo" ? { kind: "tooLate" } : undefined);
    world.after(302, () => cluster.set("m0", "Ready", "True"));
    world.runTo(1000);
    expect(cluster.repair("m0").state).toBe("REPLACED");
  });
});

describe("the last look before a write", () => {
  it.each([
    ["it has recovered", (cluster) => cluster.set("m0", "Ready", "True")],
    ["its timer has restarted", (cluster) => cluster.set("m0", "Ready", "False")],
    ["an outage has begun", (cluster) => cluster.set(names("m", 1, 9), "Ready", "Unknown")],
    ["the cluster is paused", (cluster) => cluster.setFacts({ paused: true })],
    ["the view is lost", (cluster) => cluster.disconnect()],
    [
      "someone else has marked it",
      (cluster) =>
        cluster.editMachine("m0", { handOver: { ours: false, progress: "waiting", reason: "", message: "" } }),
    ],
  ])("refuses it if %s", (_, change) => {
    const { world, cluster } = failing();
    cluster.onReread = () => {
      cluster.onReread = () => {};
      change(cluster);
      cluster.engine.advance(world.now);
    };
    expect(world.runTo(500).starts()).toHaveLength(1);
    expect(cluster.writes.filter((write) => write.startsWith("Replace"))).toEqual([]);
  });

  it("refuses it if the maintenance window has closed since the decision", () => {
    const { world, cluster } = failing({ maintenance: { windows: [{ start: "12:00", end: "12:06" }] } });
    cluster.intercept = () => ({ kind: "failed", message: "timed out", retryable: true });
    world.runTo(359);
    const { id } = cluster.repair("m0");
    expect(cluster.engine.authorize(id, at(359.999))).toMatchObject({ kind: "perform" });
    expect(cluster.engine.authorize(id, at(360))).toBeNull();
  });
});

describe("a failed write", () => {
  function failingWrites(retryable: boolean) {
    const { world, cluster } = failing();
    const tries = [];
    cluster.intercept = ({ kind }) => {
      if (kind === "undo" || tries.push(world.now - at(300.001)) > 3) return undefined;
      return { kind: "failed", message: "the server said no", retryable };
    };
    world.runTo(1000);
    return { world, cluster, tries };
  }

  it("is retried with growing delays where that can help", () => {
    const { world, tries } = failingWrites(true);
    expect([tries, world.starts().length]).toEqual([[0, 250, 750, 1750], 1]);
  });

  it("otherwise ends the repair, in words and with an alert", () => {
    const { world, cluster, tries } = failingWrites(false);
    expect(tries).toEqual([0]);
    expect(cluster.repair("m0")).toMatchObject({
      state: "FAILED",
      message: "The step Replace failed: the server said no.",
    });
    expect(world.firing()).toMatchObject([{ message: expect.stringContaining("the server said no") }]);
  });
});

describe("an owner that does not finish", () => {
  it.each([
    [
      {
        handOver: {
          ours: true,
          progress: "refused" as const,
          reason: "CannotBeRemediated",
          message: "an old revision",
        },
      },
      900.001,
    ],
    [{ deletingSince: at(310), conditions: [{ ...condition("Deleting", "True"), message: "an old revision" }] }, 2110],
  ])("is quoted, and pages once", (fields, stuckAt) => {
    const { world, cluster } = failing();
    world.runTo(310);
    cluster.editMachine("m0", fields);
    const pages = () => world.ofType("REMEDIATION_BLOCKED").filter(({ severity }) => severity === "CRITICAL");
    world.runTo(stuckAt - 0.001);
    expect(cluster.repair("m0")).toMatchObject({
      state: "BLOCKED_BY_OWNER",
      message: 'Its owner has not replaced it, and reports "an old revision".',
    });
    expect(pages()).toEqual([]);
    world.runTo(stuckAt + 1);
    cluster.restart();
    world.runTo(9000);
    expect(pages()).toMatchObject([{ occurredAt: at(stuckAt) }]);
    expect([cluster.repair("m0").state, cluster.holds("m0")]).toEqual(["TIMED_OUT", ["RETRIES_EXHAUSTED"]]);
    cluster.remove("m0");
    expect(world.runTo(9001).firing()).toEqual([]);
  });

  it("is not credited with a Machine that only scales the pool up", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.put(healthy("extra"));
    world.runTo(600);
    cluster.remove("m0");
    world.runTo(700);
    expect(cluster.repair("m0")).toMatchObject({ state: "AWAITING_REPLACEMENT", replacement: null });
  });
});

it("resolves every alert when a cluster is taken away", () => {
  const { world, cluster } = failing({}, { owner: { ...OWNER, joins: null } });
  world.runTo(400);
  cluster.set(names("m", 1, 9), "Ready", "Unknown");
  world.runTo(800);
  cluster.setRules({ mode: "OBSERVE" });
  cluster.truth.clear();
  cluster.reconnect();
  expect(world.runTo(801).firing()).toEqual([]);
});

describe("a replacement", () => {
  it("that arrives before the news of its predecessor's deletion is remembered across a restart", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.put(healthy("next", { createdAt: at(400) }));
    world.runTo(401);
    cluster.restart();
    cluster.editMachine("m0", { deletingSince: at(400) });
    world.runTo(402);
    expect(cluster.repair("m0").replacement).toMatchObject({ name: "next" });
    expect(cluster.records.get("next").memory).toEqual({ chain: expect.objectContaining({ names: ["m0"] }) });
  });

  it("is awaited although a remediator had the Machine deleted late in a long step", () => {
    const { world, cluster } = failing({ steps: [{ ...REBOOT, timeoutSeconds: 7200 }] });
    world.after(5000, () => cluster.remove("m0"));
    world.after(5100, () => cluster.put(healthy("next", { createdAt: at(5100) })));
    world.runTo(5200);
    expect(cluster.repair("m0")).toMatchObject({ state: "REPLACED", replacement: { name: "next" } });
  });

  it("is not a Machine that appeared long before, whatever restarts came between", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.put(healthy("extra", { createdAt: at(400) }));
    world.runTo(500);
    cluster.restart();
    cluster.remove("m0");
    world.runTo(501);
    expect(cluster.repair("m0").replacement).toBeNull();
  });

  it("is not a Machine that was made before the deletion, though both are seen at once", () => {
    const { world, cluster } = failing();
    world.runTo(400);
    cluster.disconnect();
    cluster.put(healthy("extra", { createdAt: at(410) }));
    cluster.editMachine("m0", { deletingSince: at(420) });
    cluster.put(healthy("next", { createdAt: at(420) }));
    world.runTo(430);
    cluster.reconnect();
    world.runTo(431);
    expect(cluster.repair("m0").replacement).toMatchObject({ name: "next" });
  });
});
