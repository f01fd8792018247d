import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { Bursts } from "../../src/controller/bursts.ts";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";

describe("catching up", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  it.each([
    [24, false],
    [25, true],
  ])("during a batch of %i clusters is %s", (clusters, expected) => {
    const bursts = new Bursts();
    bursts.note(clusters);
    expect(bursts.isCatchingUp).toBe(expected);
  });

  it("ends a second after the last large batch", () => {
    const bursts = new Bursts();
    const [endFirst, endSecond] = [bursts.note(100), bursts.note(100)];
    endFirst();
    vi.advanceTimersByTime(2000);
    endSecond();
    vi.advanceTimersByTime(999);
    expect(bursts.isCatchingUp).toBe(true);
    vi.advanceTimersByTime(1);
    expect(bursts.isCatchingUp).toBe(false);
  });

  it("ends after 15 s although the burst goes on, and begins again only after a calm", () => {
    const bursts = new Bursts();
    const everyHalfSecond = Array.from({ length: 60 }, () => {
      bursts.note(100)();
      vi.advanceTimersByTime(500);
      return bursts.isCatchingUp;
    });
    expect(everyHalfSecond).toEqual([...Array(29).fill(true), ...Array(31).fill(false)]);

    vi.advanceTimersByTime(500);
    bursts.note(100);
    expect(bursts.isCatchingUp).toBe(true);
  });
});

describe("a worker that is catching up", () => {
  afterEach(() => void vi.restoreAllMocks());

  it("takes marks back at once, and afterwards makes only the repairs that are still due", async () => {
    const { sim, api, repairs, untilWritten } = await startFleet({ clusters: { one: 20 } });
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await untilWritten("marked", "one-m0");

    const catchingUp = vi.spyOn(Bursts.prototype, "isCatchingUp", "get").mockReturnValue(true);
    sim.setCondition("one", ["one-m1", "one-m2"], LONG_NOT_READY);
    for (const name of ["one-m1", "one-m2"]) await api.untilRepair(name, "IN_PROGRESS");
    sim.setCondition("one", ["one-m0", "one-m2"], READY);
    for (const name of ["one-m0", "one-m2"]) await api.untilRepair(name, "RECOVERED");
    expect(repairs("withdrawn")).toEqual(["one-m0"]);
    expect(repairs("marked")).toEqual(["one-m0"]);

    catchingUp.mockRestore();
    await untilWritten("marked", "one-m1");
    expect(repairs("marked")).toEqual(["one-m0", "one-m1"]);
  });
});
