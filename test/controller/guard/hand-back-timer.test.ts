import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GuardedCluster } from "../../../src/controller/guard/guarded-cluster.ts";
import { POSTGRES_DOWN } from "../../../src/controller/guard/lease-keeper.ts";

const HAND_BACK_MS = 120_000;
const NO_LEASE = "Its Lease cannot be renewed.";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

/** A cluster whose one check is on standby. `endure` reviews it each second, and says whether it was handed back. */
function guarding() {
  let [readable, notify] = [true, () => {}];
  const checks = [{ name: "a", pause: "ours", mistagged: false, enforceable: true }];
  const guard = {
    view: () => (readable ? { checks, controllerConnected: true } : null),
    leftovers: () => [],
    subscribe(listener: () => void) {
      notify = listener;
      return () => {};
    },
  };
  const cluster = { guard: true, guardVersion: 1, mode: "ENFORCE", removing: false, guardRecord: null };
  const session = { cluster, blindness: null, isQuietlyPaused: false, problem: null };
  const guarded = new GuardedCluster(session as never, guard as never, HAND_BACK_MS, () => {});
  function endure(ms: number, shared: string | null, { managementDown = false } = {}) {
    readable = !managementDown;
    notify();
    let lifted = false;
    for (let passed = 0; passed < ms; passed += 1000) {
      const turn = guarded.review(shared, 0);
      if (turn) guarded.endTurn(turn, true);
      lifted ||= Boolean(turn?.toLift.length);
      vi.advanceTimersByTime(1000);
    }
    return lifted;
  }
  endure(1000, null);
  return endure;
}

test("an obstacle hands a cluster back only once it has lasted, without a break", () => {
  const endure = guarding();
  expect([endure(HAND_BACK_MS, NO_LEASE), endure(1000, null), endure(HAND_BACK_MS, NO_LEASE)]).not.toContain(true);
  expect(endure(1000, NO_LEASE)).toBe(true);
});

test.each([
  ["Postgres", POSTGRES_DOWN, false],
  ["the management cluster", NO_LEASE, true],
])("the time for which %s is down does not count, so its return hands nothing back", (_, shared, managementDown) => {
  const endure = guarding();
  expect(endure(3 * HAND_BACK_MS, shared, { managementDown })).toBe(false);
  expect(endure(HAND_BACK_MS, NO_LEASE)).toBe(false);
  expect(endure(1000, NO_LEASE)).toBe(true);
});
