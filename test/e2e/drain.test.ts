import { beforeAll, describe, expect, it } from "vitest";
import { cli, output, pointAt } from "../cli/support.ts";
import { rbac } from "../providers/harness.ts";
import type { Untyped } from "../support/client.ts";
import { fleetBudget, operator, workersPolicy } from "../support/fleet.ts";
import { startKubeServer } from "../support/kube.ts";
import { createNode, Handle } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

// On a real kube-apiserver, with exactly the rights that `fleetmedic rbac` prints. No kubelet or controller runs there.

const STEPS = [
  { action: "Cordon" },
  { action: "Drain", timeoutSeconds: 900 },
  { action: "Taint", timeoutSeconds: 900 },
];
const rulesOf = async (...more: string[]) =>
  (await rbac("--provider", "nodes-only", "--mode", "enforce", ...more)).flatMap(({ rules }: Untyped) => rules);

async function setUp() {
  // Its own: a cluster with only Nodes would take in those of other test files.
  const [server, service] = await Promise.all([startKubeServer({}), startService()]);
  const api = operator(service);
  const unhealthyNodeConditions = [
    { type: "KernelDeadlock", status: "True", timeoutSeconds: 0 },
    { type: "Ready", status: "Unknown", timeoutSeconds: 300 },
  ];
  const off = { enabled: false };
  const remediation = {
    steps: STEPS,
    maxInFlight: "100%",
    recoverySeconds: 0,
    brakes: { clusterOutage: off, zoneOutage: off },
  };
  await api.apply(workersPolicy({ checks: { unhealthyNodeConditions }, remediation }), fleetBudget({ limit: 1000 }));
  const { kubeconfig } = await server.createUser(await rulesOf());
  const registered = await api.change("clusterRegister", { name: "gpu", kubeconfig, mode: "ENFORCE" }, "warnings");
  pointAt(service);
  return { server, service, api, warnings: registered.warnings };
}

let fleet: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  fleet = await setUp();
});

/** A Node, and a namespace of the same name for its Pods. */
async function scene(name: string, spec = {}) {
  const { server, service, api } = fleet;
  await server.post("/api/v1/namespaces", { metadata: { name } });
  const node = await createNode(server, name, { spec });
  await api.untilState(name, "HEALTHY");
  const repair = async () => {
    const runs = "runs { step { action } endedBecause progress blockers { pod budgets reason } }";
    const source = `query($name: String!) { machine(name: $name) { decision { message } remediations { nodes { state message ${runs} } } } }`;
    const { decision, remediations } = (await service.query(source, { name })).machine;
    return { ...remediations.nodes[0], decision };
  };
  return {
    node,
    repair,
    fail: () => node.setCondition("KernelDeadlock", "True"),
    /** With no grace period it is gone as soon as it is evicted. */
    pod: (pod: string, { metadata = {}, spec = {}, phase = "Running" } = {}) =>
      Handle.create(
        server,
        `/api/v1/namespaces/${name}/pods`,
        {
          metadata: { name: pod, labels: { app: pod }, ...metadata },
          spec: {
            nodeName: name,
            terminationGracePeriodSeconds: 0,
            containers: [{ name: "c", image: "none" }],
            ...spec,
          },
        },
        { phase, conditions: [{ type: "Ready", status: "True" }] },
      ),
    budget: (budget: string, app: string, status: object = {}) =>
      Handle.create(
        server,
        `/apis/policy/v1/namespaces/${name}/poddisruptionbudgets`,
        { metadata: { name: budget }, spec: { minAvailable: 3, selector: { matchLabels: { app } } } },
        {
          observedGeneration: 1,
          disruptionsAllowed: 0,
          currentHealthy: 3,
          desiredHealthy: 3,
          expectedPods: 3,
          ...status,
        },
      ),
    left: async (): Promise<string[]> =>
      (await server.get(`/api/v1/namespaces/${name}/pods`)).items.map(({ metadata }: Untyped) => metadata.name),
    untilBlocked: (count = 1) =>
      until(`${count} Pods block the drain`, async () => {
        const found = await repair();
        return found.runs?.[1]?.blockers.length === count && found;
      }),
    untilLedOn: () => until("the next step is taken", async () => (await repair()).runs?.length === STEPS.length),
  };
}

const ownedBy = (kind: string) => ({
  ownerReferences: [{ apiVersion: "apps/v1", kind, name: "owner", uid: "4f9c0d3e", controller: true }],
});

describe.concurrent("a Drain on a real API server", () => {
  it("evicts all but DaemonSet, mirror and exempt Pods, and leads on", async () => {
    const { node, pod, fail, left, untilLedOn, repair } = await scene("plain");
    await pod("replica", { metadata: ownedBy("ReplicaSet") });
    await pod("bare");
    await pod("scratch", { spec: { volumes: [{ name: "tmp", emptyDir: {} }] } });
    await pod("finished", { phase: "Succeeded", metadata: ownedBy("DaemonSet") });
    await pod("daemon", { metadata: ownedBy("DaemonSet") });
    await pod("mirror", { metadata: { annotations: { "kubernetes.io/config.mirror": "x" } } });
    await pod("exempt", { metadata: { labels: { "cluster.x-k8s.io/drain": "skip" } } });
    await pod("elsewhere", { spec: { nodeName: "another" } });

    await fail();

    await untilLedOn();
    expect(await left()).toEqual(["daemon", "elsewhere", "exempt", "mirror"]);
    expect((await node.get()).spec.unschedulable).toBe(true);
    expect((await repair()).runs[1]).toMatchObject({ endedBecause: "The step Drain has finished.", blockers: [] });
    expect(fleet.warnings).toEqual([]);
  });

  it("names the Pod and the budget that block it, and goes on when the budget allows", async () => {
    const { pod, budget, fail, left, repair, untilBlocked, untilLedOn } = await scene("budgeted");
    await pod("db");
    await pod("web");
    const protection = await budget("db-quorum", "db");

    await fail();

    const blocked = await untilBlocked();
    const words = "blocked by the Pod budgeted/db. The disruption budget db-quorum needs 3 healthy pods";
    expect(blocked.runs[1].blockers).toMatchObject([{ pod: "budgeted/db", budgets: ["db-quorum"] }]);
    await until("its decision says so", async () => (await repair()).decision.message.includes(words));
    await until("the other Pod is evicted", async () => (await left()).join() === "db");
    expect((await output`explain budgeted`).replace(/\s+/g, " ")).toContain(words);
    await protection.patchStatus({ disruptionsAllowed: 1 });
    await untilLedOn();
    expect(await left()).toEqual([]);
  });

  it("tells two budgets, a budget that is not processed and a Pod that is to complete apart", async () => {
    const { pod, budget, fail, left, untilBlocked } = await scene("odd");
    await pod("double");
    await pod("job", { metadata: { labels: { "cluster.x-k8s.io/drain": "wait-completed" } } });
    await pod("new");
    await pod("web");
    for (const name of ["one", "two"]) await budget(name, "double", { disruptionsAllowed: 1 });
    await budget("fresh", "new", { observedGeneration: 0 });

    await fail();

    expect((await untilBlocked(3)).runs[1].blockers).toMatchObject([
      { pod: "odd/double", budgets: ["one", "two"] },
      { pod: "odd/job", budgets: [], reason: expect.stringContaining("complete") },
      { pod: "odd/new", budgets: ["fresh"], reason: expect.stringContaining("still being processed") },
    ]);
    await until("the other Pod is evicted", async () => (await left()).join() === "double,job,new");
  });

  it("waits for a namespace that is being deleted to delete its Pod", async () => {
    const { pod, fail, untilBlocked, untilLedOn } = await scene("leaving");
    const web = await pod("web");
    await fleet.server.delete("/api/v1/namespaces/leaving");
    await until("the server's cache has the deletion", () =>
      fleet.server.post("/api/v1/namespaces/leaving/configmaps?dryRun=All", { metadata: { name: "x" } }).then(
        () => false,
        ({ status }) => status === 403,
      ),
    );

    await fail();

    expect((await untilBlocked()).message).toContain("leaving/web. Its namespace is being deleted");
    await web.delete();
    await untilLedOn();
  });

  it("waits for a Pod to terminate on a live Node, and not on a dead one", async () => {
    const { node, pod, fail, left, repair, untilLedOn } = await scene("dying");
    const slow = await pod("slow", { spec: { terminationGracePeriodSeconds: 3600 } });
    await fail();
    await until("it is evicted", async () => (await slow.get()).metadata.deletionTimestamp);
    await until("it is waited for", async () => (await repair()).message.includes("waits for dying/slow to terminate"));

    await node.setCondition("Ready", "Unknown", 400);

    await untilLedOn();
    expect(await left()).toEqual(["slow"]);
  });

  it.each([
    ["ours", false],
    ["theirs", true],
  ])("is undone on recovery, where the cordon is %s", async (name, cordoned) => {
    const { node, pod, budget, fail, left, untilBlocked } = await scene(name, { unschedulable: cordoned });
    await pod("db");
    await budget("db", "db");
    await fail();
    await untilBlocked();

    await node.setCondition("KernelDeadlock", "False");

    await fleet.api.untilRepair(name, "RECOVERED");
    expect([(await node.get()).spec.unschedulable ?? false, await left()]).toEqual([cordoned, ["db"]]);
  });
});

it("doctor and registration name the rights that a Drain lacks", async () => {
  const { server, api } = fleet;
  const { kubeconfig } = await server.createUser(await rulesOf("--no-drain"));
  const [{ id }] = (await fleet.service.query("{ registrations { nodes { id } } }")).registrations.nodes;

  const { warnings } = await api.change("registrationUpdate", { id, kubeconfig }, "warnings");

  expect(warnings.join("\n")).toMatch(/list on pods .*the Drain step\.\n.*create on pods\/eviction .*the Drain step/);
  expect((await cli`doctor`).stdout).toMatch(/WARNING .*create on pods\/eviction/);
});
