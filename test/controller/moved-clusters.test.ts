import { describe, expect, it } from "vitest";
import { deliverTo } from "../../src/controller/delivery/run.ts";
import { type Simulator, startSimulator } from "../../src/simulator/simulator.ts";
import { DEADLOCK, rule, startRolloutFleet, WITH_DEADLOCK, withRules } from "../services/rollouts/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { Untyped } from "../support/client.ts";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";
import { CLASS_DEFAULT, checksOf, nativePolicy } from "./delivery/support.ts";

type Fleet = Awaited<ReturnType<typeof startFleet>>;

const KINDS = ["Secret", "Cluster", "MachineDeployment", "MachineSet", "Machine", "MachineHealthCheck"];

/** Takes a cluster's objects out of a management cluster and puts them into one, in either order, with new UIDs. */
function mover(from: Simulator, cluster: string) {
  const objects = KINDS.flatMap((kind) => from.list(kind)).filter(({ metadata }) => metadata.name.startsWith(cluster));
  return {
    remove: () => objects.toReversed().forEach(({ kind, metadata }) => from.remove({ kind, name: metadata.name })),
    create: (to: Simulator) =>
      objects.forEach((object) => to.put({ ...object, metadata: { ...object.metadata, uid: undefined } })),
  };
}

async function registerAnother({ api }: Fleet, input = {}, populate?: (sim: Simulator) => void) {
  const sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  populate?.(sim);
  await api.register({ name: "target", kubeconfig: sim.kubeconfig(), mode: "ENFORCE", ...input });
  return sim;
}

const rows = ({ service }: Fleet, name: string) =>
  service.backend.database.cluster.findMany({
    where: { name },
    include: { registration: true },
    orderBy: { id: "asc" },
  });
const untilRow = (fleet: Fleet, name: string, what: string, holds: (row) => boolean) =>
  until(`${name} ${what}`, async () => (await rows(fleet, name)).find(holds));
const untilRemoved = (fleet: Fleet, name: string) =>
  untilRow(fleet, name, "is removed", (row) => row.removedAt !== null);
const untilLeftOut = ({ service }: Fleet) =>
  until("it is left out", async () => {
    const { problem } = await service.backend.database.registration.findFirstOrThrow({ where: { name: "target" } });
    return problem?.includes("Left out until") && problem;
  });
const setEndpoint = (sim: Simulator, name: string, host: string) =>
  sim.patch({ kind: "Cluster", name }, { spec: { controlPlaneEndpoint: { host, port: 6443 } } });
const idOf = async ({ api }: Fleet, name: string) => (await api.clusters()).find((each) => each.name === name).id;

describe.concurrent("a cluster whose objects get new UIDs", () => {
  it("keeps its mode, labels, holds, rejections and exclusion, and our copied mark is taken back", async () => {
    const fleet = await startFleet({ clusters: { calm: 6, busy: 12, out: 1 } });
    const { sim, api, repairs } = fleet;
    const calm = await idOf(fleet, "calm");
    await api.change("clusterUpdate", { id: calm, mode: "OBSERVE", setLabels: { team: "a" } });
    await api.change("clusterRemove", { id: await idOf(fleet, "out") });
    const hold = { reason: "evidence", durationSeconds: 600 };
    await api.change("holdPlace", { ...hold, machineId: (await api.machine("busy-m0")).id });
    sim.setCondition("busy", ["busy-m0", "busy-m1", "busy-m2"], LONG_NOT_READY);
    await Promise.all(["busy-m1", "busy-m2"].map((name) => fleet.untilWritten("marked", name)));
    await api.change("remediationCancel", { id: (await api.untilRepair("busy-m1", "IN_PROGRESS")).id, reason: "no" });
    await api.untilRepair("busy-m1", "WITHDRAWN");
    await untilRemoved(fleet, "out");
    const open = await api.untilRepair("busy-m2", "IN_PROGRESS");
    const oldMachine = (await api.machine("busy-m0")).id;

    const moves = ["calm", "busy", "out"].map((name) => mover(sim, name));
    for (const move of moves) move.remove();
    await untilRemoved(fleet, "busy");
    sim.setCondition("busy", "busy-m2", READY);
    sim.setCondition("calm", "calm-m0", LONG_NOT_READY);
    for (const move of moves) move.create(sim);

    await until("busy-m0 is back", async () => (await api.machine("busy-m0")).id !== oldMachine);
    await api.untilHeld("calm-m0", "OBSERVE_ONLY");
    const held = await api.untilHeld("busy-m0", "HELD");
    expect((await api.untilHeld("busy-m1", "HELD")).decision.holds[0].message).toContain("cancelled");
    expect((await api.untilRepair("busy-m2", "WITHDRAWN")).id).toBe(open.id);
    expect(JSON.stringify(sim.get({ kind: "Machine", name: "busy-m2" }))).not.toContain("MarkedByFleetmedic");
    expect(new Set(repairs("marked"))).toEqual(new Set(["busy-m1", "busy-m2"]));
    expect(await api.clusters()).toMatchObject([{ name: "busy" }, { id: calm, labels: { team: "a" } }]);
    const { holds } = await fleet.service.query("{ holds { nodes { machine { id } } } }");
    expect(holds.nodes).toEqual([{ machine: { id: held.id } }]);
    const alerts = (await api.events()).filter(({ alertKey }) => alertKey?.startsWith("hold/"));
    expect(alerts.map(({ alertStatus }) => alertStatus)).toEqual(["FIRING", "RESOLVED", "FIRING"]);
  });

  it.each(["before", "after"])("keeps them in another management cluster, if the old goes %s", async (order) => {
    const registration = { mode: "OBSERVE", labels: { env: "prod" } };
    const fleet = await startFleet({ clusters: { one: 6, out: 1 }, registration });
    const { sim, api } = fleet;
    setEndpoint(sim, "one", "one.example");
    const id = await idOf(fleet, "one");
    await api.change("holdPlace", { clusterId: id, reason: "moving", durationSeconds: 600 });
    await api.change("clusterRemove", { id: await idOf(fleet, "out") });
    const target = await registerAnother(fleet);
    await untilRow(fleet, "one", "has its endpoint", ({ identity }) => identity !== null);
    await until("the target is read", async () =>
      (await fleet.service.backend.database.registration.findMany()).every(({ discoveredAt }) => discoveredAt),
    );

    const moves = [mover(sim, "one"), mover(sim, "out")];
    if (order === "after") {
      for (const move of moves) move.create(target);
      await untilLeftOut(fleet);
    }
    for (const move of moves) move.remove();
    if (order === "before") {
      await untilRemoved(fleet, "one");
      for (const move of moves) move.create(target);
    }
    for (const name of ["one", "out"])
      await untilRow(fleet, name, "has moved", (row) => row.registration.name === "target");
    sim.setCondition("one", "one-m0", LONG_NOT_READY);
    await api.untilHeld("one-m0", "HELD");
    const labels = { env: "prod", "fleetmedic/management": "target" };
    expect(await api.clusters()).toMatchObject([{ id, mode: "OBSERVE", labels }]);
    expect(target.writes()).toEqual([]);
  });

  it("is not confused with another of its name, by endpoint or by label", async () => {
    const fleet = await startFleet({ clusters: { one: 1, two: 1 }, registration: { mode: "OBSERVE" } });
    for (const name of ["one", "two"]) setEndpoint(fleet.sim, name, "10.0.0.1");
    await untilRow(fleet, "two", "has its endpoint", ({ identity }) => identity !== null);
    const other = await registerAnother(fleet, {}, (sim) => {
      for (const name of ["one", "two"]) sim.addCluster({ name, machines: 1 });
      setEndpoint(sim, "one", "10.0.0.2");
      setEndpoint(sim, "two", "10.0.0.1");
    });
    expect(await untilLeftOut(fleet)).toMatch(/: two in management\. .*fleetmedic\/identity/);
    other.patch({ kind: "Cluster", name: "two" }, { metadata: { labels: { "fleetmedic/identity": "shop-7" } } });
    await untilRow(fleet, "two", "is followed", (row) => row.registration.name === "target");
    for (const name of ["one", "two"])
      expect((await rows(fleet, name)).map(({ mode }) => mode)).toEqual(["OBSERVE", "ENFORCE"]);
  });

  it("keeps the version that a rollout left it at, or gave it", async () => {
    const fleet = await startRolloutFleet({ clusters: { c1: 4, c2: 4, c3: 4 } });
    const { sim, rollouts } = fleet;
    await fleet.cutOff("c3");
    const first = await rollouts.start(WITH_DEADLOCK);
    await rollouts.untilState(first.id, "COMPLETED");
    sim.setCondition("c3", "c3-m0", DEADLOCK);
    sim.heal("c3");
    await rollouts.untilMember(first.id, "c3", "BLOCKED");
    const again = async (id: string, name: string, state: string) => {
      const move = mover(sim, name);
      move.remove();
      await rollouts.untilMember(id, name, "LEFT");
      move.create(sim);
      await rollouts.untilMember(id, name, state);
    };
    await again(first.id, "c3", "BLOCKED");
    expect(await rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 1 });

    const second = await rollouts.start(withRules([rule("KernelDeadlock", "True", 9000)]), {
      waves: [{ size: "1" }],
      manualGates: true,
    });
    await rollouts.untilState(second.id, "AWAITING_PROMOTION");
    expect(await rollouts.versions()).toEqual({ c1: 3, c2: 2, c3: 1 });
    await again(second.id, "c1", "ACTIVE");
    expect(await rollouts.versions()).toMatchObject({ c1: 3, c3: 1 });
    expect(sim.writes()).toEqual([]);
  });

  it("gets its class's own check back in another management cluster, when the policy that took it over goes", async () => {
    const fleet = await startFleet({ clusters: {} });
    const { sim, api, service } = fleet;
    const standard = { kind: "ClusterClass", name: "standard" };
    const blockIn = (where: Simulator) =>
      (where.get(standard) as Untyped).spec.workers.machineDeployments[0].healthCheck;
    sim.put({
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "ClusterClass",
      metadata: { name: "standard", namespace: "default" },
      spec: { workers: { machineDeployments: [{ class: "worker", healthCheck: checksOf(50) }] } },
    });
    sim.addCluster({ name: "one", className: "standard", machines: 1 });
    await api.untilState("one-m0", "HEALTHY");
    await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300) }, "default"));
    await fleet.deliverNow();
    await api.change("clusterClassTakeOver", { policy: "default" });
    await fleet.deliverNow();
    expect(blockIn(sim)).toEqual(checksOf(300));

    const copied = sim.get(standard)!;
    const target = await registerAnother(fleet, {}, (to) =>
      to.put({ ...copied, metadata: { ...copied.metadata, uid: undefined } }),
    );
    const move = mover(sim, "one");
    move.remove();
    await untilRemoved(fleet, "one");
    move.create(target);
    const { registrationId } = await untilRow(fleet, "one", "has moved", (row) => row.registration.name === "target");
    await api.change("policyArchive", { name: "default" });
    await until("its class has its own check", async () => {
      await deliverTo(service.backend, registrationId, new AbortController().signal);
      expect(blockIn(target)).toEqual(checksOf(50));
      return true;
    });
  });

  it("loses what was delivered natively, if the policy was archived while it was away", async () => {
    const fleet = await startFleet({ policy: { delivery: "Native", remediation: undefined } });
    const { sim, api } = fleet;
    await fleet.deliverNow();
    expect(sim.list("MachineHealthCheck")).toHaveLength(1);
    const move = mover(sim, "one");
    move.remove();
    await untilRemoved(fleet, "one");
    await api.change("policyArchive", { name: "workers" });
    await until("it is forgotten", async () => (await fleet.service.backend.database.nativeDelivery.count()) === 0);
    move.create(sim);
    await untilRow(fleet, "one", "is back", ({ removedAt }) => removedAt === null);
    await fleet.deliverNow();
    expect(sim.list("MachineHealthCheck")).toEqual([]);
  });
});
