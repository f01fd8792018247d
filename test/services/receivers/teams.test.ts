import { beforeAll, describe, expect, it } from "vitest";
import { hostProblem } from "../../../src/services/receivers/access.ts";
import { act, createToken, emit, seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { budget, policy, policyApi, readyFor, where } from "../policies/support.ts";
import { firing, resolved, startInbox, TEST } from "./support.ts";

type Inbox = Awaited<ReturnType<typeof startInbox>>;
let service: TestService;
let [allowed, redirecting, unlisted]: Inbox[] = [];
let [blue, red, viewer]: string[] = [];
let clusterIds: number[];

beforeAll(async () => {
  [allowed, redirecting, unlisted] = await Promise.all([startInbox(), startInbox(), startInbox()]);
  const hosts = [allowed, redirecting].map(({ url }) => new URL(url).host).join();
  service = await startService({ env: { FLEETMEDIC_TEAM_RECEIVER_HOSTS: hosts } });
  clusterIds = [];
  for (const team of ["blue", "red"]) clusterIds.push(await seedCluster(service, { name: team, labels: { team } }));
  // Seeded clusters have no credentials, so the worker must leave them alone.
  await service.backend.database.registration.updateMany({ data: { removedAt: new Date() } });
  blue = await createToken(service, "blue", "OPERATOR", { clusterSelector: "team=blue" });
  red = await createToken(service, "red", "ADMIN", { clusterSelector: "team=red" });
  viewer = await createToken(service, "viewer", "VIEWER", { clusterSelector: "team=blue" });
});

const SAVED = "receiver { teamOwned viewerCanEdit filter { clusterSelector } }";
const create = (token: string, name: string, more: object = {}) =>
  act(
    service,
    "receiverCreate",
    "ReceiverCreateInput",
    { name, kind: "WEBHOOK", url: `${allowed.url}/${name}`, ...more },
    SAVED,
    token,
  );
const update = (token: string, name: string, more: object) =>
  act(service, "receiverUpdate", "ReceiverUpdateInput", { name, ...more }, SAVED, token);
const remove = (token: string, name: string) =>
  act(service, "receiverDelete", "ReceiverDeleteInput", { name }, "", token);
const refused = (code: string, field: string) => ({ userErrors: [{ code, field }] });

describe("a team", () => {
  it("gets the events of its own policies, budgets and rollouts, by query and at its receiver, and nobody else's", async () => {
    const types = [
      "POLICY_CHANGED",
      "BUDGET_CHANGED",
      "BUDGET_TRIPPED",
      "BUDGET_RELEASED",
      "ROLLOUT_ENDED",
      "OUTAGE_STARTED",
    ];
    await create(blue, "events", { filter: { types } });
    const admin = policyApi(service);
    for (const [name, spec] of [
      ["red", where({ team: "red" })],
      ["everyone", {}],
      ["blue", where({ team: "blue" })],
    ] as const) {
      await admin.apply([
        policy(name, { ...spec, selector: { matchLabels: { name } } }),
        budget(name, { limit: 1, ...spec }),
      ]);
      const files = [
        {
          name: "p.json",
          content: JSON.stringify(policy(name, { ...spec, ...readyFor(9), selector: { matchLabels: { name } } })),
        },
      ];
      const { rollout } = await act(service, "rolloutStart", "RolloutStartInput", { files }, "rollout { id }");
      await act(service, "rolloutAbort", "RolloutCommandInput", rollout);
      await emit(service, [firing(`budget/${name}`, { type: "BUDGET_TRIPPED", details: { budget: name } })]);
      const { attention } = await service.query("{ attention { nodes { message } } }", {}, viewer);
      expect(attention.nodes.filter(({ message }) => message.startsWith("budget/"))).toEqual(
        name === "blue" ? [{ message: "budget/blue fires" }] : [],
      );
      await admin.deleteBudget({ name });
      await emit(service, [resolved(`budget/${name}`, { type: "BUDGET_RELEASED", details: { budget: name } })]);
    }
    await admin.apply([policy("red", { ...where({ team: "blue" }), selector: { matchLabels: { name: "moved" } } })]);
    await emit(service, [
      firing("red", { clusterId: clusterIds[1] }),
      firing("fleet"),
      firing("last", { clusterId: clusterIds[0] }),
    ]);

    const { events } = await service.query(
      "query ($types: [EventType!]) { events(filter: { types: $types }) { nodes { type message } } }",
      { types },
      viewer,
    );
    expect(events.nodes.map(({ type }) => type)).toEqual([
      "POLICY_CHANGED",
      "BUDGET_CHANGED",
      "ROLLOUT_ENDED",
      "BUDGET_TRIPPED",
      "BUDGET_CHANGED",
      "BUDGET_RELEASED",
      "OUTAGE_STARTED",
    ]);
    expect(JSON.stringify(events)).not.toMatch(/\bred\b|everyone/);
    await until("the last event arrives", () => allowed.messages().includes("last fires"));
    expect(allowed.messages()).toEqual(events.nodes.map(({ message }) => message));
    await remove(blue, "events");
  });

  it("adds a receiver for its own clusters and an allowed host, and cannot edit it past either", async () => {
    expect(await create(blue, "pager", { url: unlisted.url })).toMatchObject(refused("REFUSED", "url"));
    expect(await create(blue, "pager", { filter: { clusterSelector: "team" } })).toMatchObject(
      refused("REFUSED", "filter.clusterSelector"),
    );
    await expect(create(viewer, "pager")).rejects.toMatchObject({ code: "FORBIDDEN" });
    const receiver = { teamOwned: true, viewerCanEdit: true, filter: { clusterSelector: "team=blue" } };
    expect(await create(blue, "pager", { paused: true })).toMatchObject({ receiver });

    expect(await update(blue, "pager", { url: unlisted.url })).toMatchObject(refused("REFUSED", "url"));
    expect(await update(blue, "pager", { filter: { clusterSelector: "team=red" } })).toMatchObject(
      refused("REFUSED", "filter.clusterSelector"),
    );
    expect(await update(blue, "pager", { filter: { severities: ["CRITICAL"] } })).toMatchObject({ receiver });
  });

  it("neither sees nor changes the fleet's receivers or another team's", async () => {
    await create(service.token, "platform", {
      url: unlisted.url,
      paused: true,
      filter: { clusterSelector: "team=red" },
    });
    await create(blue, "hidden", { paused: true });
    await emit(
      service,
      clusterIds.map((clusterId) => firing(`seen-${clusterId}`, { clusterId })),
    );
    const source = "{ receivers { totalCount } receiverDeliveries { totalCount } }";
    await until(
      "deliveries are queued",
      async () => (await service.query(source, {}, viewer)).receiverDeliveries.totalCount > 0,
    );
    expect(await service.query(source, {}, red)).toEqual({
      receivers: { totalCount: 0 },
      receiverDeliveries: { totalCount: 0 },
    });
    for (const name of ["platform", "hidden"]) {
      expect(await update(red, name, { paused: false })).toMatchObject(refused("NOT_FOUND", "name"));
      expect(await remove(red, name)).toMatchObject(refused("NOT_FOUND", "name"));
      expect((await service.query(TEST, { name }, red)).receiverTest.userErrors).toEqual([{ code: "NOT_FOUND" }]);
    }
  });

  it("reaches no other host by a redirect, nor one that has since left the list", async () => {
    redirecting.answer = { status: 307, headers: { location: unlisted.url } };
    await create(blue, "bounce", { url: redirecting.url, paused: true });
    const problem = async () => (await service.query(TEST, { name: "bounce" }, blue)).receiverTest.problem;
    expect(await problem()).toContain("redirects are not followed");
    service.backend.settings.teamReceiverHosts.pop();
    expect(await problem()).toContain("may not send to");
    expect([redirecting.requests.length, unlisted.requests.length]).toEqual([1, 0]);
  });
});

it.each([
  ["https://hooks.example.com/a", true],
  ["https://HOOKS.example.com:443/a", true],
  ["https://hooks.example.com:8443/a", false],
  ["https://hooks.example.com.invalid/a", false],
  ["https://hooks.example.com@other.invalid/a", false],
  ["https://a.b.team.test/", true],
  ["https://notteam.test/", false],
  ["http://alerts.test:9093/", true],
  ["http://alerts.test/", false],
])("the list of hosts allows %s: %s", (url, expected) => {
  expect(hostProblem(["hooks.example.com", "*.team.test", "alerts.test:9093"], new URL(url)) === null).toBe(expected);
});
