import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Step } from "../../../../src/core/steps/index.ts";
import { at, policy, REBOOT, secondsOf, workers } from "../../facts.ts";
import { names, oneCluster } from "../../world.ts";

const DRAIN: Step = { action: "Drain", timeoutSeconds: 900 };
const BLOCKER = { pod: "shop/db-0", budgets: ["db"], reason: "The disruption budget db needs 3 healthy pods." };
const HOLD = { id: "h", target: { kind: "fleet" as const }, actor: "ana", reason: "a drill", expiresAt: at(99_999) };

/** A Node has a deadlock from 0 s on, and a Pod blocks its drain until `freeAt`. */
function draining(freeAt: number, steps: Step[] = [DRAIN, { action: "Replace" }]) {
  const unhealthyNodeConditions = [{ type: "KernelDeadlock", status: "True", timeoutSeconds: 0 }];
  const policies = [policy({ checks: { unhealthyNodeConditions }, remediation: { steps, recoverySeconds: 60 } })];
  const { world, cluster } = oneCluster(workers(9), { policies });
  const rounds: number[] = [];
  cluster.intercept = (order) => {
    if (order.kind !== "perform" || order.step.action !== "Drain") return undefined;
    if (rounds.push(secondsOf(world.now)) === 1) cluster.editNode("m0", { unschedulable: true });
    if (world.now >= at(freeAt)) return { kind: "done" };
    return { kind: "unfinished", message: "The drain is blocked by shop/db-0.", blockers: [BLOCKER], atOnce: false };
  };
  cluster.set("m0", "KernelDeadlock", "True");
  const outage = (status: string) => cluster.set(names("m", 1, 9), "Ready", status);
  const writes = () => cluster.writes.map((write) => write.replace(/\.\d+$/, ""));
  return { world, cluster, rounds, outage, writes };
}

describe("a Drain", () => {
  it("is repeated until it is done, and then leads on at once", () => {
    const { world, cluster, rounds, writes } = draining(12);
    world.runTo(11);
    expect(cluster.decision("m0")).toMatchObject({ action: "REPAIR", message: "The drain is blocked by shop/db-0." });
    expect(cluster.repair("m0").runs).toMatchObject([{ progress: { blockers: [BLOCKER] } }]);
    world.runTo(100);
    expect(rounds.map(Math.floor)).toEqual([0, 5, 10, 15]);
    expect(writes()).toEqual(["Replace m0@15"]);
    expect(cluster.repair("m0").runs[0]).toMatchObject({ end: { cause: "finished" }, progress: undefined });
  });

  it("gives way to the next step at its timeout, having warned of the Pod, and survives a restart", () => {
    const { world, cluster, writes } = draining(Infinity, [DRAIN, REBOOT]);
    const slow = () => world.firing().filter(({ alert }) => alert?.name === "RepairSlow");
    world.runTo(400);
    expect(slow()).toMatchObject([{ message: expect.stringContaining("shop/db-0") }]);
    cluster.restart();
    world.runTo(899);
    expect(writes()).toEqual([]);
    world.runTo(901);
    expect(writes()).toEqual(["Template m0@900"]);
    expect(cluster.repair("m0").runs[0]?.end?.message).toMatch(/not finished in 900 s.*shop\/db-0/);
    expect(slow()).toEqual([]);
  });

  it("as the last step fails at its timeout, and once finished leaves the Machine time to recover", () => {
    const blocked = draining(Infinity, [DRAIN]);
    blocked.world.runTo(901);
    expect(blocked.cluster.repair("m0")).toMatchObject({ state: "FAILED", message: expect.stringContaining("db-0") });
    const drained = draining(0, [DRAIN]);
    drained.world.runTo(1500);
    expect([drained.cluster.repair("m0").state, drained.writes()]).toEqual(["IN_PROGRESS", []]);
  });

  it("stops when the Node recovers, goes on in a relapse, and is undone once the recovery has lasted", () => {
    const { world, cluster, rounds, writes } = draining(Infinity);
    world.after(7, () => cluster.set("m0", "KernelDeadlock", "False"));
    world.after(40, () => cluster.set("m0", "KernelDeadlock", "True"));
    world.after(47, () => cluster.set("m0", "KernelDeadlock", "False"));
    world.runTo(2000);
    expect(rounds.map(Math.floor)).toEqual([0, 5, 40, 45]);
    expect([cluster.repair("m0").state, writes()]).toEqual(["RECOVERED", ["undo m0@107"]]);
  });

  it("stops under a brake, whose time does not count against its timeout", () => {
    const { world, cluster, rounds, outage, writes } = draining(Infinity);
    world.after(102, () => outage("Unknown"));
    world.runTo(1500);
    expect([cluster.holds("m0"), Math.floor(rounds.at(-1)!)]).toEqual([["CLUSTER_OUTAGE"], 100]);
    outage("True");
    world.runTo(2200);
    expect(writes()).toEqual([]);
    world.runTo(2700);
    expect(writes()).toEqual([expect.stringMatching(/^Replace m0/)]);
  });

  it("is taken back under a hold, and its budget is not refunded, as a cordon's is", () => {
    for (const [step, spent] of [
      [DRAIN, 1],
      [{ action: "Cordon", timeoutSeconds: 900 }, 0],
    ] as const) {
      const { world, cluster, writes } = draining(Infinity, [step, { action: "Replace" }]);
      world.budget({ limit: 5 });
      world.after(7, () => cluster.setRules({ holds: [HOLD] }));
      world.runTo(100);
      expect([cluster.repair("m0").state, writes().at(-1)]).toEqual(["WITHDRAWN", "undo m0@7"]);
      expect(world.accounts[0]?.spends).toHaveLength(spent);
    }
  });

  it("stops for good when someone uncordons the Node", () => {
    const { world, cluster, rounds, writes } = draining(Infinity);
    world.after(7, () => cluster.editNode("m0", { unschedulable: false }));
    world.runTo(3000);
    expect([rounds.length, writes()]).toEqual([2, ["undo m0@7"]]);
    expect(cluster.repair("m0")).toMatchObject({ state: "FAILED", message: expect.stringContaining("uncordoned") });
  });

  it("never makes a round for a Node that is well, held or in an outage, whatever happens", () => {
    const happening = fc.tuple(
      fc.integer({ min: 1, max: 200 }),
      fc.constantFrom("sick", "held", "outage", "restart"),
      fc.boolean(),
    );
    let made = 0;
    const property = fc.property(fc.array(happening, { maxLength: 10 }), (happenings) => {
      const { world, cluster, rounds, outage } = draining(Infinity);
      const now = { sick: true, held: false, outage: false, restart: false };
      const round = cluster.intercept;
      cluster.intercept = (order) => {
        expect(order.kind === "undo" || (now.sick && !now.held && !now.outage)).toBe(true);
        return round(order);
      };
      for (const [seconds, what, on] of happenings) {
        world.after(seconds, () => {
          now[what] = on;
          if (what === "sick") cluster.set("m0", "KernelDeadlock", on ? "True" : "False");
          if (what === "held") cluster.setRules({ holds: on ? [HOLD] : [] });
          if (what === "outage") outage(on ? "Unknown" : "True");
          if (what === "restart") cluster.restart();
        });
      }
      world.runTo(260);
      made += rounds.length;
    });
    fc.assert(property, { seed: 21, numRuns: 60 });
    expect(made).toBeGreaterThan(500);
  });
});
