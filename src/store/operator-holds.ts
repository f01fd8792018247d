import type { Instant, LabelSelector } from "../core/model/basics.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { COVERS_MACHINE, HELD_MACHINE, IN_FORCE, reachesCluster } from "./hold-coverage.ts";
import { toNullableJson } from "./json.ts";
import { countRows, type Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope, scopeSql } from "./scope.ts";
import { allOf, type Filter, given, instantOf, newestFirst, type Slice } from "./sql.ts";
import { storedSelectorConfined, storedSelectorMatches } from "./stored-selector.ts";

/** What a hold covers. Each field that is set narrows it. */
export interface Placement {
  clusterId: number | null;
  clusterSelector: LabelSelector | null;
  pool: string | null;
  zone: string | null;
  selector: LabelSelector | null;
  machineUid: string | null;
}

export const WHOLE_FLEET: Placement = {
  clusterId: null,
  clusterSelector: null,
  pool: null,
  zone: null,
  selector: null,
  machineUid: null,
};

export type LiftableBy = "OPERATOR" | "ADMIN" | "FLEET_ADMIN";

export interface NewHold extends Placement {
  id: string;
  actor: string;
  reason: string;
  createdAt: Instant;
  startsAt: Instant;
  expiresAt: Instant;
  silence: boolean;
  liftableBy: LiftableBy;
}

export interface HoldView extends NewHold {
  target: "FLEET" | "CLUSTER" | "POOL" | "MACHINE" | "SELECTION";
  active: boolean;
  /** Its start has not been announced, so it has raised no alert. */
  awaitsStart: boolean;
  liftedAt: Instant | null;
  liftedBy: string | null;
}

export type HoldFilter = Filter<{
  id: string;
  clusterId: number;
  targets: HoldView["target"][];
  active: boolean;
  includeEnded: boolean;
}>;

/** In force, or yet to start. */
const IS_OPEN = Prisma.sql`(h.lifted_at IS NULL AND h.expires_at > now())`;
const TARGET = Prisma.sql`CASE WHEN num_nonnulls(h.cluster_selector, h.zone, h.selector) > 0 THEN 'SELECTION'
  WHEN h.cluster_id IS NULL THEN 'FLEET' WHEN h.machine_uid IS NOT NULL THEN 'MACHINE'
  WHEN h.pool IS NOT NULL THEN 'POOL' ELSE 'CLUSTER' END`;

/** An expiry that was announced is stored as a lifting by nobody, which readers do not see as one. */
const AWAITS_ANNOUNCEMENT = Prisma.sql`h.lifted_at IS NULL AND h.expires_at <= now()`;
const HAS_STARTED_UNANNOUNCED = Prisma.sql`h.awaits_start AND ${IN_FORCE}`;
const COLUMNS = Prisma.sql`h.id, h.cluster_id AS "clusterId", h.pool, ${HELD_MACHINE} AS "machineUid",
  h.cluster_selector AS "clusterSelector", h.zone, h.selector, h.actor, h.reason, h.silence,
  h.liftable_by AS "liftableBy", h.awaits_start AS "awaitsStart",
  ${TARGET} AS target, ${IN_FORCE} AS active, ${instantOf("h.created_at")} AS "createdAt",
  coalesce(${instantOf("h.starts_at")}, ${instantOf("h.created_at")}) AS "startsAt",
  ${instantOf("h.expires_at")} AS "expiresAt", h.lifted_by AS "liftedBy",
  CASE WHEN h.lifted_by IS NOT NULL THEN ${instantOf("h.lifted_at")} END AS "liftedAt"`;

/** A hold on many clusters shows in each scope in which it stops repairs. */
function visibleIn(scope: Scope): Prisma.Sql | null {
  if (scope.kind === "fleet") return null;
  const [selector, labels] = [Prisma.sql`h.cluster_selector`, Prisma.sql`c.labels`];
  return Prisma.sql`CASE WHEN h.cluster_id IS NOT NULL THEN ${clusterInScopeSql(scope, Prisma.sql`h.cluster_id`)}
    ELSE h.cluster_selector IS NULL OR ${storedSelectorConfined(scope, selector)} OR EXISTS (
      SELECT FROM clusters c WHERE ${scopeSql(scope, labels)} AND ${storedSelectorMatches(selector, labels)}) END`;
}

function matching(scope: Scope, filter: HoldFilter): Prisma.Sql {
  return Prisma.sql`holds h WHERE ${allOf(
    visibleIn(scope),
    filter.includeEnded ? null : IS_OPEN,
    given(filter.active, (active) => Prisma.sql`${IN_FORCE} = ${active}::boolean`),
    given(filter.id, (id) => Prisma.sql`h.id = ${id}::uuid`),
    given(filter.clusterId, (id) => reachesCluster(Prisma.sql`${id}::int`)),
    given(filter.targets, (targets) => Prisma.sql`${TARGET} = ANY(${targets}::text[])`),
  )}`;
}

/** Newest first. */
export function readHolds(read: Reader, scope: Scope, filter: HoldFilter, slice?: Slice): Promise<HoldView[]> {
  return read(Prisma.sql`
    SELECT ${COLUMNS}
    FROM ${matching(scope, filter)} ${newestFirst("h.created_at", "h.id", slice)}`);
}

export function countHolds(read: Reader, scope: Scope, filter: HoldFilter): Promise<number> {
  return countRows(read, matching(scope, filter));
}

export async function insertHold(tx: Db, hold: NewHold): Promise<void> {
  const awaitsStart = hold.startsAt > hold.createdAt;
  await tx.hold.create({
    data: {
      ...hold,
      clusterSelector: toNullableJson(hold.clusterSelector),
      selector: toNullableJson(hold.selector),
      createdAt: new Date(hold.createdAt),
      startsAt: awaitsStart ? new Date(hold.startsAt) : null,
      awaitsStart,
      expiresAt: new Date(hold.expiresAt),
    },
  });
}

export async function coversAnyMachine(db: Db, id: string): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`
    SELECT 1 AS found FROM holds h, machines m WHERE h.id = ${id}::uuid AND m.gone_at IS NULL AND ${COVERS_MACHINE} LIMIT 1`;
  return rows.length > 0;
}

export function findActiveHoldsOn(db: Db, clusterId: number): Promise<HoldView[]> {
  return db.$queryRaw`SELECT ${COLUMNS} FROM holds h WHERE h.cluster_id = ${clusterId} AND ${IN_FORCE}`;
}

export async function lockActiveHoldBy(tx: Db, actor: string): Promise<HoldView | null> {
  const [hold] = await tx.$queryRaw<HoldView[]>`
    SELECT ${COLUMNS} FROM holds h WHERE h.actor = ${actor} AND ${IN_FORCE} FOR UPDATE`;
  return hold ?? null;
}

/** False if it had ended already. */
export async function markHoldLifted(tx: Db, id: string, actor: string): Promise<boolean> {
  const lifted = await tx.$executeRaw`
    UPDATE holds h SET lifted_at = now(), lifted_by = ${actor} WHERE h.id = ${id}::uuid AND ${IS_OPEN}`;
  return lifted === 1;
}

export interface HoldWork {
  due: boolean;
  silenced: boolean;
  /** A hold has yet to start or end. */
  upcoming: boolean;
}

/** In one statement, since every worker asks every few seconds. */
export async function findHoldWork(db: SqlDb): Promise<HoldWork> {
  const [work] = await db.$queryRaw<[HoldWork]>`
    SELECT EXISTS (SELECT FROM holds h WHERE (${AWAITS_ANNOUNCEMENT}) OR (${HAS_STARTED_UNANNOUNCED})) AS due,
      EXISTS (SELECT FROM silenced_alerts) AS silenced, EXISTS (SELECT FROM holds h WHERE ${IS_OPEN}) AS upcoming`;
  return work;
}

/** Each hold is returned to one transaction only. */
export function takeStartedHolds(tx: Db): Promise<HoldView[]> {
  return tx.$queryRaw`UPDATE holds h SET awaits_start = FALSE WHERE ${HAS_STARTED_UNANNOUNCED} RETURNING ${COLUMNS}`;
}

/** Each hold is returned to one transaction only. */
export function closeExpiredHolds(tx: Db, limit: number): Promise<HoldView[]> {
  return tx.$queryRaw`
    UPDATE holds h SET lifted_at = h.expires_at
    WHERE h.id IN (SELECT h.id FROM holds h WHERE ${AWAITS_ANNOUNCEMENT} ORDER BY h.expires_at, h.id LIMIT ${limit} FOR UPDATE)
    RETURNING ${COLUMNS}`;
}
