import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { NOT_READY, READY } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { budget, policy, readyFor, watchedFleet, where } from "./support.ts";

let world: Awaited<ReturnType<typeof watchedFleet>>;

const only = (name: string) => where({ "fleetmedic/cluster": name });
const limited = (limit: string | number) => ({ remediation: { triggerIf: { unhealthyLessThanOrEqualTo: limit } } });
const draft = (...manifests: object[]) => world.api.adviceOnSave(manifests, { dryRun: true });

function untilJudgedWith(name: string) {
  const source = "query($name: String!) { healthPolicy(name: $name) { clusters { nodes { judgedSinceAt } } } }";
  return until(
    `its cluster judges with ${name}`,
    async () => (await world.api.query(source, { name })).healthPolicy.clusters.nodes[0].judgedSinceAt,
  );
}

beforeAll(async () => {
  world = await watchedFleet(
    18,
    (sim) => {
      sim.addCluster({ name: "plain", machines: 5 });
      sim.addCluster({ name: "pair", machines: 2 });
      sim.addCluster({ name: "mixed", machines: 6, controlPlane: 3 });
      sim.addCluster({ name: "native", machines: 2, healthCheck: { ...readyFor(300), ...limited("40%") } });
    },
    "ENFORCE",
  );
});

afterEach(async () => {
  for (const name of await world.api.names()) await world.api.archive({ name });
});

describe("two policies on one Machine", () => {
  it("are reported on save; the higher one's timeout applies, and a tie holds", async () => {
    const { api, sim, fleet } = world;
    await api.apply([policy("a", { ...only("plain"), priority: 10, ...readyFor(300) })]);
    const advice = await api.adviceOnSave([policy("b", { ...only("plain"), ...readyFor(60) })]);
    expect(advice).toMatchObject([
      { code: "OVERLAP", policyNames: ["b", "a"], machineCount: 5, clusters: [{ name: "plain" }] },
    ]);
    expect(advice[0].message).toContain("priority 10 over 0");

    await untilJudgedWith("b");
    sim.setCondition("plain", "plain-m0", { ...NOT_READY, ageSeconds: 100 });
    sim.setCondition("plain", "plain-m1", { ...NOT_READY, ageSeconds: 301 });
    await world.fleet.untilRepair("plain-m1", "IN_PROGRESS");
    expect((await fleet.untilState("plain-m0", "SUSPECT")).remediations.nodes).toEqual([]);
    expect((await fleet.machine("plain-m1")).remediations.nodes).toHaveLength(1);

    const tied = await api.adviceOnSave([policy("b", { ...only("plain"), priority: 10, ...readyFor(60) })], {
      allowCondemned: 1,
    });
    expect(tied).toMatchObject([{ code: "TIE", severity: "CRITICAL", policyNames: ["a", "b"] }]);
    await untilJudgedWith("b");
    sim.setCondition("plain", "plain-m2", { ...NOT_READY, ageSeconds: 301 });
    expect((await fleet.untilHeld("plain-m2", "POLICY_CONFLICT")).remediations.nodes).toEqual([]);
    await until("the tie raises an alert", async () =>
      (await fleet.events({ types: ["MACHINE_HELD"] })).some(({ alertKey }) => alertKey.includes("POLICY_CONFLICT")),
    );
    sim.setCondition("plain", sim.machines("plain"), READY);
  });

  it("are not reported where their selectors part them", async () => {
    const isControlPlane = (operator: string) => ({
      selector: { matchExpressions: [{ key: "cluster.x-k8s.io/control-plane", operator }] },
    });
    const workers = policy("workers", { ...only("mixed"), ...isControlPlane("DoesNotExist") });
    expect(await draft(workers, policy("control-plane", { ...only("mixed"), ...isControlPlane("Exists") }))).toEqual(
      [],
    );
    expect(await draft(workers)).toMatchObject([{ code: "UNCOVERED_MACHINES", severity: "WARNING", machineCount: 3 }]);
  });
});

describe("a limit", () => {
  it("that rounds to 0 is reported on save", async () => {
    const [advice] = await world.api.adviceOnSave([policy("small", { ...only("pair"), ...limited("40%") })]);
    expect(advice).toMatchObject({ code: "LIMIT_ROUNDS_TO_ZERO", machineCount: 2 });
    expect(advice.message).toContain("40% of 2 is 0, so pool pair-workers is never repaired");
  });

  it.each(["50%", 1, 0, "0%"])("of %s on two Machines is not", async (limit) => {
    expect(await draft(policy("small", { ...only("pair"), ...limited(limit) }))).toEqual([]);
  });

  it("of a budget is reported likewise, unless it has a minimum", async () => {
    expect((await draft(budget("tiny", { limit: "1%" })))[0].message).toContain("1% of 18 Machines, which is 0");
    expect(await draft(budget("tiny", { limit: "1%", minimum: 1 }))).toEqual([]);
  });
});

it("says whether it is the clusters or the Machines that a policy misses", async () => {
  expect((await draft(policy("lost", where({ env: "prdo" }))))[0].message).toContain(
    "no cluster has the labels env=prdo",
  );
  const advice = await draft(policy("lost", { ...only("pair"), selector: { matchLabels: { pool: "gpu" } } }));
  expect(advice.find(({ code }) => code === "SELECTS_NOTHING").message).toContain(
    "no Machine in its clusters has the labels pool=gpu",
  );
});

it("warns of the Machines that a narrower version, or an archiving, leaves uncovered", async () => {
  await world.api.apply([
    policy("wide", {
      clusterSelector: { matchExpressions: [{ key: "fleetmedic/cluster", operator: "In", values: ["pair", "plain"] }] },
    }),
  ]);
  expect(await draft(policy("wide", only("plain")))).toMatchObject([
    { code: "UNCOVERED_MACHINES", clusters: [{ name: "pair" }] },
  ]);
  expect((await world.api.archive({ name: "wide" })).advice).toEqual([{ code: "UNCOVERED_MACHINES" }]);
});

it("warns that a cluster's own check, or native delivery, acts past the brakes", async () => {
  expect(await draft(policy("ours", only("native")))).toMatchObject([
    { code: "NATIVE_CHECK_ACTS", severity: "WARNING", machineCount: 2 },
  ]);
  expect(await draft(policy("ours", { ...only("pair"), delivery: "Native" }))).toMatchObject([
    { code: "NATIVE_CHECK_ACTS", severity: "INFO" },
  ]);
});

it("gives advice on the whole fleet, gravest first, and on a part of it", async () => {
  const { api } = world;
  await api.apply([policy("x", only("pair")), policy("y", only("pair")), policy("idle", where({ no: "such" }))]);
  const summary = async (filter?: object) =>
    (await api.advice(filter)).map((each) => `${each.severity} ${each.code} ${each.machineCount}`);

  expect(await summary()).toEqual([
    "CRITICAL TIE 2",
    "WARNING LIMIT_ROUNDS_TO_ZERO 2",
    "WARNING SELECTS_NOTHING 0",
    "WARNING UNCOVERED_MACHINES 14",
    "INFO NATIVE_CHECK_ACTS 2",
    "INFO UNCOVERED_MACHINES 2",
  ]);
  expect(await summary({ policy: "x" })).toEqual(["CRITICAL TIE 2"]);
  expect(await summary({ codes: ["SELECTS_NOTHING"] })).toEqual(["WARNING SELECTS_NOTHING 0"]);
  expect(await summary({ clusterSelector: "fleetmedic/cluster=plain" })).toEqual(["WARNING UNCOVERED_MACHINES 5"]);
});
