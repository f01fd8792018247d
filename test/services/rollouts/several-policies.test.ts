import { beforeAll, expect, it } from "vitest";
import { runCleanups } from "../../support/cleanup.ts";
import { until } from "../../support/until.ts";
import { DEADLOCK, filesOf, rule, sizes, startRolloutFleet, statesOf, withRules } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;

beforeAll(async () => {
  fleet = await startRolloutFleet();
  return runCleanups;
});

function forCluster(cluster: string, rules: object[]) {
  const clusterSelector = { matchLabels: { "fleetmedic/cluster": cluster } };
  return { ...withRules(rules, { priority: 1, clusterSelector }), metadata: { name: `team-${cluster}` } };
}

const start = (policies: object[], input: object = {}) =>
  fleet.rollouts.start({}, { files: filesOf(...policies), waves: sizes("1", "100%"), ...input });

it("gives a cluster all of a rollout's policies at once, and takes them all back when one does harm", async () => {
  const { rollouts, sim, api } = fleet;
  const policies = [
    withRules([rule("A", "True", 60)]),
    forCluster("c1", []),
    forCluster("c3", [rule("KernelDeadlock", "True", 0)]),
  ];
  sim.setCondition("c3", "c3-m0", DEADLOCK);
  await until("the deadlock is recorded", async () => (await rollouts.preview(...policies)).preview.changedCount);
  const { id } = await start(policies, { manualGates: true });
  await rollouts.untilState(id, "AWAITING_PROMOTION");

  expect(await rollouts.versions()).toEqual({ c1: 2, c2: 1, c3: 1 });
  expect(await rollouts.versions("team-c1")).toEqual({ c1: 1, c2: null, c3: null });
  expect(await rollouts.versions("team-c3")).toEqual({ c1: null, c2: null, c3: null });
  await expect(api.apply(forCluster("c3", []))).rejects.toThrow("under way");
  const listed = '{ rollouts(policy: "team-c3") { nodes { policyName policies { name version previousVersion } } } }';
  expect((await rollouts.query(listed)).rollouts.nodes).toEqual([
    {
      policyName: "workers",
      policies: [
        { name: "workers", version: 2, previousVersion: 1 },
        { name: "team-c1", version: 1, previousVersion: null },
        { name: "team-c3", version: 1, previousVersion: null },
      ],
    },
  ]);

  await rollouts.command("Promote", id);

  await rollouts.untilState(id, "ROLLED_BACK");
  expect(await rollouts.versions()).toEqual({ c1: 1, c2: 1, c3: 1 });
  expect(await rollouts.versions("team-c1")).toEqual({ c1: null, c2: null, c3: null });
  expect(sim.writes()).toEqual([]);
  sim.setCondition("c3", "c3-m0", { ...DEADLOCK, status: "False" });
});

it("refuses one expected version for several policies, and checks one for each", async () => {
  const files = filesOf(withRules([]), forCluster("c2", []));
  const refused = async (input: object) => (await fleet.rollouts.tryStart({}, { files, ...input })).userErrors;
  expect(await refused({ expectedVersion: 1 })).toMatchObject([{ code: "INVALID", field: "expectedVersion" }]);
  expect(await refused({ expectedVersions: [{ policy: "team-c2", version: 7 }] })).toMatchObject([
    { code: "VERSION_CONFLICT" },
  ]);
});

it("lets a skipped cluster catch up with the policies that have not been edited since", async () => {
  const { rollouts, sim, api, cutOff } = fleet;
  await cutOff("c2");
  const { id } = await start([withRules([rule("B", "True", 60)]), forCluster("c2", [])]);
  const done = await rollouts.untilState(id, "COMPLETED");
  expect(statesOf(done)).toEqual({ c1: "ACTIVE", c2: "SKIPPED", c3: "ACTIVE" });
  expect((await rollouts.versions("team-c2")).c2).toBeNull();
  await api.apply(withRules([], { priority: -1 }));

  sim.heal("c2");

  expect(statesOf(await rollouts.untilMember(id, "c2", "ACTIVE"))).toEqual({
    c1: "ACTIVE",
    c2: "ACTIVE",
    c3: "ACTIVE",
  });
  expect((await rollouts.versions("team-c2")).c2).toBe(1);
  expect((await rollouts.versions()).c2).toBe(done.version + 1);
});
