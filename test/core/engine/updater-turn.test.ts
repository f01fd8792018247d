import { describe, expect, it } from "vitest";
import { policy, workers } from "../facts.ts";
import { oneCluster } from "../world.ts";

const TURN = 5 * 3600;

/** kured marks a Node as soon as it needs a reboot, and its turn comes five hours later. */
function marked(options = {}) {
  const scene = oneCluster(workers(5), options);
  scene.cluster.editNode("m0", { updater: "kured" });
  scene.world.runTo(TURN);
  return scene;
}

describe("a Node that an updater marked long before its turn", () => {
  it("is held for an hour from its cordon, and no longer", () => {
    const { world, cluster } = marked();
    cluster.editNode("m0", { unschedulable: true });
    cluster.set("m0", "Ready", "Unknown");
    expect(world.runTo(TURN + 4000).starts()).toEqual([`m0@${TURN + 3600}`]);
  });

  it("is repaired on time if it fails while it waits, even if someone then cordons it", () => {
    const { world, cluster } = marked();
    cluster.set("m0", "Ready", "Unknown");
    cluster.editNode("m0", { unschedulable: true });
    expect(world.runTo(TURN + 400).starts()).toEqual([`m0@${TURN + 300.001}`]);
  });

  it("gets no new hour from a repair's own cordon", () => {
    const checks = { unhealthyNodeConditions: [{ type: "DiskPressure", status: "True", timeoutSeconds: 10 }] };
    const steps = [{ action: "Cordon", timeoutSeconds: 60 }, { action: "Replace" }] as never;
    const { world, cluster } = marked({ policies: [policy({ checks, remediation: { steps } })] });
    cluster.set("m0", "DiskPressure", "True");
    world.runTo(TURN + 20);
    cluster.editNode("m0", { unschedulable: true });
    world.runTo(TURN + 100);
    expect(cluster.writes.map((write) => write.split("@")[0])).toEqual(["Cordon m0", "Replace m0"]);
  });
});
