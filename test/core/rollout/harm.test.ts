import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Observation } from "../../../src/core/model/facts.ts";
import type { PolicySpec, PolicyVersion } from "../../../src/core/model/policy.ts";
import { judgeBothWays, shadowEngine, withVersions } from "../../../src/core/preview/shadow.ts";
import { findHarm } from "../../../src/core/rollout/harm.ts";
import type { Harm, Undecided } from "../../../src/core/rollout/model.ts";
import { rule } from "../../services/rollouts/support.ts";
import { at, clusterFacts, condition, healthy, mirror, notReadyFor, policy, REBOOT, START } from "../facts.ts";

/** What one Machine looks like at each second. Null: it has gone. */
type Life = (name: string, seconds: number) => Observation | null;

const well: Life = (name) => healthy(name);
const during =
  (type: string, status: string, from: number, to = Infinity): Life =>
  (name, seconds) => {
    const bad = seconds >= from && seconds < to;
    const own = bad ? [condition(type, status, at(from))] : [];
    const ready = type === "Ready" && bad ? [] : [condition("Ready", "True", seconds >= to ? at(to) : undefined)];
    return healthy(name, {}, { conditions: [...ready, ...own] });
  };
const down = (from: number, to = Infinity) => during("Ready", "False", from, to);
const booting =
  (from: number, to: number): Life =>
  (name, seconds) => {
    const up = healthy(name, { createdAt: at(from), nodeName: seconds < to ? null : name });
    return seconds < from ? null : seconds < to ? { ...up, node: { kind: "awaited" } } : up;
  };
const goneAt =
  (life: Life, end: number): Life =>
  (name, seconds) =>
    seconds < end ? life(name, seconds) : null;

interface Scene {
  before: PolicyVersion[];
  after: PolicyVersion[];
  lives: Life[];
  stage: "shadow" | "soak";
  mirrored?: boolean;
}

/** Runs a worker's engine under the version in force, and looks at it as a rollout does, every 10 s for 700 s. */
function watch({ before, after, lives, stage, mirrored }: Scene) {
  const side = (versions: PolicyVersion[]) =>
    new Map(after.map(({ name }) => [name, versions.find((each) => each.name === name) ?? null]));
  const sides = { before: side(before), after: side(after) };
  const old = { mode: "OBSERVE" as const, labels: {}, policies: before, holds: [], trippedBudgets: [] };
  const rules = stage === "soak" ? withVersions(old, sides.after) : old;
  const engine = shadowEngine({ id: 0, name: "" }, rules);
  const facts = clusterFacts({ mirroredChecks: mirrored ? [mirror()] : [] });
  const all = [...lives, ...Array.from({ length: 9 - lives.length }, () => well)];
  const found = { condemned: new Map<string, Harm>(), losing: new Map<string, Harm>(), everUndecided: false };
  let undecided: Undecided[] = [];
  let cluster = null;
  for (let seconds = 0; seconds <= 700; seconds += 10) {
    const now = START + seconds * 1000;
    const observations = all.flatMap((life, index) => life(`m${index}`, seconds) ?? []);
    engine.see({ kind: "synced", facts, observations }, now);
    engine.advance(now);
    engine.settle([], now);
    cluster = engine.drain()?.cluster ?? cluster;
    const machines = [...engine.machines()];
    const present = judgeBothWays(
      { kind: "stored", remembered: { cluster, machines, remediations: [] } },
      rules,
      sides,
      now,
    );
    const measure = findHarm({ machines, present, past: [], undecided }, now);
    ({ undecided } = measure);
    found.everUndecided ||= undecided.length > 0;
    for (const list of ["condemned", "losing"] as const)
      for (const harm of measure[list]) if (!found[list].has(harm.name)) found[list].set(harm.name, harm);
  }
  return { ...found, undecided, condemned: [...found.condemned.values()], losing: [...found.losing.values()] };
}

const v1 = (spec: PolicySpec = {}) => [policy(spec)];
const v2 = (spec: PolicySpec, name = "workers") => [policy(spec, name, 2)];
const waiting = (seconds: number) => v2({ checks: notReadyFor(seconds) });
const withRule = (more: object) =>
  v2({ checks: { unhealthyNodeConditions: [...notReadyFor(300).unhealthyNodeConditions, more as never] } });
const PRESSURE = rule("DiskPressure", "True", 120);
const expression = (text: string) =>
  v2({ checks: { ...notReadyFor(300), unhealthyExpressions: [{ name: "e", expression: text, timeoutSeconds: 60 }] } });

describe.each(["shadow", "soak"] as const)("in a %s", (stage) => {
  it.each([
    ["290 s, and a Node that is down for a moment", v1(), waiting(290), down(10, 20)],
    ["240 s, and a Node that dies", v1(), waiting(240), down(10)],
    ["240 s, and a Node that is replaced before the old deadline", v1(), waiting(240), goneAt(down(10), 270)],
    ["240 s, and a Node that recovers after both deadlines", v1(), waiting(240), down(10, 330)],
    ["75 s, a quarter, and a Node that dies", v1(), waiting(75), down(10)],
    ["10 s, and a Node that is down for less", v1(), waiting(10), down(10, 15)],
    ["a first policy, and a Machine that boots", [], v2({}), booting(10, 400)],
    ["a first policy, and a Node that is down for a while", [], v2({}), down(10, 200)],
    [
      "a new rule, and a condition that clears in time",
      v1(),
      withRule(PRESSURE),
      during("DiskPressure", "True", 10, 100),
    ],
    ["a longer timeout, and a Node that dies", v1(), waiting(9000), down(10)],
  ])("nothing counts against %s", (_what, before, after, life) => {
    expect(watch({ before, after, lives: [life], stage })).toMatchObject({ condemned: [], losing: [], undecided: [] });
  });

  it.each([
    [
      "10 s, and a Node that is down for 60 s",
      v1(),
      waiting(10),
      down(10, 70),
      "Ready=False",
      "waits 10 s, and the old one 300 s",
    ],
    ["74 s, and a Node that dies", v1(), waiting(74), down(10), "Ready=False", "waits 74 s"],
    ["240 s, and a Node that recovers in between", v1(), waiting(240), down(10, 280), "Ready=False", "It recovered at"],
    [
      "a first policy, and a Machine that never joins",
      [],
      v2({}),
      booting(10, 900),
      "Node start-up",
      "No Node has joined",
    ],
    [
      "a short start-up timeout",
      v1(),
      v2({ checks: { ...notReadyFor(300), nodeStartupTimeoutSeconds: 60 } }),
      booting(10, 400),
      "Node start-up",
      "waits 60 s",
    ],
    [
      "a new rule, and a condition that stays",
      v1(),
      withRule(PRESSURE),
      during("DiskPressure", "True", 10),
      "DiskPressure=True",
      "would not repair",
    ],
    [
      "a new rule that only alerts",
      v1(),
      withRule({ ...PRESSURE, alertOnly: true }),
      during("DiskPressure", "True", 10),
      "DiskPressure=True",
      "No rule of the old",
    ],
    [
      "an expression, which we time ourselves",
      v1(),
      expression('machine.metadata.name == "m0"'),
      well,
      "e",
      "would not repair",
    ],
  ])("a Machine counts against %s", (_what, before, after, life, label, evidence) => {
    expect(watch({ before, after, lives: [life], stage }).condemned).toMatchObject([
      { name: "m0", why: { rule: expect.stringContaining(label), evidence: expect.stringContaining(evidence) } },
    ]);
  });

  it("a rule that times most healthy Machines counts without a wait", () => {
    const found = watch({ before: v1(), after: expression("true"), lives: [], stage });
    expect(found.condemned).toHaveLength(9);
    expect(found.everUndecided).toBe(false);
  });

  it.each([
    ["a tie", v2({}, "other"), 9, "same priority"],
    [
      "a higher priority that lacks a rule",
      v2({ priority: 1, checks: { unhealthyNodeConditions: [PRESSURE] } }, "other"),
      9,
      "in place of workers",
    ],
    ["a selector that lets them go", v2({ selector: { matchLabels: { pool: "none" } } }), 9, "no longer select"],
    [
      "a dropped rule, where a Node dies",
      v2({ checks: { unhealthyNodeConditions: [rule("Ready", "Unknown", 300)] } }),
      1,
      "No rule would repair",
    ],
    [
      "a limit that holds every repair",
      v2({ remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 0 } } }),
      1,
      "held",
    ],
  ])("repairs are lost to %s", (_what, after, count, evidence) => {
    const { losing } = watch({ before: v1(), after, lives: [down(10)], stage });
    expect(losing).toHaveLength(count);
    expect(losing[0]?.why).toEqual({
      rule: expect.stringContaining("Ready=False"),
      evidence: expect.stringContaining(evidence),
    });
  });

  it.each([
    ["a higher priority with the same rules", v2({ priority: 1, checks: notReadyFor(400) }, "other"), false],
    ["a lower priority", v2({ priority: -1, checks: { unhealthyNodeConditions: [PRESSURE] } }, "other"), false],
    [
      "a selector that leaves them to the cluster's own check",
      v2({ selector: { matchLabels: { pool: "none" } } }),
      true,
    ],
  ])("no repairs are lost to %s", (_what, after, mirrored) => {
    expect(watch({ before: v1(), after, lives: [down(10)], stage, mirrored }).losing).toEqual([]);
  });
});

it("a version that differs in nothing that matters never halts", () => {
  const start = fc.integer({ min: 0, max: 30 }).map((tens) => tens * 10);
  // No outage ends between the two versions' deadlines, which is the one case in which the shorter timeout matters.
  const life = fc.oneof(
    fc.tuple(start, fc.constantFrom(10, 50, 90, 330, Infinity)).map(([from, length]) => down(from, from + length)),
    fc.tuple(start, fc.integer({ min: 0, max: 400 })).map(([from, length]) => goneAt(down(from), from + length)),
    fc.tuple(start, fc.integer({ min: 10, max: 290 })).map(([from, length]) => booting(from, from + length)),
    start.map((from) => during("DiskPressure", "True", from, from + 100)),
  );
  const version = fc.record({
    seconds: fc.integer({ min: 100, max: 900 }),
    startup: fc.integer({ min: 300, max: 900 }),
    more: fc.subarray([PRESSURE, rule("NeverReported", "True", 0)]),
    remediation: fc.constantFrom({}, { maxInFlight: 1 }, { steps: [REBOOT, { action: "Replace" as const }] }),
    name: fc.constantFrom("workers", "renamed"),
  });
  let undecided = 0;
  const scenes = [version, fc.array(life, { maxLength: 2 }), fc.constantFrom("shadow", "soak")] as const;
  const property = fc.property(...scenes, ({ seconds, startup, more, remediation, name }, lives, stage) => {
    const unhealthyNodeConditions = [...more, ...notReadyFor(seconds).unhealthyNodeConditions];
    const checks = { unhealthyNodeConditions, nodeStartupTimeoutSeconds: startup };
    const found = watch({ before: v1(), after: v2({ checks, remediation, priority: 1 }, name), lives, stage });
    expect(found).toMatchObject({ condemned: [], losing: [] });
    undecided += Number(found.everUndecided);
  });
  fc.assert(property, { seed: 19, numRuns: 50 });
  expect(undecided).toBeGreaterThan(1);
});
