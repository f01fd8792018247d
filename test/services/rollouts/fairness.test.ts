import { afterEach, beforeAll, describe, expect, it } from "vitest";
import { runCleanups } from "../../support/cleanup.ts";
import type { Untyped } from "../../support/client.ts";
import { NOT_READY, READY, workersPolicy } from "../../support/fleet.ts";
import { until } from "../../support/until.ts";
import { condemnsAllAfter, filesOf, rule, startRolloutFleet } from "./support.ts";

let fleet: Awaited<ReturnType<typeof startRolloutFleet>>;
let started: string | undefined;

beforeAll(async () => {
  fleet = await startRolloutFleet({ clusters: { c1: 9, c2: 3 }, registration: { mode: "OBSERVE" } });
  return runCleanups;
});

afterEach(async () => {
  if (started) {
    await fleet.rollouts.command("Abort", started, { allowCondemned: 99 });
    await fleet.rollouts.untilState(started, "ROLLED_BACK");
  }
  started = undefined;
  fleet.sim.setCondition("c1", "c1-m0", READY);
  await until("c1-m0 is Ready", async () => (await fleet.api.machine("c1-m0")).readiness.ready);
});

const waiting = (seconds: number) =>
  workersPolicy({
    checks: { unhealthyNodeConditions: ["False", "Unknown"].map((status) => rule("Ready", status, seconds)) },
  });
const other = (spec: object) => ({ ...workersPolicy(spec), metadata: { name: "other" } });

/** With every setting at its default. */
async function start(policy: object, input: object = {}): Promise<string> {
  const { id } = await fleet.rollouts.start(policy, { soakSeconds: null, ...input });
  started = id;
  return id;
}

async function notReady(ageSeconds: number, state: string) {
  fleet.sim.setCondition("c1", "c1-m0", { ...NOT_READY, ageSeconds });
  await fleet.api.untilState("c1-m0", state);
}

const first = (rollout: Untyped) => rollout.clusters.nodes[0];

/** Waits for a step that began after the call, and so has seen all that came before. */
async function expectToSoakOn(id: string) {
  await fleet.rollouts.untilMember(id, "c1", "ACTIVE");
  const { rollout } = fleet.service.backend.database;
  for (let step = 0; step < 2; step++) {
    const steppedAt = { gt: new Date(fleet.service.backend.now()) };
    await until("it takes a step", () => rollout.count({ where: { endedAt: null, steppedAt } }));
  }
  expect(await fleet.rollouts.get(id)).toMatchObject({ state: "RUNNING", waves: [{ newlyCondemnedCount: 0 }, {}] });
}

describe("a shorter timeout", () => {
  it("of 290 s goes on while a Node is NotReady for 5 s", async () => {
    await notReady(5, "SUSPECT");
    await expectToSoakOn(await start(waiting(290)));
  });

  it("of 240 s goes on while a Node dies that both versions would repair", async () => {
    const id = await start(waiting(240));
    await fleet.rollouts.untilMember(id, "c1", "ACTIVE");
    await notReady(297, "UNHEALTHY");
    const { sinceAt } = (await fleet.api.machine("c1-m0")).verdict;
    await until("the old timeout has passed too", () => Date.now() > Date.parse(sinceAt) + 3000);
    await expectToSoakOn(id);
    expect(first(await fleet.rollouts.get(id)).findings).toEqual([]);
  });

  it("of 240 s waits in shadow for a Node between the two deadlines, and halts when it recovers", async () => {
    await notReady(241, "SUSPECT");
    const id = await start(waiting(240));
    const held = await fleet.rollouts.untilRollout(id, "it waits", ({ message }) => message.includes("c1/c1-m0"));
    expect(first(held)).toMatchObject({ state: "WAITING", findings: [{ machineName: "c1-m0", kind: "UNDECIDED" }] });

    fleet.sim.setCondition("c1", "c1-m0", READY);

    const { message } = await fleet.rollouts.untilState(id, "ROLLED_BACK");
    expect(message).toMatch(/c1\/c1-m0, rule Ready=False: .*PLEG.* 240 s.* It recovered at/);
  });

  it("of 10 s halts for a Node that is NotReady for 60 s, and names the Machine, the rule and the evidence", async () => {
    const id = await start(waiting(10));
    await fleet.rollouts.untilMember(id, "c1", "ACTIVE");
    fleet.sim.setCondition("c1", "c1-m0", { ...NOT_READY, ageSeconds: 60 });

    const rollout = await fleet.rollouts.untilState(id, "ROLLED_BACK");

    const evidence = expect.stringMatching(/PLEG is not healthy.*waits 10 s, and the old one 300 s/);
    expect(first(rollout).findings).toEqual([
      { machineName: "c1-m0", kind: "NEWLY_CONDEMNED", rule: "Ready=False", evidence },
    ]);
    expect((await fleet.api.events({ types: ["ROLLOUT_HALTED"] })).at(-1).message).toContain(
      "c1/c1-m0, rule Ready=False",
    );
  });
});

describe("losing repairs", () => {
  it("to a tie is advised against, counted by preview, and halts", async () => {
    await notReady(400, "UNHEALTHY");
    const { preview } = await fleet.rollouts.preview(other({}));
    expect(preview).toMatchObject({ losingRepairsCount: 12, newlyTiedCount: 12, sparedCount: 0 });
    const input = { files: filesOf(other({})), dryRun: true };
    const advised = await fleet.api.change("rolloutStart", input, "advice { code message }");
    expect(advised.advice).toEqual((await fleet.api.change("manifestsApply", input, "advice { code message }")).advice);
    expect(JSON.stringify(advised.advice)).toContain("same priority");

    const { message } = await fleet.rollouts.untilState(await start(other({})), "ROLLED_BACK");

    expect(message).toMatch(/would take repairs away from 9 Machines \(allowed: 0\)\. c1\/c1-m\d, .*other and workers/);
  });

  it("to a higher priority halts in a fleet where nothing is wrong, until it is allowed", async () => {
    const narrow = other({ priority: 1, checks: { unhealthyNodeConditions: [rule("Ready", "False", 300)] } });
    const { preview } = await fleet.rollouts.preview(narrow);
    expect(preview).toMatchObject({ losingRepairsCount: 12, rulesLostCount: 12 });
    expect(first(preview).changes[0]).toMatchObject({ effect: "RULES_LOST", loss: { rule: "Ready=Unknown" } });
    const id = await start(narrow, { autoRollback: false });
    expect(first(await fleet.rollouts.untilState(id, "HALTED")).findings[0]).toMatchObject({ kind: "LOSES_REPAIRS" });

    await fleet.rollouts.command("Resume", id, { maxLosingRepairs: "100%" });

    await expectToSoakOn(id);
  });

  it("halts a soak once a dead Node reads healthy", async () => {
    const id = await start(workersPolicy({ checks: { unhealthyNodeConditions: [rule("Ready", "Unknown", 300)] } }));
    await fleet.rollouts.untilMember(id, "c1", "ACTIVE");
    fleet.sim.setCondition("c1", "c1-m0", { ...NOT_READY, ageSeconds: 400 });

    expect((await fleet.rollouts.untilState(id, "ROLLED_BACK")).message).toMatch(
      /c1\/c1-m0, .*No rule would repair it/,
    );
  });
});

describe("a first policy", () => {
  let booting: string;

  beforeAll(async () => {
    await fleet.api.change("policyArchive", { name: "workers" });
    booting = fleet.sim.replaceMachine("c1", "c1-m8")!;
    await fleet.api.untilState(booting, "UNCHECKED");
  });

  it("goes on while a Machine boots", async () => {
    await expectToSoakOn(await start(workersPolicy()));
    await fleet.api.untilState(booting, "PENDING");
  });

  it("halts on a rule that would condemn healthy Machines", async () => {
    const { message } = await fleet.rollouts.untilState(await start(condemnsAllAfter(300)), "ROLLED_BACK");
    expect(message).toMatch(/would newly condemn 8 Machines .*always.*Its Node is Ready/);
  });
});

it("in enforce mode, a dead Node that 240 s has replaced before the old deadline does not halt", async () => {
  const owner = { delayMs: 10, drainMs: 10, bootMs: 10 };
  fleet = await startRolloutFleet({ clusters: { c1: 9, c2: 3 }, simulator: { owner } });
  const id = await start(waiting(240));
  await fleet.rollouts.untilMember(id, "c1", "ACTIVE");

  fleet.sim.setCondition("c1", "c1-m1", { ...NOT_READY, ageSeconds: 241 });

  await fleet.api.untilRepair("c1-m1", "REPLACED");
  await expectToSoakOn(id);
});
