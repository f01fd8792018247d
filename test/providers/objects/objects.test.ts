import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseMachine } from "../../../src/providers/cluster-api/machine.ts";
import { ObjectStore } from "../../../src/providers/feed/object-store.ts";
import { parseNode } from "../../../src/providers/objects/node.ts";
import { readSnapshot } from "../../../src/providers/snapshot.ts";
import type { Untyped } from "../../support/client.ts";
import { condition } from "../../support/objects.ts";

const object = (apiVersion: string, kind: string, metadata: object, rest: object = {}) => ({
  apiVersion,
  kind,
  metadata,
  ...rest,
});
const capi = (kind: string, metadata: object, rest?: object) =>
  object("cluster.x-k8s.io/v1beta2", kind, metadata, rest);
const node = (name: string, metadata: object = {}, rest?: object) => object("v1", "Node", { name, ...metadata }, rest);
const cluster = (name: string) =>
  capi(
    "Cluster",
    { name },
    {
      status: { conditions: ["InfrastructureReady", "ControlPlaneInitialized"].map((type) => condition(type, "True")) },
    },
  );
const machine = (clusterName: string, nodeName: string) =>
  capi(
    "Machine",
    { name: `${clusterName}-m`, labels: { "cluster.x-k8s.io/cluster-name": clusterName } },
    { spec: { clusterName }, status: { nodeRef: { name: nodeName } } },
  );

describe("parsers", () => {
  it("give the same text whatever the order, the heartbeats and the bulk", () => {
    const conditions = [condition("Ready", "True"), condition("DiskPressure", "False")];
    const plain = node("n", { labels: { a: "1", b: "2" } }, { status: { conditions } });
    const noisy = node(
      "n",
      { resourceVersion: "9", labels: { b: "2", a: "1" }, annotations: { lease: "now" }, managedFields: [{}] },
      {
        status: {
          images: [{}],
          conditions: conditions.map((each) => ({ ...each, lastHeartbeatTime: "2026-01-01T00:00:00Z" })).reverse(),
        },
      },
    );
    expect(JSON.stringify(parseNode(noisy))).toBe(JSON.stringify(parseNode(plain)));
  });

  it("read a v1beta1 Machine's failure, and its owner's refusal from the newer conditions", () => {
    const marked = [condition("HealthCheckSucceeded", "False"), condition("OwnerRemediated", "False")];
    const refusal = condition("OwnerRemediated", "False", 0, {
      reason: "CannotBeRemediated",
      message: "Pending removal",
    });
    const status = {
      failureReason: "CreateError",
      failureMessage: "no quota",
      conditions: marked,
      v1beta2: { conditions: [refusal] },
    };
    expect(parseMachine(object("cluster.x-k8s.io/v1beta1", "Machine", { name: "m" }, { status })).facts).toMatchObject({
      failure: "CreateError: no quota",
      handOver: { ours: false, progress: "refused", message: "Pending removal" },
    });
    expect(parseMachine(capi("Machine", { name: "m" }, { status })).facts.failure).toBeNull();
  });

  it("never throw, whatever is put into any field", () => {
    const paths = [
      "metadata.labels metadata.annotations metadata.ownerReferences metadata.creationTimestamp metadata.namespace",
      "spec spec.topology spec.topology.controlPlane spec.controlPlane spec.workers spec.taints spec.selector spec.checks",
      "spec.healthTimeout spec.readinessGates status status.conditions status.nodeRef status.currentStatus",
    ].flatMap((line) => line.split(" "));
    const kinds = [
      ...["Cluster", "ClusterClass", "Machine", "MachineHealthCheck"].map((kind) =>
        capi(kind, { name: "x" }, { spec: { clusterName: "one" } }),
      ),
      ...["Machine", "MachineSet"].map((kind) => object("machine.sapcloud.io/v1alpha1", kind, { name: "x" })),
      node("x"),
    ];
    const property = fc.property(
      fc.constantFrom(...kinds),
      fc.constantFrom(...paths),
      fc.jsonValue({ maxDepth: 2 }),
      (base, path, value) => {
        const broken: Untyped = structuredClone(base);
        const keys = path.split(".");
        keys.slice(0, -1).reduce((holder, key) => (holder[key] ??= {}), broken)[keys.at(-1)!] = value;
        const [first] = readSnapshot([cluster("one"), machine("one", "n"), node("n"), broken]).clusters;
        expect(first?.observations[0]?.node.kind).toBe("present");
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("a snapshot", () => {
  const nodeKinds = (...objects: object[]) =>
    readSnapshot(objects).clusters.map(({ observations }) =>
      observations.map(({ node }) => (node.kind === "present" ? node.facts.uid : node.kind)),
    );
  const of = (clusterName: string) => ({
    uid: `of-${clusterName}`,
    annotations: { "cluster.x-k8s.io/cluster-name": clusterName },
  });
  const two = [cluster("a"), cluster("b"), machine("a", "n"), machine("b", "n")];

  it("tells Nodes of one name apart by their cluster", () => {
    expect(nodeKinds(...two, node("n", of("b")), node("n", of("a")))).toEqual([["of-a"], ["of-b"]]);
    expect(nodeKinds(...two, node("n", of("b")))).toEqual([["deleted"], ["of-b"]]);
  });

  it("does not guess between Nodes that say nothing", () => {
    expect(nodeKinds(...two, node("n", { uid: "1" }), node("n", { uid: "2" }))).toEqual([
      ["unconfirmed"],
      ["unconfirmed"],
    ]);
  });

  it("warns when the Cluster or all the Nodes were left out", () => {
    expect(readSnapshot([machine("a", "n")]).warnings).toEqual([
      expect.stringContaining("Cluster default/a is not in the input"),
      expect.stringContaining("no Nodes"),
    ]);
  });

  it("makes a cluster of Nodes alone, with their pools and exclusions", () => {
    const labels = { "eks.amazonaws.com/nodegroup": "gpu", "remediation.medik8s.io/exclude-from-remediation": "true" };
    const list = { apiVersion: "v1", kind: "NodeList", items: [{ metadata: { name: "n", labels } }] };
    const skipped = { standIn: true, pool: "gpu", skippedBy: "remediation.medik8s.io/exclude-from-remediation" };
    expect(readSnapshot([list]).clusters).toMatchObject([
      { provider: "NODES_ONLY", observations: [{ machine: skipped }] },
    ]);
  });
});

it("never goes back in time, however live reads and the stream overtake each other", () => {
  const action = fc.constantFrom("update", "delete", "stream", "stream", "ask", "answer", "deliver");
  const property = fc.property(fc.array(action, { minLength: 30, maxLength: 80 }), (actions) => {
    // One name's history, by version. Null: deleted.
    const history: Untyped[] = [null];
    const store = new ObjectStore<Untyped>();
    const reads: { question: Untyped; answer?: Untyped }[] = [];
    let streamed = 0;
    let newest = 0;
    const stream = () => {
      if (streamed === history.length - 1) return;
      const item = history[++streamed];
      if (item) store.streamed("k", item);
      else store.streamedDeletion("k", history[streamed - 1].value.uid);
    };
    for (const step of actions) {
      const version = history.length;
      const uid = history.at(-1)?.value.uid ?? `u${version}`;
      const unanswered = reads.findLast((read) => read.answer === undefined);
      if (step === "update") history.push({ value: { uid, version }, resourceVersion: String(version) });
      if (step === "delete" && history.at(-1)) history.push(null);
      if (step === "stream") stream();
      if (step === "ask") reads.push({ question: store.ask("k") });
      if (step === "answer" && unanswered) unanswered.answer = history.at(-1);
      const answered = reads.findIndex((read) => read.answer !== undefined);
      if (step === "deliver" && answered >= 0) {
        const [read] = reads.splice(answered, 1);
        store.answer(read!.question, read!.answer, 0);
      }
      const held = store.get("k")?.value.version ?? newest;
      if (held < newest) throw new Error(`version ${held} came after ${newest}`);
      newest = held;
    }
    while (streamed < history.length - 1) stream();
    expect(store.get("k")?.value).toEqual(history.at(-1)?.value);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
