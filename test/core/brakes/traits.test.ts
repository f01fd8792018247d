import { expect, it } from "vitest";
import type { HoldTraits } from "../../../src/core/brakes/brake.ts";
import { BRAKES, HOLD_CODES, OVERRIDABLE_HOLD_CODES, holdTraits } from "../../../src/core/brakes/index.ts";

const where = (test: (traits: HoldTraits) => boolean) => HOLD_CODES.filter((code) => test(holdTraits(code))).join(" ");

it("each hold code is introduced by one brake", () => {
  expect(BRAKES.flatMap(({ codes }) => Object.keys(codes))).toEqual(HOLD_CODES);
});

it("a brake whose hold withdraws a mark is asked before each write", () => {
  const unasked = BRAKES.filter(({ asked }) => !asked.includes("write"));
  expect(unasked.flatMap(({ codes }) => Object.values(codes)).filter(({ withdrawsMark }) => withdrawsMark)).toEqual([]);
});

it("keeps the holds that nobody, or only a fleet-wide admin, may override", () => {
  expect(HOLD_CODES.filter((code) => !OVERRIDABLE_HOLD_CODES.includes(code))).toEqual(
    expect.arrayContaining(["STALE_DATA", "QUEUE_UNAVAILABLE", "NO_OWNER", "OBSERVE_ONLY"]),
  );
  expect(where(({ override }) => override === "fleetAdmin")).toContain("HELD BUDGET");
});

it("does not let a code from a newer version be overridden", () => {
  expect(holdTraits("FROM_THE_FUTURE" as never)).toMatchObject({ override: "never", preview: "held" });
});
