import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Schedule } from "../../src/core/engine/schedule.ts";
import { equal } from "../../src/core/equal.ts";
import { windowClearsAt, windowDeadline } from "../../src/core/judge/timers.ts";
import { parseRange, scale, triggerAllowance } from "../../src/core/limits.ts";
import { nextOpening } from "../../src/core/maintenance-window.ts";
import { expandPresets } from "../../src/core/presets.ts";
import { formatSelector, matchesSelector } from "../../src/core/selector.ts";

const seeded = { seed: 7, numRuns: 300 };

describe("a selector", () => {
  it.each([
    ["In", ["a"], [true, false, false], "constructor in (a)"],
    ["NotIn", ["a"], [false, true, true], "constructor notin (a)"],
    ["Exists", undefined, [true, true, false], "constructor"],
    ["DoesNotExist", undefined, [false, false, true], "!constructor"],
  ] as const)("with %s means what it does in Kubernetes", (operator, values, answers, text) => {
    const selector = { matchExpressions: [{ key: "constructor", operator, values }] };
    expect([{ constructor: "a" }, { constructor: "" }, {}].map((labels) => matchesSelector(selector, labels))).toEqual(
      answers,
    );
    expect(formatSelector(selector)).toBe(text);
  });

  it("tells an empty value from an absent label", () => {
    expect([{ role: "" }, {}].map((labels) => matchesSelector({ matchLabels: { role: "" } }, labels))).toEqual([
      true,
      false,
    ]);
  });
});

describe("limits", () => {
  it("scale without floating-point error", () => {
    expect([scale("29%", 100, "down"), scale("7%", 100, "up"), scale("40%", 2, "down"), scale("20%", 1, "up")]).toEqual(
      [29, 7, 0, 1],
    );
  });

  it("permit nothing where they cannot be read", () => {
    for (const triggerIf of [
      { unhealthyInRange: "[5-3]" },
      { unhealthyLessThanOrEqualTo: "3" },
      { unhealthyLessThanOrEqualTo: -1 },
    ]) {
      expect(triggerAllowance(triggerIf, 10, 10)).toEqual({ allowed: false, remaining: 0 });
    }
  });

  it("read a range only in its exact form", () => {
    const text = fc.string({ unit: fc.constantFrom("[", "]", "-", "1", "9", " ", "\n", "[1-", "9]"), maxLength: 5 });
    fc.assert(
      fc.property(text, (each) => {
        const range = parseRange(each);
        return range === null || (each === `[${range.min}-${range.max}]` && range.min <= range.max);
      }),
      { ...seeded, examples: [["[1-9]"], ["[1-9]\n"], ["[9-1]"]] },
    );
  });
});

it("presets yield to a policy's own rules for the same condition", () => {
  const own = { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 60 }] };
  const checks = expandPresets(["deleted-node", "cluster-api", "network-problem-detector"], own);
  expect(checks.unhealthyNodeConditions.map(({ type }) => type)).toEqual([
    "Ready",
    "ClusterNetworkProblem",
    "HostNetworkProblem",
  ]);
  expect([checks, expandPresets(["deleted-node"], {})].map((each) => each.nodeStartupTimeoutSeconds)).toEqual([600, 0]);
});

it("equality ignores the order of keys and nothing else", () => {
  expect(equal({ a: 1, b: [{ c: null }] }, { b: [{ c: null }], a: 1, d: undefined })).toBe(true);
  const different = [{}, [], null, { a: null }, [null], { a: 0 }, { a: [] }, { a: {} }, [1, 2], [2, 1], "", 0];
  for (const a of different) expect(different.filter((b) => equal(structuredClone(a), b))).toEqual([a]);
});

it("a window's deadlines are those found by counting every second", () => {
  const length = fc.integer({ min: 1, max: 20 });
  fc.assert(
    fc.property(
      fc.array(fc.tuple(length, length), { maxLength: 6 }),
      length,
      fc.nat(40),
      (stretches, timeout, slack) => {
        const window = timeout + slack + 1;
        let sinceAt = 0;
        const past = stretches.map(([bad, good]): [number, number] => {
          const from = sinceAt;
          sinceAt += bad + good;
          return [from, from + bad];
        });
        const badAt = (spans, time) =>
          spans.reduce((sum, [from, to]) => sum + Math.max(0, Math.min(to, time) - Math.max(from, time - window)), 0);
        for (let time = sinceAt + 0.5; time < sinceAt + 2 * window; time += 0.5) {
          expect(time > windowDeadline(sinceAt, past, timeout, window)).toBe(
            badAt([...past, [sinceAt, time]], time) > timeout,
          );
          expect(time < (windowClearsAt(past, timeout, window) ?? 0)).toBe(badAt(past, time) > timeout);
        }
      },
    ),
    { ...seeded, numRuns: 100 },
  );
});

it("the schedule gives each key once, at its earliest time", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(20), fc.option(fc.nat(50))), { size: "large" }), (orders) => {
      const schedule = new Schedule();
      const expected = new Map<string, number>();
      for (const [number, time] of orders) {
        const key = String(number);
        if (time === null) {
          schedule.cancel(key);
          expected.delete(key);
        } else {
          schedule.wake(key, time);
          expected.set(key, Math.min(time, expected.get(key) ?? time));
        }
      }
      const seen = new Map<string, number>();
      for (let time = schedule.nextAt(); time !== null; time = schedule.nextAt()) {
        expect(time).toBeGreaterThan(Math.max(-1, ...seen.values()));
        for (const key of schedule.takeDue(time)) seen.set(key, time);
      }
      expect(seen).toEqual(expected);
    }),
    { ...seeded, numRuns: 50 },
  );
});

describe("a maintenance window", () => {
  it.each([
    [
      "opens on the wall clock after it goes forward",
      "04:00",
      "05:00",
      undefined,
      "2026-03-28T12:00Z",
      "2026-03-29T02:00Z",
    ],
    ["opens at the end of a skipped hour", "02:30", "04:00", undefined, "2026-03-28T12:00Z", "2026-03-29T01:00Z"],
    ["is lost if it lies within that hour", "02:10", "02:50", ["Sun"], "2026-03-28T12:00Z", "2026-04-05T00:10Z"],
    [
      "opens on the wall clock after it goes back",
      "04:00",
      "05:00",
      undefined,
      "2026-10-24T12:00Z",
      "2026-10-25T03:00Z",
    ],
    ["opens twice in a repeated hour", "02:10", "02:20", undefined, "2026-10-25T00:30Z", "2026-10-25T01:10Z"],
    [
      "runs past midnight, into the next week",
      "22:00",
      "04:00",
      ["Sun"],
      "2026-01-19T02:59:30Z",
      "2026-01-19T02:59:30Z",
    ],
    ["is shut at its end", "22:00", "04:00", ["Sun"], "2026-01-19T03:00Z", "2026-01-25T21:00Z"],
    ["lasts a whole day if it ends as it starts", "00:00", "00:00", ["Sat"], "2026-01-17T22:59Z", "2026-01-17T22:59Z"],
  ])("%s", (_, start, end, days, now, opens) => {
    expect(nextOpening({ timeZone: "Europe/Berlin", windows: [{ start, end, days }] }, Date.parse(now))).toBe(
      Date.parse(opens),
    );
  });
});
