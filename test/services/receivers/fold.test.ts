import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factsOf } from "../../../src/core/alerts/facts.ts";
import { raise, resolve } from "../../../src/core/alerts/raise.ts";
import { route, routeNewEvents } from "../../../src/services/receivers/route.ts";
import { inTransaction } from "../../../src/store/database.ts";
import { fleetEvent } from "../../../src/store/event-log.ts";
import { lockReceiver } from "../../../src/store/receivers/receivers.ts";
import { emit, seedCluster } from "../../graphql/seed.ts";
import { operator } from "../../support/fleet.ts";
import { startService } from "../../support/service.ts";

type Step = [name: string | null, key: string, seconds?: number, registration?: string];

const KEYS = ["a", "b", "c", "d", "e", "f"];

function eventOf([name, key, seconds = 0, registration = "main"]: Step) {
  const alert = name === null ? resolve(key) : raise(name, key);
  const occurredAt = seconds * 1000;
  return fleetEvent({ type: "CLUSTER_UNREACHABLE", message: key, occurredAt, details: { registration }, ...alert });
}

function told(steps: Step[], severities: string[] | null = ["CRITICAL"], open = new Map()) {
  const events = steps
    .map(eventOf)
    .map((event, id) => ({ ...event, id, isAlert: true, cluster: null, facts: factsOf(event) }));
  const receiver = { filter: { types: null, severities, clusterSelector: null }, teamOwned: false };
  return route(receiver, events, open).map(({ event: { alert } }) => `${alert.key.split("/")[0]} ${alert.status}`);
}

describe("alerts that fire together", () => {
  it.each(["ClusterLost", "RepairStuck", "RepairFailed"])("as %s page twice, until the last has ended", (name) => {
    const fired = KEYS.map((key, at): Step => [name, key, at]);
    const ended = KEYS.map((key): Step => [null, key, 900]);
    expect(told([...fired, ...ended.slice(0, -1)])).toEqual(["a FIRING", "folded FIRING", "a RESOLVED"]);
    expect(told([...fired, ...ended]).slice(3)).toEqual(["folded RESOLVED"]);
  });

  it.each<[string, Step, Step]>([
    ["come far apart", ["ClusterLost", "a"], ["ClusterLost", "b", 121]],
    ["have other management clusters", ["RepairStuck", "a"], ["RepairStuck", "b", 1, "other"]],
    ["have other names", ["RepairStuck", "a"], ["RepairFailed", "b"]],
    ["are each a cause of its own", ["QuorumAtRisk", "a"], ["QuorumAtRisk", "b"]],
  ])("each page if they %s", (_, first, second) => {
    expect(told([first, second])).toEqual(["a FIRING", "b FIRING"]);
  });

  it("leave a page open exactly while one of them fires", () => {
    const step = fc.tuple(
      fc.constantFrom("ClusterLost", "ClusterLost", "ClusterUnreachable", null),
      fc.constantFrom(...KEYS.slice(0, 4)),
    );
    const property = fc.property(fc.array(step, { maxLength: 30, size: "max" }), fc.boolean(), (pairs, all) => {
      const open = new Map();
      told(
        pairs.map(([name, key], at): Step => [name, key, at * 30]),
        all ? null : ["CRITICAL"],
        open,
      );
      const lost = [...new Map(pairs.map(([name, key]) => [key, name]))].filter(([, name]) => name === "ClusterLost");
      const paging = [...open].filter(([, { severity }]) => severity === "CRITICAL");
      expect(paging.flatMap(([key, { standsFor }]) => standsFor ?? key).sort((a, b) => a.localeCompare(b))).toEqual(
        lost.map(([key]) => key).sort(),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it("fold across the rounds of a stored receiver, and are each listed in attention", async () => {
    const service = await startService({ role: "api" });
    const { database, now } = service.backend;
    const input = { name: "pager", kind: "WEBHOOK", url: service.url, filter: { severities: ["CRITICAL"] } };
    await operator(service).change("receiverCreate", input);
    const { id } = await database.receiver.findFirstOrThrow();
    const clusterId = await seedCluster(service, { name: "one", machines: [] });
    async function send(name: string | null) {
      for (const key of "abcd") {
        await emit(service, [{ ...eventOf([name, key]), clusterId, occurredAt: now() - 1000 }]);
        await inTransaction(database, async (tx) => routeNewEvents(tx, await lockReceiver(tx, { id }), now()));
      }
      const deliveries = await database.receiverDelivery.findMany({ orderBy: { id: "asc" } });
      return deliveries.map(({ notification: { event } }) => `${event.alert.key.split("/")[0]} ${event.alert.status}`);
    }
    expect(await send("ClusterLost")).toEqual(["a FIRING", "folded FIRING"]);
    expect((await service.query("{ attention { totalCount } }")).attention.totalCount).toBe(4);
    expect((await send(null)).slice(2)).toEqual(["a RESOLVED", "folded RESOLVED"]);
    expect(await database.receiverAlert.count()).toBe(0);
  });
});
