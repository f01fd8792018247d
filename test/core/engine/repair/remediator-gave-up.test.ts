import { expect, it } from "vitest";
import type { HandOver } from "../../../../src/core/model/facts.ts";
import type { Step } from "../../../../src/core/steps/index.ts";
import { policy, REBOOT, workers } from "../../facts.ts";
import { oneCluster } from "../../world.ts";

function rebooted(steps: Step[], progress: HandOver["progress"]) {
  const { world, cluster } = oneCluster(workers(5), { policies: [policy({ remediation: { steps } })] });
  cluster.set("m0", "Ready", "False");
  world.runTo(400);
  cluster.editMachine("m0", { handOver: { ours: true, progress, reason: "Any", message: "Its owner ignores it." } });
  world.runTo(401);
  return cluster;
}

it.each([
  ["refused", ["Template m0@300.001", "Replace m0@400"]],
  ["waiting", ["Template m0@300.001"]],
] as const)("a remediator's hand-over that is %s leads to %j", (progress, writes) => {
  expect(rebooted([REBOOT, { action: "Replace" }], progress).writes).toEqual(writes);
});

it("a remediator that gives up in the last step fails the repair, and says so", () => {
  expect(rebooted([REBOOT], "refused").repair("m0")).toMatchObject({
    state: "FAILED",
    message: expect.stringContaining("The remediator has given up. Its owner ignores it."),
  });
});
