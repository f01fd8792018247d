import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Observation } from "../../../src/core/model/facts.ts";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import type { ClusterRules } from "../../../src/core/model/rules.ts";
import { newlyCondemned, repairsOnEnforcing } from "../../../src/core/preview/consequences.ts";
import { shadowEngine } from "../../../src/core/preview/shadow.ts";
import { at, clusterFacts, condition, healthy, mirror, notReadyFor, policy, workers } from "../facts.ts";
import { World } from "../world.ts";

const NOW = at(0);
const down = (name: string, seconds: number) =>
  healthy(name, {}, { conditions: [condition("Ready", "False", at(-seconds))] });
const noisy = (name: string) =>
  healthy(name, {}, { conditions: [condition("Ready", "True"), condition("Fan", "True", at(-10))] });
const onFan = (timeoutSeconds: number, more = {}): PolicySpec => ({
  checks: { unhealthyNodeConditions: [{ type: "Fan", status: "True", timeoutSeconds, ...more }] },
});
const rulesOf = (...specs: PolicySpec[]): ClusterRules => ({
  mode: "OBSERVE",
  labels: {},
  policies: specs.map((spec, index) => policy(spec, `p${index}`)),
  holds: [],
  trippedBudgets: [],
});

function stored(observations: Observation[], rules: ClusterRules, { facts = {}, stale = false } = {}) {
  const engine = shadowEngine({ id: 1, name: "one" }, rules);
  engine.see({ kind: "synced", facts: clusterFacts(facts), observations: [...workers(8), ...observations] }, NOW);
  if (stale) engine.see({ kind: "lost", reason: "It is down.", sinceAt: NOW }, NOW);
  engine.advance(NOW);
  return { cluster: engine.drain()!.cluster, machines: engine.machines(), remediations: [] };
}

function condemned(observations: Observation[], before: PolicySpec[], after: PolicySpec[], scene = {}) {
  const rules = { before: rulesOf(...before), after: rulesOf(...after) };
  return newlyCondemned(stored(observations, rules.before, scene), rules, NOW).map(({ machineName }) => machineName);
}

const limited = { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 0 } } };
const oneAtATime = { remediation: { maxInFlight: 1 } };

describe("an edit newly condemns", () => {
  test.each<[string, Observation[], PolicySpec[], PolicySpec[]]>([
    ["under a first policy, a Node that is long down", [down("x", 400)], [], [{}]],
    ["a Node whose timer it cuts short", [down("x", 100)], [{}], [{ checks: notReadyFor(50) }]],
    ["a Ready Node on which it starts a timer", [noisy("x")], [{}], [onFan(86_400)]],
    ["a Ready Node whose timer it shortens", [noisy("x")], [onFan(900)], [onFan(600)]],
    ["a Node for which a rule only alerted", [noisy("x")], [onFan(0, { alertOnly: true })], [onFan(0)]],
    ["a Node that only a brake would save", [down("x", 400)], [], [limited]],
    ["a Node that a limit held", [down("x", 400)], [limited], [{}]],
    ["a Ready Node whose timer a tie made harmless", [noisy("x")], [onFan(600), onFan(600)], [onFan(600)]],
    ["a Node that a tie held", [down("x", 400)], [{}, {}], [{}]],
    [
      "by a native policy that another outranks",
      [noisy("x")],
      [{ priority: 1 }],
      [{ priority: 1 }, { ...onFan(0), delivery: "Native" }],
    ],
  ])("%s", (_what, observations, before, after) => {
    expect(condemned(observations, before, after)).toEqual(["x"]);
  });

  test("a Node that the cluster's own check already times", () => {
    const facts = { mirroredChecks: [mirror({ ...onFan(60), paused: true })] };
    expect(condemned([noisy("x")], [], [onFan(600)], { facts })).toEqual(["x"]);
  });

  test("in an unreachable cluster, by what was last seen", () => {
    expect(stored([], rulesOf({}), { stale: true }).machines[0]!.verdict.state).toBe("UNKNOWN");
    expect(condemned([noisy("x")], [{}], [onFan(0)], { stale: true })).toEqual(["x"]);
    expect(condemned([noisy("x")], [{}], [{ checks: notReadyFor(200) }], { stale: true })).toEqual([]);
  });
});

test.each<[string, Observation[], PolicySpec[], PolicySpec[]]>([
  ["starts a timer on a Node that is down", [down("x", 100)], [], [{}]],
  ["lengthens a timer", [noisy("x")], [onFan(600)], [onFan(900)]],
  ["adds a rule that only alerts", [noisy("x")], [{}], [onFan(0, { alertOnly: true })]],
  ["keeps a Machine condemned", [down("x", 400)], [{}], [{ checks: notReadyFor(200) }]],
  ["lets more repairs run at once", [down("x", 400), down("y", 400)], [oneAtATime], [{}]],
  [
    "matches a Machine that is being deleted",
    [{ ...noisy("x"), machine: { ...noisy("x").machine, deletingSince: NOW } }],
    [{}],
    [onFan(0)],
  ],
])("an edit condemns none if it %s", (_what, observations, before, after) => {
  expect(condemned(observations, before, after)).toEqual([]);
});

test("enforcing starts the repairs that are due or queued, and none that a brake holds or a timer delays", () => {
  const scene = [down("x", 400), down("y", 400), down("z", 10)];
  const starts = (spec: PolicySpec) => repairsOnEnforcing(stored(scene, rulesOf(spec)), rulesOf(spec), NOW);
  expect(starts(oneAtATime)).toEqual([
    { machineName: "x", nodeReady: false, message: expect.not.stringContaining("waits") },
    { machineName: "y", nodeReady: false, message: expect.stringContaining("It waits first") },
  ]);
  expect(starts(limited)).toEqual([]);
});

test("no Ready Node is ever repaired after an edit, unless the edit named it or it was to be repaired anyway", () => {
  const spec = fc
    .record({ seconds: fc.constantFrom(0, 60, 900), alertOnly: fc.boolean(), priority: fc.nat(1), other: fc.boolean() })
    .map(
      ({ seconds, alertOnly, priority, other }): PolicySpec => ({
        ...(other ? {} : onFan(seconds, { alertOnly })),
        priority,
      }),
    );
  const specs = fc.array(spec, { maxLength: 2 });
  const repairs = (policies: PolicySpec[]) => {
    const world = new World();
    world.add([...workers(8), noisy("x")], { ...rulesOf(...policies), mode: "ENFORCE" });
    return world.runTo(1000).starts().length > 0;
  };
  fc.assert(
    fc.property(specs, specs, (before, after) => {
      const missed = repairs(after) && !repairs(before) && condemned([noisy("x")], before, after).length === 0;
      expect(missed).toBe(false);
      expect(condemned([noisy("x")], after, after)).toEqual([]);
    }),
    { seed: 15, numRuns: 300 },
  );
});
