import { expect, it } from "vitest";
import { policy, workers } from "../../facts.ts";
import { oneCluster } from "../../world.ts";

const THROTTLED = { kind: "failed", message: "too many requests", retryable: true } as const;

/** m0, m1 and m2 are condemned in that order, and no write has been tried. */
function threeDue() {
  const policies = [policy({ remediation: { maxInFlight: 3 } })];
  const { world, cluster } = oneCluster(workers(20), { policies });
  cluster.write = () => false;
  for (const index of [0, 1, 2]) world.after(index, () => cluster.set(`m${index}`, "Ready", "Unknown"));
  world.runTo(310);
  const due = () => cluster.engine.dueWrites(world.now).map(({ kind, machineUid }) => `${kind} ${machineUid}`);
  const attempt = (name, result) =>
    cluster.engine.reportWrite(cluster.engine.authorize(cluster.repair(name).id, world.now), result, world.now);
  return { world, cluster, due, attempt };
}

it("a write that has failed waits behind those that were not yet tried", () => {
  const { world, due, attempt } = threeDue();
  expect(due()).toEqual(["perform m0", "perform m1", "perform m2"]);
  attempt("m0", THROTTLED);
  world.runTo(320);
  expect(due()).toEqual(["perform m1", "perform m2", "perform m0"]);
});

it("an undo goes before writes that have waited longer", () => {
  const { world, cluster, due, attempt } = threeDue();
  attempt("m2", { kind: "done" });
  cluster.set("m2", "Ready", "True");
  world.runTo(390);
  expect(due()).toEqual(["undo m2", "perform m0", "perform m1"]);
});
