import { describe, expect, it } from "vitest";
import type { HandOver } from "../../../../src/core/model/facts.ts";
import { policy, workers } from "../../facts.ts";
import { oneCluster } from "../../world.ts";

const OURS: HandOver = { ours: true, progress: "waiting", reason: "WaitingForRemediation", message: "" };
const FLEET_HOLD = { id: "h", target: { kind: "fleet" }, actor: "ann", reason: "stop", expiresAt: Infinity } as const;

/** m0 is marked at 300 s, and it is now 310 s. No owner acts. */
function marked(remediation = {}) {
  const { world, cluster } = oneCluster(workers(5), { policies: [policy({ remediation })] });
  cluster.set("m0", "Ready", "False");
  world.runTo(310);
  expect(cluster.writes).toEqual(["Replace m0@300.001"]);
  return { world, cluster, shown: () => cluster.truth.get("m0").machine.handOver };
}

describe("a hand-over that a check passes on long after the undo", () => {
  it.each([
    ["a fleet hold", (cluster) => cluster.setRules({ holds: [FLEET_HOLD] })],
    ["observe mode", (cluster) => cluster.setRules({ mode: "OBSERVE" })],
    ["approve mode", (cluster) => cluster.setRules({ mode: "APPROVE" })],
    ["a recovery", (cluster) => cluster.set("m0", "Ready", "True")],
  ])("for %s is taken back too", (_, end) => {
    const { world, cluster, shown } = marked();
    end(cluster);
    world.runTo(330);
    cluster.restart();
    cluster.editMachine("m0", { handOver: OURS });
    world.runTo(400);
    expect([shown(), cluster.writes.slice(1)]).toEqual([null, ["undo m0@310", "undo m0@330"]]);
    expect([...cluster.repairs.values()].find(({ reason }) => reason === "StrayMark").state).toBe("WITHDRAWN");
    expect(world.starts()).toEqual(["m0@300.001"]);
  });

  it("is taken back while a recovery has yet to prove itself", () => {
    const { world, cluster, shown } = marked({ recoverySeconds: 600 });
    cluster.set("m0", "Ready", "True");
    world.runTo(330);
    cluster.editMachine("m0", { handOver: OURS });
    world.runTo(400);
    expect([shown(), cluster.repair("m0").state, cluster.writes.length]).toEqual([null, "RECOVERING", 3]);
  });

  it("is followed to the replacement if the owner is quicker", () => {
    const { world, cluster } = marked();
    cluster.setRules({ holds: [FLEET_HOLD] });
    world.runTo(330);
    cluster.editMachine("m0", { handOver: OURS });
    cluster.onReread = () => cluster.editMachine("m0", { deletingSince: world.now });
    world.runTo(340);
    expect(cluster.repair("m0").message).toContain("Its owner is deleting it");
  });
});

describe("a mark of ours that a restore brings back on a sound Machine", () => {
  it.each([
    ["ENFORCE", OURS, ["undo m0@0"]],
    ["APPROVE", OURS, ["undo m0@0"]],
    ["OBSERVE", OURS, []],
    ["ENFORCE", { ...OURS, ours: false }, []],
  ] as const)("in %s mode, showing %o, leads to %o", (mode, handOver, writes) => {
    const { world, cluster } = oneCluster(workers(5), { mode });
    cluster.editMachine("m0", { handOver });
    world.runTo(100);
    expect(cluster.writes).toEqual(writes);
  });

  it.each([{ kind: "done" }, { kind: "failed", message: "forbidden", retryable: false }] as const)(
    "and that outlasts an undo answered %o is tried once, and raises an alert",
    (result) => {
      const { world, cluster } = oneCluster(workers(5));
      cluster.intercept = () => result;
      cluster.editMachine("m0", { handOver: OURS });
      world.runTo(100);
      cluster.restart();
      expect(world.runTo(100_000).firing()).toMatchObject([{ details: { code: "STRAY_MARK" } }]);
      expect(cluster.repairs.size).toBe(1);
    },
  );
});

it.each([
  ["clock", "WITHDRAWN"],
  [undefined, "IN_PROGRESS"],
] as const)("a waiting mark, in a view that is lost with the cause %s, is %s", (cause, state) => {
  const { world, cluster, shown } = marked();
  cluster.connected = false;
  cluster.engine.see({ kind: "lost", reason: "It is off.", sinceAt: world.now, cause }, world.now);
  world.runTo(320);
  expect([cluster.repair("m0").state, shown() === null]).toEqual([state, cause === "clock"]);
  cluster.reconnect();
  world.runTo(330);
  expect([cluster.repair("m0").state, shown()?.ours]).toEqual(["IN_PROGRESS", true]);
});
