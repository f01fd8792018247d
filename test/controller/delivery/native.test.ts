import { randomUUID } from "node:crypto";
import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { healthCheckName } from "../../../src/providers/cluster-api/native/tags.ts";
import { deliverTo } from "../../../src/controller/delivery/run.ts";
import { runCleanups } from "../../support/cleanup.ts";
import type { Untyped } from "../../support/client.ts";
import { realCrdFolder } from "../../support/crds.ts";
import { operator } from "../../support/fleet.ts";
import { managementServer, startKubeServer } from "../../support/kube.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import {
  CLASS_DEFAULT,
  checksOf,
  MATCHES_EVERY_NODE,
  type NativeOptions,
  nativePolicy,
  startNativeFleet,
} from "./support.ts";
import { rule, sizes, startRolloutFleet } from "../../services/rollouts/support.ts";

const start = async (options?: NativeOptions) => startNativeFleet(await managementServer(), options);
const timeoutOf = (block: Untyped) => block?.checks.unhealthyNodeConditions[0].timeoutSeconds;
const USERS_OWN = { healthCheck: checksOf(77) };

describe("MachineHealthChecks of one fleet", () => {
  let fleet: Awaited<ReturnType<typeof start>>;

  beforeAll(async () => {
    fleet = await start();
    return runCleanups;
  });

  it("are written wave by wave, put back by an abort, and removed with their policy", async () => {
    const { api, rollouts, checks, settle, archive } = fleet;
    const timeouts = async () => (await checks()).map(({ spec }) => timeoutOf(spec));
    await api.apply(nativePolicy(checksOf(300)));
    await until("both are written", async () => (await checks()).length === 2);

    const { id } = await rollouts.start(nativePolicy(checksOf(400)), { waves: sizes("1"), manualGates: true });
    await rollouts.untilState(id, "AWAITING_PROMOTION");
    expect(await timeouts()).toEqual([400, 300]);
    expect((await checks())[0]).toMatchObject({
      metadata: { annotations: { "fleetmedic/policy": "workers@2" } },
      spec: { clusterName: "c1" },
    });

    await rollouts.command("Abort", id);
    await rollouts.untilState(id, "ROLLED_BACK");
    expect(await timeouts()).toEqual([300, 300]);

    await archive();
    await settle();
    expect(await checks()).toEqual([]);
  });

  it("are never written for a version that condemns every Machine, nor is an override", async () => {
    const { rollouts, checks, settle, override, inClass } = fleet;
    for (const target of [{}, CLASS_DEFAULT]) {
      const { id } = await rollouts.start(nativePolicy({ ...MATCHES_EVERY_NODE, ...target }));
      expect((await rollouts.untilState(id, "ROLLED_BACK")).message).toContain("In shadow");
      await settle();
    }
    expect(await checks()).toEqual([]);
    for (const holder of [await override("c1"), await inClass()]) expect(holder.healthCheck).toBeUndefined();
  });

  it("that are somebody else's are neither changed nor deleted", async () => {
    const server = await managementServer();
    const { api, base, checks, settle, states, restore, archive } = fleet;
    const theirs = await server.post(`${base}/machinehealthchecks`, {
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "MachineHealthCheck",
      metadata: { name: healthCheckName("workers", "c1") },
      spec: { clusterName: "c1", selector: { matchLabels: { a: "b" } } },
    });
    await api.apply(nativePolicy(checksOf(300)));
    await settle();
    await restore();
    await settle();
    expect(await states()).toEqual({ c1: "CONFLICT", c2: "DELIVERED" });
    await archive();
    await settle();
    expect(await checks()).toEqual([theirs]);
    await server.delete(`${base}/machinehealthchecks/${theirs.metadata.name}`);
  });

  it("cannot be made of fields that Cluster API lacks", async () => {
    const { api, rollouts } = fleet;
    const checks = { unhealthyNodeConditions: [rule("Ready", "False", 1, { alertOnly: true })] };
    const policy = nativePolicy({ checks, priority: 1, remediation: { maxInFlight: 1 } });
    expect((await rollouts.tryStart(policy)).userErrors.map(({ field }: Untyped) => field)).toEqual([
      "spec.priority",
      "spec.checks.unhealthyNodeConditions[0].alertOnly",
      "spec.remediation.maxInFlight",
    ]);
    await expect(api.apply(policy)).rejects.toThrow("cannot be expressed");
  });

  it("are neither written nor removed outside enforce mode", async () => {
    const { api, checks, settle, states, setMode, archive } = fleet;
    await setMode("c1", "OBSERVE");
    await setMode("c2", "APPROVE");
    await api.apply(nativePolicy(checksOf(300)));
    await settle();
    expect(await states()).toEqual({ c1: "WITHHELD", c2: "WITHHELD" });
    expect(await checks()).toEqual([]);

    await setMode("c1", "ENFORCE");
    await settle();
    await setMode("c1", "OBSERVE");
    await archive();
    await settle();
    expect(await states()).toEqual({ c1: "WITHHELD" });
    expect(await checks()).toMatchObject([{ spec: { clusterName: "c1" } }]);
  });
});

describe("MachineHealthChecks", () => {
  afterEach(runCleanups);

  it("report drift and conflicts, and are mended only on request", async () => {
    const server = await managementServer();
    const { api, rollouts, base, checks, settle, states, restore } = await start({
      clusters: { c1: {}, c2: {}, c3: {} },
    });
    const path = (cluster: string) => `${base}/machinehealthchecks/${healthCheckName("workers", cluster)}`;
    await api.apply(nativePolicy(checksOf(300)));
    await settle();
    await server.patch(path("c1"), {
      spec: { ...checksOf(5), remediation: { triggerIf: { unhealthyInRange: "[1-2]" } } },
    });
    await server.delete(path("c2"));
    await server.patch(path("c3"), { spec: { checks: { nodeStartupTimeoutSeconds: 600 } } });
    await settle();
    await settle();
    expect(await states()).toEqual({ c1: "DRIFTED", c2: "DRIFTED", c3: "DELIVERED" });
    expect(await api.events({ types: ["DELIVERY_PROBLEM"] })).toHaveLength(2);

    const { id } = await rollouts.start(nativePolicy(checksOf(400)));
    const rollout = await rollouts.untilState(id, "ROLLED_BACK");
    expect(rollout.message).toContain("could not take the version");
    expect((await checks()).map(({ spec }) => timeoutOf(spec))).toEqual([5, 300]);

    expect((await restore()).count).toBe(2);
    await settle();
    expect(await states()).toEqual({ c1: "DELIVERED", c2: "DELIVERED", c3: "DELIVERED" });
    expect((await checks()).map(({ spec }) => [timeoutOf(spec), spec.remediation])).toEqual(
      Array.from({ length: 3 }, () => [300, undefined]),
    );
  });

  it("are not written by a pass whose mode, version or lease has changed since its last write", async () => {
    const fleet = await startRolloutFleet({ clusters: { c1: 1 } });
    await fleet.service.stop();
    const service = await startService({ role: "api", databaseUrl: fleet.service.databaseUrl });
    const { database } = service.backend;
    const { id } = await database.registration.findFirstOrThrow();
    let interfere = async (): Promise<unknown> => null;
    fleet.sim.intercept(async ({ method }, phase) => {
      if (method === "PATCH" && phase === "before") await interfere();
    });
    const interferences = [
      async () => null,
      () => database.cluster.updateMany({ data: { mode: "OBSERVE" } }),
      () => database.policy.updateMany({ data: { activeVersion: 1 } }),
      () => database.nativeLease.updateMany({ data: { holder: randomUUID() } }),
    ];
    const writes = [];
    for (const [index, interference] of interferences.entries()) {
      await database.cluster.updateMany({ data: { mode: "ENFORCE" } });
      await operator(service).apply(...["first", "second"].map((name) => nativePolicy(checksOf(300 + index), name)));
      interfere = interference;
      const before = fleet.sim.writes().length;
      await deliverTo(service.backend, id, new AbortController().signal);
      writes.push(fleet.sim.writes().length - before);
    }
    expect(writes).toEqual([2, 1, 1, 1]);

    // The last pass made a write that it could not record, as if it had been killed.
    await database.nativeLease.updateMany({ data: { expiresAt: new Date(0) } });
    for (const name of ["first", "second"]) await operator(service).change("policyArchive", { name });
    interfere = async () => null;
    expect(await deliverTo(service.backend, id, new AbortController().signal)).toBe("settled");
    expect(fleet.sim.list("MachineHealthCheck")).toEqual([]);
  });

  it("are refused by a cluster with no management cluster, and shown to a scoped caller only for theirs", async () => {
    const { api, sim, service, tokenFor } = await startRolloutFleet({ clusters: { c1: 1 } });
    await api.register({ name: "alone", kubeconfig: sim.kubeconfig({ cluster: "c1" }), mode: "ENFORCE" });
    await api.apply(nativePolicy(checksOf(300)));
    const query = "{ nativeDeliveries(states: [DELIVERED, REFUSED]) { totalCount nodes { cluster { name } state } } }";
    await until("both are tried", async () => (await service.query(query)).nativeDeliveries.totalCount === 2);

    const token = await tokenFor("ADMIN", "fleetmedic/cluster=alone");

    expect((await service.query(query, {}, token)).nativeDeliveries).toEqual({
      totalCount: 1,
      nodes: [{ cluster: { name: "alone" }, state: "REFUSED" }],
    });
    await expect(service.query("{ nativeClassDeliveries { totalCount } }", {}, token)).rejects.toMatchObject({
      code: "FORBIDDEN",
    });
  });
});

// Server-side apply merges the lists in a topology only under the real schemas.
describe.skipIf(realCrdFolder() === null)("a class default", () => {
  afterEach(runCleanups);

  it("goes out as overrides wave by wave, then moves into the class, and leaves a user's override alone", async () => {
    const fleet = await start({ clusters: { c1: {}, c2: {}, c3: USERS_OWN } });
    const { rollouts, override, inClass, settle, classes, archive, clusters } = fleet;
    const untouched = (await clusters.c3!.get()).metadata.resourceVersion;
    const pristine = await clusters.c1!.get();
    const timeouts = async () =>
      [await override("c1"), await override("c2"), await inClass()].map(({ healthCheck }) => timeoutOf(healthCheck));

    for (const [timeout, before] of [
      [300, undefined],
      [400, 300],
    ] as const) {
      const policy = nativePolicy({ ...CLASS_DEFAULT, ...checksOf(timeout), remediation: { maxInFlight: 2 } });
      const { id } = await rollouts.start(policy, { waves: sizes("1"), manualGates: true });
      await rollouts.untilState(id, "AWAITING_PROMOTION");
      await settle();
      expect(await timeouts()).toEqual([timeout, undefined, before]);
      await rollouts.command("Promote", id);
      await rollouts.untilState(id, "COMPLETED");
      await settle();
      expect(await timeouts()).toEqual([undefined, undefined, timeout]);
      expect(await classes()).toMatchObject([{ state: "IN_CLASS" }]);
    }

    await archive();
    await settle();
    expect(await timeouts()).toEqual([undefined, undefined, undefined]);
    expect(await classes()).toEqual([]);
    expect((await clusters.c1!.get()).spec).toEqual(pristine.spec);
    expect((await clusters.c1!.get()).metadata.annotations).toBeUndefined();
    expect((await clusters.c3!.get()).metadata.resourceVersion).toBe(untouched);
  });

  it("stays in overrides while the class has another manager's block, until it is taken over; which can be undone", async () => {
    const theirs = { ...checksOf(50), remediation: { triggerIf: { unhealthyInRange: "[1-2]" } } };
    const { api, override, inClass, settle, classes, takeOver, archive } = await start({
      classWorker: { healthCheck: theirs },
    });
    await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300) }));
    await settle();
    expect(await classes()).toMatchObject([{ state: "CONFLICT" }]);
    expect([(await override("c1")).healthCheck, (await inClass()).healthCheck]).toEqual([checksOf(300), theirs]);

    expect((await takeOver()).userErrors).toEqual([]);
    await settle();
    expect(await classes()).toMatchObject([{ state: "IN_CLASS", takeOverPending: false }]);
    expect([(await override("c1")).healthCheck, (await inClass()).healthCheck]).toEqual([undefined, checksOf(300)]);

    await archive();
    await settle();
    expect((await inClass()).healthCheck).toEqual(theirs);
  });

  it("does not reach a cluster in observe mode through its class, even on request", async () => {
    const { api, override, inClass, settle, classes, takeOver, setMode } = await start();
    await setMode("c2", "OBSERVE");
    await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300) }));
    await settle();
    expect(await classes()).toMatchObject([{ state: "OVERRIDES", message: expect.stringContaining("observe mode") }]);
    expect((await takeOver()).userErrors).toMatchObject([{ code: "REFUSED" }]);
    expect(
      [await override("c1"), await override("c2"), await inClass()].map(({ healthCheck }) => timeoutOf(healthCheck)),
    ).toEqual([300, undefined, undefined]);
  });

  it("stays in overrides while a cluster that we do not follow uses the class, and reports their drift", async () => {
    const server = await managementServer();
    const { api, clusters, clusterClass, override, settle, classes, states, restore } = await start();
    const { namespace } = (await clusterClass.get()).metadata;
    await server.post(`/apis/cluster.x-k8s.io/v1beta2/namespaces/${await server.createNamespace()}/clusters`, {
      apiVersion: "cluster.x-k8s.io/v1beta2",
      kind: "Cluster",
      metadata: { name: "stranger" },
      spec: { topology: { classRef: { name: "standard", namespace }, version: "v1.34.0" } },
    });
    await api.apply(nativePolicy({ clusterClass: { name: "standard", controlPlane: true }, ...checksOf(300) }));
    await settle();
    expect(await classes()).toMatchObject([
      { state: "OVERRIDES", message: expect.stringContaining("Not every cluster") },
    ]);

    await clusters.c1!.patch({ spec: { topology: { controlPlane: USERS_OWN } } });
    await settle();
    expect(await states()).toEqual({ c1: "DRIFTED", c2: "DELIVERED" });
    await restore();
    await settle();
    expect((await clusters.c1!.get()).spec.topology.controlPlane).toEqual({ healthCheck: checksOf(300) });
    expect((await override("c1")).healthCheck).toBeUndefined();

    await api.apply({ ...nativePolicy({ ...checksOf(300), delivery: "Direct" }) });
    await settle();
    expect(await states()).toEqual({});
    expect((await clusters.c1!.get()).spec.topology.controlPlane).toBeUndefined();
  });

  it("and a MachineHealthCheck are written in v1beta1 where that is all that is served", async () => {
    const server = await startKubeServer({ clusterApi: "v1beta1" });
    const { api, checks, inClass, override, settle, states } = await startNativeFleet(server, {
      version: "v1beta1",
      clusters: { c1: {} },
    });
    const unhealthyConditions = [{ type: "Ready", status: "False", timeout: "5m" }];
    await api.apply(
      nativePolicy({ ...checksOf(300), remediation: { triggerIf: { unhealthyLessThanOrEqualTo: "40%" } } }),
    );
    await settle();
    expect(await checks()).toMatchObject([
      { apiVersion: "cluster.x-k8s.io/v1beta1", spec: { unhealthyConditions, maxUnhealthy: "40%" } },
    ]);

    await api.apply(nativePolicy({ ...CLASS_DEFAULT, ...checksOf(300), remediation: { maxInFlight: 2 } }));
    await settle();
    expect(await checks()).toEqual([]);
    expect(await inClass()).toMatchObject({
      machineHealthCheck: { unhealthyConditions },
      strategy: { remediation: { maxInFlight: 2 } },
    });
    expect(await override("c1")).toEqual({ name: "md", class: "worker", replicas: 1 });
    expect(await states()).toEqual({ c1: "DELIVERED" });
  });
});
