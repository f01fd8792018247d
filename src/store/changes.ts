import { COVERAGE_KINDS, coverageKindOf } from "../core/coverage.ts";
import { batchesOf } from "../core/lists.ts";
import type { Changes, ClusterRecord, HistoryEntry, MachineRecord } from "../core/model/record.ts";
import type { InstructionResult, Remediation } from "../core/model/remediation.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import { coverageColumn } from "./cluster-sql.ts";
import { type SqlDb, Prisma } from "./database.ts";
import { insertFaultLabels, upsertFaults } from "./faults/records.ts";
import { jsonText, timestampText } from "./json.ts";
import { JsonColumn } from "./json-column.ts";
import { packEntry, packRecord } from "./packed-records.ts";
import { asOneStatement } from "./sql.ts";

export interface ClusterChanges {
  clusterId: number;
  changes: Changes;
}

interface Placed<Item> {
  clusterId: number;
  item: Item;
}

// Bounds the size of one statement, and so how long the event loop is held while it is encoded.
const ROWS_PER_STATEMENT = 1000;

interface Part {
  rows: number;
  /** Encodes the rows, which is put off until their statement is sent. */
  sql: () => Prisma.Sql;
}

/** Writes everything but the events, which `appendEvents` takes last. */
export async function writeChanges(tx: SqlDb, batch: readonly ClusterChanges[]): Promise<void> {
  function partsOf<Item>(itemsOf: (changes: Changes) => Item[], sqlOf: (items: Placed<Item>[]) => Prisma.Sql): Part[] {
    const items = batch.flatMap(({ clusterId, changes }) => itemsOf(changes).map((item) => ({ clusterId, item })));
    return Array.from(batchesOf(items, ROWS_PER_STATEMENT), (part) => ({ rows: part.length, sql: () => sqlOf(part) }));
  }
  const parts = [
    ...partsOf(({ cluster }) => (cluster ? [cluster] : []), upsertStatuses),
    ...partsOf(({ machines }) => machines, upsertMachines),
    ...partsOf(({ remediations }) => remediations, upsertRemediations),
    ...partsOf(({ history }) => history, insertHistory),
    ...partsOf(({ instructions }) => instructions, answerInstructions),
    ...partsOf(({ faults = [] }) => faults, upsertFaults),
    ...partsOf(({ faults = [] }) => faults.filter(({ labels }) => labels), insertFaultLabels),
  ];
  // Most changes are small, and then round trips cost more than the rows.
  const isSmall = parts.length > 1 && parts.reduce((sum, { rows }) => sum + rows, 0) <= ROWS_PER_STATEMENT;
  if (isSmall) await tx.$executeRaw(asOneStatement(parts.map(({ sql }) => sql())));
  else for (const { sql } of parts) await tx.$executeRaw(sql());
}

function statusRow({ clusterId, item: record }: Placed<ClusterRecord>): object {
  const { byState, byCoverage, ready, held } = record.counts;
  return {
    cluster_id: clusterId,
    view: record.view.kind,
    machines: MACHINE_STATES.reduce((sum, state) => sum + byState[state], 0),
    ...Object.fromEntries(MACHINE_STATES.map((state) => [state.toLowerCase(), byState[state]])),
    ...Object.fromEntries(COVERAGE_KINDS.map((kind) => [coverageColumn(kind), byCoverage[kind]])),
    ready,
    held,
    outages: record.outages.length,
    record,
  };
}

const REPLACED_COVERAGE = Prisma.raw(
  COVERAGE_KINDS.map(coverageColumn)
    .map((name) => `${name} = excluded.${name}`)
    .join(", "),
);

function upsertStatuses(records: Placed<ClusterRecord>[]): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO cluster_statuses SELECT * FROM jsonb_populate_recordset(NULL::cluster_statuses, ${jsonText(records.map(statusRow))}::jsonb)
    ON CONFLICT (cluster_id) DO UPDATE SET view = excluded.view, machines = excluded.machines,
      unhealthy = excluded.unhealthy, unknown = excluded.unknown, suspect = excluded.suspect,
      pending = excluded.pending, deleting = excluded.deleting, healthy = excluded.healthy,
      skipped = excluded.skipped, unchecked = excluded.unchecked, ready = excluded.ready, held = excluded.held,
      ${REPLACED_COVERAGE}, outages = excluded.outages, record = excluded.record`;
}

/** With their types, the columns that each write of a Machine replaces with the value in its row. */
const MACHINE_COLUMNS = `name text, node_name text, pool text, zone text, labels jsonb, state text, state_rank smallint,
  reason text, ready boolean, action text, hold_codes text[], policy_name text, policy_version int, gone_at timestamptz,
  stand_in boolean, topology_part jsonb, created_ms float8, infrastructure_ready_ms float8, waits_for_budgets text[],
  has_inheritable_memory boolean, coverage text`;
const MACHINE_COLUMN_NAMES = MACHINE_COLUMNS.split(",").map((column) => column.trim().split(" ")[0]);

function machineRow({ clusterId, item: record }: Placed<MachineRecord>, owns: JsonColumn, commons: JsonColumn): object {
  const { observation, verdict, readiness, decision, memory } = record;
  const { machine, node } = observation;
  const source = verdict.checks[0]?.source;
  const policy = source?.kind === "policy" ? source : null;
  const { own, common } = packRecord(record);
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
    gone_at: timestampText(record.goneAt),
    stand_in: machine.standIn,
    topology_part: machine.topologyPart,
    created_ms: machine.createdAt,
    infrastructure_ready_ms: machine.infrastructureReadyAt,
    joined_ms: node.kind === "present" ? node.facts.createdAt : null,
    waits_for_budgets: memory.waitsForBudgets ?? [],
    has_inheritable_memory: Boolean(memory.stop ?? memory.chain ?? memory.strayMarks),
    coverage: coverageKindOf(record),
    own: owns.placeOf(own),
    common: commons.placeOf(common),
  };
}

function upsertMachines(records: Placed<MachineRecord>[]): Prisma.Sql {
  const [owns, commons] = [new JsonColumn(), new JsonColumn()];
  const rows = jsonText(records.map((record) => machineRow(record, owns, commons)));
  const names = Prisma.raw(MACHINE_COLUMN_NAMES.join(", "));
  const replaced = Prisma.raw(MACHINE_COLUMN_NAMES.map((name) => `${name} = excluded.${name}`).join(", "));
  return Prisma.sql`
    INSERT INTO machines (cluster_id, uid, ${names}, joined_ms, own, common)
    SELECT cluster_id, uid, ${names}, joined_ms, ${owns.sql}[own], ${commons.sql}[common]
    FROM json_to_recordset(${rows}::json)
      AS given (cluster_id int, uid text, ${Prisma.raw(MACHINE_COLUMNS)}, joined_ms float8, own int, common int)
    ON CONFLICT (cluster_id, uid) DO UPDATE SET ${replaced},
      joined_ms = coalesce(machines.joined_ms, excluded.joined_ms), own = excluded.own, common = excluded.common`;
}

function remediationRow({ clusterId, item: record }: Placed<Remediation>): object {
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

function upsertRemediations(records: Placed<Remediation>[]): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO remediations SELECT * FROM jsonb_populate_recordset(NULL::remediations, ${jsonText(records.map(remediationRow))}::jsonb)
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, policy_name = excluded.policy_name,
      policy_version = excluded.policy_version, started_at = excluded.started_at, closed_at = excluded.closed_at,
      machine_uid = excluded.machine_uid, record = excluded.record`;
}

function insertHistory(entries: Placed<HistoryEntry>[]): Prisma.Sql {
  const [datas, commons, differences] = [new JsonColumn(), new JsonColumn(), new JsonColumn()];
  const rows = entries.map(({ clusterId, item }) => {
    const { machineUid, at, kind, data, common, changes } = packEntry(item);
    return {
      cluster_id: clusterId,
      uid: machineUid,
      at: timestampText(at),
      kind,
      data: datas.placeOf(data),
      common: common ? commons.placeOf(common) : undefined,
      changes: changes ? differences.placeOf(changes) : undefined,
    };
  });
  return Prisma.sql`
    INSERT INTO history (cluster_id, machine_uid, at, kind, data, common, changes)
    SELECT cluster_id, uid, at, kind, ${datas.sql}[data], ${commons.sql}[common], ${differences.sql}[changes]
    FROM json_to_recordset(${jsonText(rows)}::json)
      AS given (cluster_id int, uid text, at timestamptz, kind text, data int, common int, changes int)`;
}

function answerInstructions(results: Placed<InstructionResult>[]): Prisma.Sql {
  const rows = results.map(({ item }) => ({ id: item.id, refusal: item.refusal, remediation_id: item.remediationId }));
  return Prisma.sql`
    UPDATE instructions d SET taken_at = now(), refusal = answer.refusal, remediation_id = answer.remediation_id
    FROM jsonb_populate_recordset(NULL::instructions, ${jsonText(rows)}::jsonb) AS answer WHERE d.id = answer.id`;
}
