import { beforeAll, expect, test } from "vitest";
import { pointAt, runCli } from "../cli/support.ts";
import { commandsIn } from "../docs/pages.ts";
import { startInbox } from "../services/receivers/support.ts";
import { LONG_NOT_READY, READY, startFleet } from "../support/fleet.ts";
import { until } from "../support/until.ts";

const CLUSTERS = Array.from({ length: 10 }, (_, index) => `c${index}`);

let fleet: Awaited<ReturnType<typeof startFleet>>;
beforeAll(async () => {
  fleet = await startFleet({
    clusters: Object.fromEntries(CLUSTERS.map((name) => [name, 6])),
    registration: { mode: "APPROVE", labels: { env: "prod" } },
  });
  pointAt(fleet.service);
});

async function receiver(name: string, kind: string, filter: object) {
  const inbox = await startInbox();
  await fleet.api.change("receiverCreate", { name, kind, url: inbox.url, filter });
  return inbox;
}

const attention = async () =>
  (await fleet.service.query("{ attention(first: 100) { nodes { cause message cluster { name } } } }")).attention.nodes;
const type = (command: string) => runCli(commandsIn(command)[0].slice(1));

test("an alert says where it is and what to type in every format, and resolves under the same labels", async () => {
  const { sim, api, service } = fleet;
  const filter = { severities: ["WARNING"], clusterSelector: "fleetmedic/cluster=c0" };
  const [hook, chat, manager] = [
    await receiver("hook", "WEBHOOK", filter),
    await receiver("chat", "SLACK", filter),
    await receiver("manager", "ALERTMANAGER", filter),
  ];
  const stream = await service.subscribe(`subscription {
    remediationAlerts(filter: { cluster: "c0" }) { alertStatus labels runbookUrl command nextCommand } }`);
  sim.setCondition("c0", "c0-m0", LONG_NOT_READY);
  await until(
    "all are told",
    () => stream.length > 0 && [hook, chat, manager].every((each) => each.accepted().length > 0),
  );

  const [{ labels, runbookUrl, command, nextCommand }] = hook.accepted();
  expect(labels).toMatchObject({
    cause: "ApprovalNeeded",
    management_cluster: "management",
    cluster: "c0",
    zone: "zone-a",
    pool: "c0-workers",
    node: "c0-m0",
    label_env: "prod",
  });
  expect(stream[0]).toEqual({ alertStatus: "FIRING", labels, runbookUrl, command, nextCommand });
  const annotations = { runbook_url: runbookUrl, command, next_command: nextCommand };
  expect(manager.accepted()[0]).toMatchObject([{ labels, annotations }]);
  for (const part of [runbookUrl, command, nextCommand, "env=prod", "Zone zone-a", "Pool c0-workers", "Node c0-m0"]) {
    expect(chat.requests[0].raw).toContain(part);
  }
  expect(await (await fetch(runbookUrl)).text()).toContain(
    `<h3 id="${new URL(runbookUrl).hash.slice(1)}">ApprovalNeeded`,
  );
  expect(await type(command)).toMatchObject({ code: 0, stdout: expect.stringContaining("c0-m0") });
  expect(await type(`${nextCommand} --dry-run`)).toMatchObject({ code: 0 });
  expect(await attention()).toMatchObject([{ cause: "ApprovalNeeded", cluster: { name: "c0" } }]);

  expect(await runCli(["label", "cluster", "c0", "env=relabelled"])).toMatchObject({ code: 0 });
  sim.setCondition("c0", "c0-m0", READY);
  await api.untilRepair("c0-m0", "LAPSED");
  await until("it is resolved", () => stream.length > 1 && hook.accepted().length > 1);
  await until("Alertmanager is told", () => manager.accepted().at(-1)[0].annotations.resolution);
  const resolutions = [stream[1], hook.accepted()[1], manager.accepted().at(-1)[0]];
  expect(resolutions.map((each) => each.labels)).toEqual([labels, labels, labels]);
  expect(await attention()).toEqual([]);
});

test("an incident over ten clusters pages once, and is one item", async () => {
  const { sim, api } = fleet;
  const pagers = [
    await receiver("fleet", "WEBHOOK", { severities: ["CRITICAL"] }),
    await receiver("some", "WEBHOOK", { severities: ["CRITICAL"], clusterSelector: "env" }),
  ];
  const setZone = (change) => CLUSTERS.forEach((name) => sim.setCondition(name, sim.machines(name, "zone-b"), change));
  const shares = (types: string[]) =>
    until(
      "every cluster has its share",
      async () => (await api.events({ types, clusterSelector: "env" })).length === 10,
    );
  setZone({ ...LONG_NOT_READY, ageSeconds: 0 });
  await shares(["OUTAGE_STARTED"]);
  await until("the page is out", () => pagers[0].accepted().length > 0);
  expect(await attention()).toMatchObject([{ cause: "Incident", cluster: null }]);
  setZone(READY);
  await shares(["OUTAGE_ENDED"]);
  for (const pager of pagers) {
    await until("it is resolved", () => pager.accepted().at(-1)?.alert.status === "RESOLVED");
    expect(pager.accepted().map(({ alert, labels }) => [alert.status, labels.zone])).toEqual([
      ["FIRING", "zone-b"],
      ["RESOLVED", "zone-b"],
    ]);
  }
  expect(await attention()).toEqual([]);
});
