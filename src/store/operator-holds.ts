import type { Instant } from "../core/model/basics.ts";
import { type Db, Prisma } from "./database.ts";
import { countRows, type Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { allOf, type Filter, given, instantOf, newestFirst, type Slice } from "./sql.ts";

export interface NewHold {
  id: string;
  clusterId: number | null;
  pool: string | null;
  machineUid: string | null;
  actor: string;
  reason: string;
  createdAt: Instant;
  expiresAt: Instant;
}

export interface HoldView extends NewHold {
  target: "FLEET" | "CLUSTER" | "POOL" | "MACHINE";
  active: boolean;
  liftedAt: Instant | null;
  liftedBy: string | null;
}

export type HoldFilter = Filter<{
  id: string;
  clusterId: number;
  targets: HoldView["target"][];
  includeEnded: boolean;
}>;

const IS_ACTIVE = Prisma.sql`(h.lifted_at IS NULL AND h.expires_at > now())`;
const TARGET = Prisma.sql`CASE WHEN h.cluster_id IS NULL THEN 'FLEET' WHEN h.machine_uid IS NOT NULL THEN 'MACHINE'
  WHEN h.pool IS NOT NULL THEN 'POOL' ELSE 'CLUSTER' END`;

/** An expiry that was announced is stored as a lifting by nobody, which readers do not see as one. */
const AWAITS_ANNOUNCEMENT = Prisma.sql`h.lifted_at IS NULL AND h.expires_at <= now()`;
/** A hold passes to a Machine that is made again under the same name. */
const HELD_MACHINE = Prisma.sql`coalesce((
  SELECT live.uid FROM machines held JOIN machines live USING (cluster_id, name)
  WHERE (held.cluster_id, held.uid) = (h.cluster_id, h.machine_uid) AND held.gone_at IS NOT NULL AND live.gone_at IS NULL
  LIMIT 1
), h.machine_uid)`;
const COLUMNS = Prisma.sql`h.id, h.cluster_id AS "clusterId", h.pool, ${HELD_MACHINE} AS "machineUid",
  h.actor, h.reason,
  ${TARGET} AS target, ${IS_ACTIVE} AS active, ${instantOf("h.created_at")} AS "createdAt",
  ${instantOf("h.expires_at")} AS "expiresAt", h.lifted_by AS "liftedBy",
  CASE WHEN h.lifted_by IS NOT NULL THEN ${instantOf("h.lifted_at")} END AS "liftedAt"`;

/** A hold on the fleet stops repairs in every scope, so it shows in each. */
function matching(scope: Scope, filter: HoldFilter): Prisma.Sql {
  return Prisma.sql`holds h WHERE ${allOf(
    Prisma.sql`h.cluster_id IS NULL OR ${clusterInScopeSql(scope, Prisma.sql`h.cluster_id`)}`,
    filter.includeEnded ? null : IS_ACTIVE,
    given(filter.id, (id) => Prisma.sql`h.id = ${id}::uuid`),
    given(filter.clusterId, (id) => Prisma.sql`h.cluster_id IS NULL OR h.cluster_id = ${id}`),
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
  await tx.hold.create({ data: { ...hold, createdAt: new Date(hold.createdAt), expiresAt: new Date(hold.expiresAt) } });
}

export function findActiveHoldsOn(db: Db, clusterId: number): Promise<HoldView[]> {
  return db.$queryRaw`SELECT ${COLUMNS} FROM holds h WHERE h.cluster_id = ${clusterId} AND ${IS_ACTIVE}`;
}

export async function lockActiveHoldBy(tx: Db, actor: string): Promise<HoldView | null> {
  const [hold] = await tx.$queryRaw<HoldView[]>`
    SELECT ${COLUMNS} FROM holds h WHERE h.actor = ${actor} AND ${IS_ACTIVE} FOR UPDATE`;
  return hold ?? null;
}

/** False if it had ended already. */
export async function markHoldLifted(tx: Db, id: string, actor: string): Promise<boolean> {
  const lifted = await tx.$executeRaw`
    UPDATE holds h SET lifted_at = now(), lifted_by = ${actor} WHERE h.id = ${id}::uuid AND ${IS_ACTIVE}`;
  return lifted === 1;
}

export async function hasExpiredHolds(db: Db): Promise<boolean> {
  const rows = await db.$queryRaw<unknown[]>`SELECT 1 AS found FROM holds h WHERE ${AWAITS_ANNOUNCEMENT} LIMIT 1`;
  return rows.length > 0;
}

/** Each hold is returned to one transaction only. */
export function closeExpiredHolds(tx: Db, limit: number): Promise<HoldView[]> {
  return tx.$queryRaw`
    UPDATE holds h SET lifted_at = h.expires_at
    WHERE h.id IN (SELECT h.id FROM holds h WHERE ${AWAITS_ANNOUNCEMENT} ORDER BY h.expires_at, h.id LIMIT ${limit} FOR UPDATE)
    RETURNING ${COLUMNS}`;
}
