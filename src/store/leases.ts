import type { Instant } from "../core/model/basics.ts";
import type { Db, SqlDb } from "./database.ts";
import { jsonText, timestampText } from "./json.ts";
import { REVISIONS, type Revisions } from "./revisions.ts";

// A worker holds all its leases for as long as it keeps its own row fresh. Every claim raises the fencing number of
// what is claimed, and every write by an owner first checks that number. All times here are Postgres's.

export const LEASE_SECONDS = 12;

export interface Lease {
  id: number;
  fence: number;
}

/** What a worker must have caught up with before it writes to a cluster. */
export interface PreWriteCheck {
  revisions: Revisions;
  hasInstructions: boolean;
}

/** `workers` are the live ones, sorted, with this worker among them. */
export type LeaseRenewal = PreWriteCheck & { workers: string[] };

export async function renewLeases(db: SqlDb, worker: { id: string; hostname: string }): Promise<LeaseRenewal> {
  const [{ others, ...latest }] = await db.$queryRaw<[PreWriteCheck & { others: string[] }]>`
    WITH renewed AS (
      INSERT INTO workers VALUES (${worker.id}, ${worker.hostname}, now(), now())
      ON CONFLICT (id) DO UPDATE SET seen_at = now()
    )
    SELECT ARRAY(
        SELECT id FROM workers WHERE id <> ${worker.id} AND seen_at > now() - ${LEASE_SECONDS}::int * interval '1 s'
      ) AS others,
      ${REVISIONS} AS revisions,
      EXISTS (SELECT FROM instructions WHERE taken_at IS NULL) AS "hasInstructions"`;
  return { ...latest, workers: [worker.id, ...others].toSorted() };
}

/** Takes those of the clusters that no live worker holds. Returns how many. */
export function claimClusters(tx: Db, workerId: string, ids: readonly number[]): Promise<number> {
  return tx.$executeRaw`
    WITH free AS (
      SELECT c.id, w.seen_at FROM clusters c LEFT JOIN workers w ON w.id = c.owner_id
      WHERE c.id = ANY(${ids}::int[]) AND c.removed_at IS NULL
        AND (w.id IS NULL OR w.seen_at < now() - ${LEASE_SECONDS}::int * interval '1 s')
      FOR NO KEY UPDATE OF c SKIP LOCKED
    )
    UPDATE clusters c SET owner_id = ${workerId}, fence = fence + 1, observed_at = coalesce(observed_at, free.seen_at)
    FROM free WHERE c.id = free.id`;
}

export function claimRegistrations(tx: Db, workerId: string, ids: readonly number[]): Promise<number> {
  return tx.$executeRaw`
    WITH free AS (
      SELECT r.id FROM registrations r LEFT JOIN workers w ON w.id = r.owner_id
      WHERE r.id = ANY(${ids}::int[]) AND r.removed_at IS NULL
        AND (w.id IS NULL OR w.seen_at < now() - ${LEASE_SECONDS}::int * interval '1 s')
      FOR NO KEY UPDATE OF r SKIP LOCKED
    )
    UPDATE registrations r SET owner_id = ${workerId}, fence = fence + 1 FROM free WHERE r.id = free.id`;
}

export async function releaseLeases(
  tx: Db,
  workerId: string,
  ids: { registrations: readonly number[]; clusters: readonly number[] },
): Promise<void> {
  const where = { ownerId: workerId, id: { in: [...ids.registrations] } };
  await tx.registration.updateMany({ where, data: { ownerId: null, fence: { increment: 1 } } });
  await tx.$executeRaw`
    UPDATE clusters SET owner_id = NULL, fence = fence + 1, observed_at = coalesce(observed_at, now())
    WHERE id IN (
      SELECT id FROM clusters WHERE owner_id = ${workerId} AND id = ANY(${ids.clusters}::int[])
      ORDER BY id FOR NO KEY UPDATE
    )`;
}

/** Drops the rows of workers that hold nothing: the one named, and any whose lease ran out long ago. */
export async function forgetWorkers(db: SqlDb, leavingId: string | null): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    DELETE FROM workers w
    WHERE (id = ${leavingId}::text OR seen_at < now() - 5 * ${LEASE_SECONDS}::int * interval '1 s')
      AND NOT EXISTS (SELECT FROM clusters WHERE owner_id = w.id)
      AND NOT EXISTS (SELECT FROM registrations WHERE owner_id = w.id)
    RETURNING id`;
  return rows.map(({ id }) => id);
}

/** The ids whose fencing number is still current. They cannot change hands until this transaction ends. */
export async function lockLeasedClusters(tx: SqlDb, leases: readonly Lease[]): Promise<Set<number>> {
  const rows = await tx.$queryRaw<Lease[]>`
    SELECT id, fence FROM clusters WHERE id = ANY(${leases.map(({ id }) => id)}::int[]) ORDER BY id FOR NO KEY UPDATE`;
  const current = new Map(rows.map(({ id, fence }) => [id, fence]));
  return new Set(leases.filter(({ id, fence }) => current.get(id) === fence).map(({ id }) => id));
}

export async function lockLeasedRegistration(tx: Db, { id, fence }: Lease): Promise<{ removing: boolean } | null> {
  const [row] = await tx.$queryRaw<{ removing: boolean }[]>`
    SELECT removing_since IS NOT NULL AS removing FROM registrations
    WHERE id = ${id} AND fence = ${fence} FOR NO KEY UPDATE`;
  return row ?? null;
}

/** A null time means that the cluster is under a live watch: its data is as fresh as its worker's row. */
export async function recordObservedAt(tx: SqlDb, times: readonly { id: number; at: Instant | null }[]): Promise<void> {
  if (times.length === 0) return;
  const rows = times.map(({ id, at }) => ({ id, at: timestampText(at) }));
  await tx.$executeRaw`
    UPDATE clusters c SET observed_at = given.at
    FROM jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (id int, at timestamptz)
    WHERE c.id = given.id AND c.observed_at IS DISTINCT FROM given.at`;
}

/** Null unless the lease is current and cannot run out within `forSeconds`. */
export async function loadPreWriteCheck(
  db: SqlDb,
  { id, fence }: Lease,
  forSeconds: number,
): Promise<PreWriteCheck | null> {
  const [row] = await db.$queryRaw<PreWriteCheck[]>`
    SELECT ${REVISIONS} AS revisions,
      EXISTS (SELECT FROM instructions WHERE taken_at IS NULL AND cluster_id = c.id) AS "hasInstructions"
    FROM clusters c JOIN workers w ON w.id = c.owner_id
    WHERE c.id = ${id} AND c.fence = ${fence}
      AND w.seen_at > now() - ${LEASE_SECONDS - forSeconds}::int * interval '1 s'`;
  return row ?? null;
}
