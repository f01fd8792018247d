import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { withinWriteWindow } from "../../src/controller/write-window.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** How many milliseconds a write that never ends is left to run. */
async function lifetime(recheck: () => Promise<boolean>, ageMs = 0) {
  const begunAt = performance.now();
  const ended = withinWriteWindow({ checkedAt: begunAt - ageMs, recheck }, async (signal) => {
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    return performance.now() - begunAt;
  });
  await vi.runAllTimersAsync();
  return ended;
}
const never = () => new Promise<boolean>(() => {});

test("a write goes on while its checks pass, up to a limit", async () => {
  expect(await lifetime(async () => true)).toBe(150_000);
});

test("a write ends as soon as a check refuses or fails", async () => {
  expect(await lifetime(async () => false)).toBe(2000);
  expect(await lifetime(() => Promise.reject(new Error("Postgres is down")))).toBe(2000);
});

test("a write ends 5 s after the start of the last check that passed", async () => {
  const slowPass = () => new Promise<boolean>((resolve) => setTimeout(resolve, 2500, true));
  expect(await lifetime(never)).toBe(5000);
  expect(await lifetime(never, 4000)).toBe(1000);
  expect(await lifetime(vi.fn(never).mockImplementationOnce(slowPass))).toBe(7000);
  expect(await lifetime(async () => true, 5000)).toBe(0);
});

test("a quick write is not checked again", async () => {
  const recheck = vi.fn(never);
  expect(await withinWriteWindow({ checkedAt: performance.now(), recheck }, async () => "done")).toBe("done");
  await vi.runAllTimersAsync();
  expect(recheck).not.toHaveBeenCalled();
});
