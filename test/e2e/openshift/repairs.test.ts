import { beforeAll, expect, it } from "vitest";
import { probe } from "../../../src/providers/index.ts";
import { rbac, SETTINGS, target } from "../../providers/harness.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { fleetBudget, operator, workersPolicy } from "../../support/fleet.ts";
import { managementServer } from "../../support/kube.ts";
import { condition, createCapiCluster, createRebootTemplate, Handle, REBOOT } from "../../support/objects.ts";
import { installMachineApi, MACHINE_API, ROLE } from "../../support/openshift.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { openShiftCluster } from "./cluster.ts";

const CONFIG = "config.openshift.io";
const MASTER = { [ROLE]: "master" };

/** One kubeconfig, with exactly the rights that `fleetmedic rbac` prints, on a server that has Cluster API too. */
async function setUp() {
  const server = await managementServer();
  await Promise.all([
    installMachineApi(server),
    server.addCrd({ group: CONFIG, kind: "ClusterVersion", scope: "Cluster" }),
  ]);
  const cluster = await openShiftCluster(server);
  const { namespace } = cluster;
  const reboot = await createRebootTemplate(server, namespace, "soft");
  const roles = await rbac("--provider=openshift", "--mode=enforce", `--template=RebootTemplate.${REBOOT.group}`);
  const { kubeconfig } = await server.createUser(roles.flatMap(({ rules }) => rules));
  await Promise.all(Array.from({ length: 8 }, () => cluster.addMember("well")));

  const service = await startService();
  const api = operator(service);
  const remediation = { templateRef: reboot.ref, recoverySeconds: 0 };
  const metal = { priority: 1, selector: { matchLabels: { pool: "metal" } }, remediation };
  await api.apply(
    workersPolicy({ selector: { matchExpressions: [{ key: ROLE, operator: "Exists" }] } }),
    { ...workersPolicy(metal), metadata: { name: "metal" } },
    fleetBudget({ limit: 100, clusterShare: "100%" }),
  );
  const input = { name: "prod", kubeconfig, namespace, mode: "ENFORCE" };
  const registered = await api.change("clusterRegister", input, "registration { provider } warnings");
  async function addMember(prefix: string, options = {}) {
    // In a pool of its own, or it would count as the replacement of an earlier test's Machine.
    const member = await cluster.addMember(prefix, { owner: { kind: "MachineSet", name: prefix }, ...options });
    await api.untilState(member.name, "HEALTHY");
    return member;
  }
  return { server, cluster, reboot, service, api, registered, addMember };
}

let site: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  site = await setUp();
});

const untilDeleted = (machine: Handle) => until("the Machine is deleted", async () => (await machine.find()) === null);

it("is registered as OpenShift", () => {
  expect(site.registered).toMatchObject({ registration: { provider: "OPENSHIFT" }, warnings: [] });
});

it("is a management cluster where it has Clusters, and an earlier registration keeps its kind", async () => {
  const { server } = site;
  const hub = await openShiftCluster(server);
  await hub.addMember("hub", { nodeName: null });
  const where = target("hub", server.kubeconfig(), hub.namespace);
  const probed = (registeredAs?) => probe({ ...where, registeredAs }, "OBSERVE", SETTINGS);
  expect(await probed()).toMatchObject({ provider: "OPENSHIFT", management: false });
  expect(await probed("CLUSTER_API")).toMatchObject({ provider: "CLUSTER_API" });

  await createCapiCluster(server, { namespace: hub.namespace, name: "hosted" });
  const warnings = expect.arrayContaining([expect.stringContaining("OpenShift's own Machines are left out")]);
  expect(await probed()).toMatchObject({ provider: "CLUSTER_API", management: true, warnings });
  expect(await probed("OPENSHIFT")).toMatchObject({ provider: "OPENSHIFT" });
});

it("deletes a Machine that has failed, though its Node is Ready", async () => {
  const { name, machine } = await site.addMember("failed");
  await machine.patchStatus({ phase: "Failed", errorMessage: "Can't find created instance." });
  await untilDeleted(machine);
  expect((await site.api.machine(name)).verdict.state).not.toBe("HEALTHY");
});

it("hands a Machine to a remediator with the Machine as owner, and ends that on recovery", async () => {
  const { name, node, machine } = await site.addMember("metal", { labels: { pool: "metal" } });
  await node.setCondition("Ready", "Unknown", 400);
  const request = await until("a request is made", async () => (await site.reboot.requests())[0]);
  expect(request.metadata).toMatchObject({
    name,
    ownerReferences: [{ apiVersion: MACHINE_API, kind: "Machine", name, uid: machine.uid }],
    annotations: { "machine.openshift.io/cloned-from-name": "soft" },
  });

  await node.setCondition("Ready", "True");
  await until("the request is deleted", async () => (await site.reboot.requests()).length === 0);
  expect(await machine.find()).not.toBeNull();
});

it("holds repairs while the cluster upgrades, and makes them afterwards", async () => {
  const { server, service, api, addMember } = site;
  const version = await Handle.create(
    server,
    `/apis/${CONFIG}/v1/clusterversions`,
    { apiVersion: `${CONFIG}/v1`, kind: "ClusterVersion", metadata: { name: "version" } },
    { desired: { version: "4.20.1" }, conditions: [condition("Progressing", "True")] },
  );
  onCleanup(() => version.delete());
  await until("the upgrade is recorded", async () =>
    JSON.stringify(await service.backend.database.clusterStatus.findMany({ select: { record: true } })).includes(
      "4.20.1",
    ),
  );
  const { name, node, machine } = await addMember("rebooting");
  await node.setCondition("Ready", "Unknown", 400);
  const { decision } = await api.untilHeld(name, "UPGRADING");
  expect(decision.holds).toEqual([{ code: "UPGRADING", message: "The cluster is upgrading to 4.20.1." }]);

  await version.setCondition("Progressing", "False");
  await untilDeleted(machine);
});

it("replaces a control-plane Machine only under a ControlPlaneMachineSet, and keeps the quorum", async () => {
  const { api, addMember } = site;
  const masters = [];
  for (let count = 0; count < 3; count++) masters.push(await addMember("master", { labels: MASTER, owner: null }));
  const [first, second] = masters;
  await first.node.setCondition("Ready", "False", 400);
  await api.untilHeld(first.name, "NO_OWNER");

  await second.node.setCondition("Ready", "False");
  await api.untilHeld(first.name, "CONTROL_PLANE_QUORUM");
  const owner = { apiVersion: "machine.openshift.io/v1", kind: "ControlPlaneMachineSet", name: "cluster", uid: "set" };
  await first.machine.patch({ metadata: { ownerReferences: [{ ...owner, controller: true }] } });
  await until("only the quorum holds it", async () => (await api.machine(first.name)).decision.holds.length === 1);
  await api.untilHeld(first.name, "CONTROL_PLANE_QUORUM");
  expect(await first.machine.find()).not.toBeNull();

  await second.node.setCondition("Ready", "True");
  await untilDeleted(first.machine);
});
