import fc from "fast-check";
import { createClient } from "graphql-sse";
import pg from "pg";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { systemCaller } from "../../src/services/caller.ts";
import { eventCursor } from "../../src/services/events/cursor.ts";
import { EventFeed } from "../../src/services/events/feed.ts";
import { followEvents } from "../../src/services/events/follow.ts";
import { matchesEvent } from "../../src/services/events/match.ts";
import { readEvents } from "../../src/store/event-reads.ts";
import { FLEET } from "../../src/store/scope.ts";
import { onCleanup } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { createToken, emit, seedCluster, T0 } from "./seed.ts";
import { listen, post, socketClient } from "./transports.ts";

let service: TestService;
let prod: number;
let dev: number;

const EVENTS = "subscription ($after: String) { events(after: $after) { cursor message } }";
const head = async (from = service) => (await from.query("{ eventCursor }")).eventCursor;
const numbered = (from: number, count: number) =>
  Array.from({ length: count }, (_, index) => ({ message: `${from + index}` }));
const messages = (events: { message: string }[]) => events.map(({ message }) => message);

beforeAll(async () => {
  service = await startService({ role: "api" });
  prod = await seedCluster(service, { name: "prod", labels: { env: "prod" }, machines: [{ name: "m" }] });
  dev = await seedCluster(service, { name: "dev", labels: { env: "dev" } });
});

test("the documented operations see the same events, and a subscription without a cursor starts now", async () => {
  await emit(service, [{ type: "CLUSTER_ADDED" }]);
  const all = await service.subscribe("subscription { events(after: null) { cursor type occurredAt machineName } }");
  const alerts = await service.subscribe(
    "subscription { remediationAlerts(after: null) { cursor type occurredAt machineName } }",
  );
  const machine = { uid: "uid-m", name: "m" };
  await emit(service, [
    { clusterId: prod, machine },
    { type: "REMEDIATION_STARTED", clusterId: prod, machine },
    { type: "BUDGET_TRIPPED" },
  ]);
  await until("the events arrive", () => all.length === 3 && alerts.length === 2);

  const { events } = await service.query(
    "query { events(first: 100, after: null) { pageInfo { hasNextPage endCursor } nodes { cursor type occurredAt machineName } } }",
  );
  expect([...all]).toEqual(events.nodes.slice(1));
  expect([...alerts]).toEqual(events.nodes.slice(2));
  expect(all.map(({ machineName }) => machineName)).toEqual(["m", "m", null]);
  expect(events.pageInfo).toEqual({ hasNextPage: false, endCursor: all[2].cursor });
  all.close();
  alerts.close();
});

test("subscribers that join while writers race each get every later event once, in order", async () => {
  const start = await head();
  await emit(service, numbered(0, 1200));
  const client = socketClient(service.url, { authorization: `Bearer ${service.token}` });
  const writing = Promise.all(
    [1, 2, 3].map(async (writer) => {
      for (let batch = 0; batch < 10; batch++) await emit(service, numbered(writer * 10_000 + batch * 10, 10));
    }),
  );
  const overSocket = listen(client, EVENTS, { after: start });
  const streams = [];
  for (let joined = 0; joined < 3; joined++) streams.push(await service.subscribe(EVENTS, { after: start }));
  await writing;
  await until("all have caught up", () => [overSocket.results, ...streams].every(({ length }) => length >= 1500));

  const log = messages((await readEvents(service.backend.database, { after: 0, limit: 5000 })).slice(-1500));
  expect(new Set(log).size).toBe(1500);
  expect(messages(overSocket.results.map(({ data }) => data.events))).toEqual(log);
  for (const stream of streams) expect(messages(stream)).toEqual(log);
  for (const stream of streams) stream.close();
  overSocket.stop();
});

test("a graphql-sse client resumes on another process from where the first one stopped", async () => {
  const other = await startService({ role: "api", databaseUrl: service.databaseUrl });
  const first = await other.subscribe(EVENTS);
  await emit(service, numbered(0, 2));
  await until("the other process has told of them", () => first.length === 2);
  await other.stop();
  await until("the stream is cut", () => first.ended);
  await emit(service, numbered(2, 2));

  const client = createClient({
    url: `${service.url}/graphql/stream`,
    headers: { authorization: `Bearer ${service.token}` },
  });
  const resumed = [];
  for await (const { data } of client.iterate({ query: EVENTS, variables: { after: first[1].cursor } })) {
    if (resumed.push(data.events) === 2) break;
  }
  expect(messages([...first, ...resumed])).toEqual(["0", "1", "2", "3"]);
});

test("a scoped subscriber gets only its clusters' events, replayed and live, beside one who gets all", async () => {
  const token = await createToken(service, "dev-team", "VIEWER", { clusterSelector: "env=dev" });
  const after = await head();
  const mixed = (when: string) => [
    { message: `prod ${when}`, clusterId: prod },
    { message: `fleet ${when}` },
    { message: `dev ${when}`, clusterId: dev },
  ];
  await emit(service, mixed("before"));
  const [scoped, everything] = [
    await service.subscribe(EVENTS, { after }, token),
    await service.subscribe(EVENTS, { after }),
  ];
  await emit(service, mixed("after"));
  await until("both have the last", () => scoped.at(-1)?.message === "dev after" && everything.length === 6);
  expect(messages(scoped)).toEqual(["dev before", "dev after"]);
  scoped.close();
  everything.close();
});

test("any filter selects the same events in memory as in Postgres", async () => {
  const { database } = service.backend;
  const after = Number((await database.eventLog.findFirstOrThrow()).head);
  const remediationId = "11111111-1111-4111-8111-111111111111";
  const anyEvent = fc.record({
    type: fc.constantFrom("VERDICT_CHANGED", "REMEDIATION_STARTED"),
    severity: fc.constantFrom("INFO", "CRITICAL"),
    clusterId: fc.constantFrom(prod, dev, null),
    machine: fc.constantFrom(null, { uid: "uid-m", name: "m" }),
    remediationId: fc.constantFrom(null, remediationId),
    occurredAt: fc.constantFrom(T0, T0 + 1),
  });
  await emit(service, fc.sample(anyEvent, { seed: 1, numRuns: 100 }));
  const all = await readEvents(database, { after, limit: 100 });
  const term = <Value>(...values: Value[]) => fc.option(fc.constantFrom(...values), { freq: 2 });
  const terms = Object.entries({
    types: term(["REMEDIATION_STARTED"], []),
    severities: term(["CRITICAL"]),
    alertsOnly: term(true, false),
    clusterIds: term([prod]),
    cluster: term("dev", "default/prod", "main/default/dev", "other/default/dev"),
    clusterSelector: term({}, { matchExpressions: [{ key: "env", operator: "NotIn", values: ["dev"] }] }),
    machine: term({ clusterId: prod, uid: "uid-m" }),
    machineName: term("m"),
    remediationId: term(remediationId),
    sinceAt: term(T0 + 1),
  });
  const filters = fc.subarray(terms, { maxLength: 3 }).chain((some) => fc.record(Object.fromEntries(some)));
  const scopes = fc.constantFrom(FLEET, {
    kind: "selected",
    selectors: [{ matchExpressions: [{ key: "x", operator: "DoesNotExist" }] }],
  });
  const property = fc.asyncProperty(filters, scopes, async (filter, scope) => {
    const stored = await readEvents(database, { after, limit: 100, filter, scope });
    expect(stored).toEqual(all.filter((event) => matchesEvent(event, scope, filter)));
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

test("1,000 subscribers each get each event, from a few queries in all", async () => {
  const source = "subscription { events { message cluster { name } } }";
  const client = socketClient(service.url, { authorization: `Bearer ${service.token}` });
  const after = await head();
  const statements = vi.spyOn(pg.Client.prototype, "query");
  const subscribers = Array.from({ length: 1000 }, () =>
    listen(client, source.replace("events", `events(after: "${after}")`)),
  );
  await emit(service, [{ message: "first", clusterId: dev }]);
  await until("all are live", () => subscribers.every(({ results }) => results[0]?.data));

  await emit(
    service,
    numbered(0, 10).map((event) => ({ ...event, clusterId: prod })),
  );
  await until("all have the ten", () => subscribers.every(({ results }) => results.length === 11));
  const queries = statements.mock.calls.length;
  statements.mockRestore();

  const expected = numbered(0, 10).map((event) => ({ data: { events: { ...event, cluster: { name: "prod" } } } }));
  expect(new Set(subscribers.map(({ results }) => JSON.stringify(results.slice(1))))).toEqual(
    new Set([JSON.stringify(expected)]),
  );
  expect(queries).toBeLessThan(500);
  await client.dispose();
});

describe("a subscriber that falls behind", () => {
  async function follow(subscriberLag: number, after?: string) {
    const { backend } = service;
    const settings = { ...backend.settings, limits: { ...backend.settings.limits, subscriberLag } };
    const feed = new EventFeed(backend);
    onCleanup(() => feed.stop());
    return {
      feed,
      events: await followEvents({ ...backend, settings, caller: systemCaller("test"), feed }, { after }),
    };
  }

  test("by more than the feed keeps is served from Postgres, with no gap", async () => {
    const { feed, events } = await follow(100_000);
    const start = (await feed.readBounds()).head;
    await emit(service, numbered(0, 7100));
    await until("the feed has dropped the first", () => feed.floor > start && feed.head === start + 7100);
    const received = [];
    for await (const event of events) if (received.push(event) === 7100) break;
    expect(messages(received)).toEqual(messages(numbered(0, 7100)));
  });

  test("past the limit is dropped with a cursor, from which a long replay is not dropped", async () => {
    const slow = await follow(20);
    await emit(service, numbered(0, 1));
    expect((await slow.events.next()).value.message).toBe("0");
    const start = (await slow.feed.readBounds()).head;
    await emit(service, numbered(1, 50));
    await until("the feed has them", () => slow.feed.head === start + 50);
    const error = await slow.events.next().catch((thrown) => thrown);
    expect(error.code).toBe("SUBSCRIBER_TOO_SLOW");

    const received = [];
    for await (const event of (await follow(20, error.details.cursor)).events) if (received.push(event) === 50) break;
    expect(messages(received)).toEqual(messages(numbered(1, 50)));
  });

  test("because it does not read its stream is told so when it reads again, and has lost nothing", async () => {
    const strict = await startService({ role: "api", env: { FLEETMEDIC_MAX_SUBSCRIBER_LAG: "20" } });
    const response = await post(`${strict.url}/graphql/stream`, strict.token, { query: EVENTS }, "text/event-stream");
    // Enough to fill the sockets' buffers, in batches that a reader would keep up with.
    for (let batch = 0; batch < 15; batch++)
      await emit(
        strict,
        Array.from({ length: 10 }, () => ({ message: "x".repeat(200_000) })),
      );
    const results = [...(await response.text()).matchAll(/^data: (.+)$/gm)].map(([, json]) => JSON.parse(json!));
    const last = results.pop();
    expect(results.length).toBeLessThan(150);
    expect(last.errors[0].extensions).toEqual({ code: "SUBSCRIBER_TOO_SLOW", cursor: eventCursor(results.length) });
  });
});

test("a cursor that has expired, or is from another log, gets a clear error; the oldest one works", async () => {
  const own = await startService({ role: "api" });
  await emit(own, numbered(1, 5));
  await own.backend.database.event.deleteMany({ where: { id: { lte: 3 } } });
  await own.backend.database.eventLog.updateMany({ data: { expiredThrough: 3 } });
  const extensions = { code: "CURSOR_EXPIRED", oldestCursor: eventCursor(3) };

  for (const [position, words] of [
    [2, "has expired"],
    [6, "past the end"],
  ] as const) {
    const after = eventCursor(position);
    const stream = await own.subscribe(EVENTS, { after });
    await until("the stream ends", () => stream.ended);
    const { errors } = await own.request("query ($after: String) { events(after: $after) { totalCount } }", { after });
    for (const found of [stream.errors, errors])
      expect(found).toMatchObject([{ message: expect.stringContaining(words), extensions }]);
  }
  const resumed = await own.subscribe(EVENTS, { after: extensions.oldestCursor });
  await until("the rest arrive", () => resumed.length === 2);
  expect(messages(resumed)).toEqual(["4", "5"]);
  const newest = await own.query(`{ events(orderBy: NEWEST_FIRST, after: "${eventCursor(5)}") { nodes { message } } }`);
  expect(messages(newest.events.nodes)).toEqual(["4"]);
});
