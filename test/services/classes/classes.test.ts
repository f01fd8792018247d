import { beforeAll, describe, expect, it } from "vitest";
import { parseAllDocuments } from "yaml";
import { simulator } from "../../simulator/support.ts";
import { NOT_READY } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { codes, healthCheck, policy, readyFor, watchedFleet, where } from "../policies/support.ts";

let world: Awaited<ReturnType<typeof watchedFleet>>;

const target = { name: "standard", machineDeploymentClass: "worker" };
const CLASS_BLOCK = { ...readyFor(300), remediation: { maxInFlight: 2 } };
const STANDARD = {
  apiVersion: "cluster.x-k8s.io/v1beta2",
  kind: "ClusterClass",
  metadata: { name: "standard", namespace: "default" },
  spec: { workers: { machineDeployments: [{ class: "worker", healthCheck: CLASS_BLOCK }] } },
};
const OVERRIDES = {
  inherits: undefined,
  overrides: readyFor(900),
  drops: { remediation: { maxInFlight: 1 } },
  disables: { enabled: false },
};

beforeAll(async () => {
  world = await watchedFleet(10, (sim) => {
    sim.put(STANDARD);
    for (const [name, healthCheck] of Object.entries(OVERRIDES)) {
      sim.addCluster({ name, machines: 2, className: "standard" });
      const machineDeployments = [{ class: "worker", name: "workers", healthCheck }];
      sim.patch(
        { kind: "Cluster", name, namespace: "default" },
        { spec: { topology: { workers: { machineDeployments } } } },
      );
    }
    sim.addCluster({ name: "classless", machines: 2 });
    sim.put(healthCheck("workers", "classless", readyFor(120)));
  });
  const second = await simulator({ nodeBytes: 2000 });
  second.put(STANDARD);
  second.addCluster({ name: "far", machines: 1, className: "standard" });
  await world.fleet.register({ name: "second", kubeconfig: second.kubeconfig() });
  await world.fleet.untilState("far-m0", "HEALTHY");
  await until(
    "both classes are listed",
    async () => (await world.api.query("{ clusterClasses { totalCount } }")).clusterClasses.totalCount === 2,
  );
});

async function checksOf(name: string) {
  const source = `query($name: String!) { machine(name: $name) { effectiveChecks { name native values { path value source } } } }`;
  return (await world.api.query(source, { name })).machine.effectiveChecks.map((check) => ({
    ...check,
    values: Object.fromEntries(
      check.values.map(({ path, value, source }) => [path, [source, value?.timeoutSeconds ?? value]]),
    ),
  }));
}

describe("a ClusterClass", () => {
  it("shows its defaults, and who inherits, overrides or disables them", async () => {
    const { clusterClasses } = await world.api.query(`{ clusterClasses(first: 5, filter: { name: "standard" }) { nodes {
      management clusterCount parts { machineDeploymentClass healthCheck
        uses { nodes { cluster { name } relation } } overriding: uses(relation: OVERRIDES) { totalCount } } } } }`);

    expect(clusterClasses.nodes).toMatchObject([
      { management: "management", clusterCount: 4 },
      { management: "second", clusterCount: 1 },
    ]);
    const [controlPlane, workers] = clusterClasses.nodes[0].parts;
    expect(controlPlane).toMatchObject({ machineDeploymentClass: null, healthCheck: null });
    expect(workers).toMatchObject({ healthCheck: CLASS_BLOCK, overriding: { totalCount: 2 } });
    expect(workers.uses.nodes.map(({ cluster, relation }) => `${cluster.name} ${relation}`)).toEqual([
      "disables DISABLES",
      "drops OVERRIDES",
      "inherits INHERITS",
      "overrides OVERRIDES",
    ]);
  });

  it("is named as the origin of the values that a Machine has from it", async () => {
    const rule = "checks.unhealthyNodeConditions[0]";
    expect((await checksOf("inherits-m0"))[0].values).toMatchObject({
      [rule]: ["CLUSTER_CLASS", 300],
      "checks.nodeStartupTimeoutSeconds": ["DEFAULT", 600],
    });
    expect((await checksOf("overrides-m0"))[0].values).toMatchObject({
      [rule]: ["CLUSTER_OVERRIDE", 900],
      "remediation.maxInFlight": ["CLUSTER_CLASS", 2],
    });
    expect((await checksOf("classless-m0"))[0].values[rule]).toEqual(["CLUSTER_OBJECT", 120]);
    expect(await checksOf("disables-m0")).toEqual([]);
  });

  it("gets advice on the override that drops its checks, and not on the one that changes a timeout", async () => {
    const advice = await world.api.advice({ codes: ["OVERRIDE_DROPS_CHECKS"] });
    expect(advice).toMatchObject([{ severity: "WARNING", machineCount: 2, clusters: [{ name: "drops" }] }]);
    expect(advice[0].message).toContain("every check: Ready=False");
  });
});

describe("a class default", () => {
  it("reaches the inheriting clusters of every management cluster, is edited in place, and is cleared", async () => {
    const { api, sim, fleet } = world;
    const set = await api.setDefault({ target, spec: { presets: ["network-problem-detector"], ...readyFor(60) } });
    expect(set.policies).toMatchObject([{ name: "standard-worker", outcome: "CREATED" }]);
    expect(set.advice.map(({ code }) => code)).toContain("OVERRIDE_DROPS_CHECKS");

    for (const name of ["inherits-m0", "far-m0"]) {
      expect((await checksOf(name))[0]).toMatchObject({
        name: "standard-worker",
        native: false,
        values: {
          "checks.unhealthyNodeConditions[0]": ["POLICY", 60],
          "checks.unhealthyNodeConditions[1]": ["PRESET", 600],
          "remediation.maxInFlight": ["DEFAULT", "20%"],
        },
      });
    }
    expect(await checksOf("overrides-m0")).toMatchObject([{ native: true }]);
    expect(await checksOf("disables-m0")).toEqual([]);
    for (const name of ["inherits", "overrides"])
      sim.setCondition(name, `${name}-m0`, { ...NOT_READY, ageSeconds: 61 });
    await fleet.untilState("inherits-m0", "UNHEALTHY");
    await fleet.untilState("overrides-m0", "SUSPECT");

    expect(codes(await api.setDefault({ target, spec: readyFor(70), expectedVersion: 0 }))).toEqual([
      "VERSION_CONFLICT",
    ]);
    expect((await api.setDefault({ target, spec: readyFor(70) })).policies).toMatchObject([
      { name: "standard-worker", version: 2 },
    ]);
    const { clusterClasses } = await api.query(
      "{ clusterClasses(first: 5) { nodes { parts { defaults { version } } } } }",
    );
    expect(clusterClasses.nodes.map(({ parts }) => parts[1].defaults)).toEqual([[{ version: 2 }], [{ version: 2 }]]);

    expect((await api.clearDefault({ target })).policies).toMatchObject([{ outcome: "ARCHIVED" }]);
    await fleet.untilState("inherits-m0", "SUSPECT");
    expect(codes(await api.clearDefault({ target }))).toEqual(["NOT_FOUND"]);
  });

  it("edits a default that was applied as a manifest, and leaves another part's alone", async () => {
    const { api } = world;
    await api.apply([
      policy("mine", { clusterClass: target }),
      policy("other", { clusterClass: { name: "standard", controlPlane: true } }),
    ]);
    expect((await api.setDefault({ target, spec: readyFor(70) })).policies).toMatchObject([
      { name: "mine", version: 2 },
    ]);
    expect(codes(await api.setDefault({ target, spec: {}, policyName: "other" }))).toEqual(["REFUSED"]);
    await api.clearDefault({ target });
    expect(await api.names({ clusterClass: "standard" })).toEqual(["other"]);
    await api.archive({ name: "other" });
  });

  it("is refused with no part, two parts or a bad spec", async () => {
    const inputs = [
      { target: { name: "standard" }, spec: {} },
      { target: { ...target, controlPlane: true }, spec: {} },
      { target, spec: [] },
      { target, spec: { priority: "high" } },
      { target, spec: {}, policyName: "No Good" },
    ];
    const refused = await Promise.all(inputs.map((input) => world.api.setDefault(input)));
    expect(refused.map(({ userErrors }) => userErrors[0].field)).toEqual([
      "target",
      "target",
      "spec",
      "spec.priority",
      "policyName",
    ]);
  });
});

describe("a cluster's own checks", () => {
  it("are adopted as policies for that cluster alone, with no write to it, and export back as they were", async () => {
    const { api, sim } = world;
    const clusterId = await world.clusterId("classless");
    expect(codes(await api.adopt({ clusterId, checks: ["nothing"] }))).toEqual(["NOT_FOUND"]);
    expect(codes(await api.adopt({ clusterId: await world.clusterId("disables") }))).toEqual(["WRONG_STATE"]);

    const adopted = await api.adopt({ clusterId });
    expect(adopted.policies).toMatchObject([{ name: "classless-workers", outcome: "CREATED" }]);
    expect(adopted.advice).toMatchObject([{ code: "NATIVE_CHECK_ACTS" }]);
    expect((await api.adopt({ clusterId })).policies[0].outcome).toBe("UNCHANGED");
    const source = `{ healthPolicy(name: "classless-workers") { clusters { nodes { cluster { name } version pinned judgedSinceAt } } } }`;
    const clusters = async () => (await api.query(source)).healthPolicy.clusters.nodes;
    await until("the cluster judges with it", async () => (await clusters())[0].judgedSinceAt);
    expect(await clusters()).toMatchObject([{ cluster: { name: "classless" }, version: 1, pinned: false }]);

    const { policiesExport } = await api.query(
      '{ policiesExport(names: ["classless-workers"], format: V1BETA2) { yaml inexpressible { field } } }',
    );
    expect(parseAllDocuments(policiesExport.yaml).map((each) => each.toJS().spec)).toEqual([
      healthCheck("", "classless", readyFor(120)).spec,
    ]);
    expect(policiesExport.inexpressible).toEqual([]);
    expect(sim.writes()).toEqual([]);
  });

  it("export names what Cluster API cannot express, and our own form applies back unchanged", async () => {
    const { api } = world;
    const checks = {
      unhealthyNodeConditions: [{ type: "Disk", status: "True", timeoutSeconds: 0, messageContains: "sda" }],
    };
    await api.apply([policy("disks", { ...where({ "fleetmedic/management": "second" }), checks })]);
    const { older, ours } = await api.query(`{ ours: policiesExport { yaml }
      older: policiesExport(names: ["disks"], format: V1BETA1) { yaml inexpressible { file field } } }`);

    expect(older.yaml).toContain("clusterName: far");
    expect(older.inexpressible).toEqual([
      { file: "disks", field: "spec.checks.unhealthyNodeConditions[0].messageContains" },
    ]);
    expect((await api.apply([ours.yaml])).policies.map(({ outcome }) => outcome)).toEqual(["UNCHANGED", "UNCHANGED"]);
  });
});
