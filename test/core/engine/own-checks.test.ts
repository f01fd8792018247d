import { expect, it } from "vitest";
import { at, mirror, notReadyFor, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

function observed(check = {}) {
  const mirroredChecks = [mirror({ checks: notReadyFor(600), ...check })];
  const { world, cluster } = oneCluster(workers(10), { mode: "OBSERVE", facts: { mirroredChecks } });
  cluster.set("m0", "Ready", "False");
  world.runTo(301);
  return { world, cluster };
}

it("says when a held Machine's own check will replace it, and then that it is about to", () => {
  const { world, cluster } = observed();
  expect(cluster.decision("m0")).toMatchObject({ action: "HOLD", ownCheck: { name: "own", actsAt: at(600) } });
  expect(cluster.decision("m0").message).toMatch(/^The cluster's own MachineHealthCheck own will have it replaced at/);
  expect(world.firing()).toMatchObject([{ message: expect.stringMatching(/^m0 is left to its cluster\./) }]);
  world.runTo(601);
  expect(cluster.decision("m0").ownCheck).toMatchObject({ actsAt: null, message: expect.stringContaining("about to") });
});

it.each([
  ["is paused", { paused: true }],
  ["is blocked by its limit", { remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 0 } } }],
  ["has no rule for the fault", { checks: {} }],
])("does not say so of a check that %s", (_, check) => {
  const { world, cluster } = observed(check);
  expect(cluster.decision("m0").ownCheck).toBeUndefined();
  expect(world.firing()).toMatchObject([{ message: expect.stringMatching(/^m0 is not being repaired\./) }]);
});
