import { describe, expect, test } from "vitest";
import { guardEvents, reviewWatchdog } from "../../../src/core/guard/events.ts";
import { type CheckPause, type GuardRecord, isActive, mayHoldPauses } from "../../../src/core/guard/model.ts";
import { type GuardInput, MOST_PAUSES, PAUSE_WINDOW_MS, reviewGuard } from "../../../src/core/guard/review.ts";
import { repairerOf, standingOf } from "../../../src/core/guard/standing.ts";
import { seeded } from "../../faults/random.ts";

const ON = { guard: true, guardVersion: 1, mode: "ENFORCE", removing: false } as const;
const BLIND = { message: "Cannot read nodes.", shared: false };
const check = (name: string, pause: CheckPause["pause"], fields = {}) => ({
  name,
  pause,
  mistagged: false,
  enforceable: true,
  ...fields,
});

function review(before: GuardRecord | null, checks: CheckPause[] | null, fields: Partial<GuardInput> = {}) {
  const calm = { justPaused: [], obstacle: null, quietlyPaused: false, failure: null, now: 0 };
  return reviewGuard(before, { settings: ON, checks, ...calm, ...fields });
}
const guarding = () => review(null, [check("a", "ours")]).record;

describe("a cluster's guard", () => {
  test("pauses what runs, and leaves alone others' pauses and what it cannot enforce", () => {
    const others = [check("b", "theirs"), check("c", "none", { enforceable: false })];
    expect(review(null, [check("a", "none"), ...others])).toMatchObject({ toPause: ["a"], toLift: [] });
    const { record } = review(null, [check("a", "ours"), ...others]);
    expect(record).toMatchObject({ state: "GUARDING", paused: ["a"] });
    expect(record.message).toMatch(/Someone else has paused b.*cannot enforce c/);
  });

  test.each([
    [{ settings: { ...ON, guard: false } }, "OFF"],
    [{ settings: { ...ON, removing: true } }, "OFF"],
    [{ settings: { ...ON, mode: "OBSERVE" } }, "OBSERVING"],
    [{ obstacle: { ...BLIND, overdue: true } }, "HANDED_BACK"],
    [{ quietlyPaused: true }, "HANDED_BACK"],
  ] as const)("hands back given %j", (fields, state) => {
    const lifting = review(guarding(), [check("a", "ours"), check("b", "theirs")], fields);
    expect([lifting.record.state, lifting.toLift, lifting.toPause]).toEqual(["HANDING_BACK", ["a"], []]);
    expect(review(lifting.record, null, fields).record.state).toBe("HANDING_BACK");
    expect(review(lifting.record, [check("a", "none")], fields).record.state).toBe(state);
  });

  test("keeps its pauses through a passing obstacle, and places no new one", () => {
    const obstacle = { ...BLIND, overdue: false };
    expect(review(guarding(), [check("a", "ours"), check("b", "none")], { obstacle })).toMatchObject({
      toLift: [],
      toPause: [],
    });
  });

  function removedEvery(ms: number, fields: Partial<GuardInput> = {}) {
    let record: GuardRecord | null = null;
    for (let turn = 0; turn < MOST_PAUSES; turn++) {
      ({ record } = review(record, [check("a", "ours"), check("b", "ours")], { justPaused: ["a"], now: turn * ms }));
      ({ record } = review(record, [check("a", "none"), check("b", "ours")], { now: turn * ms + 1, ...fields }));
    }
    return record;
  }

  test("stops pausing only the check whose pause keeps being removed, until it is turned on again", () => {
    const record = removedEvery(600_000);
    expect(record).toMatchObject({ state: "CONTESTED", contested: ["a"], alert: "GuardContested" });
    const checks = [check("a", "none"), check("b", "ours")];
    expect(review(record, checks, { now: 9 * PAUSE_WINDOW_MS })).toMatchObject({ toPause: [], toLift: [] });
    const again = review(record, checks, { settings: { ...ON, guardVersion: 2 } });
    expect(again.toPause).toEqual(["a"]);
    expect(guardEvents({ id: 1, name: "one" }, record, again.record, 0)).toMatchObject([{ type: "GUARD_RESTORED" }]);
  });

  test("does not count rare removals, or those that the watchdog may have made", () => {
    expect(removedEvery(PAUSE_WINDOW_MS / 2).state).toBe("TAKING_OVER");
    expect(removedEvery(1000, { obstacle: { ...BLIND, overdue: false } }).state).toBe("TAKING_OVER");
  });

  test("whatever happens and whichever writes are lost, records before it pauses and comes to rest", () => {
    for (let seed = 1; seed <= 200; seed++) {
      const generator = seeded(seed);
      const random = () => generator.between(0, 1);
      const pick = <T>(...options: T[]) => generator.pick(options);
      const truth = new Map<string, CheckPause["pause"]>();
      let record: GuardRecord | null = null;
      let settings: GuardInput["settings"] = ON;
      for (let turn = 0; turn < 40; turn++) {
        const calm = turn >= 37;
        if (!calm && random() < 0.4) truth.set(pick("a", "b"), pick("none", "theirs"));
        if (!calm && random() < 0.2)
          settings = { ...ON, guard: pick(true, false), mode: pick("OBSERVE", "ENFORCE"), guardVersion: turn };
        const seen = calm || random() < 0.8 ? [...truth].map(([name, pause]) => check(name, pause)) : null;
        const result = review(record, seen, { settings, now: turn });
        ({ record } = result);
        const written = (names: string[]) => names.filter(() => calm || random() < 0.6);
        expect([...result.toPause, ...result.toLift].map((name) => truth.get(name))).not.toContain("theirs");
        for (const name of written(result.toPause)) truth.set(name, "ours");
        for (const name of written(result.toLift)) truth.set(name, "none");
        expect(![...truth.values()].includes("ours") || mayHoldPauses(record), `seed ${seed}`).toBe(true);
      }
      expect([...truth.values()], `seed ${seed}`).not.toContain(isActive(settings) ? "none" : "ours");
      expect(standingOf(settings, record).settled).toBe(true);
    }
  });
});

describe("who repairs", () => {
  const running = { name: "a", paused: false };
  const standby = { name: "a", paused: true, guarded: true } as const;
  const usual = {
    mode: "ENFORCE",
    removing: false,
    record: null,
    hasPolicy: false,
    connected: true,
    paused: false,
    held: false,
  } as const;

  test.each([
    ["CLUSTER", { checks: [running] }],
    ["BOTH", { checks: [running], hasPolicy: true }],
    ["CLUSTER", { checks: [running], hasPolicy: true, mode: "OBSERVE" }],
    ["FLEETMEDIC", { checks: [standby], record: guarding() }],
    ["NOBODY", { checks: [{ name: "a", paused: true }] }],
    ["NOBODY", { checks: [standby], paused: true }],
    ["NOBODY", { checks: [standby], record: guarding(), held: true }],
    ["CLUSTER", { checks: [running], hasPolicy: true, held: true }],
    ["NOBODY", { checks: [standby], connected: false, record: guarding() }],
    ["CLUSTER", { checks: [standby], connected: false, record: { ...guarding(), paused: [] as string[] } }],
  ] as const)("is %s given %j", (who, fields) => {
    expect(repairerOf({ ...usual, ...fields }).who).toBe(who);
  });
});

test("a firing of the watchdog is reported once, and its alert ends later", () => {
  const registration = { id: 1, name: "prod" };
  const seen = {
    inUse: true,
    needsWatchdog: true,
    leaseProblem: null,
    report: { reporting: true, firedStamp: "noon" },
  };
  const first = reviewWatchdog(registration, null, seen, 0);
  expect(first.events.map(({ alert }) => alert.name)).toEqual(["WatchdogFired"]);
  expect(reviewWatchdog(registration, first.record, seen, 60_000).events).toEqual([]);
  expect(reviewWatchdog(registration, first.record, seen, 900_000).events).toMatchObject([
    { alert: { status: "RESOLVED" } },
  ]);
  const silent = { ...seen, report: { ...seen.report, reporting: false } };
  expect(reviewWatchdog(registration, first.record, silent, 1).events).toMatchObject([
    { alert: { name: "WatchdogMissing" } },
  ]);
  expect(reviewWatchdog(registration, first.record, { ...silent, needsWatchdog: false }, 1).events).toEqual([]);
});
