import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { createClock, disagreementWith } from "../../src/services/clock.ts";
import { runCli } from "../cli/support.ts";
import { LONG_NOT_READY, NOT_READY, startFleet } from "../support/fleet.ts";

const HOUR = 3_600_000;

describe("the clock's plausibility", () => {
  beforeEach(() => void vi.useFakeTimers({ now: 100 * HOUR }));
  afterEach(() => void vi.useRealTimers());

  /** A reference that runs on the monotonic timer, so that it and the host's clock can be stepped apart. */
  async function aligned(skew = 0, keepsTimes = true) {
    const reference = { offset: Date.now() - performance.now() + skew, keepsTimes };
    const read = () => Promise.resolve(performance.now() + reference.offset);
    const clock = createClock(read, () => Promise.resolve(reference.keepsTimes));
    await clock.align();
    const step = async (referenceMs: number, hostMs = 0) => {
      reference.offset += referenceMs;
      vi.setSystemTime(Date.now() + hostMs);
      await clock.align();
    };
    return { clock, reference, step, began: clock.now() };
  }

  it.each([2 * HOUR, -2 * HOUR, 62_000])(
    "a jump of %i ms is not followed, and is a problem until undone",
    async (ms) => {
      const { clock, step, began } = await aligned();
      await step(ms);
      expect(clock.now()).toBe(began);
      expect(clock.problem()).toContain("has jumped");
      await step(-ms);
      expect(clock.problem()).toBeNull();
    },
  );

  it.each([
    ["a small step", 0, 59_000, 0],
    ["a host that wakes from sleep", 0, HOUR, HOUR],
    ["a skewed host that wakes from sleep", 600_000, HOUR, HOUR],
    ["a reference that is put right", -HOUR, HOUR, 0],
  ])("%s is followed", async (_, skew, referenceMs, hostMs) => {
    const { clock, step, began } = await aligned(skew);
    await step(referenceMs, hostMs);
    // The reference is read in whole milliseconds.
    expect(Math.abs(clock.now() - began - referenceMs)).toBeLessThanOrEqual(1);
    expect(clock.problem()).toBeNull();
  });

  it("standing still for long is a problem until the reference has caught up", async () => {
    const { clock, step } = await aligned(HOUR);
    await step(-HOUR);
    expect(clock.problem()).toContain("went back");
    vi.advanceTimersByTime(HOUR);
    expect(clock.problem()).toBeNull();
  });

  it("times that come back altered are a problem for as long as they do", async () => {
    const { clock, reference, step } = await aligned(0, false);
    expect(clock.problem()).toContain("TimeZone");
    reference.keepsTimes = true;
    await step(0);
    expect(clock.problem()).toBeNull();
  });

  it("an API server disagrees only beyond the tolerance and the time that its answer took", () => {
    const server = { leastOffset: 0, mostOffset: 30_000 };
    const against = (offset: number) => disagreementWith(server, performance.now() + offset);
    expect([-60_000, 0, 90_000].map(against)).toEqual([null, null, null]);
    expect(against(-60_001)).toContain("1 min behind");
    expect(against(90_001)).toContain("1 min ahead of");
    expect(disagreementWith(null, 0)).toBeNull();
  });
});

it("a service that doubts its clock marks nothing and is not ready, until the doubt ends", async () => {
  const { sim, api, service, repairs, untilWritten } = await startFleet({ clusters: { one: 10 } });
  const doubt = vi.spyOn(service.backend, "clockProblem").mockReturnValue("Postgres's clock has jumped.");
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  expect((await api.untilHeld("one-m0", "STALE_DATA")).decision.holds[0].message).toContain("has jumped");
  expect(await (await fetch(`${service.url}/readyz`)).text()).toContain("has jumped");
  expect(repairs("marked")).toEqual([]);
  doubt.mockRestore();
  await untilWritten("marked", "one-m0");
});

it("a service whose clock is two hours ahead of the clusters' marks nothing, and says why", async () => {
  const fleet = await startFleet({ clusters: { one: 10 }, registration: { method: "POLL", pollIntervalSeconds: 5 } });
  const { sim, api, service, repairs } = fleet;
  // A child logger inherits its methods.
  const logged = vi.spyOn(service.backend.log, "error").mockImplementation(() => {});
  for (const cluster of [null, "one"]) sim.skewClock(cluster, -2 * HOUR);
  const { decision } = await api.untilHeld("one-m0", "STALE_DATA");
  expect(decision.holds[0].message).toMatch(/clock.* about 120 min ahead of the API server's/);
  expect(logged).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("120 min ahead"));

  sim.setCondition("one", "one-m0", { ...NOT_READY, ageSeconds: 1 });
  vi.stubEnv("FLEETMEDIC_URL", service.url).stubEnv("FLEETMEDIC_TOKEN", service.token);
  const doctor = await runCli(["doctor"]).finally(() => vi.unstubAllEnvs());
  expect(doctor).toMatchObject({ code: 1, stdout: expect.stringMatching(/cluster\/.*one: .*120 min ahead/) });
  expect(repairs("marked")).toEqual([]);

  for (const cluster of [null, "one"]) sim.skewClock(cluster, 0);
  sim.setCondition("one", "one-m0", { type: "Ready", status: "True" });
  await api.untilCount({ states: ["HEALTHY"] }, 10);
  expect(repairs("marked")).toEqual([]);
});
