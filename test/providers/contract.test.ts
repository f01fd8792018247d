import { beforeAll, describe, expect, it } from "vitest";
import type { Step } from "../../src/core/steps/index.ts";
import type { ObservationMethod } from "../../src/providers/contract.ts";
import { probe } from "../../src/providers/index.ts";
import type { Untyped } from "../support/client.ts";
import { clusterApiCrds } from "../support/crds.ts";
import { uniqueName } from "../support/kube.ts";
import { conditionOf, createNode, createRebootTemplate, isMarked, REBOOT } from "../support/objects.ts";
import { until } from "../support/until.ts";
import { CORDON, DONE, performing, REPLACE, readyOf, register, SETTINGS, undoing } from "./harness.ts";
import {
  clusterApiSite,
  gardenerSite,
  management,
  nodesOnlySite,
  older,
  openShiftSite,
  type Site,
  startServers,
  workload,
} from "./sites.ts";

// One suite for every provider, each under exactly the permissions that `fleetmedic rbac` prints.

beforeAll(startServers);

const KINDS = [
  { title: "Cluster API v1beta2", provider: "CLUSTER_API", build: () => clusterApiSite(management, "v1beta2") },
  { title: "Cluster API v1beta1", provider: "CLUSTER_API", build: () => clusterApiSite(older, "v1beta1") },
  {
    title: "one Cluster API cluster",
    provider: "CLUSTER_API",
    build: () => clusterApiSite(management, "v1beta2", true),
  },
  { title: "Gardener", provider: "GARDENER", build: gardenerSite },
  { title: "OpenShift", provider: "OPENSHIFT", build: openShiftSite },
  { title: "Nodes only", provider: "NODES_ONLY", build: nodesOnlySite },
];

describe.each(KINDS)("$title", ({ provider, build }) => {
  const hasMachines = provider !== "NODES_ONLY";
  let site: Site;
  let live: Awaited<ReturnType<typeof register>>;
  let reboot: Awaited<ReturnType<typeof createRebootTemplate>>;
  let template: Step;

  beforeAll(async () => {
    site = await build();
    reboot = await createRebootTemplate(site.server, site.namespace, "soft");
    template = { action: "Template", templateRef: { ...reboot.ref, namespace: site.namespace } };
    live = await register(
      await site.target("--mode", "enforce", "--template", `RebootTemplate.${REBOOT.group}`),
      "ENFORCE",
    );
    return () => live.connection.close();
  });

  async function member(spec?: object) {
    const node = await createNode(workload, uniqueName("node"), { spec });
    const machine = await site.addMachine(node);
    await live.view.until(machine.uid, (seen) => readyOf(seen) === "True" && !seen.machine.occupiesSlot);
    return { node, machine, uid: machine.uid };
  }

  const requestsFor = async (name: string) =>
    (await reboot.requests()).filter(({ metadata }) => metadata.name === name);

  it("is recognised, and lacks no permission", () => {
    expect(live.probed.provider).toBe(provider);
    expect(live.probed.warnings.filter((warning) => warning.includes("permission"))).toEqual([]);
  });

  it("says who will repair each Machine, or that nothing can", async () => {
    const { machine } = await live.view.until((await member()).uid);
    expect(machine.standIn).toBe(!hasMachines);
    expect(machine.repairer).toMatchObject(hasMachines ? { kind: "owner", ownerKind: "MachineSet" } : { kind: "none" });
  });

  it("reports a Node's change once, and its heartbeats not at all", async () => {
    const { node, uid } = await member();
    const before = live.view.history(uid).length;
    await node.heartbeat(20);
    await node.annotate({ "example.com/noise": "1" });
    await node.heartbeat(10);
    await node.setCondition("Ready", "False");
    await live.view.until(uid, (seen) => readyOf(seen) === "False");
    expect(live.view.history(uid).slice(before).map(readyOf)).toEqual(["False"]);
  });

  it(hasMachines ? "reports a deleted Node" : "takes a deleted Node for one that was scaled down", async () => {
    const { node, uid } = await member();
    await node.delete();
    const expected = hasMachines ? "deleted" : undefined;
    await until("the deletion is seen", () => live.view.observations.get(uid)?.node.kind === expected);
    expect((await live.feed.reread(uid)).observation?.node.kind).toBe(expected);
  });

  it("finds a Machine gone, though another has its name", async () => {
    const { node, machine, uid } = await member();
    await machine.delete();
    const successor = await site.addMachine(hasMachines ? node : await createNode(workload, node.name));
    expect((await live.feed.reread(uid)).observation).toBeNull();
    expect(await live.perform(uid, CORDON)).toEqual(DONE);
    await live.view.until(successor.uid);
    expect(live.view.observations.has(uid)).toBe(false);
    expect((await node.get()).spec.unschedulable).toBeUndefined();
  });

  it("cordons and taints, once, and takes both back", async () => {
    const { node, uid } = await member({ taints: [{ key: "dedicated", effect: "NoSchedule" }] });
    const before = (await node.get()).spec;
    const taint: Step = { action: "Taint", taint: { key: "example.com/sick", value: "yes", effect: "NoExecute" } };
    const steps: Step[] = [CORDON, { action: "Taint" }, taint];
    for (const step of steps) expect(await live.perform(uid, step)).toEqual(DONE);
    const marked = await node.get();
    expect(marked.spec.unschedulable).toBe(true);
    expect(marked.spec.taints).toEqual([
      ...before.taints,
      { key: "fleetmedic/unhealthy", effect: "NoSchedule" },
      { ...taint.taint, timeAdded: expect.any(String) },
    ]);
    expect((await live.view.until(uid)).machine.handOver).toBeNull();

    for (const step of steps) expect(await live.perform(uid, step)).toEqual(DONE);
    expect((await node.get()).metadata.resourceVersion).toBe(marked.metadata.resourceVersion);

    expect(await live.undo(uid, ...steps)).toEqual(DONE);
    const after = await node.get();
    expect(after.spec).toEqual(before);
    expect(after.metadata.annotations).toBeUndefined();
  });

  it("does not take back a cordon or a taint that was there before", async () => {
    const theirs = { key: "example.com/sick", effect: "NoSchedule" } as const;
    const { node, uid } = await member({ unschedulable: true, taints: [theirs] });
    const before = await node.get();
    const steps: Step[] = [CORDON, { action: "Taint", taint: theirs }];
    for (const step of steps) expect(await live.perform(uid, step)).toEqual(DONE);
    expect(await live.undo(uid, ...steps)).toEqual(DONE);
    expect(await node.get()).toEqual(before);
  });

  it("makes one request from a template, and deletes it on recovery", async () => {
    const { machine, uid } = await member();
    expect(await live.perform(uid, template)).toEqual(DONE);
    const requests = await requestsFor(machine.name);
    expect(requests).toMatchObject([
      { kind: "Reboot", spec: { strategy: "soft" }, metadata: { labels: { team: "metal" } } },
    ]);
    expect(await live.perform(uid, template)).toEqual(DONE);
    expect(await requestsFor(machine.name)).toEqual(requests);
    expect(isMarked(await machine.get())).toBe(false);

    expect(await live.undo(uid, template)).toEqual(DONE);
    expect(await requestsFor(machine.name)).toEqual([]);
  });

  it("does not delete a request that somebody else made", async () => {
    const { machine, uid } = await member();
    await site.server.post(reboot.requestsPath, { ...reboot.ref, kind: "Reboot", metadata: { name: machine.name } });
    expect(await live.perform(uid, template)).toEqual(DONE);
    expect(await live.undo(uid, template)).toEqual(DONE);
    expect(await requestsFor(machine.name)).toHaveLength(1);
  });

  it.each([
    [{ name: "absent" }, /RebootTemplate .*absent does not exist/],
    [{ kind: "MagicTemplate" }, /does not serve MagicTemplate/],
    [{ apiVersion: "nowhere.example/v1" }, /does not serve RebootTemplate in nowhere.example\/v1/],
  ])("says what is wrong with the template %j, and does not retry", async (wrong, message) => {
    const { machine, uid } = await member();
    const before = await machine.get();
    const step: Step = { action: "Template", templateRef: { ...reboot.ref, namespace: site.namespace, ...wrong } };
    expect(await live.perform(uid, step)).toEqual({
      kind: "failed",
      message: expect.stringMatching(message),
      retryable: false,
    });
    expect(await machine.get()).toEqual(before);
    expect(await live.undo(uid, step)).toEqual(DONE);
  });

  it(hasMachines ? "replaces, and a repeat does no more" : "cannot replace", async () => {
    const { node, machine, uid } = await member();
    const result = await live.perform(uid, REPLACE);
    const after = await machine.find();
    const outcome = after === null ? "deleted" : isMarked(after) ? "marked" : "untouched";
    expect({ outcome, ...result }).toMatchObject(
      {
        CLUSTER_API: { outcome: "marked", kind: "done" },
        GARDENER: { outcome: "deleted", kind: "done" },
        OPENSHIFT: { outcome: "deleted", kind: "done" },
        NODES_ONLY: { outcome: "untouched", kind: "failed", retryable: false },
      }[provider]!,
    );
    expect(await live.perform(uid, REPLACE)).toEqual(result);
    expect(await machine.find()).toEqual(after);
    expect(await node.find()).not.toBeNull();
  });

  it("leaves a Kubernetes Event", async () => {
    const { uid } = await member();
    await live.perform(uid, hasMachines ? REPLACE : CORDON);
    const server = provider === "GARDENER" ? management : site.server;
    const path = `/api/v1/namespaces/${site.eventNamespace}/events?fieldSelector=involvedObject.uid=${uid}`;
    const event = await until("the Event is there", async () => (await server.get(path)).items[0]);
    expect(event).toMatchObject({
      type: "Warning",
      message: "Ready=False for 5m.",
      source: { component: "fleetmedic" },
    });
  });

  it("writes nothing if the object has changed since the reading, or the reading is too old", async () => {
    const { machine, uid } = await member();
    const order = performing(uid, hasMachines ? REPLACE : CORDON);
    const aged = await live.feed.reread(uid);
    expect(await aged.write(order, AbortSignal.abort())).toMatchObject({ kind: "failed", retryable: true });

    const reading = await live.feed.reread(uid);
    const changed = await machine.annotate({ "example.com/touched": "yes" });
    expect(await reading.write(order, AbortSignal.timeout(60_000))).toEqual({
      kind: "failed",
      message: "The object changed after it was read, so nothing was written.",
      retryable: true,
    });
    expect(await machine.get()).toEqual(changed);
  });

  it.each(hasMachines ? [CORDON, REPLACE] : [CORDON])(
    "keeps an unanswered $action from landing, each time",
    async (step) => {
      const { node, machine, uid } = await member();
      const subject = step === CORDON ? node : machine;
      const versions = [(await subject.get()).metadata.resourceVersion];
      for (let round = 0; round < 2; round++) {
        const reading = await live.feed.reread(uid);
        expect(await reading.write(undoing(uid, [step], step), AbortSignal.timeout(60_000))).toEqual(DONE);
        versions.push((await subject.get()).metadata.resourceVersion);
      }
      expect(new Set(versions).size).toBe(3);
    },
  );

  it("does not finish an undo if the unanswered write lands just before it", async () => {
    const { node, uid } = await member();
    const reading = await live.feed.reread(uid);
    await live.perform(uid, CORDON);
    const order = undoing(uid, [CORDON], CORDON);
    expect(await reading.write(order, AbortSignal.timeout(60_000))).toMatchObject({ kind: "failed", retryable: true });

    expect(await (await live.feed.reread(uid)).write(order, AbortSignal.timeout(60_000))).toEqual(DONE);
    const { spec, metadata } = await node.get();
    expect([spec.unschedulable, metadata.annotations]).toEqual([undefined, undefined]);
  });

  it("writes nothing if the Node is seen to change after the reading", async () => {
    const { node, machine, uid } = await member();
    const reading = await live.feed.reread(uid);
    await node.setCondition("Ready", "False");
    await live.view.until(uid, (seen) => readyOf(seen) === "False");
    const before = await machine.get();

    const result = await reading.write(performing(uid, hasMachines ? REPLACE : template), AbortSignal.timeout(60_000));

    expect(result).toMatchObject({ kind: "failed", retryable: true });
    expect([await machine.get(), await requestsFor(machine.name)]).toEqual([before, []]);
  });

  it.runIf(hasMachines)("is too late to undo once the Machine is being deleted, and keeps the cordon", async () => {
    const { node, machine, uid } = await member();
    await machine.patch({ metadata: { finalizers: ["test.fleetmedic/drain"] } });
    await live.perform(uid, CORDON);
    await live.perform(uid, REPLACE);
    await machine.delete();
    expect(await live.undo(uid, CORDON, REPLACE)).toEqual({ kind: "tooLate" });
    expect((await node.get()).spec.unschedulable).toBe(true);
    expect((await live.view.until(uid)).machine.handOver?.progress).toBe("acting");
    await machine.finishDeleting();
  });

  it.runIf(provider === "CLUSTER_API")("hands over by two conditions, keeps the others, and withdraws", async () => {
    const { machine, uid } = await member();
    const before = (await machine.setCondition("HealthCheckSucceeded", "True")).status.conditions;
    await live.perform(uid, REPLACE);
    const marked = await machine.get();
    expect(conditionOf(marked, "OwnerRemediated")).toMatchObject({ status: "False", reason: "WaitingForRemediation" });
    expect(marked.status.conditions.slice(0, 3)).toEqual(before.slice(0, 3));
    expect((await live.view.until(uid)).machine.handOver).toMatchObject({ ours: true, progress: "waiting" });

    expect(await live.undo(uid, REPLACE)).toEqual(DONE);
    const withdrawn = await machine.get();
    expect(conditionOf(withdrawn, "HealthCheckSucceeded").status).toBe("True");
    expect(conditionOf(withdrawn, "OwnerRemediated")).toBeUndefined();
    expect((await live.view.until(uid)).machine.handOver).toBeNull();
  });

  it.each<ObservationMethod>(["WATCH", "POLL"])(
    "observes by %s with read-only rights, which cannot write",
    async (method) => {
      const { node, machine, uid } = await member();
      const readOnly = await site.target("--method", method.toLowerCase());
      const observer = await register(readOnly, "OBSERVE", { method });
      await node.setCondition("Ready", "Unknown");
      await observer.connection.poll();
      await observer.feed.poll();
      await observer.view.until(uid, (seen) => readyOf(seen) === "Unknown");
      expect(observer.feed.lastContactAt()).toBeGreaterThan(0);

      const before = await machine.get();
      const refusal = {
        kind: "failed",
        message: expect.stringMatching(/forbids the write.* cannot (patch|delete)/),
        retryable: false,
      };
      expect(await observer.perform(uid, hasMachines ? REPLACE : CORDON)).toEqual(refusal);
      expect(await machine.get()).toEqual(before);
      observer.connection.close();

      const { problems } = (await probe(readOnly, "ENFORCE", SETTINGS, method)) as Untyped;
      expect(problems.map(({ message }: Untyped) => /: (\w+ on \S+?)\.?( |$)/.exec(message)?.[1])).toEqual(
        {
          CLUSTER_API: ["patch on machines.cluster.x-k8s.io", "patch on machines.cluster.x-k8s.io/status"],
          OPENSHIFT: ["delete on machines.machine.openshift.io"],
          GARDENER: ["delete on machines.machine.sapcloud.io"],
          NODES_ONLY: ["patch on nodes"],
        }[provider],
      );
    },
  );
});

// Last, since it changes the server for good.
it("moves to v1beta2 when the management cluster is upgraded, and loses no Machine", async () => {
  const site = await clusterApiSite(older, "v1beta1");
  const machine = await site.addMachine(await createNode(workload, uniqueName("node")));
  const live = await register(await site.target("--mode", "enforce"), "ENFORCE", { intervals: { discoveryMs: 300 } });
  expect((await live.discovered()).apiVersion).toBe("cluster.x-k8s.io/v1beta1");
  expect(live.view.facts?.deletedNodeOutranksGates).toBe(true);

  for (const { metadata, spec } of clusterApiCrds("v1beta2")) {
    const path = `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${metadata.name}`;
    await older.patch(path, { spec: { versions: spec.versions } });
  }
  await live.discovered(({ apiVersion }) => apiVersion === "cluster.x-k8s.io/v1beta2");
  await until(
    "it is read as v1beta2",
    () => live.view.state === "synced" && !live.view.facts?.deletedNodeOutranksGates,
  );
  expect(live.view.changes).not.toContainEqual({ kind: "machineGone", uid: machine.uid });
  expect(new Set(live.view.history(machine.uid).map(readyOf))).toEqual(new Set(["True"]));
});
