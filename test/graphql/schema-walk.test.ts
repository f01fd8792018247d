import { randomUUID } from "node:crypto";
import {
  execute,
  type GraphQLSchema,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isObjectType,
  parse,
  subscribe,
} from "graphql";
import { beforeAll, describe, expect, test } from "vitest";
import { raise } from "../../src/core/alerts/raise.ts";
import { accessRuleOf } from "../../graphql/guards.ts";
import { globalId } from "../../graphql/ids.ts";
import { buildSchema, buildUnguardedSchema, NODE_FINDERS } from "../../graphql/schema.ts";
import { factorKey } from "../../src/core/incidents/factors.ts";
import { EVENT_IS_ALERT } from "../../src/core/model/event.ts";
import { CLOSED_REMEDIATION_STATES, OPEN_REMEDIATION_STATES } from "../../src/core/model/remediation.ts";
import { HOLD_CODES } from "../../src/core/brakes/index.ts";
import { FINDING_REASONS } from "../../src/core/rules/index.ts";
import { MACHINE_STATES } from "../../src/core/model/verdict.ts";
import { type Grant, ROLES } from "../../src/services/caller.ts";
import { EventFeed } from "../../src/services/events/feed.ts";
import { insertInstruction } from "../../src/store/instructions.ts";
import { onCleanup } from "../support/cleanup.ts";
import { startService, type TestService } from "../support/service.ts";
import { act, clusterRecord, condition, emit, iso, nodeView, remediation, seedCluster, write } from "./seed.ts";
import { operationFor, type RootField, rootFields, type Sampler } from "./walk.ts";

const schema = buildSchema();
const unguarded = buildUnguardedSchema();
const roots = rootFields(schema).map((root) => [`${root.operation} ${root.field.name}`, root] as const);
const ruleOf = ({ field }: RootField) => accessRuleOf(schema, field);
const ownTypes = Object.values(schema.getTypeMap()).filter(({ astNode }) => astNode);

describe("the schema", () => {
  test("gives every root field an access rule, and to viewers no mutation but those of replays, which change nothing in the fleet", () => {
    expect(roots.filter(([, root]) => !ruleOf(root)).map(([name]) => name)).toEqual([]);
    expect(
      roots
        .filter(([, root]) => root.operation === "mutation" && ruleOf(root)?.role === "VIEWER")
        .map(([name]) => name),
    ).toEqual(["mutation replayStart", "mutation replayCancel"]);
  });

  test("describes every type, field, argument and enum value", () => {
    const parts = ownTypes.flatMap((type) => {
      const hasFields = isObjectType(type) || isInterfaceType(type) || isInputObjectType(type);
      const members = hasFields ? Object.values(type.getFields()) : isEnumType(type) ? type.getValues() : [];
      return [type, ...members.flatMap((member) => [member, ...(member.args ?? [])])].map((part) => ({ type, part }));
    });
    expect(
      parts.filter(({ part }) => !part.description?.trim()).map(({ type, part }) => `${type.name} ${part.name}`),
    ).toEqual([]);
  });

  test("can find every type of Node by id", () => {
    const types = schema.getPossibleTypes(schema.getType("Node") as never).map(({ name }) => name);
    expect(types.toSorted()).toEqual([...NODE_FINDERS.keys()].toSorted());
  });

  test.each(
    Object.entries({
      EventType: Object.keys(EVENT_IS_ALERT),
      MachineState: MACHINE_STATES,
      HoldCode: HOLD_CODES,
      FindingKind: [...FINDING_REASONS.keys()],
      RemediationState: [...OPEN_REMEDIATION_STATES, ...CLOSED_REMEDIATION_STATES],
    }),
  )("has the model's values in %s", (name, values) => {
    const type = schema.getType(name);
    expect(isEnumType(type) && new Set(type.getValues().map(({ value }) => value))).toEqual(new Set(values));
  });
});

const FLEET_ADMIN: Grant[] = [{ role: "ADMIN", clusterSelector: null }];
const OUR_ADMIN: Grant[] = [{ role: "ADMIN", clusterSelector: { matchLabels: { team: "ours" } } }];

let service: TestService;
let feed: EventFeed;

async function run(on: GraphQLSchema, grants: Grant[], root: RootField, sample: Sampler, options = {}) {
  const { source, variables } = operationFor(on, root, sample, options);
  const contextValue = { ...service.backend, feed, caller: { name: "walker", grants, tokenId: null, expiresAt: null } };
  const result = await (root.operation === "subscription" ? subscribe : execute)({
    schema: on,
    document: parse(source),
    variableValues: variables,
    contextValue,
  });
  if (Symbol.asyncIterator in result) return result.return().then(() => ({ started: true, codes: [], messages: [] }));
  const errors = result.errors ?? [];
  return {
    data: result.data,
    codes: errors.map(({ originalError }) => originalError?.code ?? "FAULT"),
    messages: errors.map(({ message, path }) => `${path?.join(".")}: ${message}`),
  };
}

function policyFile(name: string, spec: object, timeoutSeconds = 300) {
  const checks = { unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds }] };
  return file({ kind: "HealthPolicy", metadata: { name }, spec: { checks, ...spec } });
}

function file(manifest: object) {
  return { name: "manifest.json", content: JSON.stringify({ apiVersion: "fleetmedic/v1", ...manifest }) };
}

async function must(mutation: string, input: object, fields = "") {
  const type = String(schema.getMutationType()!.getFields()[mutation]!.args[0]!.type).replace("!", "");
  const payload = await act(service, mutation, type, input, fields);
  expect(payload.userErrors).toEqual([]);
  return payload;
}

/** One of everything that a team can own, with the team's name in all of it. Returns their ids by type. */
async function seedTeam(team: string): Promise<Record<string, string>> {
  const clusterSelector = { matchLabels: { team } };
  const machine = `${team}-machine`;
  const repair = remediation(machine, { policy: { name: team, version: 1 } });
  const block = { checks: { nodeStartupTimeoutSeconds: 700 } };
  const part = {
    name: team,
    machineDeploymentClass: "worker",
    relation: "inherits" as const,
    classBlock: block,
    override: null,
    effective: block,
  };
  const check = {
    kind: "MachineHealthCheck",
    name: team,
    origin: team,
    selector: {},
    paused: false,
    sharedTimeoutSeconds: null,
    deliveredPolicy: null,
    warnings: [],
    ...block,
  };
  const facts = {
    ...clusterRecord([]).facts!,
    mirroredChecks: [check],
    topology: { className: team, classNamespace: team, classFound: true, parts: [part] },
  };
  const clusterId = await seedCluster(service, {
    name: team,
    namespace: team,
    labels: { team },
    mode: "APPROVE",
    machines: [
      {
        name: machine,
        state: "UNHEALTHY",
        pool: team,
        zone: team,
        holds: ["AWAITING_APPROVAL"],
        remediationId: repair.id,
      },
    ],
    record: { facts, outages: [{ zone: team, sinceAt: 0, message: team }] },
  });
  const { database } = service.backend;
  await database.$executeRaw`
    UPDATE registrations SET classes = classes || ${JSON.stringify([{ name: team, namespace: team, controlPlane: null, machineDeployments: [{ className: "worker", block }] }])}::jsonb`;
  const machineUid = repair.machineUid;
  const history = ["True", "False", "True"].map((status, index) => ({
    kind: "NODE" as const,
    machineUid,
    at: Date.now() - 3600_000 + index * 60_000,
    data: { node: nodeView(machine, [condition("Ready", status, team), condition(team, status)]), changes: [] },
  }));
  await write(service, clusterId, { remediations: [repair], history });
  await emit(service, [
    { message: team, clusterId, machine: { uid: machineUid, name: machine }, remediationId: repair.id },
    { message: team, type: "BUDGET_TRIPPED" },
    { message: team, clusterId, type: "OUTAGE_STARTED", ...raise("Outage", `${team}/outage`) },
  ]);
  const instructionId = randomUUID();
  await insertInstruction(database, clusterId, {
    id: instructionId,
    kind: "RESET_CHAIN",
    machineUid,
    actor: team,
    reason: team,
  });

  const incident = await database.incident.create({
    data: {
      id: randomUUID(),
      kind: "ZONE",
      factor: factorKey("ZONE", team),
      startedAt: new Date(),
      announceAt: new Date(),
      announced: true,
      endedAt: new Date(),
    },
  });
  // Each team is in every incident so far, so one incident is shared, and one is the last team's alone.
  for (const { id: incidentId } of await database.incident.findMany()) {
    const counts = { nodes: 3, failed: 2, mostFailed: 3, joinedAt: new Date() };
    await database.incidentMember.create({ data: { incidentId, clusterId, ...counts } });
  }

  const cluster = globalId("Cluster", clusterId);
  const budget = file({ kind: "RemediationBudget", metadata: { name: team }, spec: { limit: 3, clusterSelector } });
  await must("manifestsApply", { files: [policyFile(team, { clusterSelector, priority: 1 }), budget] });
  const files = [policyFile(team, { clusterSelector, priority: 1 }, 400)];
  const { hold } = await must("holdPlace", { clusterId: cluster, reason: team, durationSeconds: 3600 }, "hold { id }");
  const { rollout } = await must("rolloutStart", { files }, "rollout { id }");
  const { replay } = await must(
    "replayStart",
    { files, clusterSelector, fromAt: iso(Date.now() - 3600_000) },
    "replay { id }",
  );
  const { accessToken } = await must("tokenCreate", { name: team, role: "VIEWER" }, "accessToken { id }");
  const { receiver } = await must(
    "receiverCreate",
    { name: team, kind: "SLACK", url: "http://127.0.0.1:9/never-sent" },
    "receiver { id }",
  );
  const found = await service.query(
    `query ($team: String!, $cluster: ID) { healthPolicy(name: $team) { id activeVersion { id } } remediationBudget(name: $team) { id }
      auditLog(filter: { clusterId: $cluster }) { nodes { id } } registration(name: "main") { id }
      attention(filter: { clusterId: $cluster }) { nodes { id } }
      clusterClasses(filter: { name: $team }) { nodes { id } } }`,
    { team, cluster },
  );
  return {
    Cluster: cluster,
    AttentionItem: found.attention.nodes[0].id,
    Machine: globalId("Machine", `${clusterId}/${machineUid}`),
    Remediation: globalId("Remediation", repair.id),
    Instruction: globalId("Instruction", instructionId),
    OperatorHold: hold.id,
    Incident: globalId("Incident", incident.id),
    Rollout: rollout.id,
    Replay: replay.id,
    AccessToken: accessToken.id,
    Receiver: receiver.id,
    Registration: found.registration.id,
    HealthPolicy: found.healthPolicy.id,
    HealthPolicyVersion: found.healthPolicy.activeVersion.id,
    RemediationBudget: found.remediationBudget.id,
    ClusterClass: found.clusterClasses.nodes[0].id,
    AuditEntry: found.auditLog.nodes[0].id,
  };
}

/** Aims every argument at one team's things. */
function aimedAt(team: string, ids: Record<string, string>): Sampler {
  const files = [policyFile(team, { clusterSelector: { matchLabels: { team } }, priority: 1 }, 500)];
  return (name, rootField) => {
    if (name === "id" && rootField.startsWith("attention")) return ids.AttentionItem;
    if (name === "id") {
      const noun = /^[a-z]+/.exec(rootField)![0];
      return Object.entries(ids).find(([type]) => type.toLowerCase().endsWith(noun))?.[1] ?? ids.Cluster;
    }
    if (name === "name") return rootField === "machine" ? `${team}-machine` : team;
    if (rootField === "holdPlace" && name === "machineId") return undefined;
    const byName = {
      files,
      clusterId: ids.Cluster,
      machineId: ids.Machine,
      policy: team,
      durationSeconds: 60,
      machineDeploymentClass: "worker",
    };
    return name === "fromAt" ? iso(Date.now() - 3600_000) : byName[name];
  };
}

/** Leaves out what changes by itself: times, and cursors of the event log, which count all events. */
function steady(result: object): unknown {
  return JSON.parse(JSON.stringify(result, (key, value) => (/At$|^now$|^eventCursor$/.test(key) ? undefined : value)));
}

const queries = roots.filter(([, { operation, field }]) => operation === "query" && field.name !== "node");
const node = roots.find(([name]) => name === "query node")![1];
const before = new Map<string, unknown>();
let ours: Sampler;
let theirs: Sampler;
let theirIds: Record<string, string>;

beforeAll(async () => {
  service = await startService({ role: "api" });
  feed = new EventFeed(service.backend);
  onCleanup(() => feed.stop());
  await must("manifestsApply", { files: [policyFile("workers", {})] });
  ours = aimedAt("ours", await seedTeam("ours"));
  for (const [name, root] of queries)
    before.set(name, steady(await run(schema, OUR_ADMIN, root, ours, { deep: true })));
  theirIds = await seedTeam("zebra");
  theirs = aimedAt("zebra", theirIds);
}, 300_000);

describe("a caller without the role", () => {
  const tooLittle = (root: RootField): Grant[][] => {
    const { role, fleetWide } = ruleOf(root)!;
    const lower = ROLES.slice(0, ROLES.indexOf(role)).map((each) => [{ role: each, clusterSelector: null }]);
    return [[], ...lower, ...(fleetWide ? [OUR_ADMIN] : [])];
  };

  test.each(roots)("is refused %s", async (_, root) => {
    for (const grants of tooLittle(root)) expect((await run(schema, grants, root, ours)).codes).toEqual(["FORBIDDEN"]);
  });

  test.each(roots.filter(([, { operation }]) => operation === "mutation"))(
    "is refused %s by its service too",
    async (_, root) => {
      for (const grants of tooLittle(root))
        expect((await run(unguarded, grants, root, ours)).codes).toEqual(["FORBIDDEN"]);
    },
  );
});

describe("a fleet-wide admin", () => {
  test.each(queries)("can read every field under %s", async (_, root) => {
    expect((await run(schema, FLEET_ADMIN, root, theirs, { deep: true })).messages).toEqual([]);
  });

  test.each([
    "attention",
    "fleet",
    "clusters",
    "machines",
    "events",
    "remediations",
    "holds",
    "auditLog",
    "healthPolicies",
    "rollouts",
  ])("sees the other team under %s, so that there is something to hide", async (name) => {
    const [, root] = queries.find(([, { field }]) => field.name === name)!;
    expect(JSON.stringify(await run(schema, FLEET_ADMIN, root, theirs, { deep: true }))).toContain("zebra");
  });

  test("finds each thing by id", async () => {
    for (const [type, id] of Object.entries(theirIds)) {
      expect(await run(schema, FLEET_ADMIN, node, () => id), type).toMatchObject({
        data: { node: { __typename: type } },
      });
    }
  });
});

describe("an admin of one team's clusters", () => {
  test.each(queries)("gets from %s just what it got before another team existed", async (name, root) => {
    const after = steady(await run(schema, OUR_ADMIN, root, ours, { deep: true }));
    expect(JSON.stringify(after)).not.toContain("zebra");
    expect(after).toEqual(before.get(name));
  });

  test.each(queries)("learns nothing by aiming %s at the other team", async (_, root) => {
    const { data } = await run(schema, OUR_ADMIN, root, theirs, { deep: true });
    // A refusal may quote the manifest that the caller sent.
    expect(JSON.stringify(data ?? null, (key, value) => (key === "userErrors" ? undefined : value))).not.toContain(
      "zebra",
    );
  });

  test("finds none of the other team's things by id", async () => {
    for (const [type, id] of Object.entries(theirIds)) {
      expect(await run(schema, OUR_ADMIN, node, () => id), type).toEqual({
        data: { node: null },
        codes: [],
        messages: [],
      });
    }
  });

  test.each(
    roots.filter(
      ([, { field, operation }]) => operation === "subscription" && field.args.some(({ name }) => name === "id"),
    ),
  )("cannot start %s on the other team's", async (_, root) => {
    expect(await run(schema, OUR_ADMIN, root, theirs)).not.toHaveProperty("started");
    expect(await run(schema, FLEET_ADMIN, root, theirs)).toHaveProperty("started");
  });

  test.each(roots.filter(([, { operation }]) => operation === "mutation"))(
    "changes nothing by aiming %s at the other team",
    async (_, root) => {
      const audited = () => service.backend.database.auditEntry.count();
      const entries = await audited();
      const { data, codes } = await run(schema, OUR_ADMIN, root, theirs);
      const refusals = [...codes, ...(data?.[root.field.name]?.userErrors ?? []).map(({ code }) => code)];
      expect(refusals).not.toEqual([]);
      expect(refusals).not.toContain("FAULT");
      expect(await audited()).toBe(entries);
    },
  );
});
