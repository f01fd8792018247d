import { describe, expect, it } from "vitest";
import { coverageKindOf, coverageOf } from "../../../src/core/coverage.ts";
import { healthy, mirror, policy, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const IN_TOPOLOGY = { topologyPart: { kind: "machineDeployment" as const, name: "md-0" } };
const CLASS_DEFAULT = policy({ clusterClass: { name: "base", machineDeploymentClass: "worker" } }, "base-worker");

function topology(relation) {
  const part = { name: "md-0", machineDeploymentClass: "worker", classBlock: null, override: null, effective: null };
  return { className: "base", classNamespace: "default", classFound: true, parts: [{ ...part, relation }] };
}

describe("who checks a Machine", () => {
  it.each([
    ["POLICY", "HealthPolicy workers checks it.", [policy()], [mirror()], {}],
    ["CLASS_DEFAULT", "HealthPolicy base-worker, its class's default, checks it.", [CLASS_DEFAULT], [], {}],
    ["NATIVE", "The cluster's own MachineHealthCheck own checks it.", [], [mirror()], {}],
    ["NONE", "Nothing checks it: MachineHealthCheck own is paused.", [], [mirror({ paused: true })], {}],
    ["NONE", "Nothing checks it: no policy or check selects it.", [], [], {}],
    ["EXEMPT", "It is left out on purpose, or is being deleted.", [policy()], [], { skippedBy: "an annotation" }],
  ])("is %s: %s", (kind, message, policies, mirroredChecks, machine) => {
    const { cluster } = oneCluster([healthy("m0", { ...IN_TOPOLOGY, ...machine })], {
      policies,
      facts: { mirroredChecks, topology: topology("inherits") },
    });
    expect(coverageOf(cluster.records.get("m0"))).toMatchObject({ kind, message });
    expect(cluster.record.counts.byCoverage[kind]).toBe(1);
  });

  it("stays as it was while the cluster cannot be read", () => {
    const { world, cluster } = oneCluster(workers(3));
    cluster.disconnect();
    expect(world.runTo(600).raised()).toEqual(["CLUSTER_UNREACHABLE", "CLUSTER_UNREACHABLE"]);
    expect(cluster.record.counts.byCoverage.POLICY).toBe(3);
  });
});

describe("a dead Node", () => {
  it("never needs no repair when nothing checks it", () => {
    const { world, cluster } = oneCluster(workers(4, "m", IN_TOPOLOGY), {
      policies: [CLASS_DEFAULT],
      facts: { topology: topology("disables") },
    });
    cluster.set("m0", "Ready", "Unknown");
    cluster.setNode("m1", { kind: "deleted" });
    world.runTo(1);
    expect(cluster.decision("m0").message).toMatch(
      /^Its Node is not Ready, and nothing will repair it\. Nothing checks it.*topology switches its health check off/,
    );
    expect(cluster.decision("m1").message).toMatch(/^Its Node has been deleted, and nothing will repair it/);
    expect(cluster.decision("m2").message).toMatch(/^It would not be repaired if it failed/);
  });

  it("does not need one either when it is left out on purpose", () => {
    const { world, cluster } = oneCluster(workers(2, "m", { skippedBy: "an annotation" }));
    cluster.set("m0", "Ready", "False");
    world.runTo(1);
    expect(cluster.decision("m0").message).toMatch(/nothing will repair it\. It is left out on purpose/);
    expect(cluster.decision("m1").message).toBe("No repair is needed.");
  });
});

describe("the alert on lost coverage", () => {
  it.each([
    ["its policy goes", { policies: [policy()] }, (cluster) => cluster.setRules({ policies: [] })],
    ["its own check goes", { facts: { mirroredChecks: [mirror()] } }, (c) => c.setFacts({ mirroredChecks: [] })],
    [
      "its own check is paused",
      { facts: { mirroredChecks: [mirror()] } },
      (cluster) => cluster.setFacts({ mirroredChecks: [mirror({ paused: true })] }),
    ],
    [
      "its topology switches the class default off",
      { policies: [CLASS_DEFAULT], facts: { topology: topology("inherits") } },
      (cluster) => cluster.setFacts({ topology: topology("disables") }),
    ],
  ])("is raised once when %s, outlasts a restart and is resolved by a new check", (_, options, lose) => {
    const { world, cluster } = oneCluster(workers(5, "m", IN_TOPOLOGY), { policies: [], ...options });
    lose(cluster);
    world.runTo(5);
    cluster.restart();
    expect(world.runTo(9).raised()).toEqual([]);
    expect(world.runTo(10).firing()).toMatchObject([{ type: "COVERAGE_LOST", details: { machineCount: 5 } }]);
    cluster.restart();
    expect(world.runTo(600).raised()).toEqual(["COVERAGE_LOST"]);
    cluster.setRules({ policies: [policy()] });
    expect(world.runTo(601).firing()).toEqual([]);
    expect(world.ofType("COVERAGE_RESTORED")).toHaveLength(1);
  });

  it("is not raised for a check that is replaced, for Machines that never had one, or for those that are leaving", () => {
    const replaced = oneCluster(workers(3));
    replaced.cluster.setRules({ policies: [] });
    replaced.world.runTo(5);
    replaced.cluster.setFacts({ mirroredChecks: [mirror()] });
    const never = oneCluster([...workers(2, "a", { labels: { a: "1" } }), ...workers(2, "b")], {
      policies: [policy({ selector: { matchLabels: { a: "1" } } })],
    });
    never.cluster.put(healthy("b9"));
    const leaving = oneCluster(workers(2, "m", { deletingSince: 1 }));
    leaving.cluster.setRules({ policies: [] });
    for (const { world } of [replaced, never, leaving])
      expect(world.runTo(600).ofType("COVERAGE_LOST", "COVERAGE_RESTORED")).toEqual([]);
  });

  it("is raised when a pool's new Machines lack the label, and outlasts their replacement", () => {
    const { world, cluster } = oneCluster(workers(1, "m", { labels: { a: "1" } }), {
      policies: [policy({ selector: { matchLabels: { a: "1" } } })],
    });
    cluster.put(healthy("n0"));
    cluster.remove("m0");
    world.runTo(20);
    cluster.put(healthy("n1"));
    cluster.remove("n0");
    expect(world.runTo(600).firing()).toMatchObject([{ type: "COVERAGE_LOST" }]);
    expect(world.raised()).toHaveLength(1);
  });

  it("keeps the counts equal to the Machines through any changes", () => {
    let seed = 7;
    const pick = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
    const { world, cluster } = oneCluster([]);
    const changes = [
      () => cluster.put(healthy(`m${pick(6)}`, { pool: `p${pick(2)}`, labels: { a: `${pick(2)}` } })),
      () => cluster.editMachine(`m${pick(6)}`, { skippedBy: pick(2) ? "a label" : null }),
      () => cluster.remove(`m${pick(6)}`),
      () => cluster.setRules({ policies: pick(3) ? [policy({ selector: { matchLabels: { a: `${pick(2)}` } } })] : [] }),
      () => cluster.setFacts({ mirroredChecks: pick(2) ? [mirror({ paused: pick(2) === 0 })] : [] }),
      () => cluster.restart(),
    ];
    for (let step = 1; step <= 400; step++) {
      changes[pick(changes.length)]();
      world.runTo(step * 7);
      const { byCoverage } = cluster.record.counts;
      for (const [kind, count] of Object.entries(byCoverage))
        expect(cluster.live().filter((record) => coverageKindOf(record) === kind)).toHaveLength(count);
      expect(world.firing().length).toBeLessThanOrEqual(Math.min(1, byCoverage.NONE));
    }
    expect(world.raised()).toContain("COVERAGE_LOST");
  });
});
