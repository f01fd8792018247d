import { batchesOf } from "../core/lists.ts";
import type { Changes, ClusterRecord, HistoryEntry, MachineRecord } from "../core/model/record.ts";
import type { DirectiveResult, Remediation } from "../core/model/remediation.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import { type Db, Prisma } from "./database.ts";
import { jsonText, timestampText } from "./json.ts";
import { packEntry, packRecord } from "./packed-records.ts";

export interface ClusterChanges {
  clusterId: number;
  changes: Changes;
}

// Bounds the size of one statement, and so how long the event loop is held while it is encoded.
const ROWS_PER_STATEMENT = 1000;

/** Writes everything but the events, which `appendEvents` takes last. A statement for each table, not for each row. */
export async function writeChanges(tx: Db, batch: readonly ClusterChanges[]): Promise<void> {
  async function write<Item, Row>(
    itemsOf: (changes: Changes) => Item[],
    rowOf: (item: Item, clusterId: number) => Row,
    statement: (tx: Db, rows: Row[]) => Promise<unknown>,
  ): Promise<void> {
    const rows = batch.flatMap(({ clusterId, changes }) => itemsOf(changes).map((item) => rowOf(item, clusterId)));
    for (const part of batchesOf(rows, ROWS_PER_STATEMENT)) await statement(tx, part);
  }
  await write(({ cluster }) => (cluster ? [cluster] : []), statusRow, upsertStatuses);
  await write(({ machines }) => machines, machineRow, upsertMachines);
  await write(({ remediations }) => remediations, remediationRow, upsertRemediations);
  await write(({ history }) => history, historyRow, insertHistory);
  await write(({ directives }) => directives, directiveRow, answerDirectives);
}

/** A row whose large JSON values travel apart from the rest, since Postgres would parse them three times within it. */
interface WideRow {
  narrow: object;
  wide: unknown[];
}

/** The rows, with the columns given and then their wide values as text. */
function wideRowsSql(rows: WideRow[], columns: Prisma.Sql): Prisma.Sql {
  const wideColumns = (rows[0]?.wide ?? []).map((_, place) => {
    const lines = rows.map(({ wide }) => jsonText(wide[place])).join("\n");
    return Prisma.sql`string_to_table(${lines}::text, chr(10))`;
  });
  return Prisma.sql`ROWS FROM (
    json_to_recordset(${jsonText(rows.map(({ narrow }) => narrow))}::json) AS (${columns}), ${Prisma.join(wideColumns)}
  )`;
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

function upsertStatuses(tx: Db, rows: object[]): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO cluster_statuses SELECT * FROM jsonb_populate_recordset(NULL::cluster_statuses, ${jsonText(rows)}::jsonb)
    ON CONFLICT (cluster_id) DO UPDATE SET view = excluded.view, machines = excluded.machines,
      unhealthy = excluded.unhealthy, unknown = excluded.unknown, suspect = excluded.suspect,
      pending = excluded.pending, deleting = excluded.deleting, healthy = excluded.healthy,
      skipped = excluded.skipped, unchecked = excluded.unchecked, ready = excluded.ready, held = excluded.held,
      outages = excluded.outages, record = excluded.record`;
}

function machineRow(record: MachineRecord, clusterId: number): WideRow {
  const { observation, verdict, readiness, decision } = record;
  const { machine, node } = observation;
  const source = verdict.checks[0]?.source;
  const policy = source?.kind === "policy" ? source : null;
  const { own, common } = packRecord(record);
  const narrow = {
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
  };
  return { narrow, wide: [own, common] };
}

const MACHINE_COLUMNS = {
  cluster_id: "int",
  uid: "text",
  name: "text",
  node_name: "text",
  pool: "text",
  zone: "text",
  labels: "jsonb",
  state: "text",
  state_rank: "smallint",
  reason: "text",
  ready: "boolean",
  action: "text",
  hold_codes: "text[]",
  policy_name: "text",
  policy_version: "int",
  gone_at: "timestamptz",
};

function upsertMachines(tx: Db, rows: WideRow[]): Promise<number> {
  const names = Prisma.raw(Object.keys(MACHINE_COLUMNS).join());
  const typed = Prisma.raw(
    Object.entries(MACHINE_COLUMNS)
      .map((column) => column.join(" "))
      .join(),
  );
  return tx.$executeRaw`
    INSERT INTO machines (${names}, own, common)
    SELECT ${names}, own::json, common::json FROM ${wideRowsSql(rows, typed)} AS given (${names}, own, common)
    ON CONFLICT (cluster_id, uid) DO UPDATE SET name = excluded.name, node_name = excluded.node_name,
      pool = excluded.pool, zone = excluded.zone, labels = excluded.labels, state = excluded.state,
      state_rank = excluded.state_rank, reason = excluded.reason, ready = excluded.ready, action = excluded.action,
      hold_codes = excluded.hold_codes, policy_name = excluded.policy_name,
      policy_version = excluded.policy_version, gone_at = excluded.gone_at, own = excluded.own,
      common = excluded.common`;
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

function upsertRemediations(tx: Db, rows: object[]): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO remediations SELECT * FROM jsonb_populate_recordset(NULL::remediations, ${jsonText(rows)}::jsonb)
    ON CONFLICT (id) DO UPDATE SET state = excluded.state, policy_name = excluded.policy_name,
      policy_version = excluded.policy_version, started_at = excluded.started_at, closed_at = excluded.closed_at,
      record = excluded.record`;
}

function historyRow(entry: HistoryEntry, clusterId: number): WideRow {
  const { machineUid, at, kind, data, common = null, changes = null } = packEntry(entry);
  return {
    narrow: { cluster_id: clusterId, uid: machineUid, at: timestampText(at), kind },
    wide: [data, common, changes],
  };
}

function insertHistory(tx: Db, rows: WideRow[]): Promise<number> {
  return tx.$executeRaw`
    INSERT INTO history (cluster_id, machine_uid, at, kind, data, common, changes)
    SELECT cluster_id, uid, at, kind, data::json, nullif(common, 'null')::json, nullif(changes, 'null')::json
    FROM ${wideRowsSql(rows, Prisma.sql`cluster_id int, uid text, at timestamptz, kind text`)}
      AS given (cluster_id, uid, at, kind, data, common, changes)`;
}

function directiveRow({ id, refusal, remediationId }: DirectiveResult): object {
  return { id, refusal, remediation_id: remediationId };
}

function answerDirectives(tx: Db, rows: object[]): Promise<number> {
  return tx.$executeRaw`
    UPDATE directives d SET taken_at = now(), refusal = answer.refusal, remediation_id = answer.remediation_id
    FROM jsonb_populate_recordset(NULL::directives, ${jsonText(rows)}::jsonb) AS answer WHERE d.id = answer.id`;
}
