import { beforeAll, describe, expect, it } from "vitest";
import { raise, resolve } from "../../../src/core/alerts/raise.ts";
import { ProblemAlerts } from "../../../src/services/health/problem-alerts.ts";
import { cli, json, output, pointAt } from "../../cli/support.ts";
import { createToken, emit, seedCluster } from "../../graphql/seed.ts";
import { uniqueName } from "../../support/kube.ts";
import { startService, type TestService } from "../../support/service.ts";

const LIST = `query ($filter: AttentionFilter, $first: Int, $after: String) { attention(filter: $filter, first: $first, after: $after) {
  totalCount pageInfo { hasNextPage endCursor }
  nodes { id uid cause severity message command canHandle cluster { name } acknowledgement { actor reason } snooze { actor } } } }`;

let service: TestService;
beforeAll(async () => {
  service = await startService({ role: "api" });
  pointAt(service);
});

/** Clusters of a team of the test's own, so that no test sees another's items. */
async function team(size = 1) {
  const name = uniqueName("team");
  const ids: number[] = [];
  for (let index = 0; index < size; index++) {
    ids.push(
      await seedCluster(service, {
        name: `${name}-${index}`,
        labels: { team: name },
        machines: [{ name: `${name}-m${index}` }],
      }),
    );
  }
  const clusterSelector = `team=${name}`;
  const send = (fields: object, { cluster = 0, agoSeconds = 0 } = {}) =>
    emit(service, [
      {
        type: "MACHINE_HELD",
        clusterId: ids[cluster],
        occurredAt: service.backend.now() - agoSeconds * 1000 - 50,
        ...fields,
      },
    ]);
  return {
    name,
    ids,
    clusterSelector,
    raise: (cause: string, key: string, options = {}, more = {}) =>
      send({ ...raise(cause, `${name}/${key}`), message: key, ...more }, options),
    resolve: (key: string, options = {}) => send(resolve(`${name}/${key}`), options),
    token: (role: string) => createToken(service, uniqueName("caller"), role, { clusterSelector }),
    list: async (filter = {}) =>
      (await service.query(LIST, { filter: { clusterSelector, ...filter } })).attention.nodes,
  };
}

const messages = (items) => items.map(({ message }) => message);

describe("attention", () => {
  it("lists what needs a person, the most urgent first, in pages, and nothing routine or new", async () => {
    const ours = await team();
    await ours.raise("RepairUnderWay", "routine", { agoSeconds: 999_999 });
    await ours.raise("MachineHeld", "just held", { agoSeconds: 1700 });
    await ours.raise("MachineHeld", "long held", { agoSeconds: 1801 });
    await ours.raise("HoldInPlace", "new hold", { agoSeconds: 80_000 });
    await ours.raise("HoldInPlace", "old hold", { agoSeconds: 86_401 });
    await ours.raise("ApprovalNeeded", "approval");
    await ours.raise("RepairStuck", "stuck");
    await ours.raise("Outage", "over");
    await ours.resolve("over");
    const filter = { clusterSelector: ours.clusterSelector };
    const { attention: first } = await service.query(LIST, { filter, first: 2 });
    const { attention: rest } = await service.query(LIST, { filter, after: first.pageInfo.endCursor });
    expect([messages(first.nodes), messages(rest.nodes), first.totalCount]).toEqual([
      ["stuck", "long held"],
      ["approval", "old hold"],
      4,
    ]);
    expect(messages(await ours.list({ severities: ["CRITICAL", "INFO"] }))).toEqual(["stuck", "old hold"]);
  });

  it("keeps an acknowledgement until the item grows more urgent, and takes a cause that comes back as new", async () => {
    const ours = await team();
    await ours.raise("RepairSlow", "repair");
    const [{ uid }] = await ours.list();
    expect(await output`acknowledge ${uid} --reason ${"On it"}`).toBe(`attention/${uid} acknowledged\n`);
    await ours.raise("RepairSlow", "repair");
    expect(await ours.list()).toMatchObject([{ uid, acknowledgement: { reason: "On it" } }]);
    expect(await ours.list({ acknowledged: false })).toEqual([]);
    await output`snooze ${uid}`;
    await ours.raise("RepairStuck", "repair");
    expect(await ours.list()).toMatchObject([{ uid, severity: "CRITICAL", acknowledgement: null, snooze: null }]);

    await output`ack ${uid}`;
    await ours.resolve("repair");
    expect(await cli`ack ${uid}`).toMatchObject({ code: 1, stderr: expect.stringContaining("may have ended") });
    await ours.raise("RepairStuck", "repair");
    expect(await ours.list()).toMatchObject([{ uid: expect.not.stringMatching(`^${uid}$`), acknowledgement: null }]);
    const { items } = await json`get audit -c ${`${ours.name}-0`}`;
    expect(items.map(({ action, subject, reason }) => [action, subject, reason]).reverse()).toEqual([
      ["attentionAcknowledge", `attention/${uid}`, "On it"],
      ["attentionSnooze", `attention/${uid}`, null],
      ["attentionAcknowledge", `attention/${uid}`, null],
    ]);
  });

  it("hides a snoozed item until its time is up or it is reopened", async () => {
    const ours = await team();
    await ours.raise("Outage", "outage");
    const [{ uid }] = await ours.list();
    expect(await cli`snooze ${uid} --for 31d`).toMatchObject({ code: 2, stderr: expect.stringContaining("30 days") });
    await output`snooze ${uid} --dry-run`;
    expect(await output`get attention -l ${ours.clusterSelector}`).toMatch(
      /Outage .* outage Run: fleetmedic explain cluster\//,
    );
    await output`snooze ${uid} --for 2h`;
    expect(await ours.list()).toEqual([]);
    expect(await output`get attention -l ${ours.clusterSelector} --all`).toMatch(/snoozed by \S+, back in/);
    await output`reopen ${uid}`;
    expect(await ours.list()).toHaveLength(1);
    await output`snooze ${uid}`;
    await service.backend.database.$executeRaw`
      UPDATE firing_alerts SET snooze = snooze || '{"untilAt": 1}' WHERE id = ${Number(uid)}`;
    expect(await ours.list()).toMatchObject([{ snooze: null }]);
  });

  it("shows a team one item for an incident, which stays acknowledged as its clusters recover", async () => {
    const [ours, theirs] = [await team(3), await team()];
    const details = { incidentId: "00000000-0000-4000-8000-000000000001" };
    await theirs.raise("Incident", "theirs", {}, { details });
    for (const cluster of [0, 1, 2]) await ours.raise("Incident", `share ${cluster}`, { cluster }, { details });
    await ours.raise("Incident", "whole fleet", {}, { details, clusterId: null });
    const everything = (await service.query(LIST, { first: 100 })).attention.nodes;
    const [whole, ...others] = everything.filter(({ cause }) => cause === "Incident");
    expect([whole.message, others]).toEqual(["whole fleet", []]);

    const [viewer, teamOperator] = [await ours.token("VIEWER"), await ours.token("OPERATOR")];
    const seenBy = async (token) => (await service.query(LIST, {}, token)).attention.nodes;
    const acknowledge = (id, token) =>
      service.mutate(
        `mutation ($id: ID!) { attentionAcknowledge(input: { id: $id }) { userErrors { code } } }`,
        { id },
        token,
      );
    const [{ id }] = await seenBy(viewer);
    expect(await seenBy(viewer)).toMatchObject([{ message: "share 0", canHandle: false }]);
    await expect(acknowledge(id, viewer)).rejects.toMatchObject({ code: "FORBIDDEN" });
    await expect(acknowledge(whole.id, teamOperator)).rejects.toThrow("NOT_FOUND");
    await acknowledge(id, teamOperator);
    await ours.resolve("share 0");
    expect(await seenBy(teamOperator)).toMatchObject([
      { message: "share 1", canHandle: true, acknowledgement: { reason: null } },
    ]);
    expect(await theirs.list()).toMatchObject([{ acknowledgement: null }]);
  });
});

it("reports trouble that no engine sees once it has lasted, once for all processes, until it ends", async () => {
  const { backend } = await startService({ role: "api" });
  const { database } = backend;
  let aheadMs = 0;
  const processes = [0, 1].map(() => new ProblemAlerts({ ...backend, now: () => backend.now() + aheadMs }));
  async function reviewAt(seconds: number) {
    aheadMs = seconds * 1000;
    await Promise.all(processes.map((each) => each.review()));
    return (await database.firingAlert.findMany({ orderBy: { name: "asc" } })).map(({ name }) => name);
  }
  const clusterId = await seedCluster({ backend }, { name: "bare", machines: [{ name: "m0" }] });
  await database.clusterStatus.update({ where: { clusterId }, data: { coverageNone: 1 } });
  await database.cluster.update({ where: { id: clusterId }, data: { problem: "A record is damaged." } });
  await database.registration.updateMany({ data: { problem: "Listing Clusters is forbidden" } });
  await database.worker.deleteMany();

  expect(await reviewAt(0)).toEqual([]);
  const all = ["ClusterUncovered", "ClusterUnjudged", "NoWorkers", "RegistrationBroken"];
  expect(await reviewAt(121)).toEqual(all);
  expect(await database.event.count({ where: { alertStatus: "FIRING" } })).toBe(all.length);
  expect(await database.firingAlert.findFirst({ where: { name: "RegistrationBroken" } })).toMatchObject({
    message: "The registration main does not give all of its clusters. Listing Clusters is forbidden.",
    facts: { registration: "main" },
  });
  // One cluster that is out of sight does not explain a registration's problem, but all of them do.
  const lost = await seedCluster({ backend }, { name: "lost", machines: [], attended: false });
  await database.clusterStatus.update({ where: { clusterId: lost }, data: { view: "stale" } });
  expect(await reviewAt(121)).toContain("RegistrationBroken");
  await database.clusterStatus.update({ where: { clusterId }, data: { view: "stale" } });
  expect(await reviewAt(121)).not.toContain("RegistrationBroken");
  await database.registration.updateMany({ data: { problem: null } });
  await database.cluster.update({ where: { id: clusterId }, data: { problem: null } });
  await database.clusterStatus.update({ where: { clusterId }, data: { coverageNone: 0 } });
  expect(await reviewAt(122)).toEqual(["NoWorkers"]);
});
