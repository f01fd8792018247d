import type { GuardRecord, GuardSettings, WatchdogRecord } from "../core/guard/model.ts";
import type { Mode } from "../core/model/basics.ts";
import { type ClusterFilter, matchingClusters } from "./cluster-reads.ts";
import { CLUSTER_TABLES, IS_UNATTENDED } from "./cluster-sql.ts";
import { deriveClusterSettings } from "./cluster-settings.ts";
import { type Db, Prisma } from "./database.ts";
import { COVERS_WHOLE_CLUSTERS, IN_FORCE, reachesCluster } from "./hold-coverage.ts";
import { jsonText, toJson } from "./json.ts";
import type { Lease } from "./leases.ts";
import type { Scope } from "./scope.ts";

const IS_ACTIVE = Prisma.sql`c.guard AND c.mode <> 'OBSERVE' AND c.removing_since IS NULL AND c.removed_at IS NULL`;

/** Guards the clusters that the registration finds later too. Turning it off clears each cluster's own setting. */
export async function setRegistrationGuard(tx: Db, id: number, guard: boolean): Promise<void> {
  await tx.registration.update({ where: { id }, data: { guard, version: { increment: 1 } } });
  await tx.cluster.updateMany({
    where: { registrationId: id, ...(guard && { removedAt: null }) },
    data: { guardVersion: { increment: 1 }, ...(!guard && { ownGuard: null }) },
  });
  await deriveClusterSettings(tx, id);
}

export async function setClusterGuards(tx: Db, ids: readonly number[], guard: boolean): Promise<void> {
  const raised = { increment: 1 };
  await tx.cluster.updateMany({
    where: { id: { in: [...ids] } },
    data: { ownGuard: guard, guard, guardVersion: raised, settingsVersion: raised },
  });
}

export async function setNeedsWatchdog(tx: Db, id: number, needsWatchdog: boolean): Promise<void> {
  await tx.registration.update({ where: { id }, data: { needsWatchdog } });
}

export interface GuardCandidate {
  id: number;
  name: string;
  registrationId: number;
  mode: Mode;
  ownGuard: boolean | null;
}

export function listGuardCandidates(db: Db, scope: Scope, filter: ClusterFilter): Promise<GuardCandidate[]> {
  return db.$queryRaw`
    SELECT c.id, c.name, c.registration_id AS "registrationId", c.mode, c.own_guard AS "ownGuard"
    FROM ${matchingClusters(scope, filter)} AND c.removing_since IS NULL ORDER BY c.id`;
}

/** The guarded clusters of these registrations, or with null of all, in which a check has our pause. */
export function listHeldClusters(
  db: Db,
  registrationNames: readonly string[] | null,
): Promise<{ id: number; name: string; machineCount: number }[]> {
  return db.$queryRaw`
    SELECT c.id, c.name, coalesce(s.machines, 0) AS "machineCount"
    FROM clusters c JOIN registrations r ON r.id = c.registration_id LEFT JOIN cluster_statuses s ON s.cluster_id = c.id
    WHERE ${registrationNames ? Prisma.sql`r.name = ANY(${registrationNames}::text[])` : Prisma.sql`TRUE`}
      AND ${IS_ACTIVE} AND c.guard_record -> 'paused' <> '[]'
    ORDER BY c.name, c.id`;
}

export function listWhollyHeld(db: Db, clusterIds: readonly number[]): Promise<{ id: number }[]> {
  return db.$queryRaw`
    SELECT given.id FROM unnest(${clusterIds}::int[]) AS given (id)
    WHERE EXISTS (SELECT FROM holds h WHERE ${IN_FORCE} AND ${COVERS_WHOLE_CLUSTERS} AND ${reachesCluster(Prisma.sql`given.id`)})`;
}

export interface GuardCommit {
  cluster: Lease & GuardSettings;
  /** Null if it has not changed. */
  record: GuardRecord | null;
}

/** Returns the ids of the clusters whose lease and settings are still those given. Nothing is stored of the others. */
export async function recordGuards(tx: Db, commits: readonly GuardCommit[]): Promise<Set<number>> {
  const rows = await tx.$queryRaw<(Lease & GuardSettings)[]>`
    SELECT id, fence, guard, guard_version AS "guardVersion", mode, removing_since IS NOT NULL AS removing
    FROM clusters WHERE id = ANY(${commits.map(({ cluster }) => cluster.id)}::int[]) ORDER BY id FOR NO KEY UPDATE`;
  const keyOf = ({ id, fence, guard, guardVersion, mode, removing }: Lease & GuardSettings): string =>
    [id, fence, guard, guardVersion, mode, removing].join();
  const stored = new Set(rows.map(keyOf));
  const current = commits.filter(({ cluster }) => stored.has(keyOf(cluster)));
  const changed = current.flatMap(({ cluster, record }) => (record ? { id: cluster.id, record } : []));
  if (changed.length > 0) {
    await tx.$executeRaw`
      UPDATE clusters c SET guard_record = given.record
      FROM jsonb_to_recordset(${jsonText(changed)}::jsonb) AS given (id int, record jsonb) WHERE c.id = given.id`;
  }
  return new Set(current.map(({ cluster }) => cluster.id));
}

export interface GuardedRegistration {
  /** Whether any of its clusters is guarded. */
  inUse: boolean;
  needsWatchdog: boolean;
  watchdog: WatchdogRecord | null;
  /** A guarded cluster that no worker can repair or hand back, other than the one that asks. */
  stranded: string | null;
}

export async function readGuardedRegistration(db: Db, id: number, workerId: string): Promise<GuardedRegistration> {
  const [row] = await db.$queryRaw<[GuardedRegistration]>`
    SELECT needs_watchdog AS "needsWatchdog", watchdog,
      EXISTS (SELECT FROM clusters c WHERE c.registration_id = r.id AND ${IS_ACTIVE}) AS "inUse",
      (SELECT c.name FROM ${CLUSTER_TABLES}
        WHERE c.registration_id = r.id AND c.removed_at IS NULL AND c.guard_record -> 'paused' <> '[]'
          AND c.owner_id IS DISTINCT FROM ${workerId} AND c.problem IS NULL
          AND (${IS_UNATTENDED} OR (s.view = 'stale' AND s.record #>> '{view,cause}' = 'management'))
        LIMIT 1) AS stranded
    FROM registrations r WHERE id = ${id}`;
  return row;
}

/** False if another worker has changed the record since it was read. */
export async function recordWatchdog(
  tx: Db,
  id: number,
  before: WatchdogRecord | null,
  after: WatchdogRecord,
): Promise<boolean> {
  const where = { id, watchdog: { equals: before === null ? Prisma.DbNull : toJson(before) } };
  return (await tx.registration.updateMany({ where, data: { watchdog: toJson(after) } })).count > 0;
}

/** The clusters that a person removed by force while our pauses were on them. */
export function listAbandonedGuards(
  db: Db,
  registrationId: number,
): Promise<{ id: number; uid: string; name: string; namespace: string }[]> {
  return db.$queryRaw`
    SELECT id, uid, name, namespace FROM clusters
    WHERE registration_id = ${registrationId} AND removed_at IS NOT NULL AND excluded AND vanished_at IS NULL
      AND guard_record ->> 'state' <> 'OFF' LIMIT 100`;
}

export async function forgetGuard(db: Db, id: number): Promise<void> {
  await db.cluster.updateMany({ where: { id, removedAt: { not: null } }, data: { guardRecord: Prisma.DbNull } });
}
