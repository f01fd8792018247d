import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { createClock } from "../../src/services/clock.ts";

beforeEach(() => void vi.useFakeTimers({ now: 1_000_000 }));
afterEach(() => void vi.useRealTimers());

describe("the service's clock", () => {
  it.each([600_000, -600_000])("follows a reference that is %i ms from the system's", async (skew) => {
    const clock = createClock(() => Promise.resolve(Date.now() + skew));
    await clock.align();
    vi.advanceTimersByTime(500);
    expect(Math.abs(clock.now() - (1_000_500 + skew))).toBeLessThanOrEqual(1);
  });

  it("is not moved by a slow answer", async () => {
    const clock = createClock(() => {
      const reading = Date.now();
      vi.advanceTimersByTime(3000);
      return Promise.resolve(reading);
    });
    await clock.align();
    expect(clock.now()).toBe(1_003_000);
  });

  it("stands still rather than go back", async () => {
    const clock = createClock(() => Promise.resolve(Date.now() - 5000));
    const before = clock.now();
    await clock.align();
    expect(clock.now()).toBe(before);
  });
});
