import { beforeAll, expect, it } from "vitest";
import { guardApi, PAUSED, watchdogOn } from "../../controller/guard/support.ts";
import { rbac } from "../../providers/harness.ts";
import { startKubeServer } from "../../support/kube.ts";
import { createRebootTemplate, type Handle, REBOOT } from "../../support/objects.ts";
import { installMachineApi } from "../../support/openshift.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { openShiftCluster } from "./cluster.ts";

const pool = (name: string) => ({ labels: { pool: name }, owner: { kind: "MachineSet", name } });
const selecting = (name: string) => ({ selector: { matchLabels: { pool: name } } });
const pauseOf = async (check: Handle) => (await check.get()).metadata.annotations?.[PAUSED];

/** No policy: three checks of the cluster's own, one of which had made a request before guard was turned on. */
async function setUp() {
  // A watchdog acts on the whole server, so it is not the shared one.
  const server = await startKubeServer();
  await installMachineApi(server);
  const cluster = await openShiftCluster(server);
  const { namespace } = cluster;
  const reboot = await createRebootTemplate(server, namespace, "soft");
  const strategy = { "machine.openshift.io/remediation-strategy": "external-baremetal" };
  const checks = {
    workers: await cluster.addHealthCheck("workers", { ...selecting("workers"), maxUnhealthy: "1" }),
    metal: await cluster.addHealthCheck("metal", { ...selecting("metal"), remediationTemplate: reboot.ref }),
    cycling: await cluster.addHealthCheck("cycling", selecting("cycling"), strategy),
  };
  const workers = await Promise.all(Array.from({ length: 10 }, () => cluster.addMember("worker", pool("workers"))));
  const [metal, cycling] = [
    await cluster.addMember("metal", pool("metal")),
    await cluster.addMember("cycling", pool("cycling")),
  ];
  await metal.node.setCondition("Ready", "False", 400);
  await server.post(reboot.requestsPath, { ...reboot.ref, kind: "Reboot", metadata: { name: metal.name } });

  const roles = await rbac(
    "--provider=openshift",
    "--mode=enforce",
    "--guard",
    `--template=RebootTemplate.${REBOOT.group}`,
  );
  const { kubeconfig } = await server.createUser(roles.flatMap(({ rules }) => rules));
  const service = await startService();
  const api = guardApi(service);
  const { id } = await api.register({ name: "prod", kubeconfig, namespace, mode: "ENFORCE" });
  await api.untilState(metal.name, "UNHEALTHY");
  await api.on({ registrationId: id });
  const { guard } = await api.untilGuard("prod", "GUARDING");
  return { server, service, api, checks, guard, reboot, workers, metal, cycling };
}

let site: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  site = await setUp();
});

it("pauses each check but the one that power-cycles hosts, and says so", async () => {
  const { checks, guard } = site;
  expect(await Promise.all(Object.values(checks).map(pauseOf))).toEqual([
    expect.stringMatching(/^fleetmedic:/),
    expect.stringMatching(/^fleetmedic:/),
    undefined,
  ]);
  expect(guard.message).toContain("cycling");
});

it("takes over a request that was under way, and deletes it when the Machine recovers", async () => {
  const { api, reboot, metal } = site;
  await api.untilRepair(metal.name, "IN_PROGRESS");
  expect(await reboot.requests()).toHaveLength(1);

  await metal.node.setCondition("Ready", "True");
  await until("the request is deleted", async () => (await reboot.requests()).length === 0);
  await until("the Machine is bare", async () => (await metal.machine.get()).metadata.annotations === undefined);
});

it("keeps to a check's maxUnhealthy, then replaces its Machine, and leaves the other check's alone", async () => {
  const { api, workers, cycling } = site;
  const [first, second] = workers;
  await second.node.setCondition("Ready", "False");
  await api.untilState(second.name, "SUSPECT");
  await first.node.setCondition("Ready", "False", 400);
  await api.untilHeld(first.name, "TRIGGER_IF");
  await cycling.node.setCondition("Ready", "False", 400);
  await api.untilState(cycling.name, "UNHEALTHY");

  await second.node.setCondition("Ready", "True");
  await until("the Machine is deleted", async () => (await first.machine.find()) === null);
  expect((await api.machine(cycling.name)).remediations.nodes).toEqual([]);
});

it("has its pauses lifted by the watchdog once the service is gone", async () => {
  const { server, service, checks } = site;
  await service.stop();
  const lease = (await pauseOf(checks.workers)).replace("fleetmedic:", "");
  const path = `/apis/coordination.k8s.io/v1/namespaces/kube-public/leases/${lease}`;
  await server.patch(path, { spec: { renewTime: "2020-01-01T00:00:00.000000Z" } });
  const watchdog = watchdogOn(server.kubeconfig(), { confirmMs: 0 });
  await until("both checks run again", async () => {
    await watchdog.pass();
    return (await pauseOf(checks.workers)) === undefined && (await pauseOf(checks.metal)) === undefined;
  });
});
