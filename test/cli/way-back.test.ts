import { beforeAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { notReadyFor } from "../core/facts.ts";
import { onCleanup } from "../support/cleanup.ts";
import { LONG_NOT_READY, operator, workersPolicy } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { cli, file, json, output, pointAt } from "./support.ts";

let sim: Awaited<ReturnType<typeof startSimulator>>;
let api: ReturnType<typeof operator>;

const named = (name, spec) => ({ ...workersPolicy(spec), metadata: { name } });
const only = (cluster) => ({ matchLabels: { "fleetmedic/cluster": cluster } });
const outcomes = ({ policies }) => policies.map(({ name, outcome }) => `${name} ${outcome}`);
const specOf = async (name) => parseAllDocuments(await output`policy export ${name}`)[0].toJS().spec;

beforeAll(async () => {
  sim = await startSimulator({ nodeBytes: 2000, owner: false });
  onCleanup(() => sim.stop());
  const healthCheck = { checks: notReadyFor(3600) };
  const worker = { class: "worker", healthCheck: { ...healthCheck, remediation: { maxInFlight: 1 } } };
  sim.put({
    apiVersion: "cluster.x-k8s.io/v1beta2",
    kind: "ClusterClass",
    metadata: { name: "base", namespace: "default" },
    spec: { workers: { machineDeployments: [worker] } },
  });
  // As the topology controller makes it: with no maxInFlight.
  const matchLabels = { "topology.cluster.x-k8s.io/deployment-name": "workers", "topology.cluster.x-k8s.io/owned": "" };
  for (const name of ["p1", "p2", "p3"]) {
    const made = { ...healthCheck, selector: { matchLabels } };
    sim.addCluster({ name, machines: 2, className: "base", labels: { env: "prod" }, healthCheck: made });
  }
  for (const name of ["lost", "watched"]) sim.addCluster({ name, machines: 3, healthCheck });
  sim.addCluster({ name: "ours", machines: 3 });
  const service = await startService();
  api = operator(service);
  pointAt(service);
  await api.apply(
    named("ours", { clusterSelector: only("ours") }),
    named("watched", { clusterSelector: only("watched") }),
  );
  await api.register({ kubeconfig: sim.kubeconfig() });
  await api.untilCount({ states: ["HEALTHY"] }, 15);
  // Its alert takes a few seconds, which the other tests fill.
  sim.remove({ kind: "MachineHealthCheck", name: "lost-workers" });
});

test("adopting keeps a class's limit, merges identical checks and leaves edits alone", async () => {
  const [{ name: single }] = (await json`policy adopt p1`).policies;
  expect((await specOf(single)).remediation).toEqual({ maxInFlight: 1 });

  expect(outcomes(await json`policy adopt -l env=prod`)).toEqual(["prod-workers CREATED", `${single} ARCHIVED`]);
  const spec = await specOf("prod-workers");
  expect(spec).toMatchObject({ clusterSelector: { matchLabels: { env: "prod" } }, remediation: { maxInFlight: 1 } });
  expect(outcomes(await json`policy adopt -l env=prod`)).toEqual(["prod-workers UNCHANGED"]);
  expect((await cli`policy adopt p2`).stderr).toContain("prod-workers also serves 2 other clusters");

  await api.apply(named("prod-workers", { ...spec, remediation: { maxInFlight: 2 } }));
  const again = await cli`policy adopt -l env=prod`;
  expect(again.stderr).toMatch(/prod-workers has been edited since it was adopted.*--overwrite/);
  expect((await specOf("prod-workers")).remediation).toEqual({ maxInFlight: 2 });
  expect(outcomes(await json`policy adopt -l env=prod --overwrite`)).toEqual(["prod-workers UPDATED"]);
  expect(await specOf("prod-workers")).toEqual(spec);
});

test("adopting does not replace a policy that someone wrote under the same name", async () => {
  await api.apply(named("mine-watched-workers", { clusterSelector: only("nowhere") }));
  const refused = await cli`policy adopt watched --prefix mine`;
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("exists with other content") });
  expect((await cli`policy adopt`).stderr).toContain("Name one cluster, or give -l");
  expect((await cli`policy adopt -l env=none`).stderr).toContain("No cluster matches env=none");
});

test("an export of statusNot gives Cluster API the same rule", async () => {
  const checks = { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 300 }] };
  await output`apply -f ${file(named("negated", { clusterSelector: only("p1"), priority: -1, checks, remediation: {} }))}`;
  const [exported] = parseAllDocuments(await output`policy export negated --to v1beta2`);
  expect(exported.toJS().spec.checks).toEqual(notReadyFor(300));
});

test("a Machine that its own check will replace says so in observe mode", async () => {
  sim.setCondition("watched", "watched-m0", LONG_NOT_READY);
  await api.untilHeld("watched-m0", "OBSERVE_ONLY");
  expect(await output`explain watched-m0`).toContain("own MachineHealthCheck watched-workers will have it replaced at");
  expect(await output`get machines --cluster watched`).toMatch(/its own check watched-workers replaces it in \d+m/);
});

test("unregister and cluster remove name the clusters that will have no checks left", async () => {
  expect((await cli`unregister management --dry-run`).stderr).toContain("1 cluster will have no checks left: ours.");
  expect((await cli`cluster remove ours --dry-run`).stderr).toContain("1 cluster will have no checks left: ours.");
  expect((await cli`cluster remove watched --dry-run`).stderr).toBe("");
});

test("a cluster that loses its check is alerted on, and shows so until it has another", async () => {
  const alerts = () => api.events({ types: ["COVERAGE_LOST", "COVERAGE_RESTORED"] });
  sim.setCondition("lost", "lost-m0", LONG_NOT_READY);
  await api.untilCount({ coverage: ["NONE"], ready: false }, 1);
  await until("the alert is raised", async () => (await alerts()).length > 0);

  expect(await output`explain lost-m0`).toContain("Its Node is not Ready, and nothing will repair it.");
  expect((await json`get machines --coverage none`).items.map(({ name }) => name)).toEqual([
    "lost-m0",
    "lost-m1",
    "lost-m2",
  ]);
  expect(await output`get clusters`).toContain("nothing checks 3 Machines");
  expect(await output`status`).toMatch(/3 checked by nothing[^]*lost-m0.*not ready, and nothing checks it/);
  expect(await cli`doctor`).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Nothing checks 3 of its 3 Machines any more"),
  });

  await api.apply(named("lost", { clusterSelector: only("lost") }));
  await until("the alert is resolved", async () => (await alerts()).length > 1);
  expect((await alerts()).map(({ alertStatus }) => String(alertStatus)).toSorted()).toEqual(["FIRING", "RESOLVED"]);
  expect(await output`doctor`).not.toContain("Nothing checks");
});
