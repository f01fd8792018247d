import { describe, expect, it } from "vitest";
import { freezePeriod } from "../../../src/core/freeze.ts";
import type { OperatorHold } from "../../../src/core/model/rules.ts";
import { timeText } from "../../../src/core/words.ts";
import { validatePolicySpec } from "../../../src/manifests/validate.ts";
import { at, notReadyFor, policy, workers } from "../facts.ts";
import { family } from "../policy/family.ts";
import { oneCluster } from "../world.ts";

const hold = (fields: Partial<OperatorHold>): OperatorHold => ({
  id: "h",
  target: { kind: "fleet" },
  actor: "ann",
  reason: "power work",
  expiresAt: at(1000),
  ...fields,
});

function twoZones(options: object) {
  const machines = ["a", "b"].flatMap((zone) => workers(5, zone, { labels: { rack: zone } }, { zone }));
  const scene = oneCluster(machines, options);
  scene.cluster.set(["a0", "b0"], "Ready", "False");
  return scene;
}

describe("a hold", () => {
  it.each([{ zone: "a" }, { selector: { matchLabels: { rack: "a" } } }])(
    "on %j holds only those Machines",
    (fields) => {
      const { world } = twoZones({ holds: [hold(fields)] });
      expect(world.runTo(2000).starts()).toEqual(["b0@300.001", "a0@1000"]);
    },
  );

  it("on a zone still covers a Machine whose Node is deleted", () => {
    const { world, cluster } = twoZones({ holds: [hold({ zone: "a" })] });
    cluster.setNode("a1", { kind: "deleted" });
    world.runTo(10);
    expect(cluster.decision("a1").holds).toMatchObject([{ message: "ann holds the zone a: power work." }]);
  });

  it("stops nothing before its start, and from then on without being announced", () => {
    const startsOf = (seconds: number) =>
      twoZones({ holds: [hold({ startsAt: at(seconds) })] })
        .world.runTo(900)
        .starts();
    expect(startsOf(301)).toHaveLength(2);
    expect(startsOf(300)).toEqual([]);
  });
});

describe("a freeze", () => {
  const TODAY = { start: "2026-01-15", reason: "Peak sales" };
  const frozen = (...freezes) => ({ policies: [policy({ remediation: { freezes } })] });
  const NOON_TO_MIDNIGHT = 12 * 3600;

  it("holds repairs to the end of its last day, with one alert, and not on other days", () => {
    const { world, cluster } = twoZones(frozen(TODAY));
    world.runTo(3600);
    expect(cluster.decision("a0").holds).toMatchObject([
      { code: "FROZEN", message: "Repairs are frozen until 2026-01-16T00:00:00Z: Peak sales." },
    ]);
    expect(world.raised()).toEqual(["MACHINE_HELD"]);
    expect(world.runTo(NOON_TO_MIDNIGHT).starts()).toEqual([`a0@${NOON_TO_MIDNIGHT}`, `b0@${NOON_TO_MIDNIGHT}`]);
    const others = frozen({ start: "2026-01-01", end: "2026-01-14" }, { start: "2026-01-16" });
    expect(twoZones(others).world.runTo(400).starts()).toHaveLength(2);
  });

  it.each([true, false])("with exceptDeletedNodes %s", (exceptDeletedNodes) => {
    const { world, cluster } = twoZones(frozen({ ...TODAY, exceptDeletedNodes }));
    cluster.setNode("a1", { kind: "deleted" });
    expect(world.runTo(400).starts()).toEqual(exceptDeletedNodes ? ["a1@0"] : []);
  });

  it("of a base is added to by a child, and binds a higher priority only if it is locked", () => {
    const base = { checks: notReadyFor(300), remediation: { freezes: [TODAY] } };
    const other = { priority: 1, checks: notReadyFor(300), remediation: { freezes: [{ start: "2030-01-01" }] } };
    const starts = (specs) =>
      twoZones({ policies: family(specs) })
        .world.runTo(400)
        .starts().length;
    expect(starts({ base, child: { extends: "base", ...other } })).toBe(0);
    expect(starts({ base: { ...base, locks: { brakes: ["freezes"] } }, other })).toBe(0);
    expect(starts({ base, other })).toBe(2);
  });

  it.each([
    ["Europe/Berlin", "2027-03-28", "2027-03-27T23:00:00Z", "2027-03-28T22:00:00Z"],
    ["Asia/Kathmandu", "2027-01-01", "2026-12-31T18:15:00Z", "2027-01-01T18:15:00Z"],
    // Its clocks go from 23:59 to 01:00.
    ["America/Sao_Paulo", "2018-11-04", "2018-11-04T03:00:00Z", "2018-11-05T02:00:00Z"],
  ])("in %s on %s lasts from %s to %s", (timeZone, start, from, until) => {
    expect(Object.values(freezePeriod({ start, timeZone })).map(timeText)).toEqual([from, until]);
  });

  it.each([
    [{ start: "2027-02-30" }, "start"],
    [{ start: "24.12.2027" }, "start"],
    [{ start: "2027-12-24", end: "2027-12-23" }, "end"],
    [{ start: "2027-12-24", timeZone: "Berlin" }, "timeZone"],
  ])("is refused as %j", (freeze, field) => {
    expect(validatePolicySpec({ remediation: { freezes: [freeze] } })).toMatchObject({
      errors: [{ field: `spec.remediation.freezes[0].${field}` }],
    });
  });
});
