import { describe, expect, it } from "vitest";
import type { Untyped } from "../../support/client.ts";
import { condition } from "../../support/objects.ts";
import { until } from "../../support/until.ts";
import { CORDON, DONE, readyOf, REPLACE } from "../harness.ts";
import { fleet, following, kindsOf, NOT_READY } from "../simulated.ts";

describe("discovery", () => {
  it("follows clusters as they come, are labelled and go, and keeps two of one name apart", async () => {
    const { sim, discovered, connection, view } = await following();
    sim.addCluster({ name: "one", namespace: "other", machines: 1 });
    const { clusters } = await discovered((found) => found.clusters.length === 2);
    expect(clusters.map(({ namespace, name }) => `${namespace}/${name}`)).toEqual(["default/one", "other/one"]);
    const heard: Untyped[] = [];
    connection.follow(clusters[1]!, "WATCH", (change) => heard.push(change));
    expect(heard).toEqual([]);
    await until("the second is synced", () => heard.length > 0);
    expect(heard[0].observations.map(({ machine }: Untyped) => machine.namespace)).toEqual(["other"]);
    expect(view.observations.size).toBe(3);

    sim.patch({ kind: "Cluster", name: "one" }, { metadata: { labels: { env: "prod" } } });
    await discovered((found) => found.clusters[0]?.labels.env === "prod");
    sim.removeCluster("other/one");
    await discovered((found) => found.clusters.length === 1);
  });

  it("polls again for a Cluster that another worker discovered, before it calls it gone", async () => {
    const { sim, connection } = await following({ method: "POLL" });
    sim.addCluster({ name: "two", machines: 1 });
    const { uid } = sim.get({ kind: "Cluster", name: "two" }).metadata;
    async function firstHeard(name: string) {
      const heard: Untyped[] = [];
      connection.follow({ uid, name, namespace: "default", labels: {} }, "WATCH", (change) => heard.push(change));
      return until("something is heard", () => heard[0]);
    }
    expect(await firstHeard("two")).toMatchObject({ kind: "synced" });
    expect(await firstHeard("three")).toMatchObject({ reason: "The Cluster default/three no longer exists." });
  });

  it("shares one set of watches, and tells a change only to its own cluster", async () => {
    const { sim, follow, requests, view, uid } = await following();
    const before = requests.length;
    sim.addCluster({ name: "two", machines: 2 });
    const two = await follow("two");
    await until("both Machines are seen", () => two.view.observations.size === 2);
    const asked = requests.slice(before).filter(({ cluster }) => cluster === null);
    expect(asked.map(({ path }) => path)).toContain("/api/v1/namespaces/default/secrets/two-kubeconfig");
    expect(requests.filter(({ path }) => path.endsWith("/secrets"))).toEqual([]);

    const heard = view.changes.length;
    sim.patch({ kind: "Machine", name: "two-m0" }, { metadata: { labels: { touched: "yes" } } });
    sim.patch({ kind: "Machine", name: "one-m1" }, { metadata: { labels: { touched: "yes" } } });
    await view.until(uid("one-m1"), ({ machine }) => machine.labels.touched);
    expect(kindsOf(view.changes.slice(heard))).toEqual(["machine"]);
  });

  it("says nothing after stop, and repeats the view on request", async () => {
    const { sim, feed, view, follow, uid } = await following();
    const heard = view.changes.length;
    feed.repeat();
    expect(kindsOf(view.changes.slice(heard))).toEqual(["synced", "problems"]);
    feed.stop();
    const witness = await follow("one");
    sim.setCondition("one", "one-m0", NOT_READY);
    await witness.view.until(uid("one-m0"), (seen) => readyOf(seen) === "False");
    expect(view.changes).toHaveLength(heard + 2);
  });
});

describe.concurrent("freshness", () => {
  it.each([
    ["the workload cluster", "one", /Cannot read nodes/],
    ["the management cluster", null, /Cannot read/],
  ])("is lost while %s is down, with no Node taken for deleted, and no repair", async (_, where, reason) => {
    const { sim, view, uid, perform } = await following();
    sim.inject(where, { kind: "down" });
    await view.untilState("lost");
    expect(view.reason).toMatch(reason);
    expect(await perform(uid("one-m0"), REPLACE).catch(() => ({ kind: "failed" }))).toMatchObject({ kind: "failed" });
    sim.setCondition("one", "one-m0", NOT_READY);
    sim.heal(where);
    await view.untilState("synced");
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "False");
    expect(view.history(uid("one-m1")).map(readyOf)).toEqual(["True", "True"]);
    expect(sim.writes()).toEqual([]);
  });

  it("still withdraws a mark while the Nodes are out of reach", async () => {
    const { sim, view, uid, perform, undo } = await following();
    await perform(uid("one-m0"), REPLACE);
    sim.inject("one", { kind: "down" });
    await view.untilState("lost");
    expect(await undo(uid("one-m0"), REPLACE)).toEqual(DONE);
    expect(kindsOf(sim.repairs())).toEqual(["marked", "withdrawn"]);
    expect(await undo(uid("one-m0"), CORDON)).toMatchObject({ kind: "failed", retryable: true });
  });

  it("is synced with no Nodes until the control plane is initialised", async () => {
    const { sim, start, requests, uid } = await fleet();
    const gates = (status: string) => ({
      status: { conditions: [condition("InfrastructureReady", "True"), condition("ControlPlaneInitialized", status)] },
    });
    sim.patch({ kind: "Cluster", name: "one" }, gates("False"));
    const { view, perform } = await start().follow("one");
    expect(readyOf(await view.until(uid("one-m0")))).toBe("awaited");
    expect(await perform(uid("one-m0"), REPLACE)).toEqual(DONE);
    expect(requests.filter(({ cluster, path }) => cluster !== null || path.includes("secrets"))).toEqual([]);

    sim.patch({ kind: "Cluster", name: "one" }, gates("True"));
    await view.until(uid("one-m0"), (seen) => readyOf(seen) === "True");
    expect(kindsOf(view.changes)).not.toContain("lost");
  });

  it("is lost once its Cluster is gone, or is another of the same name", async () => {
    const { sim, view } = await following();
    sim.removeCluster("one");
    sim.addCluster({ name: "one", machines: 1 });
    await until("it says why", () => view.reason === "The Cluster default/one no longer exists.");
    expect(view.state).toBe("lost");
  });
});

describe("kubeconfig Secrets", () => {
  const secret = { kind: "Secret", name: "one-kubeconfig" };

  it("goes on through rotations with no stale view", async () => {
    const { sim, view, uid } = await following();
    for (const name of ["one-m0", "one-m1"]) {
      sim.rotateCredentials("one");
      sim.inject("one", { kind: "reset" });
      sim.setCondition("one", name, NOT_READY);
      await view.until(uid(name), (seen) => readyOf(seen) === "False");
    }
    expect(kindsOf(view.changes)).not.toContain("lost");
  });

  it("reads the Secret again from time to time", async () => {
    const { requests } = await following({ intervals: { credentialsMs: 50 } });
    await until("it was read thrice", () => requests.filter(({ path }) => path.endsWith(secret.name)).length >= 3);
  });

  it("does not take a missing Secret for a missing Node", async () => {
    const { sim, view, feed, uid } = await following();
    sim.rotateCredentials("one");
    sim.remove(secret);
    await feed.reread(uid("one-m0"));
    expect(view.history(uid("one-m0")).map(readyOf)).toEqual(["True"]);
  });

  it("names a Secret that is missing", async () => {
    const { sim, start } = await fleet();
    sim.remove(secret);
    const { view } = await start().follow("one");
    await view.untilState("lost");
    expect(view.reason).toBe("Cannot read nodes: the Secret default/one-kubeconfig does not exist");
  });

  it("refuses a kubeconfig that names a command which is not allowed", async () => {
    const { sim, start } = await fleet();
    const config = JSON.parse(sim.kubeconfig({ cluster: "one" }));
    config.users[0].user = {
      exec: { apiVersion: "client.authentication.k8s.io/v1", command: "no-such-credential-helper" },
    };
    sim.patch(secret, { data: { value: Buffer.from(JSON.stringify(config)).toString("base64") } });
    const { view } = await start().follow("one");
    await view.untilState("lost");
    expect(view.reason).toMatch(/the Secret default\/one-kubeconfig is refused: .*no-such-credential-helper/s);
  });
});

describe("polling", () => {
  it("holds no watch, and reports only what has changed", async () => {
    const { sim, view, feed, connection, uid } = await following({ method: "POLL" });
    const heard = view.changes.length;
    sim.heartbeat("one", "one-m0");
    await connection.poll();
    await feed.poll();
    expect(view.changes).toHaveLength(heard);

    sim.deleteNode("one", "one-m0");
    await feed.poll();
    expect(readyOf(view.observations.get(uid("one-m0"))!)).toBe("deleted");
    expect(sim.watched()).toBe(0);
  });

  it("is lost after a poll that fails, and synced after one that does not", async () => {
    const { sim, view, feed } = await following({ method: "POLL" });
    sim.inject("one", { kind: "status", code: 503 });
    await feed.poll();
    expect(view.state).toBe("lost");
    sim.heal("one");
    await feed.poll();
    expect(view.state).toBe("synced");
  });

  it("waits out a passing 429", async () => {
    const { sim, view, feed } = await following({ method: "POLL" });
    sim.inject("one", { kind: "status", code: 429 }, 700);
    await feed.poll();
    expect(kindsOf(view.changes)).not.toContain("lost");
  });

  it("sees a pause and the Machine's neighbours before it acts", async () => {
    const { sim, view, feed, uid } = await following({ method: "POLL" });
    sim.patch({ kind: "Cluster", name: "one" }, { spec: { paused: true } });
    sim.setCondition("one", "one-m1", NOT_READY);
    await feed.reread(uid("one-m0"));
    expect(view.facts?.paused).toBe(true);
    expect(readyOf(view.observations.get(uid("one-m1"))!)).toBe("False");
  });
});
