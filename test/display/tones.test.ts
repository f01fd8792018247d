import { expect, test } from "vitest";
import { stateCell } from "../../src/cli/format.ts";
import { toneOf } from "../../src/display/tones.ts";

test.each([
  ["UNHEALTHY", "bad", "red"],
  ["NEWLY_UNHEALTHY", "bad", "red"],
  ["ROLLED_BACK", "warn", "yellow"],
  ["PROPOSED", "held", "magenta"],
  ["SPARED", "good", "green"],
  ["ARCHIVED", "plain", undefined],
])("%s is %s in the console and %s in the CLI", (value, tone, colour) => {
  expect(toneOf(value)).toBe(tone);
  expect(stateCell(value)).toEqual({ text: value, colour });
});
