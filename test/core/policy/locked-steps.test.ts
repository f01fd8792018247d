import { describe, expect, it } from "vitest";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { REBOOT, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";
import { family, rule, rules } from "./family.ts";

const CORDON = { steps: [{ action: "Cordon" }] };
const REPLACING = rules(rule("Ready", "False", 300, { steps: [{ action: "Replace" }] }));

function stepsTaken(base: PolicySpec, team: PolicySpec) {
  const { world, cluster } = oneCluster(workers(10), { policies: family({ base, team }) });
  cluster.set("m0", "Ready", "False");
  cluster.set("m0", "DiskPressure", "True");
  world.runTo(400);
  return { steps: cluster.repair("m0").steps.map(({ action }) => action), starts: world.starts() };
}

describe("a locked rule's own steps", () => {
  it.each<[string, PolicySpec, string[]]>([
    [
      "a child's other rule that fires with it",
      { extends: "base", ...rules(rule("DiskPressure", "True", 300, CORDON)) },
      ["m0@300.001"],
    ],
    [
      "a child's rule that fires sooner",
      { extends: "base", ...rules(rule("Ready", "False", 10, CORDON)) },
      ["m0@10.001", "m0@300.001"],
    ],
    [
      "a higher priority's rule that fires sooner",
      { priority: 1, ...rules(rule("DiskPressure", "True", 10, CORDON)) },
      ["m0@10.001", "m0@300.001"],
    ],
  ])("are taken on time in spite of %s, and not when it is unlocked", (_, team, starts) => {
    expect(stepsTaken({ ...REPLACING, locks: { rules: ["Ready"] } }, team)).toEqual({ steps: ["Replace"], starts });
    expect(stepsTaken(REPLACING, team).steps).toEqual(["Cordon"]);
  });

  it("do not restart a repair that has the same steps", () => {
    const steps = [{ action: "Cordon", timeoutSeconds: 900 }, { action: "Replace" }];
    const base = { ...rules(rule("Ready", "False", 300, { steps })), locks: { rules: ["Ready"] } };
    expect(stepsTaken(base, { extends: "base", ...rules(rule("Ready", "False", 10, { steps })) }).starts).toEqual([
      "m0@10.001",
    ]);
  });
});

describe("locked repeats", () => {
  function secondFailure(base: PolicySpec, remediation: object) {
    const team = {
      priority: 1,
      ...rules(rule("Ready", "False", 300)),
      remediation: { steps: [REBOOT], ...remediation },
    };
    const { world, cluster } = oneCluster(workers(10), { policies: family({ base, team }) });
    for (const [status, until] of [
      ["False", 310],
      ["True", 11_000],
      ["False", 11_310],
    ] as const) {
      cluster.set("m0", "Ready", status);
      world.runTo(until);
    }
    return cluster.holds("m0").join() || cluster.decision("m0").steps[0].action;
  }
  const twice = { count: 2, withinSeconds: 86_400 };
  const replacing = { ...twice, steps: [{ action: "Replace" as const }] };

  it.each([
    ["hold under a policy that has none", twice, undefined, "REPEAT_OFFENDER", "Template"],
    ["hold under a policy that would go on", twice, replacing, "REPEAT_OFFENDER", "Replace"],
    ["give their steps under a higher count", replacing, { ...twice, count: 9 }, "Replace", "Template"],
    ["leave a policy's own hold in force", replacing, twice, "REPEAT_OFFENDER", "REPEAT_OFFENDER"],
  ])("%s", (_, repeats, own, locked, unlocked) => {
    expect(secondFailure({ remediation: { repeats }, locks: { brakes: ["repeats"] } }, { repeats: own })).toBe(locked);
    expect(secondFailure({ remediation: { repeats } }, { repeats: own })).toBe(unlocked);
  });
});
