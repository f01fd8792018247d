import { expect, it } from "vitest";
import type { Hold } from "../../../src/core/model/verdict.ts";
import { policy, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const FULL: Hold = { code: "QUEUE_UNAVAILABLE", message: "Redis is full.", untilAt: null, endsWhen: "It has room." };

function troubledCluster(options = {}) {
  const scene = oneCluster(workers(9), options);
  scene.cluster.set("m0", "Ready", "False");
  scene.cluster.setRules({ serviceHolds: [FULL] });
  return scene;
}

it("starts no repair while the service has trouble, and starts it when that ends", () => {
  const { world, cluster } = troubledCluster();
  expect(world.runTo(400).starts()).toEqual([]);
  expect(cluster.holds("m0")).toEqual(["QUEUE_UNAVAILABLE"]);
  cluster.setRules({ serviceHolds: [] });
  expect(world.runTo(401).starts()).toEqual(["m0@400"]);
});

it("holds a repair's next step, and leaves the step already taken", () => {
  const steps = [{ action: "Cordon", timeoutSeconds: 600 }, { action: "Replace" }];
  const { world, cluster } = oneCluster(workers(9), { policies: [policy({ remediation: { steps } })] });
  cluster.set("m0", "Ready", "False");
  world.after(400, () => cluster.setRules({ serviceHolds: [FULL] }));
  world.runTo(1000);
  expect(cluster.writes).toEqual(["Cordon m0@300.001"]);
  expect(cluster.repair("m0").message).toContain("Redis is full.");
});

it("still asks for approval", () => {
  const { world, cluster } = troubledCluster({ mode: "APPROVE" });
  world.runTo(400);
  expect(cluster.repair("m0").state).toBe("PROPOSED");
});

it("is not named where nothing would be written", () => {
  const { world, cluster } = troubledCluster({ mode: "OBSERVE" });
  world.runTo(400);
  expect(cluster.holds("m0")).toEqual(["OBSERVE_ONLY"]);
});
