import { beforeAll, describe, expect, test } from "vitest";
import { globalId } from "../../graphql/ids.ts";
import { loadFleetRules } from "../../src/store/rules.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { act, createToken, iso, remediation, seedCluster, T0, write } from "./seed.ts";

// The tests stand in for the cluster's worker: they read its instructions and write its answers.

let service: TestService;
let one: number;
let watching: number;
let orphan: number;
let operator: string;
const proposed = remediation("sick");
const running = remediation("going", { state: "IN_PROGRESS", proposedAt: T0 + 1, startedAt: T0 + 2 });
const closed = remediation("gone", {
  state: "REPLACED",
  proposedAt: T0 - 1,
  closedAt: T0,
  replacement: { uid: "uid-well", name: "well" },
});
const machineId = (name: string, clusterId = one) => globalId("Machine", `${clusterId}/uid-${name}`);

beforeAll(async () => {
  service = await startService({ role: "api" });
  one = await seedCluster(service, {
    name: "one",
    mode: "APPROVE",
    machines: [
      { name: "sick", state: "UNHEALTHY", holds: ["AWAITING_APPROVAL"], remediationId: proposed.id },
      { name: "going", state: "UNHEALTHY" },
      { name: "gone", goneAt: T0 },
      { name: "well" },
      { name: "held", state: "UNHEALTHY", holds: ["STALE_DATA", "HELD", "HELD", "MAX_IN_FLIGHT", "BUDGET"] },
    ],
  });
  watching = await seedCluster(service, { name: "watching", machines: [{ name: "seen" }] });
  orphan = await seedCluster(service, {
    name: "orphan",
    mode: "ENFORCE",
    attended: false,
    machines: [{ name: "alone" }],
  });
  await write(service, one, { remediations: [proposed, running, closed] });
  operator = await createToken(service, "on-call", "OPERATOR");
});

const INPUTS = { remediationRequest: "RemediationRequestInput", chainReset: "ChainResetInput" };
const instruct = (mutation: string, input: object, token = operator) =>
  act(
    service,
    mutation,
    INPUTS[mutation] ?? "RemediationInput",
    input,
    "instruction { id state } remediation { uid }",
    token,
  );
const instructionCount = () => service.backend.database.instruction.count();
const lastAudit = async () =>
  (await service.query("{ auditLog(first: 1) { nodes { actor action subject reason details cluster { name } } } }"))
    .auditLog.nodes[0];

async function answerNext(refusal: string | null, remediationId: string | null = null) {
  const { id, instruction } = await until("an instruction waits", () =>
    service.backend.database.instruction.findFirst({ where: { takenAt: null } }),
  );
  await write(service, one, { instructions: [{ id, refusal, remediationId }] });
  return instruction;
}

describe("repairs", () => {
  test.each([
    [{}, ["going", "sick", "gone"]],
    [{ open: true }, ["going", "sick"]],
    [{ awaitingApproval: true }, ["sick"]],
    [{ states: ["REPLACED"], cluster: "one" }, ["gone"]],
    [{ sinceAt: iso(T0), untilAt: iso(T0 + 1) }, ["sick"]],
    [{ cluster: "watching" }, []],
  ])("are listed by %j, newest first", async (filter, expected) => {
    const source = `query ($filter: RemediationFilter, $after: String) { remediations(filter: $filter, first: 2, after: $after) {
      totalCount pageInfo { endCursor } nodes { machineName } } }`;
    const first = (await service.query(source, { filter })).remediations;
    const second = (await service.query(source, { filter, after: first.pageInfo.endCursor })).remediations;
    expect([...first.nodes, ...second.nodes].map(({ machineName }) => machineName)).toEqual(expected);
    expect(first.totalCount).toBe(expected.length);
  });

  test("link to their Machine, gone or not, and to its replacement", async () => {
    const source = `query ($id: ID!) { remediation(id: $id) { machine { goneAt } replacement { name } steps { action } }
      machine(name: "sick") { decision { remediation { awaitingApproval } } } fleet { openRemediationCount awaitingApprovalCount } }`;
    expect(await service.query(source, { id: closed.id })).toEqual({
      remediation: { machine: { goneAt: iso(T0) }, replacement: { name: "well" }, steps: [{ action: "REPLACE" }] },
      machine: { decision: { remediation: { awaitingApproval: true } } },
      fleet: { openRemediationCount: 2, awaitingApprovalCount: 1 },
    });
  });
});

describe("an instruction", () => {
  test("reaches the worker signed, is audited, and is not given twice under one key", async () => {
    const input = { id: proposed.id, reason: "disk is dead", idempotencyKey: "k1" };
    const [, instruction] = await Promise.all([instruct("remediationApprove", input), answerNext(null, proposed.id)]);
    expect(instruction).toMatchObject({
      kind: "APPROVE",
      remediationId: proposed.id,
      actor: "token:on-call",
      reason: "disk is dead",
    });
    expect(await lastAudit()).toMatchObject({
      actor: "token:on-call",
      action: "remediationApprove",
      subject: "machine/sick",
      reason: "disk is dead",
      cluster: { name: "one" },
    });

    expect(await instruct("remediationApprove", input)).toMatchObject({
      instruction: { state: "FOLLOWED" },
      remediation: { uid: proposed.id },
      userErrors: [],
    });
    expect((await instruct("remediationReject", input)).userErrors).toMatchObject([{ code: "IDEMPOTENCY_KEY_REUSED" }]);
    expect(await instructionCount()).toBe(1);
  });

  test("that the worker has yet to answer can be looked up, and its refusal is a user error", async () => {
    const input = { machineId: machineId("well"), idempotencyKey: "k2" };
    const { instruction } = await instruct("chainReset", input);
    expect(instruction.state).toBe("WAITING");
    await answerNext("It is in no chain.");
    const { node } = await service.query(
      "query ($id: ID!) { node(id: $id) { ... on Instruction { state refusal } } }",
      instruction,
    );
    expect(node).toEqual({ state: "REFUSED", refusal: "It is in no chain." });
    expect((await instruct("chainReset", input)).userErrors).toEqual([
      { code: "REFUSED", field: null, message: "It is in no chain." },
    ]);
  });

  test("the API lists the holds that each caller may override", async () => {
    const overridesOf = async (token: string) =>
      (await service.query('{ machine(name: "held") { viewerOverrides } }', {}, token)).machine.viewerOverrides;
    const local = await createToken(service, "one-admin", "ADMIN", { clusterSelector: "fleetmedic/cluster=one" });
    expect(await overridesOf(service.token)).toEqual(["HELD", "MAX_IN_FLIGHT", "BUDGET"]);
    expect(await overridesOf(local)).toEqual(["MAX_IN_FLIGHT"]);
    expect(await overridesOf(operator)).toEqual([]);
  });

  test("the API offers a reset to an operator, for a hold that it would end", async () => {
    await seedCluster(service, {
      name: "spent",
      machines: [{ name: "spent", state: "UNHEALTHY", holds: ["REPEAT_OFFENDER"] }],
    });
    const canReset = async (name: string, token: string) =>
      (await service.query(`{ machine(name: "${name}") { viewerCanReset } }`, {}, token)).machine.viewerCanReset;
    const viewer = await createToken(service, "reset-viewer", "VIEWER");
    expect(await canReset("spent", operator)).toBe(true);
    expect([await canReset("spent", viewer), await canReset("held", operator)]).toEqual([false, false]);
  });

  test("to override a brake takes an admin, and the override is audited with its reason", async () => {
    const input = { machineId: machineId("well"), reason: "incident 12", overrides: ["BUDGET"] };
    await expect(instruct("remediationRequest", input)).rejects.toMatchObject({ code: "FORBIDDEN" });
    const local = await createToken(service, "local-admin", "ADMIN", { clusterSelector: "fleetmedic/cluster=one" });
    expect((await instruct("remediationRequest", input, local)).userErrors).toMatchObject([
      { code: "REFUSED", field: "overrides" },
    ]);

    const [, instruction] = await Promise.all([instruct("remediationRequest", input, service.token), answerNext(null)]);
    expect(instruction).toMatchObject({
      kind: "REQUEST",
      machineUid: "uid-well",
      overrides: ["BUDGET"],
      actor: "admin",
    });
    expect(await lastAudit()).toMatchObject({ reason: "incident 12", details: { overrides: ["BUDGET"] } });
  });

  test.each([
    ["remediationApprove", () => ({ id: running.id }), "WRONG_STATE", "can only be cancelled"],
    ["remediationCancel", () => ({ id: closed.id }), "WRONG_STATE", "has closed as replaced"],
    ["remediationReject", () => ({ id: remediation("none").id }), "NOT_FOUND", "no such repair"],
    ["remediationRequest", () => ({ machineId: machineId("well"), reason: " " }), "INVALID", "must not be empty"],
    [
      "remediationRequest",
      () => ({ machineId: machineId("well"), reason: "r", overrides: ["STALE_DATA"] }),
      "INVALID",
      "cannot be overridden",
    ],
    ["remediationRequest", () => ({ machineId: machineId("gone"), reason: "r" }), "WRONG_STATE", "is gone"],
    [
      "remediationRequest",
      () => ({ machineId: machineId("seen", watching), reason: "r" }),
      "WRONG_STATE",
      "observe mode",
    ],
    ["remediationRequest", () => ({ machineId: machineId("alone", orphan), reason: "r" }), "WRONG_STATE", "No worker"],
  ])("%s is refused without troubling the worker (%#)", async (mutation, input, code, words) => {
    const count = await instructionCount();
    expect((await instruct(mutation, input(), service.token)).userErrors).toMatchObject([
      { code, message: expect.stringContaining(words) },
    ]);
    expect(await instructionCount()).toBe(count);
  });

  test("in a dry run leaves no trace", async () => {
    const [count, entry] = [await instructionCount(), await lastAudit()];
    expect(await instruct("remediationCancel", { id: running.id, dryRun: true })).toEqual({
      instruction: null,
      remediation: { uid: running.id },
      userErrors: [],
    });
    expect([await instructionCount(), await lastAudit()]).toEqual([count, entry]);
  });
});

describe("a hold", () => {
  const place = (input: object) =>
    act(
      service,
      "holdPlace",
      "HoldPlaceInput",
      { reason: "maintenance", durationSeconds: 600, ...input },
      "hold { id target active }",
      operator,
    );
  const lift = (id: string) =>
    act(service, "holdLift", "HoldLiftInput", { id, reason: "done" }, "hold { active liftedBy }", operator);
  const inForce = async () => (await loadFleetRules(service.backend.database)).holds.map(({ target }) => target);
  const clusterId = () => globalId("Cluster", one);

  test.each([
    ["FLEET", () => [{ fleet: true }, { kind: "fleet" }]],
    ["CLUSTER", () => [{ clusterId: clusterId() }, { kind: "cluster", clusterId: one }]],
    [
      "POOL",
      () => [
        { clusterId: clusterId(), pool: "workers" },
        { kind: "pool", clusterId: one, pool: "workers" },
      ],
    ],
    [
      "MACHINE",
      () => [
        { machineId: machineId("sick") },
        { kind: "machine", clusterId: one, machineUid: "uid-sick", machineName: "sick" },
      ],
    ],
  ])("on a %s is in the workers' rules until it is lifted, and both are announced", async (target, make) => {
    const [input, expected] = make();
    const alerts = await service.subscribe("subscription { remediationAlerts { type message } }");
    const { hold } = await place(input!);
    expect(hold).toMatchObject({ target, active: true });
    expect(await inForce()).toEqual([expected]);
    expect((await lift(hold.id)).hold).toEqual({ active: false, liftedBy: "token:on-call" });
    expect(await inForce()).toEqual([]);
    expect((await lift(hold.id)).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
    await until("both are announced", () => alerts.length === 2);
    expect([...alerts]).toEqual([
      { type: "HOLD_PLACED", message: expect.stringMatching(/^token:on-call held .*: maintenance$/) },
      { type: "HOLD_LIFTED", message: expect.stringMatching(/: done$/) },
    ]);
    alerts.close();
  });

  test.each([
    [() => ({}), "exactly one of fleet"],
    [() => ({ fleet: true, clusterId: clusterId() }), "exactly one of fleet"],
    [() => ({ fleet: true, pool: "workers" }), "needs its clusterId"],
    [() => ({ clusterId: clusterId(), pool: "wrokers" }), "It has: workers"],
    [() => ({ fleet: true, reason: "" }), "must not be empty"],
    [() => ({ fleet: true, durationSeconds: null }), "every hold ends"],
    [() => ({ fleet: true, durationSeconds: 0 }), "in the future"],
    [() => ({ fleet: true, durationSeconds: null, expiresAt: "9999-01-01T00:00:00Z" }), "within a year"],
  ])("that is ill-formed is not placed (%#)", async (input, words) => {
    expect((await place(input())).userErrors[0].message).toContain(words);
    expect(await inForce()).toEqual([]);
  });

  test("is placed once by requests that race under one key, and not at all by a dry run", async () => {
    expect((await place({ fleet: true, dryRun: true, idempotencyKey: "race" })).hold.target).toBe("FLEET");
    expect(await inForce()).toEqual([]);
    const answers = await Promise.all([1, 2, 3, 4].map(() => place({ fleet: true, idempotencyKey: "race" })));
    expect(new Set(answers.map(({ hold }) => hold.id)).size).toBe(1);
    const { active, all } = await service.query(
      "{ active: holds { totalCount } all: holds(filter: { includeEnded: true }) { totalCount } }",
    );
    expect([active.totalCount, all.totalCount]).toEqual([1, 5]);
  });

  test("on the fleet is seen, but cannot be lifted, by an operator of some clusters", async () => {
    const token = await createToken(service, "local", "OPERATOR", { clusterSelector: "fleetmedic/cluster=one" });
    const [hold] = (await service.query("{ holds { nodes { id } } }", {}, token)).holds.nodes;
    await expect(act(service, "holdLift", "HoldLiftInput", hold, "", token)).rejects.toMatchObject({
      code: "FORBIDDEN",
    });
  });
});
