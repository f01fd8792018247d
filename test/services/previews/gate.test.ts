import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { cli, file, pointAt, runCli } from "../../cli/support.ts";
import { codes, policyApi, where } from "../policies/support.ts";
import { rolloutApi, rule } from "../rollouts/support.ts";
import { LONG_NOT_READY, startFleet } from "../../support/fleet.ts";

const policy = (name: string, spec: object) => ({
  apiVersion: "fleetmedic/v1",
  kind: "HealthPolicy",
  metadata: { name },
  spec,
});
const ONE = where({ "fleetmedic/cluster": "one" });
/** Starts a timer, which never ends here, on the two Ready Nodes of each cluster that report the condition. */
const HARSH = { checks: { unhealthyNodeConditions: [rule("FanNoisy", "True", 86_400)] } };
const MILD = { checks: { unhealthyNodeConditions: [rule("Ready", "False", 300)] } };

let fleet: Awaited<ReturnType<typeof startFleet>>;
let api: ReturnType<typeof policyApi>;

beforeAll(async () => {
  fleet = await startFleet({ clusters: { one: 6, two: 6 } });
  api = policyApi(fleet.service);
  const metadata = { name: "standard", namespace: "default" };
  const spec = { workers: { machineDeployments: [{ class: "worker" }] } };
  fleet.sim.put({ apiVersion: "cluster.x-k8s.io/v1beta2", kind: "ClusterClass", metadata, spec });
  fleet.sim.addCluster({ name: "classy", machines: 6, className: "standard" });
  for (const name of ["one", "two", "classy"])
    fleet.sim.setCondition(name, [`${name}-m0`, `${name}-m1`], { type: "FanNoisy", status: "True" });
  await fleet.api.apply(policy("probe", { ...HARSH, priority: 99 }));
  await fleet.api.untilCount({ states: ["SUSPECT"] }, 6);
});

beforeEach(async () => {
  pointAt(fleet.service);
  for (const name of await api.names({ archived: false })) await api.archive({ name, allowCondemned: 99 });
});

async function expectGated(command: string, ...paths: string[]) {
  const args = [...command.split(" "), ...paths];
  const allowing = (count: string) => runCli([...args, "--allow-condemned", count]);
  const audited = () => fleet.service.backend.database.auditEntry.count();
  const before = await audited();
  const refused = await runCli(args);
  expect(refused).toMatchObject({ code: 1, stdout: "" });
  expect(refused.stderr).toMatch(
    /newly condemn 2 Machines.*--allow-condemned 2\.\n.*\/\w+-m0: Its Node is Ready.*FanNoisy.*\n.*\/\w+-m1: /,
  );
  expect((await allowing("1")).code).toBe(1);
  expect(await audited()).toBe(before);
  expect(await allowing("2")).toMatchObject({ code: 0 });
  const entry = await fleet.service.backend.database.auditEntry.findFirst({ orderBy: { id: "desc" } });
  expect(entry?.details).toMatchObject({ newlyCondemned: 2 });
}

describe("is refused until its allowance covers the Machines that it condemns:", () => {
  test("apply", async () => {
    const path = file(policy("applied", { ...ONE, ...HARSH }));
    expect(await cli`diff -f ${path}`).toMatchObject({ code: 1, stdout: expect.stringContaining("2 newly condemned") });
    expect((await cli`apply --dry-run -f ${path}`).code).toBe(1);
    expect(await api.get("applied")).toBeNull();
    await expectGated("apply -f", path);
    expect((await cli`apply -f ${path}`).code).toBe(0);
  });

  test("rollback", async () => {
    await fleet.api.apply(policy("back", { ...ONE, ...HARSH }));
    expect(codes(await api.apply([policy("back", { ...ONE, ...MILD })]))).toEqual([]);
    await expectGated("policy rollback back");
  });

  test("archive", async () => {
    const both = [policy("shield", { ...ONE, ...MILD, priority: 1 }), policy("beneath", { ...ONE, ...HARSH })];
    expect(codes(await api.apply(both))).toEqual([]);
    await expectGated("policy archive shield");
  });

  test("a class default that is set, or cleared so that another takes over", async () => {
    await expectGated("class set-default standard --workers worker -f", file(HARSH));
    await fleet.api.apply(
      policy("tied", {
        clusterClass: { name: "standard", namespace: "default", machineDeploymentClass: "worker" },
        ...MILD,
        priority: 1,
      }),
    );
    await expectGated("class clear-default standard --workers worker -n default");
  });

  test("adopt", async () => {
    const spec = {
      clusterName: "two",
      selector: { matchLabels: { "cluster.x-k8s.io/cluster-name": "two" } },
      checks: { unhealthyNodeConditions: [...HARSH.checks.unhealthyNodeConditions, rule("Redy", "False", 1)] },
    };
    const metadata = { name: "own", namespace: "default" };
    fleet.sim.put({ apiVersion: "cluster.x-k8s.io/v1beta2", kind: "MachineHealthCheck", metadata, spec });
    await fleet.api.untilCount({ cluster: "two", states: ["HEALTHY"] }, 4);
    await expectGated("policy adopt two");
    const advice = await api.advice({ codes: ["MISTAKEN_RULE"] });
    expect(advice.map(({ message }: { message: string }) => message)).toEqual([
      expect.stringMatching(/^MachineHealthCheck own: .*mistyped\. Did you mean Ready\?/),
      expect.stringMatching(/^Policy two-own: .*repairs nothing\. Did you mean Ready\?/),
    ]);
    fleet.sim.remove({ kind: "MachineHealthCheck", name: "own" });
  });

  test("a label on a cluster, or on its registration", async () => {
    await fleet.api.apply(
      policy("a", { ...where({ tier: "a" }), ...HARSH }),
      policy("b", { ...where({ tier: "b", "fleetmedic/cluster": "two" }), ...HARSH }),
    );
    expect((await cli`label cluster one tier=c`).code).toBe(0);
    await expectGated("label cluster one tier=a");
    await expectGated("label registration management tier=b");
  });

  test("the abort of a rollout", async () => {
    await fleet.api.apply(policy("rolled", { ...ONE, ...HARSH }));
    const rollouts = rolloutApi(fleet.service);
    const { id } = await rollouts.start(policy("rolled", { ...ONE, ...MILD }), { soakSeconds: 3600 });
    await rollouts.untilMember(id, "one", "ACTIVE");
    await expectGated("rollout abort rolled");
    await rollouts.untilState(id, "ROLLED_BACK");
  });
});

test("of two edits that condemn only together, one is refused", async () => {
  const shields = [1, 2].map((priority) => policy(`shield${priority}`, { ...ONE, ...MILD, priority }));
  await fleet.api.apply(...shields, policy("under", { ...ONE, ...HARSH }));
  const answers = await Promise.all(["shield1", "shield2"].map((name) => api.archive({ name })));
  expect(answers.flatMap(({ userErrors }) => userErrors.slice(0, 1))).toMatchObject([{ field: "allowCondemned" }]);
});

test("a negative allowance is invalid", async () => {
  expect(codes(await api.apply([policy("any", MILD)], { allowCondemned: -1 }))).toEqual(["INVALID"]);
});

test("a condition that no selected Node reports gets a warning, and one that some report gets none", async () => {
  const rules = [rule("FanNoisy", "True", 1, { alertOnly: true }), rule("FanNosy", "True", 1)];
  const advice = await api.adviceOnSave([policy("fans", { checks: { unhealthyNodeConditions: rules } })], {
    dryRun: true,
  });
  expect(advice.filter(({ code }: { code: string }) => code === "CONDITION_NOT_REPORTED")).toMatchObject([
    { severity: "WARNING", message: expect.stringContaining("the condition FanNosy"), machineCount: 18 },
  ]);
});

describe("modes", () => {
  test("a cluster that does not enforce needs no allowance, and a registration's mode names those that keep theirs", async () => {
    expect(await cli`mode cluster two observe`).toMatchObject({ code: 0, stderr: "" });
    await fleet.api.apply(policy("sick", MILD));
    fleet.sim.setCondition("two", "two-m3", LONG_NOT_READY);
    await fleet.api.untilHeld("two-m3", "OBSERVE_ONLY");
    expect(
      codes(await api.apply([policy("watched", { ...where({ "fleetmedic/cluster": "two" }), ...HARSH, priority: 1 })])),
    ).toEqual([]);
    const { stderr } = await cli`mode registration management enforce`;
    expect(stderr).toMatch(/keep a mode of their own.*: default\/two \(observe\)\.\n$/);
  });

  test("enforcing says which repairs will start, and those start", async () => {
    await fleet.api.apply(policy("sick", MILD));
    const said = /1 repair will start.*\n.*two\/two-m3: Node condition Ready is False/;
    expect((await cli`mode cluster two inherit --dry-run`).stderr).toMatch(said);
    expect(fleet.repairs("marked")).toEqual([]);
    expect(await cli`mode cluster two enforce`).toMatchObject({ code: 0, stderr: expect.stringMatching(said) });
    await fleet.untilWritten("marked", "two-m3");
    expect(fleet.repairs("marked")).toEqual(["two-m3"]);
  });
});
