import { describe, expect, it } from "vitest";
import { evaluateCluster } from "../../../src/core/evaluate.ts";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { policyValues } from "../../../src/core/provenance.ts";
import { SeededRandom } from "../../../src/demo/seeded-random.ts";
import { at, clusterFacts, mirror, workers } from "../facts.ts";
import { names, oneCluster } from "../world.ts";
import { family, rule, rules } from "./family.ts";

const READY = rules(rule("Ready", "False", 300));
const LOCKS = { rules: ["Ready"] };
const DISK = rules(rule("DiskPressure", "True", 60));

function failOne(policies: Record<string, PolicySpec>, seconds = 1000) {
  const { world, cluster } = oneCluster(workers(10, "m", { labels: { pool: "a" } }), { policies: family(policies) });
  cluster.set("m0", "Ready", "False");
  world.runTo(seconds);
  return { world, cluster };
}

describe("a locked rule", () => {
  it.each<[string, Record<string, PolicySpec>]>([
    ["a higher priority that lacks it", { team: { priority: 100, ...DISK } }],
    ["a higher priority with a longer timeout", { team: { priority: 100, ...rules(rule("Ready", "False", 9000)) } }],
    ["a child with a longer timeout", { team: { extends: "base", ...rules(rule("Ready", "False", 9000)) } }],
    [
      "a child that only alerts",
      { team: { extends: "base", ...rules(rule("Ready", "False", 300, { alertOnly: true })) } },
    ],
    ["a child's preset", { team: { extends: "base", presets: ["gardener"] } }],
    ["a grandchild", { mid: { extends: "base" }, team: { extends: "mid", ...rules(rule("Ready", "False", 9000)) } }],
    ["a narrower selector", { team: { priority: 1, selector: { matchLabels: { pool: "a" } } } }],
    ["a tie with it", { team: DISK }],
    ["a tie above it", { one: { priority: 5 }, two: { priority: 5 } }],
    ["a tie of its children", { one: { extends: "base" }, two: { extends: "base" } }],
    ["native delivery", { team: { priority: 1, delivery: "Native", ...DISK } }],
  ])("repairs on time in spite of %s, which stops it when unlocked", (_, others) => {
    expect(failOne({ base: { ...READY, locks: LOCKS }, ...others }).world.starts()).toEqual(["m0@300.001"]);
    expect(failOne({ base: READY, ...others }, 500).world.starts()).toEqual([]);
  });

  it("may be made sooner, and does not reach Machines that its policy does not select", () => {
    const sooner = { priority: 1, ...rules(rule("Ready", "False", 60)) };
    expect(failOne({ base: { ...READY, locks: LOCKS }, sooner }).world.starts()).toEqual(["m0@60.001"]);
    const elsewhere = { ...READY, locks: LOCKS, selector: { matchLabels: { pool: "b" } } };
    expect(failOne({ elsewhere, team: DISK }).cluster.verdict("m0").state).toBe("HEALTHY");
  });

  it("holds from a class default, which ranks below everything", () => {
    const part = { name: "md", machineDeploymentClass: "worker", relation: "inherits" };
    const topology = { className: "standard", classNamespace: "default", parts: [part] } as never;
    const base = { ...READY, locks: LOCKS, clusterClass: { name: "standard", machineDeploymentClass: "worker" } };
    const machines = workers(5, "m", { topologyPart: { kind: "machineDeployment", name: "md" } });
    const { world, cluster } = oneCluster(machines, { policies: family({ base, team: DISK }), facts: { topology } });
    cluster.set("m0", "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["m0@300.001"]);
  });

  it("holds where a guarded check would wait longer", () => {
    const guarded = mirror({ guarded: true, ...rules(rule("Ready", "False", 9000)) });
    const policies = family({ base: { ...READY, locks: LOCKS }, team: { priority: 1, delivery: "Native", ...DISK } });
    const { world, cluster } = oneCluster(workers(5), { policies, facts: { mirroredChecks: [guarded] } });
    cluster.set("m0", "Ready", "False");
    expect(world.runTo(400).starts()).toEqual(["m0@300.001"]);
  });

  it("is named in the verdict, in each value's origin and by evaluate", () => {
    const policies = { base: { ...READY, locks: LOCKS }, team: { priority: 1, ...DISK } };
    const { cluster } = failOne(policies);
    expect(cluster.verdict("m0").checks[0].source).toMatchObject({
      origin: "HealthPolicy team, version 1, under the locks of base (version 1)",
      lockedBy: [{ name: "base", version: 1 }],
    });
    const [base, team] = family(policies);
    expect(policyValues(team, null, [base]).slice(1, 3)).toMatchObject([
      { value: { type: "Ready" }, origin: "HealthPolicy base, version 1 (locked)", lockedBy: "base" },
      { value: { type: "DiskPressure" }, origin: "HealthPolicy team, version 1" },
    ]);
    const snapshot = { labels: {}, facts: clusterFacts(), observations: [...cluster.truth.values()] };
    expect(evaluateCluster(snapshot, [base, team], at(1000))[1]).toMatchObject({
      expectedMachines: 10,
      currentHealthy: 9,
    });
  });

  it("fires no later than its own timeout, whatever other policies are written", () => {
    const random = new SeededRandom("locks");
    const pick = <T>(...options: T[]) => options[Math.floor(random.between(0, options.length))];
    for (let round = 0; round < 60; round++) {
      const policies: Record<string, PolicySpec> = { base: { ...READY, locks: LOCKS } };
      for (const name of ["a", "c", "d"]) {
        const more = pick({}, { alertOnly: true }, { reasons: ["Other"] }, { withinSeconds: 99_000 });
        policies[name] = {
          extends: pick(undefined, ...Object.keys(policies)),
          priority: pick(undefined, -1, 0, 5),
          selector: pick(undefined, { matchLabels: { pool: pick("a", "b") } }),
          ...pick({}, DISK, rules(rule("Ready", "False", pick(100, 300, 900), more))),
        };
      }
      expect(failOne(policies, 301).world.starts(), JSON.stringify(policies)).toHaveLength(1);
    }
  });
});

describe("a locked brake", () => {
  const loose = { maxInFlight: "100%", brakes: { clusterOutage: { enabled: false }, zoneOutage: { enabled: false } } };

  it.each<[string, object, string]>([
    ["clusterOutage", {}, "CLUSTER_OUTAGE"],
    ["triggerIf", { triggerIf: { unhealthyLessThanOrEqualTo: 5 } }, "TRIGGER_IF"],
    ["maxInFlight", { maxInFlight: 2 }, "MAX_IN_FLIGHT"],
    ["maintenance", { maintenance: { windows: [{ start: "01:00", end: "02:00" }] } }, "OUTSIDE_WINDOW"],
  ])(
    "%s holds under policies that divide the Machines and turn it off, but not unlocked",
    (brake, remediation, code) => {
      const heldBy = (locks: object) => {
        const half = (side: string) => ({
          priority: 1,
          selector: { matchLabels: { side } },
          ...READY,
          remediation: loose,
        });
        const machines = ["a", "b"].flatMap((side) => workers(5, side, { labels: { side } }));
        const policies = family({ base: { ...locks, remediation }, a: half("a"), b: half("b") });
        const { world, cluster } = oneCluster(machines, { policies });
        cluster.set([...names("a", 0, 4), ...names("b", 0, 4)], "Ready", "False");
        world.runTo(400);
        return [...new Set(names("b", 0, 4).flatMap(cluster.holds))];
      };
      expect(heldBy({ locks: { brakes: [brake] } })).toEqual([code]);
      expect(heldBy({})).toEqual([]);
    },
  );

  it("leaves a stricter value of the governing policy in force", () => {
    const base = { locks: { brakes: ["*" as const] }, remediation: { maxInFlight: "50%" } };
    const team = { priority: 1, ...READY, remediation: { maxInFlight: 1, brakes: { chain: { retryLimit: 1 } } } };
    const { world, cluster } = oneCluster(workers(10), { policies: family({ base, team }) });
    cluster.set(["m0", "m1"], "Ready", "False");
    expect(world.runTo(400).starts()).toHaveLength(1);
    const [locking, governing] = family({ base, team });
    const values = Object.fromEntries(policyValues(governing, null, [locking]).map(({ path, value }) => [path, value]));
    expect(values).toMatchObject({
      "remediation.brakes.chain.retryLimit": 1,
      "remediation.maxInFlight": 1,
      "locks.base.remediation.maxInFlight": "50%",
    });
  });
});
