import { expect, test } from "vitest";
import { globalId } from "../../graphql/ids.ts";
import { announceHolds } from "../../src/services/remediations/hold-events.ts";
import { startInbox } from "../services/receivers/support.ts";
import { operator } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { seedCluster } from "./seed.ts";

test("a hold's alert resolves at a receiver when it is lifted or expires, and not while it stands", async () => {
  const [service, inbox] = await Promise.all([startService(), startInbox()]);
  const { change } = operator(service);
  await change("receiverCreate", { name: "pager", kind: "WEBHOOK", url: inbox.url });
  const place = async (durationSeconds: number) =>
    (await change("holdPlace", { fleet: true, reason: "upgrade", durationSeconds }, "hold { id }")).hold;
  await place(3600);
  await change("holdLift", await place(3600));
  const expiring = await place(1);

  await until("five events arrive", () => inbox.requests.length >= 5);
  const told = inbox.accepted();
  const keys = [...new Set(told.map(({ alert }) => alert.key))];
  expect(told.map(({ type, alert }) => [type, keys.indexOf(alert.key), alert.status])).toEqual([
    ["HOLD_PLACED", 0, "FIRING"],
    ["HOLD_PLACED", 1, "FIRING"],
    ["HOLD_LIFTED", 1, "RESOLVED"],
    ["HOLD_PLACED", 2, "FIRING"],
    ["HOLD_EXPIRED", 2, "RESOLVED"],
  ]);
  const source = "query ($id: ID!) { node(id: $id) { ... on OperatorHold { active liftedAt liftedBy } } }";
  expect((await service.query(source, expiring)).node).toEqual({ active: false, liftedAt: null, liftedBy: null });
});

test("workers that race tell of each expiry once, and of none in a cluster that was removed", async () => {
  const service = await startService({ role: "api" });
  const { database } = service.backend;
  const ids = [await seedCluster(service, { name: "kept" }), await seedCluster(service, { name: "removed" })];
  for (const id of ids) {
    await operator(service).change("holdPlace", {
      clusterId: globalId("Cluster", id),
      reason: "x",
      durationSeconds: 60,
    });
  }
  await database.cluster.update({ where: { id: ids[1] }, data: { removedAt: new Date() } });
  await database.hold.updateMany({ data: { expiresAt: new Date(Date.now() - 60_000) } });

  await Promise.all([1, 2, 3].map(() => announceHolds(service.backend)));
  const { events } = await service.query("{ events(filter: { types: [HOLD_EXPIRED] }) { nodes { message } } }");
  expect(events.nodes).toEqual([{ message: "The hold that admin placed on cluster kept has expired." }]);
});
