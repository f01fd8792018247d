import { beforeAll, describe, expect, test } from "vitest";
import { rolloutApi, rule, sizes } from "../../services/rollouts/support.ts";
import type { Untyped } from "../../support/client.ts";
import { operator } from "../../support/fleet.ts";
import { conditionOf, isMarked } from "../../support/objects.ts";
import type { TestService } from "../../support/service.ts";
import { CLASS_NAME, CLASS_TIMEOUT_SECONDS, type ClusterShape, type Controllers, ManagedCluster } from "./cluster.ts";

// The same cases run on Cluster API's own controllers and on the simulator, so that the two cannot drift apart.

export const HANG_MS = 1_800_000;

export interface Lab {
  controllers: Controllers;
  service: TestService;
}

const CONTROL_PLANE = "cluster.x-k8s.io/control-plane";
const checksOf = (seconds: number) => ({ checks: { unhealthyNodeConditions: [rule("Ready", "False", seconds)] } });
const isFalse = (machine: Untyped, type: string) => conditionOf(machine, type)?.status === "False";
const isWithOwner = (machine: Untyped) =>
  isFalse(machine, "HealthCheckSucceeded") && isFalse(machine, "OwnerRemediated");

/** A cluster with a registration of its own in `enforce` mode, whose policy is `Ready=False` for 30 s. */
async function enforced({ controllers, service }: Lab, name: string, method: string, shape: ClusterShape) {
  const cluster = await ManagedCluster.create(controllers, name, shape);
  const api = operator(service);
  const size = shape.controlPlane + shape.workers;
  const policy = (spec: object = {}, policyName = name) => ({
    apiVersion: "fleetmedic/v1",
    kind: "HealthPolicy",
    metadata: { name: policyName },
    spec: { clusterSelector: { matchLabels: { "fleetmedic/management": name } }, ...checksOf(30), ...spec },
  });
  const interval = method === "POLL" && { pollIntervalSeconds: 1 };
  const kubeconfig = controllers.server.kubeconfig();
  await api.register({ name, namespace: name, kubeconfig, mode: "ENFORCE", method, ...interval });
  await api.apply(policy({ remediation: { maxInFlight: "100%" } }));
  const untilHealthy = (count: number) =>
    cluster.until(
      "all are judged healthy",
      async () => (await api.count({ cluster: name, states: ["HEALTHY"] })) === count,
    );
  await untilHealthy(size);
  const fail = (machine: string) => cluster.setReady(machine, "False", 60);

  async function untilReplaced(machine: string) {
    await cluster.untilRunning(size, [machine]);
    const { replacementName } = await api.untilRepair(machine, "REPLACED");
    expect(await cluster.machine(replacementName)).toBeDefined();
    expect((await api.machine(machine)).verdict).toMatchObject({ state: "UNHEALTHY", reason: "UnhealthyNode" });
  }

  /** A paused MachineSet defers its repairs, which leaves time to withdraw one. */
  async function withdraws(warning: RegExp) {
    const [sick, other] = await cluster.names("workers");
    await cluster.pauseMachineSet(true);
    await fail(sick);
    const marked = await cluster.untilMachine(sick, "is handed to its owner", isWithOwner);
    const deprecated = (machine: Untyped) => ({ status: machine.status.deprecated.v1beta1 });
    expect(isWithOwner(deprecated(marked))).toBe(true);

    const clusterId = (await api.machine(sick)).cluster.id;
    const { hold } = await api.change(
      "holdPlace",
      { clusterId, reason: "a test", durationSeconds: 3600 },
      "hold { id }",
    );
    expect((await api.untilRepair(sick, "WITHDRAWN")).message).toMatch(warning);
    const spared = await cluster.machine(sick);
    expect(isMarked(spared)).toBe(false);
    for (const lists of [spared, deprecated(spared)]) {
      for (const type of ["HealthCheckSucceeded", "OwnerRemediated"]) expect(conditionOf(lists, type)).toBeUndefined();
    }

    // By the time that it has replaced another Machine, the MachineSet has had its chance at this one.
    await cluster.pauseMachineSet(false);
    await cluster.deleteMachine(other);
    await cluster.untilRunning(size, [other]);
    expect((await cluster.machine(sick))?.metadata.uid).toBe(marked.metadata.uid);

    await cluster.setReady(sick, "True");
    await untilHealthy(size);
    await api.change("holdLift", { id: hold.id });
  }

  return { cluster, api, service, policy, fail, untilHealthy, untilReplaced, withdraws };
}

type Subject = Awaited<ReturnType<typeof enforced>>;
type Cases = Record<string, (subject: Subject) => Promise<void>>;

const UNCHECKED_WORKERS: Cases = {
  "a withdrawn mark spares the Machine": ({ withdraws }) => withdraws(/^(?!.*MachineHealthCheck)/),

  async "triggerIf holds a repair until it allows, and the MachineSet replaces the Machine"({
    cluster,
    api,
    policy,
    fail,
    untilReplaced,
  }) {
    const [first, second] = await cluster.names("workers");
    const checks = { unhealthyNodeConditions: [rule("Ready", "False", 30), rule("Ready", "Unknown", 3000)] };
    await api.apply(policy({ checks, remediation: { triggerIf: { unhealthyLessThanOrEqualTo: 1 } } }));
    // One whose timer runs counts against the limit too.
    await cluster.setReady(second, "Unknown");
    await api.untilState(second, "SUSPECT");
    await fail(first);
    await api.untilHeld(first, "TRIGGER_IF");
    expect(isMarked(await cluster.machine(first))).toBe(false);
    await cluster.setReady(second, "True");
    await untilReplaced(first);
  },
};

const CHECKED_WORKERS: Cases = {
  "a withdrawn annotation spares the Machine, though the check has passed it on": ({ withdraws }) =>
    withdraws(/MachineHealthCheck \S+ may still have the Machine repaired/),

  async "the check's triggerIf holds our annotation until it allows"({ cluster, api, fail, untilReplaced }) {
    const limit = async (unhealthyLessThanOrEqualTo: number) => {
      const remediation = { triggerIf: { unhealthyLessThanOrEqualTo } };
      await cluster.editWorkers("clusters", { healthCheck: { ...checksOf(CLASS_TIMEOUT_SECONDS), remediation } });
      await cluster.until("the check has the limit", async () => {
        const [{ spec }] = await cluster.list("machinehealthchecks");
        return spec.remediation.triggerIf.unhealthyLessThanOrEqualTo === unhealthyLessThanOrEqualTo;
      });
    };
    const [sick] = await cluster.names("workers");
    await limit(0);
    await fail(sick);
    const judged = await cluster.untilMachine(sick, "is judged", (each) => isFalse(each, "HealthCheckSucceeded"));
    expect(conditionOf(judged, "OwnerRemediated")).toBeUndefined();
    expect((await api.untilRepair(sick, "IN_PROGRESS")).replacementName).toBeNull();
    await limit(1);
    await untilReplaced(sick);
  },
};

const CONTROL_PLANE_AND_ROLLOUTS: Cases = {
  async "the control plane replaces a member"({ cluster, fail, untilReplaced }) {
    const [sick] = await cluster.names("controlPlane");
    await fail(sick);
    await untilReplaced(sick);
  },

  async "a rollout and a scale-down are not taken for faults"({ cluster, api, untilHealthy }) {
    const old = await cluster.names("workers");
    const after = new Date().toISOString().replace(/\.\d+/, "");
    await cluster.patch("machinedeployments", { spec: { rollout: { after } } });
    await cluster.untilRunning(5, old);
    await untilHealthy(5);
    const rolled = await cluster.names("workers");
    // A poll may still be counting the old Machines.
    for (const name of rolled) await api.untilState(name, "HEALTHY");
    await cluster.editWorkers("clusters", { replicas: 1 });
    await cluster.untilRunning(4);
    await untilHealthy(4);

    const [kept] = await cluster.names("workers");
    for (const name of [...old, ...rolled].filter((each) => each !== kept)) {
      await cluster.until(`${name} is seen to be gone`, async () => (await api.machine(name)).goneAt);
      const { verdict, remediations } = await api.machine(name);
      expect([verdict.state, remediations.nodes]).toEqual(["HEALTHY", []]);
    }
  },
};

const CLASSES: Cases = {
  async "a class's default is mirrored once, and follows the class"({ cluster, service }) {
    const untilMirrored = (seconds: number) =>
      cluster.until(`the check has ${seconds} s, and is mirrored`, async () => {
        const [check] = await cluster.list("machinehealthchecks");
        const source = "query($name: String!) { cluster(name: $name) { mirroredChecks { name origin checks } } }";
        expect(check.spec.checks.unhealthyNodeConditions[0].timeoutSeconds).toBe(seconds);
        expect((await service.query(source, { name: cluster.name })).cluster.mirroredChecks).toMatchObject([
          {
            name: check.metadata.name,
            origin: expect.stringContaining("the default of ClusterClass"),
            checks: { unhealthyNodeConditions: check.spec.checks.unhealthyNodeConditions },
          },
        ]);
        return true;
      });
    await untilMirrored(CLASS_TIMEOUT_SECONDS);
    await cluster.editWorkers("clusterclasses", { healthCheck: checksOf(2000) });
    await untilMirrored(2000);
  },

  async "a native class default reaches the check, and its rollback restores the class's"({
    cluster,
    service,
    policy,
  }) {
    const rollouts = rolloutApi(service);
    const timeout = async () =>
      (await cluster.list("machinehealthchecks"))[0].spec.checks.unhealthyNodeConditions[0].timeoutSeconds;
    const before = await timeout();
    const clusterClass = { name: CLASS_NAME, machineDeploymentClass: "worker" };
    const native = policy({ delivery: "Native", clusterClass, ...checksOf(1000) }, `${cluster.name}-default`);
    const { id } = await rollouts.start(native, { waves: sizes("1"), soakSeconds: 3600 });
    await cluster.until("the check has our timeout", async () => (await timeout()) === 1000);
    await rollouts.command("Abort", id);
    await rollouts.untilState(id, "ROLLED_BACK");
    await cluster.until("the check has the class's timeout", async () => (await timeout()) === before);
  },

  async "a native policy is rolled back, and Cluster API enforces what is left"({
    cluster,
    api,
    service,
    policy,
    fail,
  }) {
    const rollouts = rolloutApi(service);
    const selector = { matchExpressions: [{ key: CONTROL_PLANE, operator: "DoesNotExist" }] };
    const native = (seconds: number) => policy({ delivery: "Native", selector, ...checksOf(seconds) });
    const untilDelivered = (seconds: number) =>
      cluster.until(`our check has ${seconds} s`, async () =>
        (await cluster.list("machinehealthchecks")).some(
          ({ metadata, spec }) =>
            metadata.annotations?.["fleetmedic/policy"] &&
            spec.checks.unhealthyNodeConditions[0].timeoutSeconds === seconds,
        ),
      );
    await api.apply(native(30));
    await untilDelivered(30);
    const { id } = await rollouts.start(native(1000), { waves: sizes("1"), soakSeconds: 3600 });
    await untilDelivered(1000);
    await rollouts.command("Abort", id);
    await rollouts.untilState(id, "ROLLED_BACK");
    await untilDelivered(30);
    // The defaults that Cluster API's webhook adds are not drift.
    const { nativeDeliveries } = await service.query("{ nativeDeliveries { nodes { cluster { name } state } } }");
    const states = nativeDeliveries.nodes.filter((each: Untyped) => each.cluster.name === cluster.name);
    expect(states).toMatchObject([{ state: "DELIVERED" }]);

    const [sick] = await cluster.names("workers");
    await fail(sick);
    await cluster.untilRunning(2, [sick]);
    expect((await api.machine(sick)).remediations.nodes).toEqual([]);
  },
};

const CLUSTERS: [string, ClusterShape, Cases][] = [
  // With only two workers, failing both would be an outage.
  ["unchecked", { controlPlane: 1, workers: 3, checked: false }, UNCHECKED_WORKERS],
  ["checked", { controlPlane: 1, workers: 2, checked: true }, CHECKED_WORKERS],
  ["rolling", { controlPlane: 3, workers: 2, checked: false }, CONTROL_PLANE_AND_ROLLOUTS],
  ["classy", { controlPlane: 1, workers: 1, checked: true }, CLASSES],
];

/** The clusters run side by side, and the cases of each in turn. */
export function describeCases(lab: () => Lab) {
  for (const method of ["WATCH", "POLL"]) {
    for (const [kind, shape, cases] of CLUSTERS) {
      const name = `${kind}-${method.toLowerCase()}`;
      describe(name, { concurrent: true }, () => {
        let subject: Subject;
        beforeAll(async () => {
          subject = await enforced(lab(), name, method, shape);
        }, HANG_MS);
        for (const [title, run] of Object.entries(cases)) {
          test(title, { concurrent: false, timeout: HANG_MS }, async () => {
            await run(subject);
            // Whatever the controllers wrote could be read.
            expect((await subject.api.clusters()).find((each: Untyped) => each.name === name).problems).toEqual([]);
          });
        }
      });
    }
  }
}
