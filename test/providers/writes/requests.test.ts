import { beforeAll, describe, expect, it } from "vitest";
import { probe } from "../../../src/providers/index.ts";
import { managementServer, uniqueName, workloadServer } from "../../support/kube.ts";
import { createCapiCluster, createNode, createRebootTemplate, REBOOT, stamp } from "../../support/objects.ts";
import { CORDON, DONE, performing, REPLACE, rbac, register, SETTINGS, target, undoing, userWith } from "../harness.ts";

const TIMED_OUT = "remediation.medik8s.io/nhc-timed-out";
const LEASES = "/apis/coordination.k8s.io/v1/namespaces/medik8s-leases/leases";
const ENFORCE = ["--mode", "enforce", "--template", `RebootTemplate.${REBOOT.group}`];
const FENCE = ["--template", "FenceAgentsRemediationTemplate.fence-agents-remediation.medik8s.io"];
const NODES_ONLY = ["--provider", "nodes-only", ...ENFORCE];
const signal = () => AbortSignal.timeout(60_000);

let workload;

beforeAll(async () => {
  workload = await workloadServer();
  await workload.post("/api/v1/namespaces", { metadata: { name: "medik8s-leases" } }).catch((error) => {
    if (error.status !== 409) throw error;
  });
});

async function openSite(server, namespace, where) {
  const reboot = await createRebootTemplate(server, namespace, "soft");
  const step = { action: "Template", templateRef: { ...reboot.ref, namespace } } as const;
  const live = await register(where, "ENFORCE");
  const inquire = (machineUid) =>
    live.feed.inquire({ kind: "request", machineUid, remediationId: "r1", step, writtenAt: 0 }, signal());
  const write = async (order) => (await live.feed.reread(order.machineUid)).write(order, signal());
  return { ...live, step, inquire, write, pathOf: (name) => `${reboot.requestsPath}/${name}` };
}

describe("beside a Node", () => {
  let site;

  beforeAll(async () => {
    const rules = (await rbac(...NODES_ONLY, ...FENCE)).flatMap((role) => role.rules);
    const { kubeconfig } = await workload.createUser(rules);
    site = await openSite(workload, await workload.createNamespace(), target("plain", kubeconfig));
    return () => site.connection.close();
  });

  async function member() {
    const node = await createNode(workload, uniqueName("node"));
    await site.view.until(node.uid);
    return { node, uid: node.uid, request: site.pathOf(node.name), lease: `${LEASES}/node-${node.name}` };
  }
  const microTime = (secondsAgo) => stamp(secondsAgo).replace("Z", ".000000Z");
  const leaseTo = (node, secondsAgo) =>
    workload.post(LEASES, {
      metadata: { name: `node-${node.name}` },
      spec: { holderIdentity: "node-maintenance", leaseDurationSeconds: 3600, renewTime: microTime(secondsAgo) },
    });

  it("a request is seen to be open, to fail and to be deleted", async () => {
    const { uid, request } = await member();
    await site.perform(uid, site.step);
    expect(await site.inquire(uid)).toEqual({ kind: "unchanged" });
    await workload.patch(`${request}/status`, {
      status: { conditions: [{ type: "Succeeded", status: "False", message: "No BMC." }] },
    });
    expect(await site.inquire(uid)).toEqual({ kind: "requestFailed", message: "No BMC." });
    await workload.delete(request);
    expect(await site.inquire(uid)).toEqual({ kind: "requestDeleted" });
  });

  it.each([
    ["Unknown", true],
    ["True", false],
  ])("a request with Succeeded=%s is timed out before its deletion: %s", async (status, timedOut) => {
    const { uid, request } = await member();
    await site.perform(uid, site.step);
    await workload.patch(request, { metadata: { finalizers: ["test.fleetmedic/fence"] } });
    await workload.patch(`${request}/status`, { status: { conditions: [{ type: "Succeeded", status }] } });
    expect(await site.undo(uid, site.step)).toEqual(DONE);
    const { metadata } = await workload.get(request);
    expect([TIMED_OUT in metadata.annotations, "deletionTimestamp" in metadata]).toEqual([timedOut, true]);
  });

  it("a repeated write does not time out its own request", async () => {
    const { uid, request } = await member();
    const earlier = { ...site.step, templateRef: { ...site.step.templateRef, name: "softer" } };
    for (let tries = 0; tries < 2; tries++) await site.perform(uid, site.step, [earlier]);
    expect((await workload.get(request)).metadata.annotations).not.toHaveProperty([TIMED_OUT]);
  });

  it("nothing is written while another holds the Node's lease", async () => {
    const { node, uid, request, lease } = await member();
    await leaseTo(node, 10);
    for (const step of [CORDON, site.step])
      expect(await site.perform(uid, step)).toEqual({ kind: "leased", holder: "node-maintenance" });
    await expect(workload.get(request)).rejects.toMatchObject({ status: 404 });
    expect(await site.write({ ...performing(uid, site.step), despiteLease: true })).toEqual(DONE);
    await site.undo(uid, site.step);
    const look = () => site.feed.inquire({ kind: "lease", machineUid: uid }, signal());
    expect(await look()).toEqual({ kind: "unchanged" });
    await workload.delete(lease);
    expect(await look()).toEqual({ kind: "leaseFree" });
  });

  it("a lease is timed by the service's clock, whatever this host's says", async () => {
    const { node, uid } = await member();
    // By this host's clock it ran out an hour ago.
    await leaseTo(node, 7210);
    const now = () => Date.now() - 7_200_000;
    const skewed = await register(target("plain", workload.kubeconfig()), "ENFORCE", { now });
    expect(await skewed.perform(uid, CORDON)).toEqual({ kind: "leased", holder: "node-maintenance" });
  });

  it.each(["absent", "expired"])("a lease that is %s is taken, renewed and released", async (state) => {
    const { node, uid, lease } = await member();
    if (state === "expired") await leaseTo(node, 4000);
    expect(await site.perform(uid, site.step)).toEqual(DONE);
    expect(await workload.get(lease)).toMatchObject({
      metadata: { ownerReferences: [{ uid }] },
      spec: { holderIdentity: "Fleetmedic" },
    });
    await workload.patch(lease, { spec: { renewTime: microTime(400) } });
    await site.inquire(uid);
    expect(Date.parse((await workload.get(lease)).spec.renewTime)).toBeGreaterThan(Date.now() - 200_000);
    await site.undo(uid, site.step);
    await expect(workload.get(lease)).rejects.toMatchObject({ status: 404 });
  });

  it("a cordon that a person lifted and put back stays, though nobody saw that", async () => {
    const { node, uid } = await member();
    await site.perform(uid, CORDON);
    for (const unschedulable of [null, true]) await node.patch({ spec: { unschedulable } });
    expect(await site.undo(uid, CORDON)).toEqual(DONE);
    const { metadata, spec } = await node.get();
    expect([spec.unschedulable, metadata.annotations]).toEqual([true, undefined]);
  });

  it("a Drain's cordon is taken back, though a person had lifted that of an earlier step", async () => {
    const { node, uid } = await member();
    const drain = { action: "Drain" } as const;
    await site.perform(uid, CORDON);
    await node.patch({ spec: { unschedulable: null } });
    await site.perform(uid, drain);
    expect((await node.get()).spec.unschedulable).toBe(true);
    await site.write({ ...undoing(uid, [CORDON, drain]), lifted: [CORDON] });
    expect((await node.get()).spec.unschedulable).toBeUndefined();
  });

  it.each([
    ["was seen to be lifted", "", true],
    ["has been given another value", "theirs", false],
  ])("a taint that %s stays", async (_, value, lifted) => {
    const { node, uid } = await member();
    const step = { action: "Taint", taint: { key: "sick", effect: "NoSchedule" } } as const;
    await site.perform(uid, step);
    await node.patch({ spec: { taints: [{ ...step.taint, value }] } });
    await site.write({ ...undoing(uid, [step]), lifted: lifted ? [step] : [] });
    const { metadata, spec } = await node.get();
    expect([spec.taints.length, metadata.annotations]).toEqual([1, undefined]);
  });

  it("a role with no rights on leases still repairs, and is told what it lacks", async () => {
    const [{ rules }] = await rbac(...NODES_ONLY);
    const { kubeconfig } = await workload.createUser(rules.filter(({ resources }) => resources[0] !== "leases"));
    const live = await register(target("plain", kubeconfig), "ENFORCE");
    expect(live.probed.warnings.join()).toContain("get on leases.coordination.k8s.io in the namespace medik8s-leases");
    const { uid } = await member();
    await live.view.until(uid);
    expect([await live.perform(uid, site.step), await live.undo(uid, site.step)]).toEqual([DONE, DONE]);
  });
});

it("asks for the right to write leases only for medik8s, and only in its namespace", async () => {
  expect(await rbac(...NODES_ONLY)).toHaveLength(1);
  expect((await rbac(...NODES_ONLY, ...FENCE))[1]).toMatchObject({
    kind: "Role",
    metadata: { namespace: "medik8s-leases" },
    rules: [{ resources: ["leases"], verbs: ["create", "patch", "delete"] }],
  });
  // On the management server, since other tests expect no warning from the workload one.
  const server = await managementServer();
  await server.addCrd({ group: "remediation.medik8s.io", kind: "NodeHealthCheck" });
  const namespace = await server.createNamespace();
  const args = ["--provider", "gardener", "--mode", "enforce", "--side"];
  const shoot = await userWith(server, ...args, "nodes");
  const seed = await userWith(server, ...args, "machines", "-n", namespace);
  const result = await probe(target("shoot", shoot, namespace, seed), "ENFORCE", SETTINGS);
  expect(JSON.stringify(result)).toContain("create, patch, delete on leases");
});

it("beside a Machine, a bare template makes a request that is followed, and deleted before the next step", async () => {
  const server = await managementServer();
  const namespace = await server.createNamespace();
  const cluster = await createCapiCluster(server, { namespace, name: "one", version: "v1beta2" });
  await cluster.setKubeconfig(await userWith(workload, "--mode", "enforce", "--side", "nodes"));
  const site = await openSite(
    server,
    namespace,
    target("hub", await userWith(server, ...ENFORCE, "-n", namespace), namespace),
  );
  await server.patch(`/apis/${REBOOT.apiVersion}/namespaces/${namespace}/reboottemplates/soft`, { spec: null });
  const { uid, name } = await cluster.addMachine((await createNode(workload, uniqueName("node"))).name);
  await site.view.until(uid, ({ node }) => node.kind === "present");

  expect(await site.perform(uid, site.step)).toEqual(DONE);
  await server.patch(`${site.pathOf(name)}/status`, { status: { phase: "Failed" } });
  expect(await site.inquire(uid)).toMatchObject({ kind: "requestFailed" });
  expect(await site.perform(uid, REPLACE, [site.step])).toEqual(DONE);
  await expect(server.get(site.pathOf(name))).rejects.toMatchObject({ status: 404 });
});
