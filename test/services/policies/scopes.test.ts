import { beforeAll, describe, expect, it } from "vitest";
import { until } from "../../support/until.ts";
import { NOT_READY } from "../../support/fleet.ts";
import { budget, callerWith, codes, policy, type policyApi, readyFor, watchedFleet, where } from "./support.ts";

let world: Awaited<ReturnType<typeof watchedFleet>>;
let team: ReturnType<typeof policyApi>;

const BLUE = where({ team: "blue" });

beforeAll(async () => {
  world = await watchedFleet(9, (sim) => {
    for (const name of ["blue", "secret"]) {
      sim.put({
        apiVersion: "cluster.x-k8s.io/v1beta2",
        kind: "ClusterClass",
        metadata: { name: `${name}-class`, namespace: "default" },
        spec: {},
      });
    }
    sim.addCluster({
      name: "blue",
      machines: 4,
      labels: { team: "blue" },
      className: "blue-class",
      healthCheck: readyFor(300),
    });
    sim.addCluster({
      name: "secret",
      machines: 5,
      labels: { team: "secret" },
      className: "secret-class",
      healthCheck: readyFor(300),
    });
  });
  await until(
    "both classes are listed",
    async () => (await world.api.query("{ clusterClasses { totalCount } }")).clusterClasses.totalCount === 2,
  );
  team = await callerWith(world.service, "ADMIN", "team=blue");
  await world.api.apply([
    policy("everywhere", { priority: -1, ...readyFor(300) }),
    policy("secret-rules", { ...where({ team: "secret" }), ...readyFor(300) }),
    policy("blue-rules", { ...BLUE, ...readyFor(300) }),
    policy("other-class", { clusterClass: { name: "secret-class", controlPlane: true }, ...readyFor(300) }),
    budget("secret-budget", { limit: 1, ...where({ team: "secret" }) }),
  ]);
});

describe("a caller limited to some clusters", () => {
  it("sees only its own policies and budgets, and the policies in force in its clusters", async () => {
    expect(await team.names()).toEqual(["blue-rules", "everywhere"]);
    expect(await team.get("everywhere")).toEqual(await world.api.get("everywhere"));
    expect(await team.budgets()).toEqual([]);
    for (const name of ["other-class", "secret-rules"]) {
      const { id, activeVersion } = await world.api.get(name);
      const nodes = await team.query("query($a: ID!, $b: ID!) { a: node(id: $a) { id } b: node(id: $b) { id } }", {
        a: id,
        b: activeVersion.id,
      });
      expect([await team.get(name), nodes]).toEqual([null, { a: null, b: null }]);
      await expect(team.query(`{ policiesExport(names: ["${name}"]) { yaml } }`)).rejects.toMatchObject({
        code: "NOT_FOUND",
      });
    }
  });

  it("reads the class default that governs its Machines", async () => {
    const metadata = { name: "blue-class", namespace: "default" };
    const spec = { workers: { machineDeployments: [{ class: "worker" }] } };
    world.sim.put({ apiVersion: "cluster.x-k8s.io/v1beta2", kind: "ClusterClass", metadata, spec });
    const clusterClass = { name: "blue-class", machineDeploymentClass: "worker" };
    await world.api.apply([policy("blue-default", { clusterClass, ...readyFor(300) })]);
    await until("the class lists its default", async () => {
      const { clusterClasses } = await team.query("{ clusterClasses { nodes { parts { defaults { name } } } } }");
      expect(clusterClasses.nodes[0].parts.flatMap(({ defaults }) => defaults)).toEqual([{ name: "blue-default" }]);
      return true;
    });
    expect((await team.get("blue-default")).activeVersion.spec).toMatchObject({ clusterClass });
    await world.api.archive({ name: "blue-default" });
  });

  it("learns nothing of other clusters from advice, statistics, classes or exports", async () => {
    world.sim.setCondition("secret", "secret-m0", { ...NOT_READY, type: "SecretProblem", status: "True" });
    const source = `{
      advice { nodes { message policyNames clusters { name } } }
      conditionStatistics { rule }
      clusterClasses { nodes { name parts { uses { nodes { cluster { name } } } } } }
      policiesExport(format: V1BETA2) { yaml }
      clusters(first: 5) { nodes { effectiveChecks { name origin selector } activePolicies { name policyVersion { spec } } } } }`;
    await until("the fault is recorded", async () =>
      JSON.stringify(await world.api.query(source)).includes("SecretProblem"),
    );

    const seen = await team.query(source);
    expect(JSON.stringify(seen)).not.toMatch(/secret/i);
    expect(seen.clusterClasses.nodes).toMatchObject([{ name: "blue-class" }]);
    expect(seen.clusters.nodes[0].activePolicies).toMatchObject([
      { name: "blue-rules", policyVersion: { spec: BLUE } },
      { name: "everywhere", policyVersion: { spec: { priority: -1 } } },
    ]);
  });

  it.each([
    ["no selector", {}],
    ["another team's", where({ team: "secret" })],
    [
      "a wider one",
      { clusterSelector: { matchExpressions: [{ key: "team", operator: "In", values: ["blue", "secret"] }] } },
    ],
    ["one that matches only its clusters today", where({ "fleetmedic/cluster": "blue" })],
  ])("may not store a policy or budget with %s", async (_name, scope) => {
    const refused = await team.apply([policy("reach", scope), budget("reach", { limit: 1, ...scope })]);
    expect(codes(refused)).toEqual(["REFUSED", "REFUSED"]);
  });

  it("may not replace, roll back, archive, reset or delete what reaches further", async () => {
    const taken = await team.apply(
      [policy("everywhere", BLUE), policy("secret-rules", BLUE), budget("fleet", { limit: 99, ...BLUE })],
      {
        expectedVersions: [{ policy: "secret-rules", version: 7 }],
      },
    );
    expect(codes(taken)).toEqual(["ALREADY_EXISTS", "ALREADY_EXISTS", "ALREADY_EXISTS"]);
    const clusterId = await world.clusterId("secret");
    const refusals = await Promise.all([
      team.archive({ name: "everywhere" }),
      team.rollBack({ name: "secret-rules", toVersion: 1 }),
      team.resetBudget({ name: "fleet" }),
      team.deleteBudget({ name: "secret-budget" }),
      team.adopt({ clusterId }),
    ]);
    expect(refusals.flatMap(codes)).toEqual(Array(5).fill("NOT_FOUND"));
    const target = { name: "blue-class", machineDeploymentClass: "worker" };
    expect(codes(await team.setDefault({ target, spec: readyFor(1) }))).toEqual(["REFUSED"]);
  });

  it("neither sees nor restores an older version that reached further", async () => {
    await world.api.apply([policy("narrowed", where({ team: "secret" }))]);
    await world.api.apply([policy("narrowed", { ...BLUE, priority: -5 })]);

    const { healthPolicy } = await team.query(`{ healthPolicy(name: "narrowed") {
      version(version: 1) { spec } diff(from: 1) { unified } versions { totalCount nodes { diff { unified } } } } }`);
    expect(healthPolicy).toMatchObject({ version: null, diff: null, versions: { totalCount: 1 } });
    expect(JSON.stringify(healthPolicy)).not.toContain("secret");
    expect(codes(await team.rollBack({ name: "narrowed" }))).toEqual(["NOT_FOUND"]);
  });

  it("edits what is confined to them, and adopts their checks", async () => {
    expect(
      codes(
        await team.apply([policy("blue-rules", { ...BLUE, ...readyFor(60) }), budget("blue", { limit: 2, ...BLUE })]),
      ),
    ).toEqual([]);
    expect(await team.budgets()).toMatchObject([{ name: "blue", machineCount: 4 }]);
    const [adopted] = (await team.adopt({ clusterId: await world.clusterId("blue") })).policies;
    expect((await team.get(adopted.name)).activeVersion.spec.clusterSelector.matchLabels).toMatchObject({
      team: "blue",
      "fleetmedic/cluster": "blue",
    });
  });
});

describe("roles", () => {
  it("let a viewer read but not apply, and an operator reset a budget but not change one", async () => {
    const [viewer, operator] = [await callerWith(world.service, "VIEWER"), await callerWith(world.service, "OPERATOR")];
    const forbidden = { code: "FORBIDDEN" };

    expect(await viewer.names()).toContain("everywhere");
    await expect(viewer.apply([policy("by-viewer")])).rejects.toMatchObject(forbidden);
    await expect(viewer.resetBudget({ name: "fleet" })).rejects.toMatchObject(forbidden);
    await expect(operator.apply([policy("by-operator"), budget("fleet", { limit: 999 })])).rejects.toMatchObject(
      forbidden,
    );
    await expect(operator.deleteBudget({ name: "secret-budget" })).rejects.toMatchObject(forbidden);
    expect(await viewer.names({ search: "by-" })).toEqual([]);
    expect(codes(await operator.resetBudget({ name: "fleet" }))).toEqual([]);
  });
});
