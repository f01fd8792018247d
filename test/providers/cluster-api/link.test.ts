import { beforeAll, describe, expect, it } from "vitest";
import type { Step } from "../../../src/core/steps/index.ts";
import type { Untyped } from "../../support/client.ts";
import { type KubeServer, managementServer, uniqueName, workloadServer } from "../../support/kube.ts";
import {
  conditionOf,
  createCapiCluster,
  createNode,
  createRebootTemplate,
  isMarked,
  type MachineOptions,
} from "../../support/objects.ts";
import { until } from "../../support/until.ts";
import { DONE, open, REPLACE, rbac, readyOf, register, target } from "../harness.ts";

const ANNOTATION = "cluster.x-k8s.io/remediate-machine";

let management: KubeServer;
let workload: KubeServer;
let namespace: string;
let one: Awaited<ReturnType<typeof createCapiCluster>>;
let live: Awaited<ReturnType<typeof register>>;

beforeAll(async () => {
  [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  namespace = await management.createNamespace();
  one = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  live = await register(target("hub", management.kubeconfig(), namespace), "ENFORCE");
});

async function member(options: MachineOptions = {}) {
  const { name } = await createNode(workload, uniqueName("m"));
  const machine = await one.addMachine(name, { labels: { own: name }, ...options });
  await live.view.until(machine.uid, (seen) => readyOf(seen) === "True");
  return machine;
}

async function selectWithCheck(name: string, metadata?: object) {
  const check = await one.addHealthCheck(name, { selector: { matchLabels: { own: name } } }, metadata);
  await until("the check is mirrored", () => live.view.facts?.mirroredChecks.some((each) => each.name === name));
  return check;
}

const factsOf = async (uid: string) => (await live.feed.reread(uid)).observation!.machine;

describe("Replace", () => {
  it("uses the annotation where a MachineHealthCheck selects the Machine, and does not judge by it", async () => {
    const machine = await member();
    await selectWithCheck(machine.name);
    const before = await machine.get();
    expect(await live.perform(machine.uid, REPLACE)).toEqual(DONE);
    const marked = await machine.get();
    expect(marked.metadata.annotations).toEqual({ [ANNOTATION]: "fleetmedic:r1" });
    expect(marked.status).toEqual(before.status);
    expect(await factsOf(machine.uid)).toMatchObject({ remediationRequested: false, handOver: { ours: true } });

    expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
    expect(await machine.get()).toMatchObject({ status: before.status });
    expect(isMarked(await machine.get())).toBe(false);
  });

  it("uses conditions where that check is paused", async () => {
    const machine = await member();
    await selectWithCheck(machine.name, { annotations: { "cluster.x-k8s.io/paused": "" } });
    await live.perform(machine.uid, REPLACE);
    const marked = await machine.get();
    expect(marked.metadata.annotations).toBeUndefined();
    expect(isMarked(marked)).toBe(true);
  });

  it("clears what a check made of our annotation, if that check has gone since", async () => {
    const machine = await member();
    const check = await selectWithCheck(machine.name);
    await live.perform(machine.uid, REPLACE);
    await machine.setCondition("HealthCheckSucceeded", "False", 0, { reason: "HasRemediateAnnotation" });
    await machine.setCondition("OwnerRemediated", "False", 0, { reason: "WaitingForRemediation" });
    await check.delete();
    await until("the check is gone", () => !live.view.facts?.mirroredChecks.some(({ name }) => name === check.name));
    expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
    expect(isMarked(await machine.get())).toBe(false);
  });

  it("neither takes over nor withdraws somebody else's annotation", async () => {
    const machine = await member();
    await selectWithCheck(machine.name);
    const theirs = await machine.annotate({ [ANNOTATION]: "" });
    expect(await factsOf(machine.uid)).toMatchObject({ remediationRequested: true, handOver: { ours: false } });
    expect(await live.perform(machine.uid, REPLACE)).toEqual(DONE);
    expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
    expect(await machine.get()).toEqual(theirs);
  });

  it("neither takes over nor withdraws somebody else's conditions", async () => {
    const machine = await member();
    await machine.setCondition("HealthCheckSucceeded", "False", 0, { reason: "UnhealthyNode" });
    const theirs = await machine.setCondition("OwnerRemediated", "False", 0, { reason: "WaitingForRemediation" });
    expect(await live.perform(machine.uid, REPLACE)).toEqual(DONE);
    expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
    expect(await machine.get()).toEqual(theirs);
  });

  it("keeps an OwnerRemediated that exists", async () => {
    const machine = await member();
    const before = await machine.setCondition("OwnerRemediated", "False", 60, { reason: "RemediationDeferred" });
    await live.perform(machine.uid, REPLACE);
    const marked = await machine.get();
    expect(isMarked(marked)).toBe(true);
    expect(conditionOf(marked, "OwnerRemediated")).toEqual(conditionOf(before, "OwnerRemediated"));
  });

  it.each([
    ["RemediationDeferred", "waiting", "done"],
    ["CannotBeRemediated", "refused", "done"],
    ["MachineDeleting", "acting", "tooLate"],
  ])("reads the owner's %s as %s, and an undo is then %s", async (reason, progress, undone) => {
    const machine = await member();
    await live.perform(machine.uid, REPLACE);
    await machine.setCondition("OwnerRemediated", "False", 0, { reason, message: "In the owner's words." });
    expect((await factsOf(machine.uid)).handOver).toEqual({
      ours: true,
      progress,
      reason,
      message: "In the owner's words.",
    });
    expect(await live.undo(machine.uid, REPLACE)).toEqual({ kind: undone });
    expect(isMarked(await machine.get())).toBe(undone === "tooLate");
  });

  it("says that a MachinePool will not act, and that an ownerless Machine has nobody to", async () => {
    const pooled = await member({ owner: { kind: "MachinePool", name: "spot" } });
    await live.perform(pooled.uid, REPLACE);
    expect(await factsOf(pooled.uid)).toMatchObject({
      pool: "spot",
      repairer: { description: expect.stringContaining("does not replace") },
      handOver: { progress: "refused" },
    });
    const alone = await member({ owner: { kind: "Cluster", name: "one" } });
    expect(await factsOf(alone.uid)).toMatchObject({ pool: null, repairer: { kind: "none" } });
  });
});

describe("Template", () => {
  let reboot: Awaited<ReturnType<typeof createRebootTemplate>>;
  let soft: Step;
  const requestFor = async (name: string) => (await reboot.requests()).find(({ metadata }) => metadata.name === name);

  beforeAll(async () => {
    reboot = await createRebootTemplate(management, namespace, "soft");
    soft = { action: "Template", templateRef: reboot.ref };
  });

  it("makes the request and the conditions that Cluster API would", async () => {
    const machine = await member();
    await live.perform(machine.uid, soft);
    expect((await requestFor(machine.name)).metadata).toMatchObject({
      labels: { "cluster.x-k8s.io/cluster-name": "one" },
      annotations: {
        "cluster.x-k8s.io/cloned-from-name": "soft",
        "cluster.x-k8s.io/cloned-from-groupkind": "RebootTemplate.remediation.test.fleetmedic",
      },
      ownerReferences: [
        { apiVersion: "cluster.x-k8s.io/v1beta2", kind: "Machine", name: machine.name, uid: machine.uid },
      ],
    });
    const statuses = async () => {
      const object = await machine.get();
      return ["HealthCheckSucceeded", "ExternallyRemediated", "OwnerRemediated"].map(
        (type) => conditionOf(object, type)?.status,
      );
    };
    expect(await statuses()).toEqual(["False", "False", undefined]);
    await live.undo(machine.uid, soft);
    expect(await statuses()).toEqual(["True", undefined, undefined]);
  });

  it("does not let a left-over OwnerRemediated turn a reboot into a deletion", async () => {
    const machine = await member();
    await machine.setCondition("OwnerRemediated", "False");
    await live.perform(machine.uid, soft);
    expect(isMarked(await machine.get())).toBe(false);
  });

  it("makes no request if the Machine has changed since the reading", async () => {
    const machine = await member();
    const reading = await live.feed.reread(machine.uid);
    await machine.annotate({ "cluster.x-k8s.io/skip-remediation": "" });
    const order = {
      kind: "perform",
      remediationId: "r1",
      machineUid: machine.uid,
      message: "Bad.",
      step: soft,
      earlierSteps: [],
    } as const;
    expect(await reading.write({ ...order, earlierSteps: [] }, AbortSignal.timeout(60_000))).toMatchObject({
      retryable: true,
    });
    expect(await requestFor(machine.name)).toBeUndefined();
  });

  it("escalates to another template of the same kind, and then to Replace", async () => {
    const machine = await member();
    const hard: Step = {
      action: "Template",
      templateRef: (await createRebootTemplate(management, namespace, "hard")).ref,
    };
    await live.perform(machine.uid, soft);
    expect(await live.perform(machine.uid, hard, [soft])).toEqual(DONE);
    expect((await requestFor(machine.name)).spec).toEqual({ strategy: "hard" });
    expect(await live.perform(machine.uid, REPLACE, [soft, hard])).toEqual(DONE);
    expect(isMarked(await machine.get())).toBe(true);
    expect(await live.undo(machine.uid, soft, hard, REPLACE)).toEqual(DONE);
    expect([isMarked(await machine.get()), await requestFor(machine.name)]).toEqual([false, undefined]);
  });
});

describe("ClusterClass defaults", () => {
  const templateRef = { apiVersion: "infrastructure.cluster.x-k8s.io/v1beta2", kind: "TestTemplate", name: "any" };
  const block = (timeoutSeconds: number) => ({
    checks: { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds }] },
  });
  const workers = (timeoutSeconds: number) => ({
    machineDeployments: [
      {
        class: "worker",
        bootstrap: { templateRef },
        infrastructure: { templateRef },
        healthCheck: block(timeoutSeconds),
      },
    ],
  });

  async function classy() {
    const namespace = await management.createNamespace();
    const topology = {
      classRef: { name: "standard" },
      version: "v1.34.0",
      workers: { machineDeployments: [{ class: "worker", name: "blue" }] },
    };
    const cluster = await createCapiCluster(management, {
      namespace,
      name: "two",
      initialized: false,
      spec: { topology },
    });
    const spec = { infrastructure: { templateRef }, controlPlane: { templateRef }, workers: workers(300) };
    return { namespace, cluster, clusterClass: await cluster.create("ClusterClass", { name: "standard" }, spec) };
  }

  it("are mirrored before the MachineHealthCheck is made, follow the class, and never show twice", async () => {
    const { namespace, cluster, clusterClass } = await classy();
    const { view, discovered } = await register(target("hub", management.kubeconfig(), namespace), "OBSERVE");
    expect(view.facts?.mirroredChecks).toMatchObject([{ kind: "ClusterClass", name: "standard/blue", ...block(300) }]);

    await clusterClass.patch({ spec: { workers: workers(60) } });
    await discovered(
      ({ classes }) =>
        classes[0]?.machineDeployments[0]?.block?.checks?.unhealthyNodeConditions?.[0]?.timeoutSeconds === 60,
    );
    expect(view.facts?.mirroredChecks).toMatchObject([block(60)]);

    await cluster.addHealthCheck("two-blue", { selector: view.facts!.mirroredChecks[0]!.selector, ...block(60) });
    await until("the real check is seen", () => view.facts?.mirroredChecks.some(({ name }) => name === "two-blue"));
    expect(view.facts?.mirroredChecks).toMatchObject([
      { origin: expect.stringContaining("made from the default of ClusterClass") },
    ]);
  });

  it("are done without where they may not be read", async () => {
    const { namespace } = await classy();
    const [{ rules }] = await rbac("-n", namespace);
    const user = await management.createUser(
      rules.filter(({ resources }: Untyped) => resources[0] !== "clusterclasses"),
      namespace,
    );
    const { view, probed } = await register(target("hub", user.kubeconfig, namespace), "OBSERVE");
    expect(probed.warnings).toEqual([
      expect.stringMatching(/list, watch on clusterclasses.* but ClusterClass defaults/),
    ]);
    expect(view.facts).toMatchObject({ topology: { className: "standard", classFound: false }, mirroredChecks: [] });
  });
});

it("finds a single workload cluster's Cluster among others by its Nodes", async () => {
  const machine = await member();
  await createCapiCluster(management, { namespace, name: "another", initialized: false });
  await one.cluster.patch({ metadata: { labels: { env: "prod" } } });
  const where = target("shop", workload.kubeconfig(), namespace, management.kubeconfig());
  const { view, cluster } = await open({ target: where, provider: "CLUSTER_API", management: false }).follow();
  expect(cluster).toEqual({ uid: "", name: "shop", namespace, labels: { env: "prod" } });
  expect(readyOf(await view.until(machine.uid))).toBe("True");
});
