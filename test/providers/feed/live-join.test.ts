import { describe, expect, it } from "vitest";
import type { ApiRequest } from "../../../src/simulator/api/server.ts";
import type { Untyped } from "../../support/client.ts";
import { condition } from "../../support/objects.ts";
import { until } from "../../support/until.ts";
import { readyOf, REPLACE } from "../harness.ts";
import { fleet, following, node, NOT_READY } from "../simulated.ts";

describe("a missing Node", () => {
  const isNodeRead = ({ path }: ApiRequest) => path === "/api/v1/nodes/one-m0";

  it("is held back until a live read says that it is deleted", async () => {
    const { sim, view, uid, hold, requests } = await following();
    const release = hold(isNodeRead);
    sim.deleteNode("one", "one-m0");
    await until("the Node is asked for", () => requests.some(isNodeRead));
    sim.setCondition("one", "one-m1", NOT_READY);
    await view.until(uid("one-m1"), (seen) => readyOf(seen) === "False");
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True"]);
    release();
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "deleted");
  });

  it("holds back the first view too", async () => {
    const { sim, start, uid, hold, requests } = await fleet();
    sim.deleteNode("one", "one-m0");
    const release = hold(isNodeRead);
    const { view } = await start().follow("one");
    await until("the Node is asked for", () => requests.some(isNodeRead));
    expect(view.changes).toEqual([]);
    release();
    await view.untilState("synced");
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["deleted"]);
  });

  it("is not deleted when only its stream is behind", async () => {
    const { sim, view, uid } = await following();
    sim.inject("one", { kind: "lag" });
    sim.put(
      {
        apiVersion: "v1",
        kind: "Node",
        metadata: { name: "late" },
        status: { conditions: [condition("Ready", "True")] },
      },
      "one",
    );
    sim.patch({ kind: "Machine", name: "one-m0" }, { status: { nodeRef: { name: "late" } } });
    await view.until(uid("one-m0"), ({ machine }) => machine.nodeName === "late");
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True", "True"]);
  });

  it("is not deleted when its Machine has gone too, and that stream is behind", async () => {
    const { sim, view, uid } = await following();
    const gone = uid("one-m0");
    sim.inject(null, { kind: "lag" });
    sim.remove({ kind: "Machine", name: "one-m0" });
    sim.deleteNode("one", "one-m0");
    await until("the Machine is gone", () => !view.observations.has(gone));
    expect(view.history(gone).map(readyOf)).toEqual(["True"]);
  });

  it("is unconfirmed while the read fails, and is asked for again", async () => {
    const { sim, view, uid } = await following({ intervals: { recheckMs: 50 } });
    sim.intercept((request) => {
      if (isNodeRead(request)) throw new Error("the connection drops");
    });
    sim.deleteNode("one", "one-m0");
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "unconfirmed");
    sim.intercept(null);
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "deleted");
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True", "unconfirmed", "deleted"]);
  });
});

it("never lets an older event overwrite a live read", async () => {
  const { sim, view, feed, uid } = await following();
  sim.inject("one", { kind: "lag" });
  sim.setCondition("one", "one-m0", NOT_READY);
  sim.setCondition("one", "one-m0", { type: "Ready", status: "Unknown" });
  expect(readyOf((await feed.reread(uid("one-m0"))).observation!)).toBe("Unknown");
  sim.setCondition("one", "one-m1", NOT_READY);
  sim.heal("one");
  await view.until(uid("one-m1"), (seen) => readyOf(seen) === "False");
  expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True", "Unknown"]);
});

describe("a malformed object", () => {
  it.each([
    [node("one-m0"), "one-m0"],
    [{ kind: "Machine", name: "one-m0" }, "default/one-m0"],
  ])("%j is reported, is not taken for deleted, and its neighbours go on", async (address, name) => {
    const { sim, view, uid, perform } = await following();
    const { status } = sim.get(address)!;
    sim.patch(address, {
      status: { conditions: [{ type: "Ready", status: "True", lastTransitionTime: "yesterday" }] },
    });
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "unconfirmed");
    const message = expect.stringMatching(/^status.conditions\[0].lastTransitionTime: expected a time/);
    expect(view.problems).toEqual([{ kind: address.kind, name, message }]);
    expect(await perform(uid("one-m0"), REPLACE)).toMatchObject({
      kind: "failed",
      message: expect.stringContaining("malformed"),
    });
    sim.setCondition("one", "one-m1", NOT_READY);
    await view.until(uid("one-m1"), (seen) => readyOf(seen) === "False");

    sim.patch(address, { status });
    await until("the problem is over", () => view.problems.length === 0);
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True", "unconfirmed", "True"]);
    expect(view.observations.size).toBe(3);
  });

  it("that is a MachineHealthCheck is reported and left out", async () => {
    const { sim, view } = await following();
    const check = (name: string, selector: unknown) =>
      sim.put({
        apiVersion: "cluster.x-k8s.io/v1beta2",
        kind: "MachineHealthCheck",
        metadata: { name },
        spec: { clusterName: "one", selector },
      });
    check("bad", "everything");
    check("good", {});
    await until("the good one is mirrored", () => view.facts?.mirroredChecks.length === 1);
    expect(view.problems).toMatchObject([{ kind: "MachineHealthCheck", name: "default/bad" }]);
  });

  it("that is the Cluster makes the view stale, and stays discovered", async () => {
    const { sim, view, discovered } = await following();
    sim.patch({ kind: "Cluster", name: "one" }, { spec: { paused: "perhaps" } });
    await view.untilState("lost");
    expect(view.problems).toMatchObject([{ kind: "Cluster", message: expect.stringContaining("spec.paused") }]);
    expect((await discovered()).clusters).toHaveLength(1);
  });
});

describe("a Node with no Machine", () => {
  const putNode = (sim: Untyped, name: string) =>
    sim.put({ apiVersion: "v1", kind: "Node", metadata: { name } }, "one").metadata.uid;

  it("stands in until a Machine names it", async () => {
    const { sim, view } = await following();
    const uid = putNode(sim, "manual");
    expect((await view.until(uid)).machine).toMatchObject({ standIn: true, repairer: { kind: "none" } });
    sim.patch({ kind: "Machine", name: "one-m0" }, { status: { nodeRef: { name: "manual" } } });
    await until("it no longer stands in", () => !view.observations.has(uid));
    expect(view.observations.size).toBe(3);
  });

  it("does not while it may be joining, and does once no Machine waits for a Node", async () => {
    const { sim, view, uid } = await following();
    const spec = { clusterName: "one" };
    sim.put({ apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Machine", metadata: { name: "new" }, spec });
    await view.until(uid("new"));
    const joining = putNode(sim, "joining");
    sim.setCondition("one", "one-m1", NOT_READY);
    await view.until(uid("one-m1"), (seen) => readyOf(seen) === "False");
    expect(view.history(joining)).toEqual([]);
    sim.remove({ kind: "Machine", name: "new" });
    await view.until(joining);
  });

  it("does not when its Machine has just been deleted", async () => {
    const { sim, view, feed } = await following();
    sim.remove({ kind: "Machine", name: "one-m0" });
    await until("the Machine is gone", () => view.observations.size === 2);
    feed.repeat();
    expect(view.history(sim.get(node("one-m0"))!.metadata.uid!)).toEqual([]);
  });
});
