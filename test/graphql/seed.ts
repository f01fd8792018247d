import { randomUUID } from "node:crypto";
import { COVERAGE_KINDS, coverageKindOf } from "../../src/core/coverage.ts";
import type { Labels, Mode } from "../../src/core/model/basics.ts";
import type { FleetEvent } from "../../src/core/model/event.ts";
import type { Condition, NodeView } from "../../src/core/model/facts.ts";
import type { Changes, ClusterRecord, MachineRecord } from "../../src/core/model/record.ts";
import type { Remediation } from "../../src/core/model/remediation.ts";
import { type HoldCode, MACHINE_STATES, type MachineState } from "../../src/core/model/verdict.ts";
import { writeChanges } from "../../src/store/changes.ts";
import { deriveClusterSettings } from "../../src/store/cluster-settings.ts";
import { inTransaction } from "../../src/store/database.ts";
import { appendEvents, fleetEvent } from "../../src/store/event-log.ts";
import { ensureHistoryPartitions } from "../../src/store/history-partitions.ts";
import { clusterFacts, machineFacts, nodeFacts } from "../core/facts.ts";
import type { TestService } from "../support/service.ts";

// Rows as a worker would write them, for a service that runs none.

export const T0 = Date.parse("2026-01-05T12:00:00Z");
export const iso = (at: number) => new Date(at).toISOString();

export interface MachineSeed {
  name: string;
  state?: MachineState;
  pool?: string | null;
  zone?: string;
  labels?: Labels;
  message?: string;
  holds?: HoldCode[];
  goneAt?: number;
  remediationId?: string;
}

export function condition(type: string, status: string, message = ""): Condition {
  return { type, status, reason: "Reported", message, lastTransitionAt: T0 };
}

export function nodeView(name: string, conditions: Condition[], zone: string | null = null): NodeView {
  return { kind: "present", facts: nodeFacts(name, { uid: `uid-${name}`, createdAt: T0, conditions, zone }) };
}

export function machineRecord(seed: MachineSeed): MachineRecord {
  const { name, state = "HEALTHY", pool = "workers", labels = {}, holds = [] } = seed;
  const healthy = state === "HEALTHY";
  const reason = state === "UNHEALTHY" ? "UnhealthyNode" : null;
  const finding = {
    kind: "NODE_CONDITION" as const,
    rule: "Ready=False",
    subject: "Ready",
    message: `${name} is not ready`,
    sinceAt: T0,
    timeoutSeconds: 300,
    deadlineAt: T0 + 300_000,
    fired: state === "UNHEALTHY",
    alertOnly: false,
  };
  const source = { kind: "policy" as const, name: "workers", version: 1, origin: "HealthPolicy workers" };
  const deadlineAt = state === "SUSPECT" ? finding.deadlineAt : null;
  const check = { source, state, reason, deadlineAt, findings: healthy ? [] : [finding], warnings: [] };
  return {
    observation: {
      machine: machineFacts(name, {
        uid: `uid-${name}`,
        createdAt: T0,
        labels,
        conditions: [condition("InfrastructureReady", "True")],
        nodeName: `node-${name}`,
        pool,
        infrastructureReadyAt: T0,
      }),
      node: nodeView(`node-${name}`, [condition("Ready", healthy ? "True" : "False")], seed.zone),
    },
    verdict: {
      state,
      reason,
      message: seed.message ?? `${name} is ${state}`,
      sinceAt: T0,
      deadlineAt,
      checks: [check],
    },
    readiness: { status: healthy ? "True" : "False", message: healthy ? "" : "The Node is not Ready." },
    decision: {
      action: holds.length > 0 ? "HOLD" : "NONE",
      message: "",
      holds: holds.map((code) => ({ code, message: `held by ${code}`, untilAt: null, endsWhen: "later" })),
      steps: holds.length > 0 ? [{ action: "Replace" }] : [],
      remediationId: seed.remediationId ?? null,
    },
    memory: {},
    goneAt: seed.goneAt ?? null,
  };
}

export function clusterRecord(machines: MachineRecord[], rest: Partial<ClusterRecord> = {}): ClusterRecord {
  const present = machines.filter(({ goneAt }) => goneAt === null);
  const byState = MACHINE_STATES.map((state) => [
    state,
    present.filter(({ verdict }) => verdict.state === state).length,
  ]);
  return {
    view: { kind: "fresh", sinceAt: T0 },
    facts: clusterFacts({ infrastructureReadyAt: T0, controlPlaneInitializedAt: T0 }),
    problems: [],
    outages: [],
    counts: {
      byState: Object.fromEntries(byState),
      byCoverage: Object.fromEntries(
        COVERAGE_KINDS.map((kind) => [kind, present.filter((each) => coverageKindOf(each) === kind).length]),
      ),
      ready: present.filter(({ readiness }) => readiness.status === "True").length,
      held: present.filter(({ decision }) => decision.action === "HOLD").length,
    },
    judgedWith: {},
    memory: {},
    ...rest,
  };
}

export function remediation(machineName: string, rest: Partial<Remediation> = {}): Remediation {
  return {
    id: randomUUID(),
    machineUid: `uid-${machineName}`,
    machineName,
    pool: "workers",
    state: "PROPOSED",
    message: "Waiting for approval.",
    policy: { name: "workers", version: 1 },
    reason: "UnhealthyNode",
    evidence: [],
    steps: [{ action: "Replace" }],
    runs: [],
    pendingWrite: null,
    requestedBy: null,
    approvedBy: null,
    overrides: [],
    predecessorId: null,
    retries: 0,
    replacement: null,
    proposedAt: T0,
    startedAt: null,
    closedAt: null,
    ...rest,
  };
}

export interface ClusterSeed {
  name: string;
  namespace?: string;
  registration?: string;
  labels?: Labels;
  mode?: Mode;
  machines?: MachineSeed[];
  record?: Partial<ClusterRecord>;
  /** False: its worker was last seen an hour ago. */
  attended?: boolean;
}

export async function seedCluster(service: TestService, seed: ClusterSeed): Promise<number> {
  const { database } = service.backend;
  const { name, namespace = "default", registration = "main", attended = true } = seed;
  const worker = attended ? "worker-alive" : "worker-dead";
  const seenAt = new Date(Date.now() + (attended ? 1 : -1) * 3600_000);
  const data = { id: worker, hostname: "host", startedAt: new Date(T0), seenAt };
  await database.worker.createMany({ data, skipDuplicates: true });
  const { id: registrationId } =
    (await database.registration.findFirst({ where: { name: registration } })) ??
    (await database.registration.create({
      data: {
        name: registration,
        provider: "CLUSTER_API",
        management: true,
        server: `https://${registration}.invalid`,
        mode: "OBSERVE",
        labels: {},
        method: "WATCH",
        pollIntervalSeconds: 60,
      },
    }));
  const { id } = await database.cluster.create({
    data: {
      registrationId,
      uid: randomUUID(),
      name,
      namespace,
      sourceLabels: seed.labels,
      ownMode: seed.mode,
      ownerId: worker,
    },
  });
  await deriveClusterSettings(database, registrationId);
  const machines = (seed.machines ?? []).map(machineRecord);
  await write(service, id, { cluster: clusterRecord(machines, seed.record), machines });
  return id;
}

export async function write({ backend }: TestService, clusterId: number, given: Partial<Changes>): Promise<void> {
  const changes = {
    cluster: null,
    machines: [],
    remediations: [],
    history: [],
    events: [],
    instructions: [],
    ...given,
  };
  await ensureHistoryPartitions(
    backend.database,
    changes.history.map(({ at }) => at),
  );
  await inTransaction(backend.database, (tx) => writeChanges(tx, [{ clusterId, changes }]));
}

export async function emit({ backend }: TestService, events: Partial<FleetEvent>[]): Promise<void> {
  const whole = events.map((event) => fleetEvent({ type: "VERDICT_CHANGED", message: "", occurredAt: T0, ...event }));
  await inTransaction(backend.database, (tx) => appendEvents(tx, whole));
  backend.broker.wakeups.send("events");
}

export async function createToken(
  service: TestService,
  name: string,
  role: string,
  rest: object = {},
): Promise<string> {
  const source =
    "mutation ($input: TokenCreateInput!) { tokenCreate(input: $input) { secret userErrors { message } } }";
  return (await service.mutate(source, { input: { name, role, ...rest } })).secret;
}

/** Runs a mutation that takes one input, and gives its payload with the user errors left in. */
export async function act(
  service: TestService,
  mutation: string,
  type: string,
  input: object,
  fields = "",
  token?: string,
) {
  const source = `mutation ($input: ${type}!) { ${mutation}(input: $input) { ${fields} userErrors { code field message } } }`;
  return (await service.query(source, { input }, token))[mutation];
}
