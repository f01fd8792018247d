import fc from "fast-check";
import pg from "pg";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { globalId } from "../../graphql/ids.ts";
import { MACHINE_STATES } from "../../src/core/model/verdict.ts";
import { startService, type TestService } from "../support/service.ts";
import { condition, iso, machineRecord, nodeView, remediation, seedCluster, T0, write } from "./seed.ts";

let service: TestService;
let one: number;
const names = (page: { nodes: { name: string }[] }) => page.nodes.map(({ name }) => name);

beforeAll(async () => {
  service = await startService({ role: "api" });
  one = await seedCluster(service, {
    name: "one",
    labels: { env: "prod" },
    mode: "ENFORCE",
    machines: [
      { name: "a1", zone: "a", labels: { gpu: "yes" } },
      { name: "a2", zone: "a", state: "UNHEALTHY", holds: ["BUDGET"] },
      { name: "a3", zone: "b", state: "SUSPECT", pool: "edge" },
      { name: "old", state: "DELETING", goneAt: T0 + 900_000 },
    ],
  });
  await seedCluster(service, { name: "twin", namespace: "left", machines: [{ name: "same" }] });
  await seedCluster(service, {
    name: "twin",
    namespace: "right",
    machines: [{ name: "same", zone: "z" }],
    record: {
      outages: [{ zone: "z", sinceAt: T0, message: "3 of 3 Nodes" }],
      problems: [{ kind: "Machine", name: "bad", message: "no uid" }],
    },
  });
  await seedCluster(service, {
    name: "cut-off",
    machines: [{ name: "c1", state: "UNKNOWN" }],
    record: { view: { kind: "stale", sinceAt: T0, reason: "connection refused" } },
  });
  await seedCluster(service, {
    name: "orphan",
    attended: false,
    machines: [{ name: "o1" }, { name: "o2", state: "UNHEALTHY" }],
  });
});

describe("the fleet", () => {
  test("is summed, with a cluster that no worker has counted as unknown", async () => {
    const { fleet } = await service.query(`{ fleet {
      clusterCounts { total outage unhealthy unknown healthy enforcing observing }
      counts { total unhealthy unknown suspect healthy ready held } readiness { status message } oldestObservedAt
      map { names health machines unhealthy } } }`);
    expect(fleet).toEqual({
      clusterCounts: { total: 5, outage: 1, unhealthy: 1, unknown: 2, healthy: 1, enforcing: 1, observing: 4 },
      counts: { total: 8, unhealthy: 1, unknown: 3, suspect: 1, healthy: 3, ready: 3, held: 1 },
      readiness: { status: "False", message: "3 of 8 Machines ready; 3 cannot be seen." },
      oldestObservedAt: iso(T0),
      map: {
        names: ["cut-off", "one", "orphan", "twin", "twin"],
        health: ["UNKNOWN", "UNHEALTHY", "UNKNOWN", "HEALTHY", "OUTAGE"],
        machines: [1, 3, 2, 1, 1],
        unhealthy: [0, 1, 0, 0, 0],
      },
    });
  });

  test("is narrowed by a selector, as text or as an object", async () => {
    for (const selector of ["env in (prod,stage)", { matchLabels: { env: "prod" } }]) {
      const source = "query ($selector: LabelSelector) { fleet(filter: { selector: $selector }) { map { names } } }";
      expect((await service.query(source, { selector })).fleet.map.names).toEqual(["one"]);
    }
  });

  test("shows which worker has which cluster", async () => {
    const { workers } = await service.query("{ workers { nodes { name alive clusters { totalCount } } } }");
    expect(workers.nodes).toEqual([
      { name: "worker-alive", alive: true, clusters: { totalCount: 4 } },
      { name: "worker-dead", alive: false, clusters: { totalCount: 1 } },
    ]);
  });
});

describe("clusters", () => {
  test("come worst first, each with its connection and the age of its data", async () => {
    const { clusters } = await service.query(
      "{ clusters { nodes { qualifiedName health connection { state message observedAt } outages { zone } problems { name } } } }",
    );
    expect(clusters.nodes).toMatchObject([
      { qualifiedName: "main/right/twin", health: "OUTAGE", outages: [{ zone: "z" }], problems: [{ name: "bad" }] },
      { qualifiedName: "main/default/one", connection: { state: "CONNECTED" } },
      { connection: { state: "UNREACHABLE", message: "connection refused", observedAt: iso(T0) } },
      { qualifiedName: "main/default/orphan", connection: { state: "UNATTENDED" } },
      { qualifiedName: "main/left/twin", health: "HEALTHY" },
    ]);
  });

  test.each(["WORST_FIRST", "NAME"])("page by %s with none missed or repeated", async (orderBy) => {
    const source = `query ($first: Int, $after: String) { clusters(orderBy: ${orderBy}, first: $first, after: $after) {
      nodes { id } pageInfo { hasNextPage endCursor } } }`;
    expect(await readAll(source, "clusters", {}, 2)).toEqual((await service.query(source)).clusters.nodes);
  });

  test("roll readiness up to pools and zones", async () => {
    const { cluster } = await service.query(`{ cluster(name: "one") {
      pools { name counts { total held } readiness { ready message } } zones { name counts { total } } } }`);
    expect(cluster.pools).toEqual([
      { name: "edge", counts: { total: 1, held: 0 }, readiness: { ready: false, message: "0 of 1 Machines ready." } },
      {
        name: "workers",
        counts: { total: 2, held: 1 },
        readiness: { ready: false, message: "1 of 2 Machines ready." },
      },
    ]);
    expect(cluster.zones).toEqual([
      { name: "a", counts: { total: 2 } },
      { name: "b", counts: { total: 1 } },
    ]);
  });

  test("of one name stay apart, and the short name lists the long ones", async () => {
    await expect(service.query('{ cluster(name: "twin") { id } }')).rejects.toThrow("main/left/twin, main/right/twin");
    await expect(service.query('{ machine(name: "same") { id } }')).rejects.toThrow("main/left/twin, main/right/twin");
    const found = await service.query(`{ cluster(name: "right/twin") { zones { outage { message } } }
      machine(name: "same", cluster: "main/left/twin") { cluster { namespace } } }`);
    expect(found).toEqual({
      cluster: { zones: [{ outage: { message: "3 of 3 Nodes" } }] },
      machine: { cluster: { namespace: "left" } },
    });
  });
});

async function readAll(source: string, field: string, variables: object, first: number) {
  const nodes = [];
  for (let after = null; ; ) {
    const page = (await service.query(source, { ...variables, first, after }))[field];
    nodes.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return nodes;
    after = page.pageInfo.endCursor;
  }
}

describe("machines", () => {
  test("answer the documented query", async () => {
    const { machines } =
      await service.query(`query { machines(filter: { cluster: "one", states: [UNHEALTHY] }, first: 100, after: null) {
      totalCount pageInfo { hasNextPage endCursor }
      nodes { id name cluster { name } verdict { state reason deadlineAt observedAt } decision { holds { code message } } } } }`);
    expect(machines).toEqual({
      totalCount: 1,
      pageInfo: { hasNextPage: false, endCursor: expect.any(String) },
      nodes: [
        {
          id: expect.any(String),
          name: "a2",
          cluster: { name: "one" },
          verdict: {
            state: "UNHEALTHY",
            reason: "UnhealthyNode",
            deadlineAt: null,
            observedAt: expect.stringMatching(/Z$/),
          },
          decision: { holds: [{ code: "BUDGET", message: "held by BUDGET" }] },
        },
      ],
    });
  });

  test.each([
    [{}, ["a2", "c1", "o1", "o2", "a3", "a1", "same", "same"]],
    [{ states: ["UNKNOWN"] }, ["c1", "o1", "o2"]],
    [{ states: [] }, []],
    [{ selector: "gpu" }, ["a1"]],
    [{ clusterSelector: "env=prod", pool: "edge" }, ["a3"]],
    [{ zone: "a", ready: true }, ["a1"]],
    [{ cluster: "orphan", ready: true }, []],
    [{ holdCodes: ["BUDGET", "HELD"] }, ["a2"]],
    [{ reason: "UnhealthyNode" }, ["a2"]],
    [{ search: "NODE-A3" }, ["a3"]],
    [{ search: "%" }, []],
    [{ presence: "GONE" }, ["old"]],
  ])("are selected by %j", async (filter, expected) => {
    const source = "query ($filter: MachineFilter) { machines(filter: $filter) { totalCount nodes { name } } }";
    const { machines } = await service.query(source, { filter });
    expect(names(machines)).toEqual(expected);
    expect(machines.totalCount).toBe(expected.length);
  });

  test("under any filter, order and page size, are exactly those whose shown state matches", async () => {
    const source = `query ($filter: MachineFilter, $orderBy: MachineOrder!, $first: Int, $after: String) {
      machines(filter: $filter, orderBy: $orderBy, first: $first, after: $after) {
        totalCount pageInfo { hasNextPage endCursor } nodes { id verdict { state } } } }`;
    const choices = fc.record({
      states: fc.subarray([...MACHINE_STATES]),
      presence: fc.constantFrom("PRESENT", "ANY"),
      orderBy: fc.constantFrom("WORST_FIRST", "NAME"),
      first: fc.integer({ min: 1, max: 4 }),
    });
    const property = fc.asyncProperty(choices, async ({ states, presence, orderBy, first }) => {
      const all = (await service.query(source, { filter: { presence }, orderBy })).machines.nodes;
      const expected = all.filter(({ verdict }) => states.includes(verdict.state));
      const variables = { filter: { states, presence }, orderBy };
      expect(await readAll(source, "machines", variables, first)).toEqual(expected);
      expect((await service.query(source, variables)).machines.totalCount).toBe(expected.length);
    });
    await fc.assert(property, { seed: 7, numRuns: 20 });
  });

  test("show their Node, evidence and repairer, and are found by their Node's name and by id", async () => {
    const { machine } =
      await service.query(`{ machine(name: "node-a3") { id name nodePresence node { conditions { type status } }
      repairer { kind name } verdict { deadlineAt checks { kind name version findings { rule fired deadlineAt } } } } }`);
    const deadlineAt = iso(T0 + 300_000);
    expect(machine).toMatchObject({
      name: "a3",
      nodePresence: "PRESENT",
      node: { conditions: [{ type: "Ready", status: "False" }] },
      repairer: { kind: "MachineSet", name: "workers-1" },
      verdict: {
        deadlineAt,
        checks: [
          {
            kind: "POLICY",
            name: "workers",
            version: 1,
            findings: [{ rule: "Ready=False", fired: false, deadlineAt }],
          },
        ],
      },
    });
    const { node } = await service.query("query ($id: ID!) { node(id: $id) { ... on Machine { name } } }", machine);
    expect(node).toEqual({ name: "a3" });
  });
});

describe("the history of a Machine that is gone", () => {
  const at = (seconds: number) => T0 + seconds * 1000;
  beforeAll(async () => {
    const machineUid = "uid-old";
    const verdict = (state: "HEALTHY" | "UNHEALTHY") => machineRecord({ name: "old", state }).verdict;
    const ready = (status: string) => ({
      node: nodeView("node-old", [condition("Ready", status, `kubelet says ${status}`)]),
      changes: [{ field: "condition" as const, name: "Ready", from: null, to: status }],
    });
    const cluster = (view) => ({ view, facts: null, labels: {} });
    await write(service, one, {
      remediations: [remediation("old", { state: "REPLACED", proposedAt: at(400), closedAt: at(800) })],
      history: [
        { kind: "NODE", machineUid, at: at(-3 * 86_400), data: ready("True") },
        { kind: "VERDICT", machineUid, at: at(-3 * 86_400), data: verdict("HEALTHY") },
        {
          kind: "CLUSTER",
          machineUid: null,
          at: at(20),
          data: cluster({ kind: "stale", sinceAt: at(20), reason: "reset" }),
        },
        { kind: "CLUSTER", machineUid: null, at: at(30), data: cluster({ kind: "fresh", sinceAt: at(30) }) },
        { kind: "NODE", machineUid, at: at(100), data: ready("False") },
        { kind: "VERDICT", machineUid, at: at(400), data: verdict("UNHEALTHY") },
        { kind: "NODE", machineUid, at: at(700), data: { node: { kind: "deleted" }, changes: [] } },
      ],
    });
  });

  test("is paged newest first, across days", async () => {
    const source = `query ($after: String) { machine(name: "old") { history(first: 3, after: $after) {
      totalCount pageInfo { endCursor hasNextPage } nodes { kind message } } } }`;
    const first = (await service.query(source)).machine.history;
    const second = (await service.query(source, { after: first.pageInfo.endCursor })).machine.history;
    expect(first.totalCount).toBe(5);
    expect([...first.nodes, ...second.nodes].map(({ kind }) => kind)).toEqual([
      "NODE",
      "VERDICT",
      "NODE",
      "VERDICT",
      "NODE",
    ]);
    expect(first.nodes[2].message).toBe("condition Ready absent -> False");
    expect(second.pageInfo.hasNextPage).toBe(false);
  });

  test("is drawn as spans that open with the state from before the window and end when it went", async () => {
    const source = `query ($since: DateTime) { machine(name: "old") { timeline(sinceAt: $since) {
      untilAt truncated tracks { kind name spans { value startAt endAt } } } } }`;
    const { timeline } = (await service.query(source, { since: iso(T0) })).machine;
    const seconds = (time: string) => (Date.parse(time) - T0) / 1000;
    const drawn = timeline.tracks.map(({ kind, spans }) => [
      kind,
      ...spans.map((span) => `${span.value} ${seconds(span.startAt)}-${seconds(span.endAt)}`),
    ]);
    expect(drawn).toEqual([
      ["VERDICT", "HEALTHY 0-400", "UNHEALTHY 400-900"],
      ["REMEDIATION", "REPLACED 400-800"],
      ["CONNECTION", "UNREACHABLE 20-30"],
      ["NODE", "PRESENT 0-700", "DELETED 700-900"],
      ["NODE_CONDITION", "True 0-100", "False 100-700"],
    ]);
    expect(timeline).toMatchObject({ untilAt: iso(at(900)), truncated: false });
  });

  test("starts later, and says so, where there is too much to draw", async () => {
    const history = Array.from({ length: 2100 }, (_, index) => ({
      kind: "VERDICT" as const,
      machineUid: "uid-a1",
      at: at(index),
      data: { ...machineRecord({ name: "a1", state: index % 2 ? "SUSPECT" : "HEALTHY" }).verdict, checks: [] },
    }));
    await write(service, one, { history });
    const source = `query ($since: DateTime, $until: DateTime) { machine(name: "a1") {
      timeline(sinceAt: $since, untilAt: $until) { sinceAt truncated tracks { spans { value } } } } }`;
    const { timeline } = (await service.query(source, { since: iso(T0), until: iso(at(3000)) })).machine;
    expect(timeline).toMatchObject({ truncated: true, sinceAt: iso(at(99) + 1) });
    expect(timeline.tracks[0].spans).toHaveLength(2001);
  });
});

describe("bad input", () => {
  test.each([
    ["{ machines(first: 101) { totalCount } }", "from 0 to 100"],
    ["{ machines(first: -1) { totalCount } }", "from 0 to 100"],
    ['{ machines(after: "nonsense") { totalCount } }', "not a cursor"],
    ['{ machines(filter: { clusterId: "nonsense" }) { totalCount } }', "not the id of any Cluster"],
    [
      `{ machines(filter: { clusterId: "${globalId("Cluster", 2 ** 31)}" }) { totalCount } }`,
      "not the id of any Cluster",
    ],
    ['{ machines(filter: { name: "a\\u0000" }) { totalCount } }', '"filter.name" holds a NUL'],
    ['{ machines(filter: { selector: "a in (" }) { totalCount } }', "Invalid selector"],
    ['{ events(filter: { sinceAt: "yesterday" }) { totalCount } }', "A DateTime is"],
    [
      '{ machine(name: "a1") { timeline(sinceAt: "2026-01-02T00:00:00Z", untilAt: "2026-01-01T00:00:00Z") { truncated } } }',
      "must not be after",
    ],
  ])("%s is refused in words", async (source, words) => {
    const { errors } = await service.request(source);
    expect(errors[0].message).toContain(words);
    expect(errors[0].extensions.code).toMatch(/BAD_USER_INPUT|GRAPHQL_VALIDATION_FAILED/);
  });

  test.each([
    "",
    "nonsense",
    globalId("Cluster", "x"),
    globalId("Machine", "9/"),
    globalId("Remediation", "x"),
    globalId("Query", 1),
  ])("the id %j finds nothing", async (id) =>
    expect(await service.query("query ($id: ID!) { node(id: $id) { id } }", { id })).toEqual({ node: null }),
  );
});

test("ten times the rows take no more queries", async () => {
  for (let index = 0; index < 20; index++) {
    const id = await seedCluster(service, {
      name: `many-${index}`,
      labels: { many: "yes" },
      machines: [{ name: `x${index}` }, { name: `y${index}` }],
    });
    await write(service, id, { remediations: [remediation(`x${index}`)] });
  }
  const source = `query ($first: Int) { clusters(first: $first, filter: { selector: "many" }) { totalCount nodes {
    worker { name } registration { name } pools { name } zones { name } mirroredChecks { name } history(first: 1) { totalCount }
    machines(first: 2) { totalCount nodes { cluster { name } history(first: 1) { nodes { recordedAt } } timeline { truncated }
      remediations(first: 1) { nodes { cluster { name } machine { name } } } } } } } }`;
  const statements = vi.spyOn(pg.Client.prototype, "query");
  async function queriesFor(first: number) {
    statements.mockClear();
    expect((await service.query(source, { first })).clusters.nodes).toHaveLength(first);
    return statements.mock.calls.filter(([query]) => !String(query.text ?? query).includes("clock_timestamp")).length;
  }
  const [few, many] = [await queriesFor(2), await queriesFor(20)];
  statements.mockRestore();
  expect(few).toBeGreaterThan(0);
  // Which reads share a statement depends on the order in which Postgres answers.
  expect(many).toBeLessThanOrEqual(few + 4);
  expect(many).toBeLessThan(20);
});
