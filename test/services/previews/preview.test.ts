import { beforeAll, describe, expect, it } from "vitest";
import type { Untyped } from "../../support/client.ts";
import { fleetBudget, LONG_NOT_READY, NOT_READY, workersPolicy } from "../../support/fleet.ts";
import {
  CONDEMNS_ALL,
  condemnsAllAfter,
  DEADLOCK,
  rolloutApi,
  rule,
  startRolloutFleet,
  WITH_DEADLOCK,
} from "../rollouts/support.ts";

const CALM = { matchLabels: { "fleetmedic/cluster": "c4" } };

let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;

const readyFor = (seconds: number, more = {}) => ({
  checks: { unhealthyNodeConditions: [rule("Ready", "False", seconds, more)] },
});
const named = (name: string, spec: object) => ({ ...workersPolicy(spec), metadata: { name } });
const effects = ({ preview }: Untyped) =>
  Object.fromEntries(
    preview.clusters.nodes.flatMap(({ changes }: Untyped) =>
      changes.map((each: Untyped) => [each.machineName, each.effect]),
    ),
  );

beforeAll(async () => {
  fleet = await startRolloutFleet({ clusters: { c1: 9, c2: 9, c3: 4, c4: 2 }, registration: { mode: "OBSERVE" } });
  const taints = [{ key: "example.com/bad", effect: "NoSchedule" }];
  fleet.sim.patch({ kind: "Node", name: "c4-m0", cluster: "c4" }, { spec: { taints } });
  for (const name of ["c4-m0", "c4-m1"]) {
    fleet.sim.setCondition("c4", name, { type: "FanBroken", status: "False", ageSeconds: 5 });
    const conditions = [{ type: "Powered", status: "True", reason: "On", lastTransitionTime: "2020-01-01T00:00:00Z" }];
    fleet.sim.patch({ kind: "Machine", name }, { status: { conditions } });
  }
  fleet.sim.setCondition("c1", "c1-m0", DEADLOCK);
  fleet.sim.setCondition("c2", "c2-m0", LONG_NOT_READY);
  await fleet.api.apply(workersPolicy(readyFor(350)));
  await fleet.api.untilState("c2-m0", "UNHEALTHY");
  await fleet.cutOff("c3");
  fleet.sim.setCondition("c1", "c1-m1", { ...NOT_READY, ageSeconds: 30 });
  await fleet.api.untilState("c1-m1", "SUSPECT");
});

describe("a preview", () => {
  it("of what is in force finds nothing, and says which clusters it could not judge", async () => {
    const { preview } = await fleet.rollouts.preview(workersPolicy(readyFor(350)));
    expect(preview).toMatchObject({ clusterCount: 4, machineCount: 20, changedCount: 0, unreachableCount: 1 });
    expect(preview.clusters.nodes).toMatchObject([
      { clusterName: "c3", problem: expect.stringContaining("unreachable") },
    ]);
  });

  it("names the Machines that change, with both verdicts, and stores nothing", async () => {
    const checks = { unhealthyNodeConditions: [rule("Ready", "False", 350), rule("KernelDeadlock", "True", 0)] };
    const { preview } = await fleet.rollouts.preview(workersPolicy({ checks }));
    expect(preview).toMatchObject({ changedCount: 1, newlyCondemnedCount: 1, newlyRepairedCount: 1 });
    expect(preview.clusters.nodes[0].changes).toMatchObject([
      { machine: { name: "c1-m0" }, verdictBefore: { state: "HEALTHY" }, verdictAfter: { state: "UNHEALTHY" } },
    ]);
    expect(await fleet.rollouts.versions()).toEqual({ c1: 2, c2: 2, c3: 2, c4: 2 });
    expect((await fleet.api.machine("c1-m0")).verdict.state).toBe("HEALTHY");
  });

  it.each([
    ["a shorter timer", readyFor(340), { "c1-m1": "NEWLY_TIMED" }],
    ["a timer that has run out", readyFor(10), { "c1-m1": "NEWLY_REPAIRED" }],
    ["a longer timer", readyFor(9000), { "c1-m1": "SPARED", "c2-m0": "SPARED" }],
    [
      "a rule that now only alerts",
      {
        checks: {
          unhealthyNodeConditions: [rule("Ready", "False", 350, { alertOnly: true }), rule("Ready", "Unknown", 350)],
        },
      },
      { "c1-m1": "SPARED", "c2-m0": "REPAIR_LOST" },
    ],
    ["other steps", { ...readyFor(350), remediation: { steps: [{ action: "Cordon" }] } }, { "c2-m0": "OTHER" }],
  ])("tells %s", async (_what, spec, expected) => {
    expect(effects(await fleet.rollouts.preview(workersPolicy(spec)))).toEqual(expected);
  });

  it("counts every Machine once no rule on Ready is left to repair", async () => {
    const { preview } = await fleet.rollouts.preview(workersPolicy(readyFor(350, { alertOnly: true })));
    expect(preview).toMatchObject({ repairLostCount: 1, rulesLostCount: 19, sparedCount: 0 });
  });

  it("covers the clusters that a narrower selector lets go", async () => {
    const { preview } = await fleet.rollouts.preview(workersPolicy({ clusterSelector: { matchLabels: { a: "b" } } }));
    expect(preview).toMatchObject({ changedCount: 20, rulesLostCount: 20, sparedCount: 0, newlyCondemnedCount: 0 });
  });

  it("counts Machines that only a brake or a long timer would save", async () => {
    for (const draft of [CONDEMNS_ALL, condemnsAllAfter(10 ** 8)]) {
      const { preview } = await fleet.rollouts.preview(draft);
      expect(preview.newlyCondemnedCount).toBeGreaterThanOrEqual(18);
    }
  });

  it("counts a native policy that another outranks, since Cluster API would still enforce it", async () => {
    const spec = { checks: { unhealthyNodeConditions: [rule("KernelDeadlock", "True", 0)] }, remediation: undefined };
    const leader = workersPolicy({ ...readyFor(350), priority: 5, remediation: { maxInFlight: "100%" } });
    expect(effects(await fleet.rollouts.preview(leader, named("under", spec)))).toEqual({});
    const native = await fleet.rollouts.preview(leader, named("under", { ...spec, delivery: "Native" }));
    expect(effects(native)).toEqual({ "c1-m0": "NEWLY_REPAIRED" });
  });

  it.each([
    ["a status", { unhealthyNodeConditions: [rule("FanBroken", "False", 0)] }, 2],
    ["another status", { unhealthyNodeConditions: [rule("FanBroken", "True", 0)] }, 0],
    ["any other status", { unhealthyNodeConditions: [{ type: "FanBroken", statusNot: "True", timeoutSeconds: 0 }] }, 2],
    ["a Machine's condition", { unhealthyMachineConditions: [rule("Powered", "True", 0)] }, 2],
    ["a taint", { unhealthyNodeTaints: [{ key: "example.com/bad", timeoutSeconds: 0 }] }, 1],
    ["an expression", { unhealthyExpressions: [{ name: "all", expression: "true", timeoutSeconds: 0 }] }, 2],
  ])("finds %s in a cluster where nothing is wrong", async (_what, checks, count) => {
    const { preview } = await fleet.rollouts.preview(named("calm", { checks, priority: 1, clusterSelector: CALM }));
    expect(preview).toMatchObject({ machineCount: 2, newlyCondemnedCount: count });
  });

  it("is empty for files with no policy, and refused for a bad one", async () => {
    expect((await fleet.rollouts.preview(fleetBudget({ limit: 1 }))).preview.clusterCount).toBe(0);
    const bad = await fleet.rollouts.preview(workersPolicy({ priority: "high" }));
    expect(bad).toMatchObject({ preview: null, userErrors: [{ field: "spec.priority" }] });
  });

  it("shows a scoped caller only their own clusters, a viewer as an operator", async () => {
    const scoped = rolloutApi(fleet.service, await fleet.tokenFor("OPERATOR", "fleetmedic/cluster=c2"));
    expect((await scoped.preview(WITH_DEADLOCK)).userErrors).toMatchObject([{ code: "REFUSED" }]);
    const own = named("own", {
      ...CONDEMNS_ALL.spec,
      priority: 9,
      clusterSelector: { matchLabels: { "fleetmedic/cluster": "c2" } },
    });
    expect((await scoped.preview(own)).preview).toMatchObject({
      clusterCount: 1,
      machineCount: 9,
      unreachableCount: 0,
    });
    const viewer = rolloutApi(fleet.service, await fleet.tokenFor("VIEWER", "fleetmedic/cluster=c2"));
    expect((await viewer.preview(WITH_DEADLOCK)).userErrors).toMatchObject([{ code: "REFUSED" }]);
    expect((await viewer.preview(own)).preview).toMatchObject({ clusterCount: 1, machineCount: 9 });
  });
});
