import { expect, it } from "vitest";
import { Replay } from "../../../src/core/replay/replay.ts";
import { withAlerts } from "../../../src/core/signals/node-alerts.ts";
import { FACTS, observe, Recorder, rulesOf } from "../replay/history.ts";

/** The repairs that a rule on the alert would have added, which fired from 100 s on. */
function added(endsAt: number | null) {
  const observations = Array.from({ length: 10 }, (_, index) => observe(`m${index}`));
  const alerted = withAlerts(observations[0], [{ name: "Xid", labels: {}, summary: "", sinceAt: 100_000 }]);
  const recorder = new Recorder(1, {}).see(0, { kind: "synced", facts: FACTS, observations });
  recorder.see(100_000, { kind: "machine", observation: alerted });
  if (endsAt !== null) recorder.see(endsAt, { kind: "machine", observation: observations[0] });
  const spec = { checks: { unhealthyAlerts: [{ name: "Xid", timeoutSeconds: 60 }] } };
  const replay = new Replay({
    clusters: [{ id: 1, name: "c1", rules: rulesOf({}, "ENFORCE"), blindSpots: [] }],
    drafts: new Map([["workers", { name: "workers", version: 2, spec }]]),
    budgets: [],
    replacementSeconds: 100,
    fromAt: 0,
  });
  replay.feed(recorder.facts());
  replay.finish(20_000_000);
  return replay.takeFindings();
}

it("replays a repair for an alert that outlasts its timeout", () => {
  expect(added(null)).toMatchObject([{ machineName: "m0", kind: "ADDED" }]);
});

it("replays none for an alert that ends in time", () => {
  expect(added(159_000)).toEqual([]);
});
