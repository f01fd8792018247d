import { describe, expect, it } from "vitest";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { workers } from "../facts.ts";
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
    ["a child's other rule that fires with it", { extends: "base", ...rules(rule("DiskPressure", "True", 300, CORDON)) }, ["m0@300.001"]],
    ["a child's rule that fires sooner", { extends: "base", ...rules(rule("Ready", "False", 10, CORDON)) }, ["m0@10.001", "m0@300.001"]],
    ["a higher priority's rule that fires sooner", { priority: 1, ...rules(rule("DiskPressure", "True", 10, CORDON)) }, ["m0@10.001", "m0@300.001"]],
  ])("are taken on time in spite of %s, and not when it is unlocked", (_, team, starts) => {
    expect(stepsTaken({ ...REPLACING, locks: { rules: ["Ready"] } }, team)).toEqual({ steps: ["Replace"], starts });
    expect(stepsTaken(REPLACING, team).steps).toEqual(["Cordon"]);
  });

  it("do not restart a repair that has the same steps", () => {
    const steps = [{ action: "Cordon", timeoutSeconds: 900 }, { action: "Replace" }];
    const base = { ...rules(rule("Ready", "False", 300, { steps })), locks: { rules: ["Ready"] } };
    expect(stepsTaken(base, { extends: "base", ...rules(rule("Ready", "False", 10, { steps })) }).starts).toEqual(["m0@10.001"]);
  });
});
