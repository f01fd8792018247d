import { describe, expect, it } from "vitest";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { judgeBothWays } from "../../../src/core/preview/shadow.ts";
import { findHarm } from "../../../src/core/rollout/harm.ts";
import { at, clusterFacts, condition, healthy, mirror, notReadyFor } from "../facts.ts";
import { family, rule, rules } from "../policy/family.ts";

type Specs = Record<string, PolicySpec>;

const READY = { checks: notReadyFor(300) };
const DISK = rules(rule("DiskPressure", "True", 60));
const BOTH = rules(...READY.checks.unhealthyNodeConditions, ...DISK.checks.unhealthyNodeConditions);
const LOCKED = { ...READY, locks: { rules: ["Ready"] } };
const ELSEWHERE = { selector: { matchLabels: { pool: "none" } } };
const GUARDED = mirror({ paused: true, guarded: true });

/** What a rollout holds against `after`, in a cluster of five Machines. */
function harmOf(before: Specs, after: Specs, { mirroredChecks = [] as object[], dead = false } = {}) {
  const names = Object.keys({ ...before, ...after });
  const side = (specs: Specs) =>
    new Map(names.map((name) => [name, family(specs).find((each) => each.name === name) ?? null]));
  const first = healthy("m0", {}, dead ? { conditions: [condition("Ready", "False", at(0))] } : {});
  const observations = [first, ...["m1", "m2", "m3", "m4"].map((name) => healthy(name))];
  const present = judgeBothWays(
    { kind: "observed", facts: clusterFacts({ mirroredChecks }), observations },
    { mode: "ENFORCE", labels: {}, policies: family(before), holds: [], trippedBudgets: [] },
    { before: side(before), after: side(after) },
    at(400),
  );
  return findHarm({ machines: present.map((each) => each.before), present, past: [], undecided: [] }, at(400));
}

describe("healthy Machines", () => {
  const team = { priority: 1, ...DISK };

  it.each<[string, Specs, Specs, string]>([
    ["a lock that is lifted", { base: LOCKED, team }, { base: READY, team }, "a base or a lock"],
    [
      "a lock that lets them go",
      { base: LOCKED, team },
      { base: { ...LOCKED, ...ELSEWHERE }, team },
      "a base or a lock",
    ],
    [
      "a child that leaves its base",
      { base: BOTH, team: { extends: "base" } },
      { base: BOTH, team: { priority: 1, ...READY } },
      "a base or a lock",
    ],
    ["dropping the last rule on Ready", { base: BOTH }, { base: DISK }, "no rule left"],
    [
      "making it only alert",
      { base: READY },
      { base: rules(rule("Ready", "False", 300, { alertOnly: true })) },
      "no rule left",
    ],
    [
      "a base that drops it",
      { base: BOTH, team: { extends: "base" } },
      { base: DISK, team: { extends: "base" } },
      "no rule left",
    ],
  ])("lose rules to %s", (_, before, after, evidence) => {
    const { losing } = harmOf(before, after);
    expect(losing).toHaveLength(5);
    expect(losing[0].why?.evidence).toContain(evidence);
  });

  it.each<[string, Specs, Specs]>([
    [
      "a lock that is lifted from a base which they keep",
      { base: LOCKED, team: { extends: "base" } },
      { base: READY, team: { extends: "base" } },
    ],
    ["a policy that drops another of its own rules", { base: BOTH }, { base: READY }],
    ["a base that does", { base: BOTH, team: { extends: "base" } }, { base: READY, team: { extends: "base" } }],
  ])("lose nothing to %s", (_, before, after) => {
    expect(harmOf(before, after).losing).toEqual([]);
  });
});

describe("a guarded check's rules", () => {
  it("are lost to a first policy that lacks them, unlike those of a check that still runs", () => {
    const { losing } = harmOf({}, { team: DISK }, { mirroredChecks: [GUARDED] });
    expect(losing).toHaveLength(5);
    expect(losing[0].why?.evidence).toContain("in place of the guarded MachineHealthCheck own");
    expect(harmOf({}, { team: BOTH }, { mirroredChecks: [GUARDED] }).losing).toEqual([]);
    expect(harmOf({}, { team: DISK }, { mirroredChecks: [mirror()] }).losing).toEqual([]);
  });

  it("take over from a policy that lets the Machines go, unlike those of a check that someone else paused", () => {
    const narrowed = (check: object) =>
      harmOf({ base: READY }, { base: { ...READY, ...ELSEWHERE } }, { mirroredChecks: [check] });
    expect(narrowed(GUARDED).losing).toEqual([]);
    expect(narrowed(mirror({ paused: true })).losing).toHaveLength(5);
  });
});

describe("a dead Node", () => {
  it.each([
    [0, 1],
    ["0%", 1],
    [1, 0],
  ])("under a maxInFlight of %s makes %i Machine lose its repair", (maxInFlight, count) => {
    expect(
      harmOf({ base: READY }, { base: { ...READY, remediation: { maxInFlight } } }, { dead: true }).losing,
    ).toHaveLength(count);
  });

  it.each([
    ["runs", mirror(), 0],
    ["is guarded", GUARDED, 0],
    ["is paused", mirror({ paused: true }), 1],
  ])("counts against a first policy only if the cluster's own check would leave it: one that %s", (_, check, count) => {
    expect(harmOf({}, { base: READY }, { mirroredChecks: [check], dead: true }).condemned).toHaveLength(count);
  });
});
