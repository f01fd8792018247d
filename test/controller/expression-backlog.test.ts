import { afterEach, expect, test, vi } from "vitest";
import { compileExpression } from "../../src/core/expression.ts";
import { LONG_NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";

afterEach(() => void vi.restoreAllMocks());

const LIST = `[${Array.from({ length: 120 }, (_, index) => index).join(",")}]`;
const COSTLY = `${LIST}.exists(a, ${LIST}.exists(b, a == -1)) || node.status.conditions.exists(c, c.type == "Odd")`;
const MACHINES = 150;

/** Counts the runs that do work, by the turn of the event loop in which each is made. */
function countRuns() {
  const expression = compileExpression(COSTLY);
  const run = expression.run.bind(expression);
  const results = new Set<object>();
  const counts = { inThisTick: 0, most: 0 };
  vi.spyOn(expression, "run").mockImplementation((machine, node) => {
    const result = run(machine, node);
    if (results.has(result)) return result;
    results.add(result);
    if (counts.inThisTick++ === 0) setImmediate(() => (counts.inThisTick = 0));
    counts.most = Math.max(counts.most, counts.inThisTick);
    return result;
  });
  return counts;
}

test("a large cluster's costly expression runs a few Machines at a time, at an edit and at a first sync", async () => {
  const counts = countRuns();
  const { sim, api, untilWritten } = await startFleet({ clusters: { one: 5, large: MACHINES } });
  sim.setCondition("large", "large-m0", { type: "Odd", status: "True" });
  const checks = { unhealthyExpressions: [{ name: "costly", expression: COSTLY, timeoutSeconds: 3600 }] };
  const clusterSelector = { matchExpressions: [{ key: "fleetmedic/cluster", operator: "NotIn", values: ["one"] }] };
  await api.apply({ ...workersPolicy({ priority: 1, clusterSelector, checks }), metadata: { name: "costly" } });
  sim.addCluster({ name: "later", machines: MACHINES });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);

  await untilWritten("marked", "one-m0");
  await api.untilState("large-m0", "SUSPECT");
  await api.untilCount({ states: ["HEALTHY"] }, 2 * MACHINES + 3);
  expect(counts.most).toBeGreaterThan(0);
  expect(counts.most).toBeLessThan(MACHINES / 3);
});
