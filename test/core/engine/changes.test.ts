import { describe, expect, it } from "vitest";
import { at, healthy, policy, workers } from "../facts.ts";
import { names, OWNER, oneCluster } from "../world.ts";

describe("work follows change", () => {
  it("equal facts and rules leave nothing to do and nothing to store", () => {
    const { world, cluster } = oneCluster(workers(5), { mode: "OBSERVE" });
    cluster.setNode("m0", { kind: "deleted" });
    const { engine } = world.runTo(10).clusters[0];
    const observations = structuredClone([...cluster.truth.values()]);
    engine.see({ kind: "synced", facts: structuredClone(cluster.facts), observations }, at(20));
    engine.see({ kind: "machine", observation: observations[1] }, at(20));
    engine.see({ kind: "problems", problems: [] }, at(20));
    engine.setRules(structuredClone(cluster.rules), at(20));
    expect([engine.nextDueAt(), engine.advance(at(20)), engine.drain()]).toEqual([null, [], null]);
  });

  it("one change looks at no other Machine, however many are held", () => {
    const looks = new Set<string>();
    const watched = workers(500).map(({ machine, node }) => ({
      node,
      get machine() {
        looks.add(machine.name);
        return machine;
      },
    }));
    for (const { node } of watched.slice(100)) node.facts.conditions[0].status = "Unknown";
    const policies = [
      policy({ remediation: { maxInFlight: "20%", triggerIf: { unhealthyLessThanOrEqualTo: "40%" } } }),
    ];
    const { cluster } = oneCluster(watched, { policies });
    expect(cluster.record.counts.held).toBe(400);
    looks.clear();
    cluster.set("m0", "Ready", "False");
    cluster.engine.advance(at(1));
    expect(cluster.engine.drain().machines).toHaveLength(1);
    expect([...looks]).toEqual(["m0"]);
  });

  it("the cluster's record is left out unless it has changed", () => {
    const { cluster } = oneCluster(workers(5));
    cluster.editNode("m0", { labels: { rack: "7" } });
    cluster.engine.advance(at(1));
    expect(cluster.engine.drain()).toMatchObject({ cluster: null, events: [], history: [{ kind: "NODE" }] });
  });

  it("records that were handed out are never changed afterwards", () => {
    const { world, cluster } = oneCluster(workers(9), { owner: OWNER });
    cluster.set(names("m", 0, 2), "Ready", "False");
    const copies = [0, 301, 310, 330, 500].map((seconds) => {
      world.runTo(seconds);
      const records = [cluster.record, ...cluster.records.values(), ...cluster.repairs.values()];
      return [records, structuredClone(records)];
    });
    for (const [records, copy] of copies) expect(records).toEqual(copy);
  });
});

describe("history", () => {
  it("has every change of conditions, taints, labels and presence, whether or not a policy looks", () => {
    const { world, cluster } = oneCluster([healthy("m0", { labels: { old: "1" } })], { policies: [] });
    cluster.history.length = 0;
    cluster.set("m0", "NTPProblem", "True");
    cluster.set("m0", "NTPProblem", "True", { message: "drift" });
    cluster.editNode("m0", { taints: [{ key: "gpu", value: "lost", effect: "NoSchedule", addedAt: null }] });
    cluster.editMachine("m0", { labels: { new: "2" } });
    cluster.setNode("m0", { kind: "deleted" });
    cluster.remove("m0");
    world.runTo(1);
    expect(cluster.history.flatMap(({ data }) => data.changes.map(Object.values))).toEqual([
      ["condition", "NTPProblem", null, "True"],
      ["other", "NTPProblem.message", "", "drift"],
      ["taint", "gpu:NoSchedule", null, "lost"],
      ["label", "old", "1", null],
      ["label", "new", null, "2"],
      ["presence", "Node", "present", "deleted"],
      ["presence", "Machine", "present", null],
    ]);
    expect([cluster.records.get("m0").goneAt, cluster.record.counts.byState.UNCHECKED]).toEqual([at(0), 0]);
  });

  it("tells a fault's story in order", () => {
    const { world, cluster } = oneCluster(workers(5));
    world.events.length = 0;
    cluster.set("m0", "Ready", "False", { reason: "KubeletNotReady", message: "PLEG is not healthy" });
    world.runTo(301);
    expect(world.events.slice(0, 3).map(({ type, message }) => `${type} ${message}`)).toEqual([
      "VERDICT_CHANGED m0 is SUSPECT. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.",
      "VERDICT_CHANGED m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.",
      "REMEDIATION_STARTED m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.",
    ]);
  });

  it("reports a malformed object once", () => {
    const { world, cluster } = oneCluster(workers(1));
    for (const message of ["bad time", "worse time"]) {
      cluster.engine.see({ kind: "problems", problems: [{ kind: "Node", name: "n", message }] }, at(0));
    }
    expect(world.runTo(1).ofType("OBJECT_MALFORMED")).toHaveLength(1);
    expect(cluster.record.problems).toMatchObject([{ message: "worse time" }]);
  });
});
