import { beforeAll, describe, expect, it } from "vitest";
import { cli, file, json, output, pointAt } from "../cli/support.ts";
import { callerWith, codes, policy, policyApi, readyFor, where } from "../services/policies/support.ts";
import { DEADLOCK, filesOf, rule, sizes, startRolloutFleet } from "../services/rollouts/support.ts";
import { fleetBudget, LONG_NOT_READY, READY, workersPolicy } from "../support/fleet.ts";
import { until } from "../support/until.ts";

// The tests run in order. The platform's policy is `workers`, and each team has one cluster.
let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;
let admin: ReturnType<typeof policyApi>;
let shop: ReturnType<typeof policyApi>;

const only = (cluster: string) => where({ "fleetmedic/cluster": cluster });
const DISK = { checks: { unhealthyNodeConditions: [rule("DiskPressure", "True", 60)] } };
const child = (team: string, spec: object = DISK) => policy(team, { extends: "workers", ...only(team), ...spec });
const LOCKS = { locks: { rules: ["Ready"] } };
const withDeadlock = () =>
  workersPolicy({
    ...LOCKS,
    checks: {
      unhealthyNodeConditions: [
        ...workersPolicy().spec.checks.unhealthyNodeConditions,
        rule("KernelDeadlock", "True", 0),
      ],
    },
  });

async function judgedBy(machine: string, origin: string) {
  await until(`${machine} is judged by ${origin}`, async () => {
    const found = await admin.query(`{ machine(name: "${machine}") { verdict { checks { origin } } } }`);
    expect(found.machine.verdict.checks).toEqual([{ origin }]);
    return true;
  });
}

beforeAll(async () => {
  fleet = await startRolloutFleet({ clusters: { shop: 12, pay: 4 } });
  await fleet.api.apply(fleetBudget({ limit: 100 }));
  admin = policyApi(fleet.service);
  shop = await callerWith(fleet.service, "OPERATOR", "fleetmedic/cluster=shop");
  pointAt(fleet.service);
});

describe("where the platform has locked nothing, a team", () => {
  it.each([
    ["outranks it", { priority: 100, ...DISK }, "would lose Ready=False and Ready=Unknown of HealthPolicy workers"],
    ["keeps only part of it", { priority: 100, ...readyFor(300) }, "would lose Ready=Unknown"],
    ["ties with it", workersPolicy().spec, "would tie"],
  ])("is refused a policy that %s", async (_, spec, text) => {
    expect((await shop.apply([policy("shop", { ...only("shop"), ...spec })])).userErrors).toMatchObject([
      { code: "REFUSED", message: expect.stringContaining(text), fix: expect.stringContaining("extends: workers") },
    ]);
  });

  it("may outrank it with the same rules, or extend it, and an admin may drop them", async () => {
    const dryRun = { dryRun: true };
    expect(
      codes(await shop.apply([policy("shop", { ...only("shop"), priority: 100, presets: ["gardener"] })], dryRun)),
    ).toEqual([]);
    expect(codes(await shop.apply([child("shop")], dryRun))).toEqual([]);
    expect(codes(await admin.apply([policy("shop", { ...only("shop"), priority: 100, ...DISK })], dryRun))).toEqual([]);
  });
});

it("finds six dead Nodes by the platform's locked rule, under a team's policy that outranks it", async () => {
  const { sim, api } = fleet;
  const dead = sim.machines("shop").slice(0, 6);
  await api.apply(workersPolicy(LOCKS));
  const remediation = { maxInFlight: 0 };
  expect(codes(await shop.apply([policy("shop", { ...only("shop"), priority: 100, ...DISK, remediation })]))).toEqual(
    [],
  );
  await judgedBy("shop-m0", "HealthPolicy shop, version 1, under the locks of workers (version 2)");

  sim.setCondition("shop", dead, LONG_NOT_READY);
  await api.untilCount({ states: ["UNHEALTHY"] }, 6);
  expect(await output`explain shop-m0 -o wide`).toMatch(/"Ready".* HealthPolicy workers, version 2 \(locked\)/);
  sim.remove({ kind: "Machine", name: "shop-m0" });
  sim.setCondition("shop", dead, READY);
  await until("the Machine is gone", async () => (await api.machine("shop-m0")).goneAt);
  expect(await output`explain shop-m0 -o wide`).toContain("HealthPolicy workers, version 2 (locked)");
  await api.untilCount({ states: ["UNHEALTHY"] }, 0);
});

describe("a change to a base", () => {
  beforeAll(async () => {
    await fleet.api.apply(child("shop"), child("pay"));
    await judgedBy("pay-m0", "HealthPolicy pay, version 1, which extends workers (version 2)");
    fleet.sim.setCondition("pay", "pay-m0", DEADLOCK);
    await until(
      "the deadlock is recorded",
      async () => (await fleet.rollouts.preview(withDeadlock())).preview.changedCount,
    );
  });

  it("is previewed, gated and replayed on the Machines of its children", async () => {
    const { rollouts } = fleet;
    expect((await rollouts.preview(withDeadlock())).preview).toMatchObject({
      newlyCondemnedCount: 1,
      clusters: { nodes: [{ clusterName: "pay" }] },
    });
    expect((await admin.apply([withDeadlock()])).userErrors[1].message).toContain("pay/pay-m0");
    // Beside the Nodes that have just failed in the other cluster, a repair would first wait for signs of an incident.
    const input = {
      files: filesOf(withDeadlock()),
      clusterSelector: "fleetmedic/cluster=pay",
      fromAt: new Date(Date.now() - 3_600_000).toISOString(),
    };
    const { id } = (await rollouts.mutate("replayStart", "ReplayStartInput", input, "replay { id }")).replay;
    const source = "query ($id: ID!) { replay(id: $id) { state summary { added } } }";
    await until(
      "the replay completes",
      async () => (await rollouts.query(source, { id })).replay.state === "COMPLETED",
    );
    expect((await rollouts.query(source, { id })).replay.summary).toEqual({ added: 1 });
  });

  it("halts on what it would do through a child, and leaves all as it was", async () => {
    const { id } = await fleet.rollouts.start(withDeadlock(), { waves: sizes("100%") });
    await fleet.rollouts.untilState(id, "ROLLED_BACK");
    expect(await fleet.rollouts.versions("pay")).toEqual({ pay: 1, shop: null });
    expect(fleet.repairs("marked")).not.toContain("pay-m0");
  });

  it("reaches each child in its cluster's wave, and no child is edited or added meanwhile", async () => {
    const { rollouts } = fleet;
    const slower = workersPolicy({ ...LOCKS, remediation: { maxInFlight: 3 } });
    const { id } = await rollouts.start(slower, {
      waves: [{ clusterSelector: "fleetmedic/cluster=pay" }, { size: "100%" }],
      manualGates: true,
    });
    await rollouts.untilState(id, "AWAITING_PROMOTION");
    await judgedBy("pay-m1", "HealthPolicy pay, version 3, which extends workers (version 4)");
    await judgedBy("shop-m1", "HealthPolicy shop, version 2, which extends workers (version 2)");
    expect(codes(await shop.apply([child("shop", {})]))).toContain("WRONG_STATE");
    expect(codes(await shop.apply([policy("new", { extends: "workers", priority: 1, ...only("shop") })]))).toEqual([
      "WRONG_STATE",
    ]);

    await rollouts.command("Promote", id);
    await rollouts.untilState(id, "COMPLETED");
    await judgedBy("shop-m1", "HealthPolicy shop, version 4, which extends workers (version 4)");
  });

  it("waits for the rollout of a child", async () => {
    const { rollouts } = fleet;
    const { id } = await rollouts.start(child("shop", {}), { soakSeconds: 3600 });
    expect(codes(await admin.apply([workersPolicy(LOCKS)]))).toContain("WRONG_STATE");
    await rollouts.command("Abort", id);
    await rollouts.untilState(id, "ROLLED_BACK");
    expect(codes(await admin.apply([workersPolicy(LOCKS)]))).toEqual([]);
  });
});

describe("the CLI", () => {
  it("converts a child with its base, and says when the base is not among the files", async () => {
    const [base, own] = [file(workersPolicy({ remediation: undefined })), file(child("shop"))];
    const { objects } = await json`convert -f ${own} -f ${base} --to v1beta2`;
    expect(objects[0].spec.checks.unhealthyNodeConditions.map(({ type }) => type)).toEqual([
      "DiskPressure",
      "Ready",
      "Ready",
    ]);
    expect((await json`convert -f ${own}`).policies).toEqual([child("shop")]);
    for (const result of [await cli`convert -f ${own} --to v1beta2`, await cli`evaluate -f ${own}`]) {
      expect(result).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("extends workers, which is not among the files"),
      });
    }
  });

  it("lists a child with what it inherits, and each value with its origin", async () => {
    expect(await output`get policies`).toMatch(/pay +\d+ +\d+ +workers/);
    expect(await output`policy values pay 1`).toMatch(
      /which extends workers[\s\S]*DiskPressure.* HealthPolicy pay, version 1\n.*Ready.* HealthPolicy workers, version 2 \(locked\)/,
    );
    expect(await output`policy values workers`).toContain("Extended by pay, shop.");
  });

  it("plans a hold on a zone, lists it and releases it by the same words", async () => {
    const from = new Date(Date.now() + 86_400_000).toISOString();
    const clusters = "fleetmedic/cluster in (shop,pay), fleetmedic/namespace==default";
    expect(await output`hold zone/zone-a -l ${clusters} --from ${from} --for 6h --silence --reason power`).toMatch(
      /^zone\/zone-a in clusters with .* will be held from .* silenced/,
    );
    await output`hold cluster/pay --machine-selector pool=workers --reason drivers`;
    expect(await output`get holds -o wide`).toMatch(
      /machines with pool=workers in pay .* drivers +fleet admin[\s\S]*zone\/zone-a .* silenced +power/,
    );
    for (const wider of [await cli`release fleet`, await cli`release cluster/pay`, await cli`release zone/zone-a`])
      expect(wider.code).toBe(1);
    await output`release zone zone-a -l ${clusters}`;
    await output`release -c pay --machine-selector pool=workers`;
    expect(await output`get holds`).toBe("");
    for (const vague of [
      await cli`hold --reason x`,
      await cli`hold -c pay --reason x`,
      await cli`hold cluster/pay -l a=b --reason x`,
    ])
      expect(vague.code).toBe(2);
  });
});
