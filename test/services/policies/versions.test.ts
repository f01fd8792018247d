import { beforeAll, describe, expect, it } from "vitest";
import { systemCaller } from "../../../src/services/caller.ts";
import { planPolicies } from "../../../src/services/policies/plan.ts";
import { inTransaction } from "../../../src/store/database.ts";
import { insertVersions } from "../../../src/store/policies.ts";
import { loadRevisions } from "../../../src/store/revisions.ts";
import { operator } from "../../support/fleet.ts";
import { startService, type TestService } from "../../support/service.ts";
import { budget, codes, healthCheck, policy, policyApi, readyFor, where } from "./support.ts";

let service: TestService;
let api: ReturnType<typeof policyApi>;

beforeAll(async () => {
  service = await startService({ role: "api" });
  api = policyApi(service);
});

async function applyVersions(name: string, ...timeouts: number[]) {
  for (const timeout of timeouts) expect(codes(await api.apply([policy(name, readyFor(timeout))]))).toEqual([]);
}

/** Stores a version as a rollout does, without putting it in force. */
function stage(name: string, timeout: number) {
  const context = { ...service.backend, caller: systemCaller("rollout") };
  const draft = { name, spec: readyFor(timeout), file: null, line: null, imported: false };
  return inTransaction(context.database, async (tx) => {
    const { version, created, existing } = (await planPolicies(tx, context, [draft], {})).plans[0]!;
    if (created) await insertVersions(tx, [version]);
    return { version, created, activeVersion: existing?.active?.version };
  });
}

describe("applying manifests", () => {
  it("stores each edit as a version with its author and note, and says what changed", async () => {
    expect((await api.apply([policy("edited")], { note: "first" })).policies).toMatchObject([
      { name: "edited", outcome: "CREATED", version: 1, previousVersion: null },
    ]);
    const [change] = (await api.apply([policy("edited", readyFor(60))], { note: "faster" })).policies;

    expect(change).toMatchObject({ outcome: "UPDATED", version: 2, previousVersion: 1 });
    expect(change.diff.changes).toEqual([
      { path: "spec.checks.unhealthyNodeConditions[0].timeoutSeconds", from: 300, to: 60 },
    ]);
    expect(change.diff.unified).toMatch(/^- +timeoutSeconds: 300\n\+ +timeoutSeconds: 60$/m);
    const { name: author } = (await api.query("{ viewer { name } }")).viewer;
    expect((await api.get("edited")).versions.nodes).toEqual([
      { version: 2, author, note: "faster" },
      { version: 1, author, note: "first" },
    ]);
    const events = await operator(service).events({ types: ["POLICY_CHANGED"] });
    expect(events.at(-1).message).toContain("version 2 of HealthPolicy edited");
    const { auditLog } = await api.query('{ auditLog(filter: { subject: "policy/edited" }) { nodes { reason } } }');
    expect(auditLog.nodes.map(({ reason }) => reason).sort()).toEqual(["faster", "first"]);
  });

  it("makes no version, event or work of the same content, however it is written", async () => {
    const spec = { priority: 3, ...where({ b: "2", a: "1" }), ...readyFor(300) };
    await api.apply([policy("same", spec), budget("same", { limit: 3 })]);
    const [revisions, events] = [await loadRevisions(service.backend.database), await operator(service).events()];

    const reordered = { ...readyFor(300), ...where({ a: "1", b: "2" }), priority: 3 };
    const again = await api.apply([JSON.stringify(policy("same", reordered)), budget("same", { limit: 3 })]);
    const roundTrip = await api.apply([(await api.get("same")).activeVersion.yaml]);

    expect(again.policies).toMatchObject([{ outcome: "UNCHANGED", version: 1, diff: { unified: "", changes: [] } }]);
    expect([again.budgets[0].outcome, roundTrip.policies[0].outcome]).toEqual(["UNCHANGED", "UNCHANGED"]);
    expect(await loadRevisions(service.backend.database)).toEqual(revisions);
    expect(await operator(service).events()).toEqual(events);
  });

  it("reports every error of every file with its place, and stores nothing", async () => {
    const header = "apiVersion: fleetmedic/v1\nkind: HealthPolicy\nmetadata: { name: broken }\nspec:\n";
    const refused = await api.apply([
      policy("innocent"),
      `${header}  priority: high\n  cheks: {}\n`,
      budget("innocent", { limit: -1 }),
    ]);

    expect(refused.policies).toBeNull();
    expect(refused.userErrors).toMatchObject([
      { code: "INVALID", file: "1.yaml", line: 5, field: "spec.priority" },
      { code: "INVALID", file: "1.yaml", line: 6, fix: expect.stringContaining("checks") },
      { code: "INVALID", file: "2.yaml", field: "spec.limit" },
    ]);
    expect(await api.get("innocent")).toBeNull();
  });

  it("stores neither policies nor budgets when one edit is outdated", async () => {
    await applyVersions("outdated", 300, 200);
    const manifests = [policy("bystander"), budget("bystander", { limit: 1 }), policy("outdated", readyFor(1))];
    const refused = await api.apply(manifests, { expectedVersions: [{ policy: "outdated", version: 1 }] });

    expect(refused.userErrors).toMatchObject([{ code: "VERSION_CONFLICT", file: "2.yaml", line: 1 }]);
    expect(await api.get("bystander")).toBeNull();
    expect((await api.budgets()).map(({ name }) => name)).not.toContain("bystander");
    const expectedVersions = [
      { policy: "outdated", version: 2 },
      { policy: "bystander", version: 0 },
    ];
    expect(codes(await api.apply(manifests, { expectedVersions }))).toEqual([]);
  });

  it("refuses an expected version for a policy that is not in the files", async () => {
    expect(codes(await api.apply([policy("spelt")], { expectedVersions: [{ policy: "splet", version: 0 }] }))).toEqual([
      "INVALID",
    ]);
  });

  it("lets exactly one of several racing edits of a version win, and numbers unguarded ones without a gap", async () => {
    await applyVersions("raced", 300);
    const race = (from: number, input: object) =>
      Promise.all([1, 2, 3, 4].map((step) => api.apply([policy("raced", readyFor(from + step))], input)));

    const guarded = await race(0, { expectedVersions: [{ policy: "raced", version: 1 }] });
    expect(guarded.flatMap(codes)).toEqual(["VERSION_CONFLICT", "VERSION_CONFLICT", "VERSION_CONFLICT"]);
    expect((await race(10, {})).map(({ policies }) => policies[0].version).sort((a, b) => a - b)).toEqual([3, 4, 5, 6]);
  });

  it("stores nothing in a dry run, and once for a repeated key", async () => {
    const dry = await api.apply([policy("keyed")], { dryRun: true });
    expect(dry.policies).toMatchObject([{ outcome: "CREATED", version: 1 }]);
    expect(await api.get("keyed")).toBeNull();

    const first = await api.apply([policy("keyed")], { idempotencyKey: "k" });
    await applyVersions("keyed", 60);
    expect(await api.apply([policy("keyed")], { idempotencyKey: "k" })).toEqual(first);
    expect((await api.get("keyed")).activeVersion.version).toBe(2);
  });

  it("fills in variables, and names one that is missing", async () => {
    const file = healthCheck("${CLUSTER_NAME}-mhc", "${CLUSTER_NAME}");
    expect((await api.apply([file])).userErrors[0].message).toContain("CLUSTER_NAME");
    const applied = await api.apply([file], { variables: [{ name: "CLUSTER_NAME", value: "blue" }] });
    expect(applied.policies[0].name).toBe("blue-mhc");
  });

  it("refuses for native delivery what Cluster API cannot express", async () => {
    const checks = { unhealthyNodeConditions: [{ type: "Ready", statusNot: "True", timeoutSeconds: 300 }] };
    expect((await api.apply([policy("native", { delivery: "Native", checks })])).userErrors).toMatchObject([
      { code: "INVALID", file: "0.yaml", field: "spec.checks.unhealthyNodeConditions[0].statusNot" },
    ]);
    expect(codes(await api.apply([policy("native", { checks })]))).toEqual([]);
  });

  it("answers text that Postgres cannot store with an error of the caller's, not a fault", async () => {
    const checks = {
      unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 1, messageContains: "a\0b" }],
    };
    const responses = await Promise.all([
      service.request("query($name: String!) { healthPolicy(name: $name) { name } }", { name: "a\0" }),
      service.request("query($search: String) { healthPolicies(filter: { search: $search }) { totalCount } }", {
        search: "\0",
      }),
      service.request("query($pool: String) { joinStatistics(filter: { pool: $pool }) { waiting } }", { pool: "\0" }),
    ]);
    expect(JSON.stringify(responses)).not.toContain("INTERNAL_SERVER_ERROR");
    expect(codes(await api.apply([JSON.stringify(policy("nul", { checks }))]))).toEqual(["INVALID"]);
  });
});

describe("a check of the same name for another cluster", () => {
  it("is refused when imported, unless that is allowed", async () => {
    await api.apply([healthCheck("worker-mhc", "one")]);
    expect(codes(await api.apply([healthCheck("worker-mhc", "one", readyFor(60))]))).toEqual([]);

    const [error] = (await api.apply([healthCheck("worker-mhc", "two")])).userErrors;
    expect(error).toMatchObject({ code: "REFUSED", file: "0.yaml" });
    expect(error.message).toMatch(/fleetmedic\/cluster=one.*fleetmedic\/cluster=two/);

    const allowed = await api.apply([healthCheck("worker-mhc", "two")], { allowScopeChange: true });
    expect(allowed.policies[0].version).toBe(3);
    expect(allowed.warnings).toMatchObject([{ message: error.message }]);
  });

  it("gives a warning when a HealthPolicy widens it", async () => {
    await api.apply([healthCheck("widened", "one")]);
    expect((await api.apply([policy("widened")])).warnings[0].message).toContain("one for every cluster");
  });

  it("gives a warning when a rollback widens it", async () => {
    await api.apply([policy("once-wide")]);
    await api.apply([healthCheck("once-wide", "one")], { allowScopeChange: true });
    expect((await api.rollBack({ name: "once-wide" })).warnings[0].message).toContain("one for every cluster");
  });
});

describe("a policy's versions", () => {
  it("can be paged, compared and fetched by id", async () => {
    await applyVersions("listed", 300, 200, 100);
    const source = `query($after: String) { healthPolicy(name: "listed") {
      versions(first: 2, after: $after) { totalCount pageInfo { hasNextPage endCursor } nodes { id version diff { changes { from to } } } }
      diff(from: 1) { changes { from to } } missing: diff(from: 9) { unified } version(version: 2) { rules { rule timeoutSeconds } } } }`;
    const first = (await api.query(source)).healthPolicy;
    const second = (await api.query(source, { after: first.versions.pageInfo.endCursor })).healthPolicy;

    expect(first).toMatchObject({
      versions: { totalCount: 3, nodes: [{ version: 3, diff: { changes: [{ from: 200, to: 100 }] } }, { version: 2 }] },
      diff: { changes: [{ from: 300, to: 100 }] },
      missing: null,
      version: { rules: [{ rule: "Ready=False", timeoutSeconds: 200 }] },
    });
    expect(second.versions).toMatchObject({ nodes: [{ version: 1 }], pageInfo: { hasNextPage: false } });
    const byId = "query($id: ID!) { node(id: $id) { ... on HealthPolicyVersion { version policy { name } } } }";
    expect((await api.query(byId, { id: second.versions.nodes[0].id })).node).toEqual({
      version: 1,
      policy: { name: "listed" },
    });
  });

  it("roll back as a new version, to the one before or to one that is named", async () => {
    await applyVersions("undone", 300, 200, 100);
    expect(codes(await api.rollBack({ name: "undone", expectedVersion: 2 }))).toEqual(["VERSION_CONFLICT"]);
    expect(codes(await api.rollBack({ name: "undone", toVersion: 9 }))).toEqual(["NOT_FOUND"]);

    expect((await api.rollBack({ name: "undone", expectedVersion: 3 })).change).toMatchObject({
      version: 4,
      diff: { changes: [{ to: 200 }] },
    });
    await api.rollBack({ name: "undone", toVersion: 1 });
    const { activeVersion, versions } = await api.get("undone");
    expect(activeVersion).toMatchObject({ version: 5, spec: readyFor(300) });
    expect(versions.nodes[0].note).toBe("Roll back to version 1");
  });

  it("roll back past one that was never in force, and a second rollback undoes the first", async () => {
    await applyVersions("skipping", 300);
    await stage("skipping", 0);
    await applyVersions("skipping", 200);

    expect((await api.rollBack({ name: "skipping" })).change.diff.changes).toMatchObject([{ from: 200, to: 300 }]);
    expect((await api.rollBack({ name: "skipping" })).change.diff.changes).toMatchObject([{ from: 300, to: 200 }]);
  });

  it("have nothing to roll back to at first", async () => {
    await applyVersions("young", 300);
    expect(codes(await api.rollBack({ name: "young" }))).toEqual(["NOT_FOUND"]);
    expect(codes(await api.rollBack({ name: "nobody" }))).toEqual(["NOT_FOUND"]);
  });

  it("stay when it is archived, and applying it restores it", async () => {
    await applyVersions("shelved", 300, 200);
    expect((await api.archive({ name: "shelved" })).change).toMatchObject({
      outcome: "ARCHIVED",
      version: null,
      previousVersion: 2,
    });
    expect((await api.archive({ name: "shelved" })).change.outcome).toBe("UNCHANGED");
    expect(await api.get("shelved")).toMatchObject({
      activeVersion: null,
      archivedAt: expect.any(String),
      latestVersion: { version: 2 },
    });
    expect(await api.names()).not.toContain("shelved");
    expect(await api.names({ archived: true })).toEqual(["shelved"]);

    expect((await api.apply([policy("shelved", readyFor(200))])).policies).toMatchObject([
      { outcome: "ACTIVATED", version: 2 },
    ]);
    expect(await api.names({ search: "ShelV" })).toEqual(["shelved"]);
  });

  it("come into force on a cluster that was left at another, even when the content is the same", async () => {
    await applyVersions("pinned", 300, 200);
    const { policyPin } = service.backend.database;
    await policyPin.create({ data: { policyName: "pinned", clusterId: 1, version: 1 } });

    expect((await api.apply([policy("pinned", readyFor(200))])).policies).toMatchObject([
      { outcome: "ACTIVATED", version: 2 },
    ]);
    expect(await policyPin.count()).toBe(0);
  });

  it("can be staged without coming into force", async () => {
    await applyVersions("staged", 300);

    expect(await stage("staged", 60)).toMatchObject({ version: { version: 2 }, created: true, activeVersion: 1 });
    expect(await stage("staged", 60)).toMatchObject({ version: { version: 2 }, created: false });
    expect(await api.get("staged")).toMatchObject({ activeVersion: { version: 1 }, latestVersion: { version: 2 } });
    expect((await api.apply([policy("staged", readyFor(300))])).policies[0]).toMatchObject({
      outcome: "UNCHANGED",
      version: 1,
    });
    expect((await api.apply([policy("staged", readyFor(60))])).policies[0]).toMatchObject({
      outcome: "ACTIVATED",
      version: 2,
    });
  });
});

it("lists the presets, and serves the JSON Schema", async () => {
  const { presets, manifestSchema } = await api.query("{ presets { name rules { rule statusNot } } manifestSchema }");
  expect(presets.find(({ name }) => name === "gardener").rules[0]).toEqual({
    rule: "Ready!=True",
    statusNot: "True",
  });
  expect(JSON.stringify(manifestSchema)).toContain("unhealthyNodeConditions");
});
