import type { Changes, ClusterRecord, HistoryEntry, MachineRecord } from "../core/model/record.ts";
import type { DirectiveResult, Remediation } from "../core/model/remediation.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import type { Db } from "./database.ts";
import { jsonText, timestampText } from "./json.ts";

export interface ClusterChanges {
  clusterId: number;
  changes: Changes;
}

// Bounds the size of one statement, and so how long the event loop is held while it is encoded.
const ROWS_PER_STATEMENT = 1000;

/** Writes everything but the events, which `appendEvents` takes last. A statement for each table, not for each row. */
export async function writeChanges(tx: Db, batch: readonly ClusterChanges[]): Promise<void> {
  async function write<T>(
    itemsOf: (changes: Changes) => T[],
    rowOf: (item: T, clusterId: number) => object,
    statement: (tx: Db, rows: string) => Promise<unknown>,
  ): Promise<void> {
    const rows = batch.flatMap(({ clusterId, changes }) => itemsOf(changes).map((item) => rowOf(item, clusterId)));
    for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
      await statement(tx, jsonText(rows.slice(start, start + ROWS_PER_STATEMENT)));
    }
  }
  await write(({ cluster }) => (cluster ? [cluster] : []), statusRow, upsertStatuses);
  await write(({ machines }) => machines, machineRow, upsertMachines);
  await write(({ remediations }) => remediations, remediationRow, upsertRemediations);
  await write(({ history }) => history, historyRow, insertHistory);
  await write(({ directives }) => directives, directiveRow, answerDirectives);
}

function statusRow(record: ClusterRecord, clusterId: number): object {
  const { byState, ready, held } = record.counts;
  return {
    cluster_id: clusterId,
    view: record.view.kind,
    machines: MACHINE_STATES.reduce((sum, state) => sum + byState[state], 0),
    ...Object.fromEntries(MACHINE_STATES.map((state) => [state.toLowerCase(), byState[state]])),
    ready,
    held,
    outages: record.outages.length,
    record,
  };
}

function upsertStatuses(tx: Db, rows: string): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO cluster_statuses SELECT * FROM jsonb_populate_recordset(NULL::cluster_statuses, ${rows}::jsonb)
    ON CONFLICT (cluster_id) DO UPDATE SET view = excluded.view, machines = excluded.machines,
      unhealthy = excluded.unhealthy, unknown = excluded.unknown, suspect = excluded.suspect,
      pending = excluded.pending, deleting = excluded.deleting, healthy = excluded.healthy,
      skipped = excluded.skipped, unchecked = excluded.unchecked, ready = excluded.ready, held = excluded.held,
      outages = excluded.outages, record = excluded.record`;
}

function machineRow(record: MachineRecord, clusterId: number): object {
  const { observation, verdict, readiness, decision, memory } = record;
  const { machine, node } = observation;
  const source = verdict.checks[0]?.source;
  const policy = source?.kind === "policy" ? source : null;
  return {
    cluster_id: clusterId,
    uid: machine.uid,
    name: machine.name,
    node_name: machine.nodeName,
    pool: machine.pool,
    zone: (node.kind === "present" ? node.facts.zone : null) ?? machine.failureDomain,
    labels: machine.labels,
    state: verdict.state,
    state_rank: MACHINE_STATES.indexOf(verdict.state),
    reason: verdict.reason,
    ready: readiness.status === "True",
    action: decision.action,
    hold_codes: decision.holds.map((hold) => hold.code),
    policy_name: policy?.name,
    policy_version: policy?.version,
    observation,
    verdict,
    readiness,
    decision,
    memory,
    gone_at: timestampText(record.goneAt),
  };
}

function upsertMachines(tx: Db, rows: string): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO machines SELECT * FROM jsonb_populate_recordset(NULL::machines, ${rows}::jsonb)
    ON CONFLICT (cluster_id, uid) DO UPDATE SET name = excluded.name, node_name = excluded.node_name,
      pool = excluded.pool, zone = excluded.zone, labels = excluded.labels, state = excluded.state,
      state_rank = excluded.state_rank, reason = excluded.reason, ready = excluded.ready, action = excluded.action,
      hold_codes = excluded.hold_codes, policy_name = excluded.policy_name,
      policy_version = excluded.policy_version, observation = excluded.observation, verdict = excluded.verdict,
      readiness = excluded.readiness, decision = excluded.decision, memory = excluded.memory,
      gone_at = excluded.gone_at`;
}

function remediationRow(record: Remediation, clusterId: number): object {
  return {
    id: record.id,
    cluster_id: clusterId,
    machine_uid: record.machineUid,
    machine_name: record.machineName,
    state: record.state,
    policy_name: record.policy?.name,
    policy_version: record.policy?.version,
    proposed_at: timestampText(record.proposedAt),
    started_at: timestampText(record.startedAt),
    closed_at: timestampText(record.closedAt),
    record,
  };
}

function upsertRemediations(tx: Db, rows: string): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO remediations SELECT * FROM jsonb_populate_recordset(NULL::remediations, ${rows}::jsonb)
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, policy_name = excluded.policy_name,
      policy_version = excluded.policy_version, started_at = excluded.started_at, closed_at = excluded.closed_at,
      record = excluded.record`;
}

function historyRow({ machineUid, at, kind, data }: HistoryEntry, clusterId: number): object {
  return { cluster_id: clusterId, machine_uid: machineUid, at: timestampText(at), kind, data };
}

function insertHistory(tx: Db, rows: string): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO history (cluster_id, machine_uid, at, kind, data)
    SELECT cluster_id, machine_uid, at, kind, data FROM jsonb_populate_recordset(NULL::history, ${rows}::jsonb)`;
}

function directiveRow({ id, refusal, remediationId }: DirectiveResult): object {
  return { id, refusal, remediation_id: remediationId };
}

function answerDirectives(tx: Db, rows: string): Promise<number> {
  return tx.$executeRaw`
    UPDATE directives d SET taken_at = now(), refusal = answer.refusal, remediation_id = answer.remediation_id
    FROM jsonb_populate_recordset(NULL::directives, ${rows}::jsonb) AS answer WHERE d.id = answer.id`;
}
