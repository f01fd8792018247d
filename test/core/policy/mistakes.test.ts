import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mistakeIn, mistakesIn } from "../../../src/core/policy/mistakes.ts";
import { PRESETS } from "../../../src/core/presets.ts";
import { at, condition, healthy, mirror, policy, workers } from "../facts.ts";
import { World } from "../world.ts";

const rule = (type: string, test: object) => ({ type, timeoutSeconds: 300, ...test });

describe("a mistake", () => {
  test.each([
    ["Node", rule("Ready", { status: "True" }), 'Did you mean status: "False"?'],
    ["Node", rule("Ready", { status: "True", reasons: ["KubeletReady"] }), 'Did you mean status: "False"?'],
    ["Node", rule("Ready", { statusNot: "False" }), 'Did you mean statusNot: "True"?'],
    ["Node", rule("Ready", { statusNot: "Unknown" }), 'Did you mean statusNot: "True"?'],
    ["Node", rule("DiskPressure", { status: "False" }), 'Did you mean status: "True"?'],
    ["Node", rule("KernelDeadlock", { statusNot: "True" }), 'Did you mean statusNot: "False"?'],
    ["Machine", rule("EtcdPodHealthy", { status: "True" }), 'Did you mean status: "False"?'],
    ["Machine", rule("Paused", { status: "False" }), 'Did you mean status: "True"?'],
    ...["ready", "READY", "Redy", "Raedy", "Readyy", "Ready "].map((type) => [
      "Node",
      rule(type, { status: "False" }),
      "Did you mean Ready?",
    ]),
    ["Node", rule("memory_presure", { status: "True" }), "Did you mean MemoryPressure?"],
    ["Machine", rule("EtcdPodHealty", { status: "False" }), "Did you mean EtcdPodHealthy?"],
  ] as const)("is found for a %s in %j", (holder, written, fix) => {
    expect(mistakeIn(holder as "Node", written as never)?.fix).toBe(fix);
  });

  test.each([
    rule("Ready", { status: "Unknown" }),
    rule("Ready", { statusNot: "True" }),
    rule("DiskPressure", { statusNot: "False" }),
    ...["IOPressure", "CPUPressure", "NetworkAvailable", "KubeletHealthy", "DNSProblem", "constructor"].map((type) =>
      rule(type, { status: "True" }),
    ),
  ])("is not found in %j", (written) => {
    expect(mistakeIn("Node", written)).toBeNull();
  });

  test("is in no preset, and is in each of their rules once its status is turned round or a letter is lost", () => {
    expect(Object.values(PRESETS).flatMap(({ checks }) => mistakesIn(checks))).toEqual([]);
    const rules = Object.values(PRESETS).flatMap(({ checks }) => [
      ...(checks.unhealthyNodeConditions ?? []).map((each) => ["Node", each] as const),
      ...(checks.unhealthyMachineConditions ?? []).map((each) => ["Machine", each] as const),
    ]);
    fc.assert(
      fc.property(fc.constantFrom(...rules), fc.nat(), ([holder, each], place) => {
        const turned = { ...each, status: each.statusNot, statusNot: each.status };
        const lost = place % each.type.length;
        const mistyped = { ...each, type: each.type.slice(0, lost) + each.type.slice(lost + 1) };
        return mistakeIn(holder, turned) !== null && mistakeIn(holder, mistyped)?.field === "type";
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("a stored rule on Ready=True", () => {
  const checks = { unhealthyNodeConditions: [rule("Ready", { status: "True" }), rule("Ready", { status: "False" })] };

  test("keeps its verdict, is flagged and repairs nothing, while the policy's other rules still do", () => {
    const world = new World();
    const sick = healthy("sick", {}, { conditions: [condition("Ready", "False", at(0))] });
    const remediation = { triggerIf: { unhealthyLessThanOrEqualTo: 1 } };
    const cluster = world.add([...workers(5), sick], { policies: [policy({ checks, remediation })] });
    world.runTo(301);
    expect(world.starts()).toEqual(["sick@300.001"]);
    expect(cluster.engine.machines()[0]).toMatchObject({
      verdict: {
        state: "UNHEALTHY",
        checks: [{ warnings: [expect.stringMatching(/Ready=True matches healthy Nodes.*repairs nothing/)] }],
      },
      decision: { action: "HOLD", holds: [{ code: "ALERT_ONLY" }] },
    });
  });

  test("in a cluster's own check is flagged, and still left to that cluster's controller", () => {
    const world = new World();
    const cluster = world.add(workers(1), { policies: [], facts: { mirroredChecks: [mirror({ checks })] } });
    world.runTo(1);
    expect(cluster.engine.machines()[0]).toMatchObject({
      verdict: {
        state: "UNHEALTHY",
        checks: [{ warnings: [expect.stringMatching(/whose Ready is True\. Did you mean/)] }],
      },
      decision: { action: "DEFER" },
    });
  });
});
