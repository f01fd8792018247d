import { expect, it } from "vitest";
import { workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const REASON = "The clock is two hours ahead.";

it("repairs nothing while the clock is implausible, says so in each decision, and repairs afterwards", () => {
  const { world, cluster } = oneCluster(workers(9));
  cluster.set("m0", "Ready", "False");
  world.runTo(100);
  cluster.engine.see({ kind: "lost", reason: REASON, sinceAt: world.now, cause: "clock" }, world.now);
  expect(world.runTo(1000).starts()).toEqual([]);
  expect(cluster.decision("m0").holds).toMatchObject([{ code: "STALE_DATA", message: REASON }]);
  expect(world.firing().map(({ message }) => message)).toEqual([expect.stringMatching(/cannot be timed.*two hours/)]);
  cluster.reconnect();
  expect(world.runTo(1001).starts()).toEqual(["m0@1000"]);
});

it("names the clock only while it is the cause of a stale view", () => {
  const { world, cluster } = oneCluster(workers(3));
  cluster.disconnect();
  world.runTo(10);
  cluster.engine.see({ kind: "lost", reason: REASON, sinceAt: world.now, cause: "clock" }, world.now);
  world.runTo(20);
  expect(cluster.decision("m0").message).toBe(REASON);
  cluster.disconnect();
  world.runTo(30);
  expect(cluster.decision("m0").message).toBe("Our view of the cluster is stale.");
});
