import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { evaluateSources } from "../../../src/cli/evaluation.ts";
import { createEngine } from "../../../src/core/engine/index.ts";
import { readSnapshot } from "../../../src/providers/snapshot.ts";

// Each `expect` is what Cluster API v1.13's MachineHealthCheck reconciler answered, with its clock frozen at `now`.
const cases = gunzipSync(readFileSync(new URL("verdicts.jsonl.gz", import.meta.url)))
  .toString()
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function evaluate(objects, now) {
  const content = JSON.stringify({ apiVersion: "v1", kind: "List", items: objects });
  return evaluateSources([{ name: "case", content }], Date.parse(now)).results;
}

function expectAgreement(result, { name, now, expect: expected }) {
  expect(result.paused, name).toBe(expected.paused);
  if (expected.paused) return;
  const named = (test) => result.machines.filter(test);
  const deadlines = result.machines.flatMap(({ deadlineAt }) => (deadlineAt === null ? [] : [Date.parse(deadlineAt)]));
  const requeue = deadlines.length === 0 ? 0 : (Math.min(...deadlines) - Date.parse(now)) / 1000 + 1;
  const names = (machines) => machines.map((machine) => machine.name).sort();
  expect(
    {
      paused: result.paused,
      expectedMachines: result.expectedMachines,
      currentHealthy: result.currentHealthy,
      remediationAllowed: result.remediationAllowed,
      remediationsAllowed: result.remediationsAllowed,
      healthy: names(named(({ state }) => state === "HEALTHY")),
      unhealthy: Object.fromEntries(
        named(({ state }) => state === "UNHEALTHY").map((each) => [each.name, each.reason]),
      ),
      remediate: names(named(({ remediate }) => remediate)),
      // Cluster API sets no timer while remediation is blocked.
      requeueAfterSeconds: result.remediationAllowed ? requeue : 0,
    },
    name,
  ).toEqual(expected);
}

describe("Cluster API's recorded verdicts", () => {
  it("are those of evaluate", () => {
    expect(cases).toHaveLength(400);
    for (const each of cases) {
      const results = evaluate(each.objects, each.now);
      expect(results, each.name).toHaveLength(1);
      expectAgreement(results[0], each);
    }
  });

  it("are those of a HealthPolicy with the same blocks", () => {
    let compared = 0;
    for (const each of cases) {
      const check = each.objects.find(({ kind }) => kind === "MachineHealthCheck");
      const { clusterName, selector, checks, remediation } = check.spec;
      if (check.metadata.annotations) continue;
      const spec = {
        clusterSelector: { matchLabels: { "fleetmedic/cluster": clusterName } },
        selector,
        checks,
        remediation,
      };
      const policy = { apiVersion: "fleetmedic/v1", kind: "HealthPolicy", metadata: { name: "check" }, spec };
      expectAgreement(evaluate([...each.objects.filter((object) => object !== check), policy], each.now)[0], each);
      compared++;
    }
    expect(compared).toBeGreaterThan(350);
  });

  it("are those of the live engine, which leaves each repair to Cluster API", () => {
    for (const { name, now, objects, expect: expected } of cases.filter((each) => !each.expect.paused)) {
      const { facts, observations } = readSnapshot(objects).clusters.find((cluster) => cluster.name === name);
      const engine = createEngine({
        clusterId: 1,
        clusterName: name,
        rules: { mode: "ENFORCE", labels: {}, policies: [], holds: [], trippedBudgets: [] },
        remembered: { cluster: null, machines: [], remediations: [] },
        newId: () => "unused",
      });
      engine.see({ kind: "synced", facts, observations }, Date.parse(now));
      expect(engine.advance(Date.parse(now)), name).toEqual([]);
      const machines = [...engine.machines()];
      const names = (test) => machines.flatMap((each) => (test(each) ? [each.observation.machine.name] : [])).sort();
      expect(
        names(({ verdict }) => verdict.state === "HEALTHY"),
        name,
      ).toEqual(expected.healthy);
      expect(
        names(({ verdict }) => verdict.state === "UNHEALTHY"),
        name,
      ).toEqual(Object.keys(expected.unhealthy).sort());
      const deferred = ({ decision, observation }) =>
        decision.action === "DEFER" && decision.holds.length === 0 && observation.machine.deletingSince === null;
      expect(names(deferred), name).toEqual(expected.remediate);
    }
  });
});
