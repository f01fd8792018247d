import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { fleetBudget, operator, workersPolicy } from "../support/fleet.ts";
import { managementServer, startKubeServer } from "../support/kube.ts";
import { conditionOf, createCapiCluster, createNode, createRebootTemplate, isMarked } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const CONTROL_PLANE = { "cluster.x-k8s.io/control-plane": "" };
const WORKER = { pool: "workers" };

async function setUp() {
  const [management, workload] = await Promise.all([managementServer(), startKubeServer({})]);
  const namespace = await management.createNamespace();
  const cluster = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  const service = await startService();
  const api = operator(service);
  await api.apply(workersPolicy({ selector: { matchLabels: WORKER } }), {
    ...workersPolicy({
      selector: { matchLabels: CONTROL_PLANE },
      checks: { unhealthyMachineConditions: [{ type: "EtcdPodHealthy", status: "False", timeoutSeconds: 300 }] },
    }),
    metadata: { name: "control-plane" },
  });
  await api.register({ kubeconfig: management.kubeconfig(), namespace, mode: "ENFORCE" });

  async function addMachine(name: string, labels: Record<string, string> = WORKER) {
    const node = await createNode(workload, name);
    const owner = labels === CONTROL_PLANE ? { kind: "KubeadmControlPlane", name: "one" } : undefined;
    const machine = await cluster.addMachine(name, { labels, owner });
    await api.untilState(name, "HEALTHY");
    return { node, machine };
  }
  for (const name of ["well-0", "well-1", "well-2"]) await addMachine(name);
  return { management, namespace, cluster, service, api, addMachine };
}

let fleet: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  fleet = await setUp();
});

describe("on real API servers, with Machines and Nodes in different ones", () => {
  it("a Node that turns NotReady leads to an alert and a mark, not before the deadline", async () => {
    const { management, namespace, service, api, addMachine } = fleet;
    const { node, machine } = await addMachine("sick");
    const alerts = await service.subscribe("subscription { remediationAlerts { type occurredAt machineName } }");

    const failed = await node.setCondition("Ready", "False", 296);
    const deadline = Date.parse(conditionOf(failed, "Ready").lastTransitionTime) + 300_000;
    const marked = await until("the Machine is marked", async () => {
      const found = await machine.get();
      return isMarked(found) && { found, seenAt: Date.now() };
    });

    expect(marked.seenAt).toBeGreaterThan(deadline);
    expect(conditionOf(marked.found, "OwnerRemediated")).toMatchObject({ reason: "WaitingForRemediation" });
    expect(conditionOf(marked.found, "InfrastructureReady").status).toBe("True");
    await until("the subscriber is told", () => alerts.length > 0);
    expect([...alerts]).toMatchObject([{ type: "REMEDIATION_STARTED", machineName: "sick" }]);
    expect(Date.parse(alerts[0].occurredAt)).toBeGreaterThan(deadline);
    expect((await api.machine("sick")).verdict).toMatchObject({ state: "UNHEALTHY", reason: "UnhealthyNode" });
    await until("the Machine has a Kubernetes Event", async () => {
      const { items } = await management.get(`/api/v1/namespaces/${namespace}/events`);
      return items.some((event) => event.involvedObject.uid === machine.uid);
    });

    await node.setCondition("Ready", "True");
    await until("the mark is withdrawn", async () => !isMarked(await machine.get()));
    expect(conditionOf(await machine.get(), "HealthCheckSucceeded").status).toBe("True");
  });

  it("a Machine that a MachineHealthCheck selects is marked by annotation, which recovery removes", async () => {
    const { cluster, service, addMachine } = fleet;
    const { node, machine } = await addMachine("selected", { ...WORKER, checked: "yes" });
    await cluster.addHealthCheck("lenient", { selector: { matchLabels: { checked: "yes" } } });
    await until("the check is mirrored", async () => {
      const found = await service.query(`{ machine(name: "selected") { verdict { checks { name } } } }`);
      return found.machine.verdict.checks.length === 2;
    });

    await node.setCondition("Ready", "Unknown", 400);
    await until("the Machine is marked", async () => isMarked(await machine.get()));
    expect(conditionOf(await machine.get(), "OwnerRemediated")).toBeUndefined();

    await node.setCondition("Ready", "True");
    await until("the mark is withdrawn", async () => !isMarked(await machine.get()));
  });

  it("a new control-plane Machine whose etcd fails in an upgrade is repaired, though its Node is Ready", async () => {
    const old = [];
    for (const name of ["cp-0", "cp-1", "cp-2"]) old.push(await fleet.addMachine(name, CONTROL_PLANE));
    const { machine } = await fleet.addMachine("cp-new", CONTROL_PLANE);

    await machine.setCondition("EtcdPodHealthy", "False", 400);

    await until("the Machine is marked", async () => isMarked(await machine.get()));
    expect((await fleet.api.machine("cp-new")).verdict.reason).toBe("UnhealthyMachine");
    for (const peer of old) expect(isMarked(await peer.machine.get())).toBe(false);
  });

  it("an approved ladder cordons, taints and reboots, and then replaces unless the Machine has recovered", async () => {
    const { management, namespace, api, addMachine } = fleet;
    const reboot = await createRebootTemplate(management, namespace, "soft");
    const ladder = (timeoutSeconds: number) => ({
      ...workersPolicy({
        selector: { matchLabels: { pool: `ladder-${timeoutSeconds}` } },
        remediation: {
          maxInFlight: "100%",
          steps: [
            { action: "Cordon" },
            { action: "Taint" },
            { action: "Template", templateRef: reboot.ref, timeoutSeconds },
            { action: "Replace" },
          ],
        },
      }),
      metadata: { name: `ladder-${timeoutSeconds}` },
    });
    // The other tests here have spent much of this cluster's share.
    await api.apply(ladder(600), ladder(1), fleetBudget({ limit: 100 }));
    const [{ id }] = await api.clusters();
    await api.change("clusterUpdate", { id, mode: "APPROVE" });
    onTestFinished(() => api.change("clusterUpdate", { id, mode: "ENFORCE" }));
    const cured = await addMachine("cured", { pool: "ladder-600" });
    const hopeless = await addMachine("hopeless", { pool: "ladder-1" });
    const marksOn = async ({ node, machine }: typeof cured) => {
      const { unschedulable = false, taints = [] } = (await node.get()).spec;
      return {
        cordoned: unschedulable,
        tainted: taints.some(({ key }) => key === "fleetmedic/unhealthy"),
        rebooting: (await reboot.requests()).some(({ metadata }) => metadata.name === machine.name),
        handedOver: isMarked(await machine.get()),
      };
    };
    const NONE = { cordoned: false, tainted: false, rebooting: false, handedOver: false };

    for (const each of [cured, hopeless]) {
      await each.node.setCondition("Ready", "False", 400);
      const proposal = await api.untilRepair(each.machine.name, "PROPOSED");
      expect(await marksOn(each)).toEqual(NONE);
      await api.change("remediationApprove", { id: proposal.id });
    }

    await until("one is rebooting", async () => (await marksOn(cured)).rebooting);
    await until("the other is handed over", async () => (await marksOn(hopeless)).handedOver);
    expect(await marksOn(cured)).toEqual({ cordoned: true, tainted: true, rebooting: true, handedOver: false });
    // A request is deleted before the next step is taken.
    expect(await marksOn(hopeless)).toEqual({ cordoned: true, tainted: true, rebooting: false, handedOver: true });

    await cured.node.setCondition("Ready", "True");
    await hopeless.machine.delete();
    await addMachine("successor", { pool: "ladder-1" });

    await api.untilRepair("cured", "RECOVERED");
    expect(await marksOn(cured)).toEqual(NONE);
    expect(await api.untilRepair("hopeless", "REPLACED")).toMatchObject({ replacementName: "successor" });
  });

  it("a Machine is not ready while its Node lacks a CNI, and says so in the Node's words", async () => {
    const { node } = await fleet.addMachine("no-cni");
    await node.setCondition("Ready", "False", 0, { message: "cni plugin not initialized" });

    const { readiness } = await fleet.api.untilState("no-cni", "SUSPECT");

    expect(readiness).toEqual({ ready: false, message: expect.stringContaining("cni plugin not initialized") });
    expect((await fleet.api.machine("well-0")).readiness.ready).toBe(true);
  });
});
