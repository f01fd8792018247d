import { getIntrospectionQuery } from "graphql";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { startService, type TestService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { createToken, emit } from "./seed.ts";
import { listen, post, send, socketClient, TRANSPORTS } from "./transports.ts";

let service: TestService;
beforeAll(async () => {
  service = await startService({
    role: "api",
    env: { FLEETMEDIC_MAX_BODY_BYTES: "200000", FLEETMEDIC_MAX_SUBSCRIPTIONS: "3" },
  });
});

const repeated = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join(" ");
const deep = (levels: number) =>
  `{ remediations(first: 1) { nodes { ${"predecessor { ".repeat(levels - 3)} id ${"} ".repeat(levels)}`;
const aliased = (count: number) => `{ ${repeated(count, (index) => `a${index}: __typename`)} }`;
const NESTED = `query ($first: Int) { clusters(first: $first) { nodes { machines(first: $first) { nodes {
  history(first: $first) { nodes { recordedAt } } } } } } }`;
const DOUBLING = `{ ...f0 } ${repeated(40, (index) => `fragment f${index} on Query { ...f${index + 1} ...f${index + 1} }`)}
  fragment f40 on Query { eventCursor }`;

describe.each(TRANSPORTS)("over %s", (transport) => {
  const ask = (query: string, variables?: Record<string, unknown>) =>
    send(transport, service.url, service.token, query, variables);

  test.each([
    ["depth", deep(21), {}],
    ["depth", "{ __typename }", { labels: JSON.parse(`${"[".repeat(100)}${"]".repeat(100)}`) }],
    ["aliases", aliased(101), {}],
    ["cost", NESTED, { first: 100 }],
    ["cost", DOUBLING, {}],
    ["repeats", `{ ${repeated(3000, () => "eventCursor")} }`, {}],
    ["tokens", `{ ${repeated(11_000, () => "a")} }`, {}],
  ])("too much %s is refused before anything runs", async (limit, query, variables) => {
    const result = await ask(query, variables);
    expect(result).toMatchObject({ errors: [{ extensions: { code: "LIMIT_EXCEEDED", limit } }] });
    expect(result.data).toBeUndefined();
  });

  test.each([
    ["the greatest depth", deep(20), {}],
    ["the most aliases", aliased(100), {}],
    ["a nested query with small pages", NESTED, { first: 5 }],
    ["introspection", getIntrospectionQuery(), {}],
  ])("%s is served", async (_, query, variables) => {
    expect(await ask(query, variables)).toEqual({ data: expect.any(Object) });
  });

  test("a body that is too large is refused", async () => {
    const result = await ask("{ eventCursor }", { padding: "x".repeat(200_001) });
    expect(result).toMatchObject(
      transport === "WebSocket" ? { closed: 1009 } : { errors: [{ extensions: { limit: "body" } }] },
    );
  });

  test.each([
    ["{ machines {", "GRAPHQL_PARSE_FAILED"],
    ["{ nothing }", "GRAPHQL_VALIDATION_FAILED"],
    ["{ ...a } fragment a on Query { ...a }", "GRAPHQL_VALIDATION_FAILED"],
    ["query a { eventCursor } query b { eventCursor }", "BAD_USER_INPUT"],
    ["query ($name: String!) { cluster(name: $name) { id } }", "BAD_USER_INPUT"],
    ['subscription { events(after: "nonsense") { cursor } }', "BAD_USER_INPUT"],
  ])("%s fails as %s", async (query, code) => {
    expect(await ask(query)).toMatchObject({ errors: [{ extensions: { code } }] });
  });

  test.each([
    { name: "a", kubeconfig: "token: s3cret", unknown: 1 },
    { kubeconfig: "token: s3cret" },
    { name: "a", kubeconfig: { token: "s3cret" } },
    { name: "a", kubeconfig: "token: s3cret", mode: "LOUD" },
  ])("the error for the bad input %j does not quote the kubeconfig", async (input) => {
    const source = "mutation ($input: ClusterRegisterInput!) { clusterRegister(input: $input) { warnings } }";
    const { errors } = await ask(source, { input });
    expect(errors[0].message).toMatch(/unknown|name|kubeconfig|mode/);
    expect(JSON.stringify(errors)).not.toContain("s3cret");
  });
});

test.each([
  "",
  "{",
  "[]",
  '[{"query":"{ eventCursor }"}]',
  '{"query":1}',
  '{"query":"{ eventCursor }","variables":"x"}',
])("the body %j gets a 400 in words", async (body) => {
  const response = await post(`${service.url}/graphql`, service.token, body);
  expect(response.status).toBe(400);
  expect((await response.json()).errors[0].message).toContain("JSON");
});

test("open subscriptions are counted for each caller over both transports, and closing one frees its place", async () => {
  const token = await createToken(service, "busy", "VIEWER");
  const source = `subscription { events(after: "${(await service.query("{ eventCursor }")).eventCursor}") { cursor } }`;
  const streams = [await service.subscribe(source, {}, token), await service.subscribe(source, {}, token)];
  const client = socketClient(service.url, { authorization: `Bearer ${token}` });
  const third = listen(client, source);
  await emit(service, [{}]);
  await until("the third is open", () => third.results.length === 1);

  for (const transport of ["SSE", "WebSocket"] as const) {
    const refused = await send(transport, service.url, token, source);
    expect(refused).toMatchObject({ errors: [{ extensions: { code: "RATE_LIMITED", limit: "subscriptions" } }] });
  }
  await service.subscribe(source);
  for (const close of [() => streams[0]!.close(), third.stop]) {
    close();
    await until("its place is free", () => service.subscribe(source, {}, token));
  }
});

test("the rate is counted for each caller over all transports", async () => {
  const slow = await startService({ role: "api", env: { FLEETMEDIC_MAX_REQUESTS_PER_MINUTE: "1" } });
  const token = await createToken(slow, "hasty", "VIEWER");
  expect(await send("WebSocket", slow.url, token, "{ viewer { name } }")).toEqual({
    data: { viewer: { name: "token:hasty" } },
  });
  for (const transport of TRANSPORTS) {
    const refused = await send(transport, slow.url, token, "{ viewer { name } }");
    expect(refused).toMatchObject({ errors: [{ extensions: { code: "RATE_LIMITED", limit: "rate" } }] });
  }
  const response = await post(`${slow.url}/graphql`, token, { query: "{ eventCursor }" });
  expect(response.status).toBe(429);
  expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);
});

test("requests without a valid token are limited over all transports, without locking out those known to be valid", async () => {
  const slow = await startService({ role: "api", env: { FLEETMEDIC_MAX_REQUESTS_PER_MINUTE: "2" } });
  const token = await createToken(slow, "regular", "VIEWER");
  const statusOf = async (path: string, secret: string | null) =>
    (await post(slow.url + path, secret, { query: "{ eventCursor }" })).status;
  expect(await statusOf("/graphql", token)).toBe(200);
  expect([await statusOf("/graphql", null), await statusOf("/graphql/stream", "fleetmedic_a")]).toEqual([401, 401]);

  const lookups = vi.spyOn(slow.backend.database, "$queryRaw");
  expect([await statusOf("/graphql", "fleetmedic_b"), await statusOf("/graphql/stream", null)]).toEqual([429, 429]);
  expect((await send("WebSocket", slow.url, "fleetmedic_c", "{ eventCursor }")).closed).toContain("429");
  const connectionParams = { authorization: "Bearer fleetmedic_d" };
  const browser = listen(socketClient(slow.url, { origin: slow.url }, { connectionParams }), "{ eventCursor }");
  expect(await until("the socket closes", () => browser.failure)).toMatchObject({ code: 1013 });
  expect(JSON.stringify(lookups.mock.calls)).not.toContain("access_tokens");

  expect([await statusOf("/graphql", token), await statusOf("/graphql", slow.token)]).toEqual([200, 200]);
  expect(JSON.stringify(lookups.mock.calls)).toContain("access_tokens");
});
