import { expect, test } from "vitest";
import { faultStartOf } from "../../../src/core/judge/fault-start.ts";
import { machineRecord, T0 } from "../../graphql/seed.ts";

const HOUR = 3_600_000;

/** Its Node failed at T0. Its timer began afresh an hour later, as after an outage, and fired an hour after that. */
function rejudged() {
  const record = machineRecord({ name: "m0", state: "UNHEALTHY" });
  record.verdict.checks[0]!.findings[0]!.sinceAt = T0 + HOUR;
  record.verdict.sinceAt = T0 + 2 * HOUR;
  return record;
}

test("a fault dates from its condition's change, though its timer ran afresh", () => {
  const { verdict, observation } = rejudged();
  expect(faultStartOf(verdict, observation)).toBe(T0);
});

test("but not by a Node's clock that is known to be wrong", () => {
  const { verdict, observation } = rejudged();
  if (observation.node.kind === "present") observation.node.facts.clockOffsetSeconds = -7200;
  expect(faultStartOf(verdict, observation)).toBe(T0 + HOUR);
});

test("a healthy Machine has no fault", () => {
  const { verdict, observation } = machineRecord({ name: "m0" });
  expect(faultStartOf(verdict, observation)).toBeNull();
});
