import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffValues } from "../../../src/core/diff.ts";
import { equal } from "../../../src/core/equal.ts";
import type { LabelSelector } from "../../../src/core/model/basics.ts";
import { matchesSelector } from "../../../src/core/selector.ts";
import { impliesSelector } from "../../../src/core/selector-implies.ts";
import {
  countLongerThan,
  DEFAULT_BOUNDS,
  histogram,
  percentile,
  sortedDurations,
} from "../../../src/core/statistics/durations.ts";
import { type Moment, spellsOf } from "../../../src/core/statistics/spells.ts";

const seeded = { seed: 4, numRuns: 500 };

describe("impliesSelector", () => {
  const key = fc.constantFrom("a", "b");
  const value = fc.constantFrom("1", "2");
  const selector: fc.Arbitrary<LabelSelector> = fc.record({
    matchLabels: fc.dictionary(key, value, { maxKeys: 1 }),
    matchExpressions: fc.array(
      fc.oneof(
        fc.record({ key, operator: fc.constantFrom("In", "NotIn"), values: fc.uniqueArray(value, { minLength: 1 }) }),
        fc.record({ key, operator: fc.constantFrom("Exists", "DoesNotExist") }),
      ),
      { maxLength: 2 },
    ),
  });
  const choices = (name: string) => [{}, ...["1", "2", "3"].map((each) => ({ [name]: each }))];
  const everyLabelSet = choices("a").flatMap((a) => choices("b").map((b) => ({ ...a, ...b })));

  it("agrees with trying every set of labels", () => {
    const property = fc.property(selector, selector, (narrow, wide) => {
      const selected = everyLabelSet.filter((labels) => matchesSelector(narrow, labels));
      fc.pre(selected.length > 0);
      expect(impliesSelector(narrow, wide)).toBe(selected.every((labels) => matchesSelector(wide, labels)));
    });
    fc.assert(property, seeded);
  });
});

describe("diffValues", () => {
  it("shows one inserted item as one change", () => {
    expect(diffValues({ rules: [{ a: 1 }, { b: 2 }] }, { rules: [{ c: 3 }, { a: 1 }, { b: 2 }] })).toEqual([
      { path: "rules[0]", from: undefined, to: { c: 3 } },
    ]);
  });

  it("is empty exactly for equal values, and lists only what differs", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.nat(1),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom("a", "b"), tie("value")),
      ),
    }));
    const property = fc.property(value, value, (from, to) => {
      const changes = diffValues(from, to);
      expect(changes.length === 0).toBe(equal(from, to));
      expect(changes.filter((change) => equal(change.from, change.to))).toEqual([]);
    });
    fc.assert(property, seeded);
  });
});

describe("durations", () => {
  it("have percentiles by nearest rank", () => {
    const hundred = sortedDurations(Array.from({ length: 100 }, (_, index) => 100 - index));
    expect([50, 90, 99, 100].map((percent) => percentile(hundred, percent))).toEqual([50, 90, 99, 100]);
    expect(percentile(sortedDurations([]), 50)).toBeNull();
  });

  it("each fall in the one bucket whose bounds hold them", () => {
    const seconds = fc.array(fc.oneof(fc.nat(100_000), fc.constantFrom(0, ...DEFAULT_BOUNDS)));
    const property = fc.property(seconds, (list) => {
      const durations = sortedDurations(list);
      for (const [index, { fromSeconds, toSeconds, count }] of histogram(durations, DEFAULT_BOUNDS).entries()) {
        const inside = list.filter((each) => (index === 0 || each > fromSeconds) && each <= (toSeconds ?? Infinity));
        expect(count).toBe(inside.length);
      }
      expect(countLongerThan(durations, 300)).toBe(list.filter((each) => each > 300).length);
    });
    fc.assert(property, { ...seeded, numRuns: 100 });
  });
});

describe("spells", () => {
  const notReady = { on: "NODE", type: "Ready", status: null, statusNot: "True" } as const;
  const ready = (at: number, status: string, since = at): Moment => ({
    at,
    kind: "conditions",
    on: "NODE",
    readings: [["Ready", status, since]],
  });
  const condemned: Moment = { at: 20, kind: "condemned", types: ["Ready"] };

  it("run on through another bad status and a rewritten timestamp", () => {
    const moments = [ready(10, "False"), ready(20, "Unknown"), ready(30, "Unknown"), ready(40, "True")];
    expect(spellsOf(moments, notReady)).toEqual([{ startAt: 10, endAt: 40, outcome: "cleared" }]);
  });

  it("take the cluster's times after a gap, but not times that cannot be true", () => {
    expect(spellsOf([ready(5, "True"), ready(50, "False", 20), ready(90, "True", 60)], notReady)).toMatchObject([
      { startAt: 20, endAt: 60 },
    ]);
    expect(spellsOf([ready(5, "True"), ready(50, "False", 1), ready(90, "True", 999)], notReady)).toMatchObject([
      { startAt: 50, endAt: 90 },
    ]);
  });

  it.each<[string, Moment[], string]>([
    ["our repair for it", [{ at: 25, kind: "repair", types: ["Ready"] }, ready(30, "True")], "repaired"],
    ["our repair for something else", [{ at: 25, kind: "repair", types: ["Other"] }, ready(30, "True")], "interrupted"],
    ["a verdict that nobody acts on", [condemned, ready(30, "True")], "cleared"],
    ["a verdict and another's hand-over", [condemned, { at: 25, kind: "handedOver" }, ready(30, "True")], "repaired"],
    ["a verdict and a deletion", [condemned, { at: 30, kind: "removed" }], "repaired"],
    ["a scale-down", [{ at: 30, kind: "removed" }], "interrupted"],
    ["a deleted Node", [{ at: 30, kind: "nodeGone" }], "interrupted"],
  ])("end, after %s, as they should", (_name, moments, outcome) => {
    expect(spellsOf([ready(10, "False"), ...moments], notReady)).toEqual([{ startAt: 10, endAt: 30, outcome }]);
  });

  it("do not begin on a Machine that is on its way out", () => {
    expect(spellsOf([ready(5, "True"), { at: 10, kind: "removed" }, ready(20, "Unknown")], notReady)).toEqual([]);
  });
});
