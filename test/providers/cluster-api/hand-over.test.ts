import { beforeAll, describe, expect, it } from "vitest";
import type { Step } from "../../../src/core/steps/index.ts";
import { type KubeServer, managementServer, uniqueName, workloadServer } from "../../support/kube.ts";
import {
  condition,
  createCapiCluster,
  createNode,
  createRebootTemplate,
  type MachineOptions,
  REBOOT,
} from "../../support/objects.ts";
import { until } from "../../support/until.ts";
import { DONE, REPLACE, readyOf, register, target, undoing, userWith } from "../harness.ts";

const ANNOTATION = "cluster.x-k8s.io/remediate-machine";
const PAUSED = { annotations: { "cluster.x-k8s.io/paused": "" } };
const VERDICT = "HealthCheckSucceeded";
const OWNER = "OwnerRemediated";
const EXTERNAL = "ExternallyRemediated";
const WAITING = "WaitingForRemediation";
const HANDED_OVER = { [VERDICT]: "False", [OWNER]: "False" };

let management: KubeServer;
let workload: KubeServer;
let namespace: string;
let one: Awaited<ReturnType<typeof createCapiCluster>>;
let live: Awaited<ReturnType<typeof register>>;
let reboot: Awaited<ReturnType<typeof createRebootTemplate>>;
let soft: Step;

beforeAll(async () => {
  [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  namespace = await management.createNamespace();
  one = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  live = await register(target("hub", management.kubeconfig(), namespace), "ENFORCE");
  reboot = await createRebootTemplate(management, namespace, "soft");
  soft = { action: "Template", templateRef: reboot.ref };
});

async function member(options: MachineOptions = {}) {
  const { name } = await createNode(workload, uniqueName("m"));
  const handle = await one.addMachine(name, { labels: { own: name }, ...options });
  const { uid } = handle;
  await live.view.until(uid, (seen) => readyOf(seen) === "True");
  const statuses = (list = []) =>
    Object.fromEntries(
      list.filter(({ type }) => [VERDICT, OWNER, EXTERNAL].includes(type)).map((c) => [c.type, c.status]),
    );
  const setFalse = (list = [], reasons: Record<string, string>, message = "Said.") => [
    ...list.filter(({ type }) => !(type in reasons)),
    ...Object.entries(reasons).map(([type, reason]) => ({ ...condition(type, "False"), reason, message })),
  ];
  return {
    name,
    uid,
    handle,
    /** The current list, then the deprecated one. */
    async marks() {
      const { status } = await handle.get();
      return [statuses(status.conditions), statuses(status.deprecated?.v1beta1?.conditions)];
    },
    /** As another controller would. */
    async setFalse(current: Record<string, string>, deprecated = current, message?: string) {
      const { status } = await handle.get();
      const conditions = setFalse(status.conditions, current, message);
      const v1beta1 = { conditions: setFalse(status.deprecated?.v1beta1?.conditions, deprecated, message) };
      const path = `/apis/cluster.x-k8s.io/v1beta2/namespaces/${namespace}/machines/${name}/status`;
      await management.patch(path, { status: { conditions, deprecated: { v1beta1 } } });
    },
    passOn(to = OWNER) {
      return this.setFalse(
        { [VERDICT]: "HasRemediateAnnotation", [to]: WAITING },
        { [VERDICT]: "HasRemediateMachineAnnotation", ...(to === OWNER && { [to]: WAITING }) },
      );
    },
    async select(spec: object = {}, metadata?: object) {
      const check = await one.addHealthCheck(name, { selector: { matchLabels: { own: name } }, ...spec }, metadata);
      await until("the check is mirrored", () => live.view.facts?.mirroredChecks.some((each) => each.name === name));
      return check;
    },
    handOver: async () => (await live.feed.reread(uid)).observation!.machine.handOver,
    request: async () => (await reboot.requests()).find(({ metadata }) => metadata.name === name),
    /** As the check would make it: with no tag of ours. */
    addRequest: () =>
      management.post(reboot.requestsPath, { apiVersion: REBOOT.apiVersion, kind: "Reboot", metadata: { name } }),
  };
}

describe("withdrawal", () => {
  it.each([
    { recovered: true, left: { [VERDICT]: "True" } },
    { recovered: false, left: {} },
  ])("calls the Machine healthy only if it has recovered: $recovered", async ({ recovered, left }) => {
    const machine = await member();
    await live.perform(machine.uid, REPLACE);
    expect(await machine.marks()).toEqual([HANDED_OVER, HANDED_OVER]);
    const order = { ...undoing(machine.uid, [REPLACE]), recovered };
    expect(await live.write(order)).toEqual({ kind: "unconfirmed" });
    expect(await machine.marks()).toEqual([left, left]);
    expect(await live.write(order)).toEqual(DONE);
  });

  it("clears what a running check made of our annotation", async () => {
    const machine = await member();
    await machine.select();
    await live.perform(machine.uid, REPLACE);
    await machine.passOn();
    expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
    expect(await machine.marks()).toEqual([{}, {}]);
    expect(await machine.handOver()).toBeNull();
  });

  it("knows as its own, and clears, what a check passes on just after the annotation has gone", async () => {
    const machine = await member();
    await machine.select();
    await live.perform(machine.uid, REPLACE);
    expect(await live.write(undoing(machine.uid, [REPLACE]))).toEqual({ kind: "unconfirmed" });
    await machine.passOn();
    expect(await machine.handOver()).toMatchObject({ ours: true });
    expect(await live.write(undoing(machine.uid, [REPLACE]))).toEqual({ kind: "unconfirmed" });
    expect(await machine.marks()).toEqual([{}, {}]);
  });

  it("clears an OwnerRemediated that the owner writes again just after, which the next verdict would set off", async () => {
    const machine = await member();
    await live.perform(machine.uid, REPLACE);
    const order = { ...undoing(machine.uid, [REPLACE]), recovered: false };
    await live.write(order);
    await machine.setFalse({ [OWNER]: "RemediationDeferred" }, {});
    expect(await live.write(order)).toEqual({ kind: "unconfirmed" });
    expect(await machine.marks()).toEqual([{}, {}]);
  });

  it("goes on showing a request of ours that it was not told of, and so could not delete", async () => {
    const machine = await member();
    await live.perform(machine.uid, soft);
    await live.undo(machine.uid, REPLACE);
    expect([await machine.request(), await machine.handOver()]).toMatchObject([{}, { ours: true }]);
  });

  it("leaves what a check made of somebody else's annotation", async () => {
    const machine = await member();
    await machine.select();
    await machine.handle.annotate({ [ANNOTATION]: "" });
    await machine.passOn();
    await live.undo(machine.uid, REPLACE);
    expect(await machine.marks()).toEqual([HANDED_OVER, HANDED_OVER]);
  });

  it("is too late if the owner acts on what it read just before", async () => {
    const machine = await member();
    await live.perform(machine.uid, REPLACE);
    await machine.handle.patch({ metadata: { finalizers: ["test.fleetmedic/drain"] } });
    expect(await live.write(undoing(machine.uid, [REPLACE]))).toEqual({ kind: "unconfirmed" });
    await machine.handle.delete();
    expect(await live.write(undoing(machine.uid, [REPLACE]))).toEqual({ kind: "tooLate" });
    await machine.handle.finishDeleting();
  });

  describe("where a check made a request of our annotation", () => {
    async function requested() {
      const machine = await member();
      const check = await machine.select({ remediation: { templateRef: reboot.ref } });
      await live.perform(machine.uid, REPLACE);
      await machine.addRequest();
      await machine.passOn(EXTERNAL);
      return { machine, check };
    }

    it("deletes that request", async () => {
      const { machine } = await requested();
      expect(await live.undo(machine.uid, REPLACE)).toEqual(DONE);
      expect([await machine.marks(), await machine.request()]).toEqual([[{}, {}], undefined]);
    });

    it("says that it remains if it may not be deleted", async () => {
      const { machine } = await requested();
      const kubeconfig = await userWith(management, "--mode", "enforce", "-n", namespace);
      const limited = await register(target("hub", kubeconfig, namespace), "ENFORCE");
      expect(await limited.undo(machine.uid, REPLACE)).toEqual({
        kind: "failed",
        retryable: false,
        message: expect.stringContaining(`made the Reboot ${machine.name} from our mark, and deleting it is refused`),
      });
      expect(await machine.marks()).toEqual([{}, {}]);
    });

    it("says that it remains if the check is gone", async () => {
      const { machine, check } = await requested();
      await check.delete();
      await until("the check is gone", () => !live.view.facts?.mirroredChecks.some(({ name }) => name === check.name));
      expect(await live.undo(machine.uid, REPLACE)).toMatchObject({
        retryable: false,
        message: expect.stringContaining("A MachineHealthCheck that is gone"),
      });
    });
  });

  it("leaves a request that a check made by its own rule", async () => {
    const machine = await member();
    await machine.select({ remediation: { templateRef: reboot.ref } });
    await machine.addRequest();
    await machine.setFalse({ [VERDICT]: "UnhealthyNode", [EXTERNAL]: WAITING });
    await live.undo(machine.uid, REPLACE);
    expect(await machine.request()).toBeDefined();
  });
});

describe("the deprecated conditions", () => {
  const K3S = { owner: { kind: "KThreesControlPlane", name: "servers" } };

  it.each([
    [WAITING, "waiting"],
    ["RemediationFailed", "refused"],
    ["RemediationInProgress", "acting"],
  ])("give the %s of an owner that writes only those as %s", async (reason, progress) => {
    const machine = await member(K3S);
    await live.perform(machine.uid, REPLACE);
    await machine.setFalse({}, { [OWNER]: reason }, "In its words.");
    expect(await machine.handOver()).toEqual({ ours: true, progress, reason, message: "In its words." });
  });

  it("show a remediator that gives up there, and Replace then reaches a MachineSet", async () => {
    const machine = await member();
    await live.perform(machine.uid, soft);
    const requested = { [VERDICT]: "False", [EXTERNAL]: "False" };
    expect(await machine.marks()).toEqual([requested, requested]);
    await machine.setFalse({}, { [OWNER]: WAITING });
    expect(await machine.handOver()).toMatchObject({
      progress: "refused",
      message: expect.stringContaining("MachineSet ignores"),
    });
    await live.perform(machine.uid, REPLACE, [soft]);
    expect(await machine.marks()).toMatchObject([HANDED_OVER, HANDED_OVER]);
    expect(await machine.handOver()).toMatchObject({ progress: "waiting" });
  });

  it("show a remediator that gives up there beside a running check, and not what an earlier one left", async () => {
    const machine = await member();
    await machine.select();
    await machine.setFalse({}, { [OWNER]: WAITING });
    await live.perform(machine.uid, soft);
    expect(await machine.handOver()).toMatchObject({ progress: "waiting" });
    await machine.setFalse({}, { [OWNER]: WAITING });
    expect(await machine.handOver()).toMatchObject({ ours: true, progress: "refused" });
    await live.undo(machine.uid, soft);
    expect(await machine.marks()).toEqual([{}, {}]);
  });

  it("do not let one remediator's giving up count against the next", async () => {
    const machine = await member();
    const hard = await createRebootTemplate(management, namespace, "hard");
    await live.perform(machine.uid, soft);
    await machine.setFalse({}, { [OWNER]: WAITING });
    await live.perform(machine.uid, { action: "Template", templateRef: hard.ref }, [soft]);
    expect(await machine.handOver()).toMatchObject({ progress: "waiting" });
  });

  it("do not let a left-over OwnerRemediated turn a reboot into a deletion", async () => {
    const machine = await member(K3S);
    await machine.setFalse({}, { [OWNER]: WAITING });
    await live.perform(machine.uid, soft);
    expect((await machine.marks())[1]).not.toHaveProperty(OWNER);
  });
});

describe("what a paused or deleted check left behind", () => {
  const owned = { [VERDICT]: "UnhealthyNode", [OWNER]: WAITING };
  const requested = { [VERDICT]: "UnhealthyNode", [EXTERNAL]: WAITING };

  it.each([
    ["a request's conditions", "MachineSet", requested, requested, true],
    ["a hand-over to a MachineSet", "MachineSet", owned, owned, false],
    ["a hand-over to a MachinePool", "MachinePool", owned, owned, true],
    ["a deprecated hand-over to a MachineSet", "MachineSet", {}, owned, true],
    ["a deprecated hand-over to another owner", "KThreesControlPlane", {}, owned, false],
  ])("%s: needs a check unless the owner acts on it", async (_, kind, current, deprecated, needsCheck) => {
    const machine = await member({ owner: { kind, name: "owner" } });
    await machine.setFalse(current, deprecated);
    expect(await machine.handOver()).toMatchObject({ ours: false, needsCheck });
  });

  it.each([
    ["Replace", () => REPLACE],
    ["Template", () => soft],
  ])("is taken over by %s, and goes with its withdrawal", async (_, step) => {
    const machine = await member();
    await machine.select({}, PAUSED);
    await machine.setFalse(requested);
    await live.perform(machine.uid, step());
    expect(await machine.handOver()).toMatchObject({ ours: true });
    await live.undo(machine.uid, step());
    expect(await machine.handOver()).toBeNull();
  });
});
