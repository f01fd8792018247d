import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { KubeError } from "../../src/kube/errors.ts";
import { Pacer } from "../../src/kube/pacer.ts";
import { DEFAULT_TIMING, RetrySchedule } from "../../src/kube/timing.ts";

const NEVER = 3_600_000;

test("a pacer admits in order, shared work first and retries last, and skips whoever has left", async () => {
  const pacer = new Pacer({ slots: 1, idleMs: NEVER, holdMs: NEVER });
  const order: string[] = [];
  const release = await pacer.enter();
  const leaving = new AbortController();
  const join = async (name: string, ...args: Parameters<Pacer["enter"]>) => {
    const done = await pacer.enter(...args);
    order.push(name);
    done();
  };
  const all = Promise.allSettled([
    join("retry", undefined, "retry"),
    join("a"),
    join("gone", leaving.signal),
    join("b"),
    join("shared", undefined, "shared"),
  ]);
  leaving.abort();
  await nextTurn();
  expect(order).toEqual([]);
  release();
  await all;
  expect(order).toEqual(["shared", "a", "b", "retry"]);
});

test.each([
  { idleMs: 10, holdMs: NEVER },
  { idleMs: 40, holdMs: 1 },
])("work that hangs loses its slot: %o", async (pace) => {
  const pacer = new Pacer({ slots: 2, ...pace });
  expect(await Promise.all(Array.from({ length: 8 }, () => pacer.enter()))).toHaveLength(8);
});

test("retries grow to a ceiling, are jittered, start over after recovery, and honour Retry-After", () => {
  const schedule = new RetrySchedule(DEFAULT_TIMING);
  const retries = Array.from({ length: 20 }, () => schedule.failed(new KubeError("server", "")));
  retries.forEach(({ delayMs }, index) => {
    const ceiling = Math.min(100 * 2 ** index, 15_000);
    expect(delayMs).toBeGreaterThanOrEqual(ceiling / 2);
    expect(delayMs).toBeLessThanOrEqual(ceiling);
  });
  expect(new Set(retries.map(({ delayMs }) => delayMs)).size).toBe(20);
  expect([retries[0]?.overdue, retries[19]?.overdue]).toEqual([false, true]);
  schedule.recovered();
  expect(schedule.failed(new KubeError("server", "")).delayMs).toBeLessThanOrEqual(100);
  expect(schedule.failed(new KubeError("throttled", "", { retryAfterMs: 60_000 })).delayMs).toBeGreaterThan(60_000);
});

test("by default a healthy watch ends before it counts as silent, and a dead one is reported within 30 s", () => {
  const { watchSeconds, silenceMs, staleMs } = DEFAULT_TIMING;
  expect(watchSeconds * 1000).toBeLessThan(silenceMs);
  expect(silenceMs).toBeLessThan(staleMs);
  expect(staleMs).toBeLessThan(30_000);
});
