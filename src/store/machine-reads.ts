import type { CoverageKind } from "../core/coverage.ts";
import type { LabelSelector } from "../core/model/basics.ts";
import type { MachineRecord } from "../core/model/record.ts";
import { type Decision, type HoldCode, MACHINE_STATES, type MachineState } from "../core/model/verdict.ts";
import { type WithinClusters, withinClustersSql } from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { jsonText } from "./json.ts";
import { type CommonOfRecord, type OwnOfRecord, unpackRecord } from "./packed-records.ts";
import { countRows, type Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { selectorSql } from "./selector.ts";
import { allOf, type Filter, given, instantOf, nameContains } from "./sql.ts";

export interface MachineKey {
  clusterId: number;
  uid: string;
}

export interface StoredMachine extends MachineKey, MachineRecord {
  name: string;
  zone: string | null;
}

export type MachineFilter = WithinClusters &
  Filter<{
    selector: LabelSelector;
    name: string;
    nodeName: string;
    search: string;
    pool: string;
    zone: string;
    states: MachineState[];
    reason: string;
    ready: boolean;
    actions: Decision["action"][];
    holdCodes: HoldCode[];
    budget: string;
    policy: string;
    coverage: CoverageKind[];
    presence: "PRESENT" | "GONE" | "ANY";
  }>;

export interface MachineSearch {
  scope: Scope;
  filter: MachineFilter;
  /** The clusters whose Machines count as `UNKNOWN`, whatever is stored. */
  unattendedIds: number[];
}

export type MachineOrder = "WORST_FIRST" | "NAME";
export type MachineSortKey = [rank: number, clusterId: number, name: string, uid: string];

const UNKNOWN_RANK = MACHINE_STATES.indexOf("UNKNOWN");

const COLUMNS = Prisma.sql`m.cluster_id AS "clusterId", m.zone, m.own, m.common, ${instantOf("m.gone_at")} AS "goneAt"`;

interface Row extends Pick<StoredMachine, "clusterId" | "zone" | "goneAt"> {
  own: OwnOfRecord;
  common: CommonOfRecord;
}

function machineOf({ clusterId, zone, own, common, goneAt }: Row): StoredMachine {
  const { observation, verdict, readiness, decision, memory } = unpackRecord(own, common, goneAt);
  const { uid, name } = observation.machine;
  return { clusterId, uid, name, zone, observation, verdict, readiness, decision, memory, goneAt };
}

const PRESENCE = {
  PRESENT: Prisma.sql`m.gone_at IS NULL`,
  GONE: Prisma.sql`m.gone_at IS NOT NULL`,
  ANY: null,
};

/** The terms that do not depend on whether a cluster is attended. */
function factsSql({ scope, filter }: MachineSearch): Prisma.Sql {
  return allOf(
    withinClustersSql(scope, filter, Prisma.sql`m.cluster_id`),
    PRESENCE[filter.presence ?? "PRESENT"],
    given(filter.selector, (selector) => selectorSql(Prisma.sql`m.labels`, selector)),
    given(filter.name, (name) => Prisma.sql`m.name = ${name}`),
    given(filter.nodeName, (name) => Prisma.sql`m.node_name = ${name}`),
    given(filter.search, (text) => Prisma.sql`${nameContains("m.name", text)} OR ${nameContains("m.node_name", text)}`),
    given(filter.pool, (pool) => Prisma.sql`m.pool = ${pool}`),
    given(filter.zone, (zone) => Prisma.sql`m.zone = ${zone}`),
    given(filter.actions, (actions) => Prisma.sql`m.action = ANY(${actions}::text[])`),
    given(filter.holdCodes, (codes) => Prisma.sql`m.action = 'HOLD' AND m.hold_codes && ${codes}::text[]`),
    given(filter.budget, (name) => Prisma.sql`m.action = 'HOLD' AND ${name} = ANY(m.waits_for_budgets)`),
    given(filter.policy, (name) => Prisma.sql`m.policy_name = ${name}`),
    given(filter.coverage, (kinds) => Prisma.sql`m.coverage = ANY(${kinds}::text[])`),
  );
}

/** The matches in parts, each with its own rank: one expression for both could not be read in an index's order. */
function partsOf(search: MachineSearch): { rank: Prisma.Sql; source: Prisma.Sql }[] {
  const { filter, unattendedIds } = search;
  const facts = factsSql(search);
  const isStale = Prisma.sql`m.gone_at IS NULL AND m.cluster_id = ANY(${unattendedIds}::int[])`;
  const asStored = allOf(
    unattendedIds.length > 0 ? Prisma.sql`NOT (${isStale})` : null,
    given(
      filter.states,
      (states) => Prisma.sql`m.state_rank = ANY(${states.map((state) => MACHINE_STATES.indexOf(state))}::smallint[])`,
    ),
    given(filter.reason, (reason) => Prisma.sql`m.reason = ${reason}`),
    given(filter.ready, (ready) => Prisma.sql`m.ready = ${ready}`),
  );
  const parts = [{ rank: Prisma.sql`m.state_rank`, source: Prisma.sql`machines m WHERE ${facts} AND ${asStored}` }];
  const wantsUnknown =
    (filter.states?.includes("UNKNOWN") ?? true) && !filter.ready && typeof filter.reason !== "string";
  if (unattendedIds.length === 0 || !wantsUnknown) return parts;
  const source = Prisma.sql`machines m WHERE ${facts} AND ${isStale}`;
  return [...parts, { rank: Prisma.raw(`${UNKNOWN_RANK}::smallint`), source }];
}

function afterSql(order: MachineOrder, rank: Prisma.Sql, [place, clusterId, name, uid]: MachineSortKey): Prisma.Sql {
  return order === "NAME"
    ? Prisma.sql`(m.name, m.cluster_id, m.uid) > (${name}, ${clusterId}, ${uid})`
    : Prisma.sql`(${rank}, m.cluster_id, m.name, m.uid) > (${place}::smallint, ${clusterId}, ${name}, ${uid})`;
}

export async function readMachines(
  read: Reader,
  search: MachineSearch,
  { order, after, limit }: { order: MachineOrder; after: MachineSortKey | null; limit: number },
): Promise<(StoredMachine & { rank: number })[]> {
  const sorted = Prisma.raw(order === "NAME" ? "name, cluster_id, uid" : "rank, cluster_id, name, uid");
  const keys = partsOf(search).map(
    ({ rank, source }) => Prisma.sql`(
      SELECT ${rank} AS rank, m.cluster_id, m.name, m.uid
      FROM ${source} AND ${allOf(given(after, (key) => afterSql(order, rank, key)))} ORDER BY ${sorted} LIMIT ${limit})`,
  );
  const rows = await read<Row & { rank: number }>(Prisma.sql`
    SELECT page.rank, ${COLUMNS}
    FROM (SELECT * FROM (${Prisma.join(keys, " UNION ALL ")}) parts ORDER BY ${sorted} LIMIT ${limit}) page
    JOIN machines m USING (cluster_id, name, uid) ORDER BY ${sorted}`);
  return rows.map((row) => ({ rank: row.rank, ...machineOf(row) }));
}

export async function countMachines(read: Reader, search: MachineSearch): Promise<number> {
  const { cluster: _name, clusterId: _id, clusterSelector: _selector, states, presence, ...others } = search.filter;
  if ((presence ?? "PRESENT") === "PRESENT" && Object.values(others).every((term) => (term ?? null) === null)) {
    return sumClusterCounts(read, search, states ?? MACHINE_STATES);
  }
  const counts = await Promise.all(partsOf(search).map(({ source }) => countRows(read, source)));
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Each cluster's counts are written with its Machines, so the usual filters need not visit those. */
async function sumClusterCounts(read: Reader, search: MachineSearch, states: readonly MachineState[]): Promise<number> {
  const columns = MACHINE_STATES.filter((state) => states.includes(state)).map((state) => `s.${state.toLowerCase()}`);
  const [row] = await read<{ count: number | null }>(Prisma.sql`
    SELECT sum(CASE WHEN s.cluster_id = ANY(${search.unattendedIds}::int[])
      THEN ${Prisma.raw(states.includes("UNKNOWN") ? "s.machines" : "0")} ELSE ${Prisma.raw(["0", ...columns].join(" + "))} END) AS count
    FROM cluster_statuses s JOIN clusters live ON live.id = s.cluster_id AND live.removed_at IS NULL
    WHERE ${withinClustersSql(search.scope, search.filter, Prisma.sql`s.cluster_id`)}`);
  return row?.count ?? 0;
}

export async function readMachinesByKey(read: Reader, scope: Scope, keys: MachineKey[]): Promise<StoredMachine[]> {
  const rows = await read<Row>(Prisma.sql`
    SELECT ${COLUMNS} FROM jsonb_to_recordset(${jsonText(keys)}::jsonb) AS wanted ("clusterId" int, uid text)
    JOIN machines m ON m.cluster_id = wanted."clusterId" AND m.uid = wanted.uid
    WHERE ${clusterInScopeSql(scope, Prisma.sql`m.cluster_id`)}`);
  return rows.map(machineOf);
}

/** Machines that exist first, then the latest to go; within each, a match on the Machine's own name first. */
export async function readMachinesNamed(
  read: Reader,
  scope: Scope,
  name: string,
  within: WithinClusters,
  limit: number,
): Promise<StoredMachine[]> {
  const rows = await read<Row>(Prisma.sql`
    SELECT ${COLUMNS} FROM machines m
    WHERE (m.name = ${name} OR m.node_name = ${name}) AND ${withinClustersSql(scope, within, Prisma.sql`m.cluster_id`)}
    ORDER BY m.gone_at DESC NULLS FIRST, m.name <> ${name}, m.cluster_id LIMIT ${limit}`);
  return rows.map(machineOf);
}
