import { expect, it } from "vitest";
import { policy, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const facts = { upgrade: "The cluster is upgrading to 4.20.1." };

it("an upgrade of the cluster holds every repair, is reported after an hour, and lets go when it ends", () => {
  const { world, cluster } = oneCluster(workers(9), { facts });
  cluster.set("m0", "Ready", "Unknown");
  world.runTo(3000);
  expect(cluster.decision("m0").holds).toMatchObject([{ code: "UPGRADING", message: facts.upgrade }]);
  expect(world.raised()).toEqual([]);
  world.runTo(20_000);
  expect([world.raised(), cluster.writes]).toEqual([["MACHINE_HELD"], []]);

  cluster.setFacts({ upgrade: undefined });
  world.runTo(20_001);
  expect(cluster.writes).toEqual(["Replace m0@20000"]);
});

it("holds nothing under a policy that has turned the brake off", () => {
  const policies = [policy({ remediation: { brakes: { upgrading: { enabled: false } } } })];
  const { world, cluster } = oneCluster(workers(9), { facts, policies });
  cluster.set("m0", "Ready", "Unknown");
  world.runTo(301);
  expect(cluster.writes).toEqual(["Replace m0@300.001"]);
});
