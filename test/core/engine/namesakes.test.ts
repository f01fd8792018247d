import { describe, expect, it } from "vitest";
import { at, nodeFacts, policy, workers } from "../facts.ts";
import { type Cluster, oneCluster } from "../world.ts";

/** Makes Machines again as a restore does: new UIDs, no Nodes yet, and whatever marks were copied. */
function remake(cluster: Cluster, names: string[]) {
  const olds = names.map((name) => ({ ...cluster.truth.get(name), marks: cluster.marks.get(name) }));
  for (const name of names) cluster.remove(name);
  for (const { machine, marks } of olds) {
    const uid = `${machine.name}-again`;
    if (marks) cluster.marks.set(uid, marks);
    cluster.put({
      machine: { ...machine, uid, nodeName: null, createdAt: cluster.world.now },
      node: { kind: "awaited" },
    });
  }
  return function rejoinNodes(nodeOf = (old: (typeof olds)[number]) => old.node) {
    for (const old of olds) {
      const { machine } = cluster.truth.get(`${old.machine.name}-again`);
      cluster.put({ machine: { ...machine, nodeName: machine.name }, node: nodeOf(old) });
    }
  };
}

function sickCluster(options = {}) {
  const scene = oneCluster(workers(9), options);
  scene.cluster.set("m0", "Ready", "False");
  scene.world.runTo(400);
  return scene;
}

describe("a Machine that is made again", () => {
  it("stays rejected", () => {
    const { world, cluster } = sickCluster();
    cluster.instruct({ kind: "CANCEL", remediationId: cluster.repair("m0").id });
    world.runTo(410);
    const rejoinNodes = remake(cluster, ["m0"]);
    world.runTo(420);
    rejoinNodes();
    expect(world.runTo(2000).starts()).toHaveLength(1);
    expect(cluster.decision("m0-again").message).toContain("cancelled its repair");
  });

  it("is not taken for a rejected one whose name it has with another Node", () => {
    const { world, cluster } = sickCluster();
    cluster.instruct({ kind: "CANCEL", remediationId: cluster.repair("m0").id });
    world.runTo(410);
    remake(cluster, ["m0"])(({ node }) => ({ ...node, facts: { ...node.facts, uid: "another" } }));
    expect(world.runTo(2000).starts()).toHaveLength(2);
  });

  it("stays held, and its neighbour does not become so", () => {
    const target = { kind: "machine", clusterId: 1, machineUid: "m0", machineName: "m0" };
    const holds = [{ id: "h", target, actor: "ann", reason: "evidence", expiresAt: at(9000) }];
    const { world, cluster } = sickCluster({ holds });
    remake(cluster, ["m0", "m1"])();
    cluster.set("m1-again", "Ready", "False");
    expect(world.runTo(1000).starts()).toEqual(["m1@700.001"]);
    expect(cluster.holds("m0-again")).toEqual(["HELD"]);
  });

  it("has its copied mark taken back, though the cluster is paused, and is nobody's replacement", () => {
    const { world, cluster } = sickCluster();
    const { id } = cluster.repair("m0");
    cluster.setFacts({ paused: true });
    const rejoinNodes = remake(cluster, ["m1", "m0"]);
    world.runTo(410);
    rejoinNodes();
    world.runTo(420);
    expect(cluster.writes).toEqual(["Replace m0@300.001", "undo m0-again@400"]);
    expect(cluster.repairs.get(id)).toMatchObject({ state: "WITHDRAWN", machineUid: "m0-again", replacement: null });
    expect(cluster.live().filter(({ memory }) => memory.chain !== undefined)).toEqual([]);
    cluster.setFacts({ paused: false });
    expect(world.runTo(2000).starts()).toHaveLength(2);
  });

  it.each([
    ["its own Node, is uncordoned", undefined, "WITHDRAWN"],
    [
      "a new Node, is the replacement",
      () => ({ kind: "present", facts: { ...nodeFacts("m0"), uid: "new" } }),
      "REPLACED",
    ],
  ])("with %s", (_, nodeOf, outcome) => {
    const steps = [{ action: "Cordon", timeoutSeconds: 3000 }, { action: "Replace" }];
    const { world, cluster } = sickCluster({ policies: [policy({ remediation: { steps } })] });
    const { id } = cluster.repair("m0");
    const rejoinNodes = remake(cluster, ["m1", "m0"]);
    world.runTo(410);
    rejoinNodes(nodeOf);
    world.runTo(420);
    expect(cluster.repairs.get(id).state).toBe(outcome);
    expect(cluster.writes.includes("undo m0-again@410")).toBe(outcome === "WITHDRAWN");
  });

  it("keeps its place in a chain of failed replacements", () => {
    const { world, cluster } = sickCluster({ owner: { acts: 5, drains: 20, joins: null } });
    const { chain } = cluster.records.get("r1").memory;
    remake(cluster, ["r1"]);
    world.runTo(410);
    expect(cluster.records.get("r1-again").memory.chain).toEqual(chain);
    expect(chain.names).toEqual(["m0"]);
  });
});
