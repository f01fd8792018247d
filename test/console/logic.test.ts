import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { throttle } from "../../console/api/throttle.ts";
import { axisOf, percentAt, ticksOf } from "../../console/machine/axis.ts";
import { duration } from "../../console/ui/words.ts";

afterEach(() => void vi.useRealTimers());

test("a throttle rests between runs, and follows every request with a run", async () => {
  vi.useFakeTimers();
  const gaps = fc.array(fc.nat(3000), { minLength: 1, maxLength: 60 });
  const property = fc.asyncProperty(gaps, fc.nat(8000), async (pauses, workMs) => {
    const starts: number[] = [];
    const throttled = throttle(async () => {
      starts.push(performance.now());
      await new Promise((resolve) => setTimeout(resolve, workMs));
    });
    let askedAt = 0;
    for (const pause of pauses) {
      askedAt = performance.now();
      throttled.soon();
      await vi.advanceTimersByTimeAsync(pause);
    }
    await vi.runAllTimersAsync();
    expect(starts.at(-1)).toBeGreaterThanOrEqual(askedAt);
    expect(starts.length).toBeLessThanOrEqual(pauses.length);
    for (const [index, start] of starts.slice(1).entries())
      expect(start - starts[index]!).toBeGreaterThanOrEqual(workMs + 1000);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a throttle does not rest before what a person has just done, and rests again after it", async () => {
  vi.useFakeTimers();
  const work = vi.fn(() => new Promise<void>((resolve) => setTimeout(resolve, 10)));
  const throttled = throttle(work);
  throttled.soon();
  throttled.now();
  await vi.advanceTimersByTimeAsync(30);
  throttled.now();
  await vi.advanceTimersByTimeAsync(30);
  throttled.soon();
  await vi.advanceTimersByTimeAsync(500);
  expect(work).toHaveBeenCalledTimes(3);
});

test("a stopped throttle drops what was asked of it", async () => {
  vi.useFakeTimers();
  const work = vi.fn(async () => {});
  const throttled = throttle(work);
  throttled.soon();
  throttled.soon();
  throttled.stop();
  throttled.soon();
  await vi.runAllTimersAsync();
  expect(work).toHaveBeenCalledTimes(1);
});

test("a timeline's axis keeps the last change and a quarter of its width for the past", () => {
  const untilAt = Date.parse("2026-03-01T12:00:00Z");
  const ms = fc.nat(30 * 86_400_000);
  const property = fc.property(ms, ms, ms, (age, since, ahead) => {
    const focusAt = untilAt - Math.min(since, age);
    const axis = axisOf({ firstAt: untilAt - age, untilAt, focusAt, deadlineAt: untilAt + ahead });
    expect(axis.from).toBeLessThanOrEqual(focusAt);
    expect(percentAt(axis, untilAt)).toBeGreaterThanOrEqual(25);
    const ticks = ticksOf(axis).filter(({ at }) => at >= axis.from && at <= axis.to);
    expect(ticks.length).toBeGreaterThan(0);
    expect(ticks.length).toBeLessThan(10);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [0.4, "0s"],
  [59.6, "1m"],
  [252, "4m 12s"],
  [3601, "1h"],
  [-90, "1m 30s"],
  [183_600, "2d 3h"],
])("%d seconds read as %s", (seconds, text) => {
  expect(duration(seconds)).toBe(text);
});
