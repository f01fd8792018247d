import { expect, it } from "vitest";
import { nodeAlert } from "../../../src/core/rules/alert.ts";
import { nodeAlertOf, withAlerts } from "../../../src/core/signals/node-alerts.ts";
import { applyReport, DEFAULT_EXPIRY_SECONDS, isFiring } from "../../../src/core/signals/reports.ts";
import { bindToMachine, DEFAULT_MAPPING, namesIn } from "../../../src/core/signals/subject.ts";
import { at, healthy } from "../facts.ts";

const ALERT = { name: "Xid", labels: {}, summary: "" };
const firing = (from) => ({ ...ALERT, firing: true, startsAt: at(from), endsAt: null });
const resolved = (from, to) => ({ ...ALERT, firing: false, startsAt: at(from), endsAt: at(to) });

/** Each delivery is the second at which it arrives, and its report. */
const after = (...deliveries) =>
  deliveries.reduce((state, [second, report]) => {
    const receipt = { now: at(second), expiresAt: at(second + DEFAULT_EXPIRY_SECONDS), sendsResolved: true };
    return applyReport(state, report, receipt);
  }, null);

it("times an alert from when we heard of it, whatever its sender's clock says", () => {
  for (const from of [-86_400, 0, 86_400]) expect(after([10, firing(from)]).sinceAt).toBe(at(10));
});

it("outlasts Alertmanager's default repeat, and expires without one", () => {
  const repeatAt = 4 * 3600 + 300;
  expect(isFiring(after([0, firing(0)]), at(repeatAt))).toBe(true);
  expect(isFiring(after([0, firing(0)]), at(5 * 3600))).toBe(false);
  expect(after([0, firing(0)], [repeatAt, firing(0)]).sinceAt).toBe(at(0));
  expect(after([0, firing(0)], [5 * 3600, firing(0)]).sinceAt).toBe(at(5 * 3600));
  expect(isFiring(after([0, { ...firing(0), endsAt: at(60) }]), at(60))).toBe(false);
});

it("starts again for a later firing whose predecessor's end was never heard", () => {
  expect(after([0, firing(0)], [900, firing(880)]).sinceAt).toBe(at(900));
});

it("does not revive for a straggler, but does for an alert that Alertmanager had wrongly given up", () => {
  const ended = [
    [0, firing(0)],
    [60, resolved(0, 50)],
  ];
  expect(isFiring(after(...ended, [300, firing(0)]), at(301))).toBe(false);
  expect(after(...ended, [700, firing(0)])).toMatchObject({ resolvedAt: null, sinceAt: at(700) });
});

it.each([0, 60])(
  "lets a report that comes long after the end fire a rule of %i s only once repeated",
  (timeoutSeconds) => {
    const dueAt = (state) => {
      const alert = nodeAlertOf({ ...ALERT, ...state, notBeforeAt: null }, undefined, at(1000));
      const rule = nodeAlert.compile({ name: ALERT.name, timeoutSeconds });
      return rule.match(withAlerts(healthy("m"), [alert])).dueAt;
    };
    const late = [
      [0, firing(0)],
      [60, resolved(0, 50)],
      [700, firing(0)],
    ];
    expect(dueAt(after(...late))).toBeNull();
    expect(dueAt(after(...late, [1000, firing(0)]))).toBe(at(700 + timeoutSeconds));
  },
);

it("comes to the same end in whatever order, and however often, two replicas deliver", () => {
  let seed = 5;
  const pick = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const story = [firing(0), resolved(0, 20), firing(40), resolved(40, 60), firing(80)];
  for (let round = 0; round < 500; round++) {
    const told = story.slice(0, 1 + pick(story.length));
    const shuffled = [...told, ...told].map((report) => [pick(1000), report] as const).toSorted((a, b) => a[0] - b[0]);
    const deliveries = shuffled.map(([, report], index) => [100 + index, report] as const);
    const state = after(...deliveries);
    const last = told.at(-1);
    expect(isFiring(state, at(200))).toBe(last.firing);
    const [heardAt] = deliveries.find(([, report]) => report.startsAt === last.startsAt);
    expect(state.sinceAt).toBeGreaterThanOrEqual(last.firing ? at(heardAt) : 0);
  }
});

it("gives an old Node's alert to no successor, and makes a new one wait for old metrics to go", () => {
  const [old, next] = [
    { uid: "old", joinedAt: at(0), goneAt: at(900) },
    { uid: "next", joinedAt: at(1000), goneAt: null },
  ];
  expect(bindToMachine([old], at(800))).toMatchObject({ machineUid: null, problem: "UNKNOWN_NODE" });
  expect(bindToMachine([old, next], at(800))).toMatchObject({ problem: "PREDATES_NODE" });
  expect(bindToMachine([old, next], at(1010))).toEqual({ machineUid: "next", problem: null, notBeforeAt: at(1600) });
  const moved = { ...old, joinedAt: next.joinedAt };
  expect(bindToMachine([moved, next], at(800))).toEqual({ machineUid: "next", problem: null, notBeforeAt: null });
});

it("reads a Node's name from an instance, and no label from an object's prototype", () => {
  const mapping = { ...DEFAULT_MAPPING, nodeLabel: "instance", clusterLabel: "constructor" };
  expect(namesIn({ instance: "gpu-7:9400" }, mapping)).toEqual({ clusterName: null, nodeName: "gpu-7" });
});
