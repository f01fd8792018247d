import { beforeAll, describe, expect, test } from "vitest";
import type { Simulator } from "../../../src/simulator/simulator.ts";
import { simulator } from "../../simulator/support.ts";
import { LONG_NOT_READY, READY } from "../../support/fleet.ts";
import { conditionOf, isMarked } from "../../support/objects.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { checkOf, guardApi, HEALTH_CHECK, PAUSED, TAG } from "./support.ts";

let sim: Simulator;
let service: TestService;
let api: ReturnType<typeof guardApi>;

beforeAll(async () => {
  // No owner acts, so marks stay to be looked at.
  sim = await simulator({ nodeBytes: 1000, controllers: true, owner: false });
  service = await startService({ env: { FLEETMEDIC_HAND_BACK_AFTER_SECONDS: "6" } });
  api = guardApi(service);
  await api.apply({
    apiVersion: "fleetmedic/v1",
    kind: "RemediationBudget",
    metadata: { name: "fleet" },
    spec: { limit: 1000 },
  });
});

/** A cluster with a namespace, a zone and a registration of its own, so that no case affects another. */
async function add(name: string, { spec = {}, registration = {}, prepare = () => {} } = {}) {
  sim.addCluster({ name, namespace: name, zones: [name], machines: 5, healthCheck: HEALTH_CHECK, ...spec });
  prepare();
  const input = { name, namespace: name, kubeconfig: sim.kubeconfig({ user: name }), mode: "ENFORCE" };
  const { id } = await api.register({ ...input, ...registration });
  await until(`${name} is read`, async () => (await api.count({ cluster: name })) === 5);
  const machine = (index = 0) => sim.get({ kind: "Machine", namespace: name, name: `${name}-m${index}` });
  return {
    id,
    target: { registrationId: id },
    check: checkOf(sim, name),
    machine,
    setReady: (indexes: number[], change: typeof READY) =>
      sim.setCondition(
        `${name}/${name}`,
        indexes.map((index) => `${name}-m${index}`),
        change,
      ),
    guard: async () => {
      await api.on({ registrationId: id });
      await api.untilGuard(name, "GUARDING");
    },
  };
}

const leaseOf = (name: string) => sim.get({ kind: "Lease", namespace: "kube-public", name });
const verdictOn = (machine) => conditionOf(machine, "HealthCheckSucceeded");

describe("guard", () => {
  test.for(["WATCH", "POLL"])("marks by conditions, hands back, and leaves nothing behind, by %s", async (method) => {
    const name = method.toLowerCase();
    const { check, machine, setReady, guard, target } = await add(name, {
      registration: { method, pollIntervalSeconds: 1 },
    });
    expect((await api.standing(name)).repairer.who).toBe("CLUSTER");
    await guard();
    const lease = check.annotations()[TAG];
    expect(leaseOf(lease).spec.renewTime).toMatch(/\.\d{6}Z$/);
    await until("Fleetmedic repairs", async () => (await api.standing(name)).repairer.who === "FLEETMEDIC");
    expect((await service.query(`{ machine(name: "${name}-m0") { coverage { kind } } }`)).machine.coverage.kind).toBe(
      "GUARDED",
    );

    setReady([0], LONG_NOT_READY);
    await until("it is marked", () => isMarked(machine()));
    expect([verdictOn(machine()).reason, machine().metadata.annotations]).toEqual(["MarkedByFleetmedic", undefined]);
    await api.untilRepair(`${name}-m0`, "IN_PROGRESS");
    expect((await api.off(target)).warnings.join()).toContain(`${name}/${name}-m0: Node condition Ready is False`);
    await api.untilGuard(name, "OFF");
    expect(check.annotations()).toEqual({});
    await until("the Lease is gone", () => leaseOf(lease) === null);
    await until(
      "its own check has marked it",
      () => isMarked(machine()) && verdictOn(machine()).reason === "UnhealthyNode",
    );
  });

  test("writes nothing in observe, begins with the mode, and hands back when that ends", async () => {
    const { id, check, target } = await add("observed", { registration: { mode: "OBSERVE" } });
    expect((await api.on(target)).warnings.join()).toContain("does not act in observe mode");
    await api.untilEvent("GUARD_CHANGED", "observed: Guard is on, but acts only");
    expect(sim.writes().filter(({ user }) => user === "observed")).toEqual([]);
    await api.change("registrationUpdate", { id, mode: "APPROVE" });
    await check.untilPaused();
    await api.change("registrationUpdate", { id, mode: "OBSERVE" });
    await check.untilBare();
  });

  test("covers a class's check when it is made again or edited, with its maxInFlight, and a new cluster", async () => {
    const putClass = (timeoutSeconds: number) => {
      const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds }] };
      const spec = {
        workers: {
          machineDeployments: [{ class: "worker", healthCheck: { checks, remediation: { maxInFlight: 2 } } }],
        },
      };
      sim.put({
        apiVersion: "cluster.x-k8s.io/v1beta2",
        kind: "ClusterClass",
        metadata: { name: "base", namespace: "classy" },
        spec,
      });
    };
    const { check, machine, setReady, guard } = await add("classy", {
      spec: { className: "base" },
      prepare: () => putClass(900),
    });
    await guard();
    sim.remove(check.address);
    await check.untilPaused();
    setReady([0, 1], LONG_NOT_READY);
    await api.untilState("classy-m1", "SUSPECT");
    putClass(300);
    // Fleetmedic's own limit, 20%, would allow one.
    await until("both are marked", () =>
      [0, 1].every((index) => verdictOn(machine(index))?.reason === "MarkedByFleetmedic"),
    );

    sim.addCluster({ name: "later", namespace: "classy", machines: 1, healthCheck: HEALTH_CHECK });
    await api.untilGuard("later", "GUARDING");
  });

  test.for([
    ["before", ""],
    ["during", "true"],
    ["second", "fleetmedic:fleetmedic-0123456789ab-1"],
  ])("neither lifts nor enforces someone else's pause (%s)", async ([name, value]) => {
    const { check, setReady, guard, target } = await add(name);
    if (name !== "during") check.annotate({ [PAUSED]: value });
    await guard();
    check.annotate({ [PAUSED]: value });
    await until("nobody repairs", async () => (await api.standing(name)).repairer.who === "NOBODY");
    setReady([0], LONG_NOT_READY);
    expect((await api.untilHeld(`${name}-m0`, "PAUSED")).remediations.nodes).toEqual([]);
    await api.off(target);
    await api.untilGuard(name, "OFF");
    expect(check.annotations()).toEqual({ [PAUSED]: value });
  });

  test("gives a pause that a move has copied its new Lease", async () => {
    const { check, guard } = await add("moved");
    await guard();
    const own = check.annotations();
    const old = own[TAG].replace(/\d+$/, "9999");
    check.annotate({ [PAUSED]: `fleetmedic:${old}`, [TAG]: old });
    await until("it names this registration's Lease", () => check.annotations()[PAUSED] === own[PAUSED]);
  });

  test("withdraws in an outage the marks that the check had made, and asks before handing back", async () => {
    const { id, check, machine, setReady, guard, target } = await add("outage");
    const all = [0, 1, 2, 3, 4];
    setReady(all, { ...LONG_NOT_READY, status: "Unknown" });
    await until("its own check has marked all", () => all.every((index) => isMarked(machine(index))));
    await guard();
    for (const index of all) await api.untilRepair(`outage-m${index}`, "WITHDRAWN");
    expect(all.filter((index) => verdictOn(machine(index)) || conditionOf(machine(index), "OwnerRemediated"))).toEqual(
      [],
    );

    const refusal = /during an outage, in outage.*mark 5 Machines.*outage-m4/s;
    await expect(api.change("guardDisable", { target })).rejects.toThrow(refusal);
    await expect(api.change("registrationUpdate", { id, mode: "OBSERVE" })).rejects.toThrow(refusal);
    await expect(api.change("registrationRemove", { id })).rejects.toThrow(refusal);
    const { id: clusterId } = await api.standing("outage");
    await expect(api.change("clusterRemove", { id: clusterId })).rejects.toThrow(refusal);
    const pin = { clusterSelector: "fleetmedic/cluster=outage", mode: "OBSERVE" };
    await expect(api.change("clusterModesPin", pin)).rejects.toThrow(refusal);
    const spec = { clusterSelector: { matchLabels: { "fleetmedic/cluster": "outage" } }, mode: "Observe" };
    const manifest = { apiVersion: "fleetmedic/v1", kind: "ClusterMode", metadata: { name: "quiet" }, spec };
    await expect(api.apply(manifest)).rejects.toThrow(refusal);
    expect((await api.standing("outage")).guard.state).toBe("GUARDING");

    const files = [{ name: "quiet.json", content: JSON.stringify(manifest) }];
    await api.change("manifestsApply", { files, confirmHandBack: true });
    await check.untilBare();
  });

  test("takes over a request as it is, and deletes it when the Machine recovers", async () => {
    const apiVersion = "example.com/v1";
    const templateRef = { apiVersion, kind: "RebootTemplate", name: "soft" };
    const healthCheck = { ...HEALTH_CHECK, remediation: { templateRef, triggerIf: { unhealthyInRange: "[9-9]" } } };
    const { check, machine, setReady, guard } = await add("reboot", { spec: { healthCheck } });
    setReady([0], LONG_NOT_READY);
    await until("its check condemns it", () => verdictOn(machine())?.status === "False");
    // What Cluster API's controller does next, which the simulator's does not.
    const request = { kind: "Reboot", namespace: "reboot", name: "reboot-m0" };
    sim.put({
      apiVersion,
      kind: "RebootTemplate",
      metadata: { name: "soft", namespace: "reboot" },
      spec: { template: {} },
    });
    const { uid } = sim.put({
      apiVersion,
      kind: "Reboot",
      metadata: { name: request.name, namespace: "reboot" },
    }).metadata;
    const external = { ...verdictOn(machine()), type: "ExternallyRemediated", reason: "WaitingForRemediation" };
    sim.put({ ...machine(), status: { ...machine().status, conditions: [...machine().status.conditions, external] } });

    await guard();
    await check.untilPaused();
    await api.untilRepair("reboot-m0", "IN_PROGRESS");
    await until("its mark is ours", () => verdictOn(machine()).reason === "MarkedByFleetmedic");
    expect(sim.get(request).metadata.uid).toBe(uid);
    setReady([0], READY);
    await api.untilRepair("reboot-m0", "RECOVERED");
    expect([sim.get(request), conditionOf(machine(), "ExternallyRemediated")]).toEqual([null, undefined]);
    expect(verdictOn(machine()).status).toBe("True");
  });

  test("drops a verdict that its paused check would never clear", async () => {
    const healthCheck = { ...HEALTH_CHECK, remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 0 } } };
    const { machine, setReady, guard } = await add("blocked", { spec: { healthCheck } });
    setReady([0], LONG_NOT_READY);
    await until("its check condemns it", () => verdictOn(machine())?.status === "False");
    await guard();
    await until("the verdict is gone", () => verdictOn(machine()) === undefined);
    await api.untilHeld("blocked-m0", "TRIGGER_IF");
  });

  test("stops and alerts when its pause keeps being removed", async () => {
    const { check, guard } = await add("contested");
    await guard();
    for (let removals = 0; removals < 4; removals++) {
      await check.untilPaused();
      check.annotate({ [PAUSED]: null });
    }
    expect((await api.untilEvent("GUARD_IMPAIRED", "contested: Something keeps removing")).alertStatus).toBe("FIRING");
    await check.untilBare();
    await guard();
    await check.untilPaused();
  });

  test("hands back a cluster that only Cluster API can see, keeps one that neither can, and takes over again", async () => {
    const [seen, cutOff] = await Promise.all([add("seen"), add("cut-off")]);
    for (const [name, status] of [
      ["cut-off", "False"],
      ["seen", "True"],
    ]) {
      const address = { kind: "Cluster", namespace: name, name };
      const conditions = [...sim.get(address).status.conditions, { type: "RemoteConnectionProbe", status }];
      sim.patch(address, { status: { conditions } });
    }
    await Promise.all([seen.guard(), cutOff.guard()]);
    for (const name of ["cut-off", "seen"]) sim.inject(`${name}/${name}`, { kind: "down" });
    expect((await api.untilGuard("seen", "HANDED_BACK")).repairer.who).toBe("CLUSTER");
    await api.untilEvent("GUARD_IMPAIRED", "seen: ");
    expect(seen.check.annotations()).toEqual({});
    expect(await api.standing("cut-off")).toMatchObject({ guard: { state: "GUARDING" }, repairer: { who: "NOBODY" } });
    sim.heal("seen/seen");
    await api.untilGuard("seen", "GUARDING");
  });

  test("goes on renewing its Lease under an operator's hold", async () => {
    const { check, guard } = await add("held");
    await guard();
    await until("Fleetmedic repairs", async () => (await api.standing("held")).repairer.who === "FLEETMEDIC");
    await api.change("holdPlace", {
      clusterId: (await api.standing("held")).id,
      reason: "a test",
      durationSeconds: 3600,
    });
    const renewTime = () => leaseOf(check.annotations()[TAG]).spec.renewTime;
    const before = renewTime();
    await until("it is renewed", () => renewTime() !== before);
    expect(await api.standing("held")).toMatchObject({
      guard: { state: "GUARDING" },
      repairer: { who: "NOBODY", reason: expect.stringContaining("A hold stops") },
    });
  });

  test("lifts its pauses from a paused Cluster, which a move would copy, unless a Machine is in trouble", async () => {
    const { check, setReady, guard } = await add("moving");
    await guard();
    sim.patch({ kind: "Cluster", namespace: "moving", name: "moving" }, { spec: { paused: true } });
    expect((await api.untilGuard("moving", "HANDED_BACK")).guard.message).toContain("a move would copy");
    expect(check.annotations()).toEqual({});
    setReady([0], { ...LONG_NOT_READY, ageSeconds: 0 });
    await check.untilPaused();
  });

  test.for([false, true])("hands back before it is unregistered (by force: %s)", async (force) => {
    const name = `gone-${force}`;
    const { id, check, guard } = await add(name);
    await guard();
    const lease = check.annotations()[TAG];
    const { warnings } = await api.change("registrationRemove", { id, force }, "warnings");
    expect(warnings.join()).not.toContain("no checks");
    await until(
      "it is removed",
      async () => (await service.query(`{ registration(name: "${name}") { id } }`)).registration === null,
    );
    expect([check.annotations(), leaseOf(lease)]).toEqual([{}, null]);
  });
});
