import type { IncidentChanges, OpenIncident } from "../../core/incidents/detector.ts";
import { factorOf } from "../../core/incidents/factors.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { SqlDb } from "../database.ts";
import { jsonText } from "../json.ts";
import { instantOf, timestamp } from "../sql.ts";

/** Lets one review run at a time, until the commit. Take it before the lock on budgets, if both are needed. */
export async function lockIncidents(tx: SqlDb): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic incidents'))`;
}

export interface ReviewWork {
  /** A census waits to be counted, or an alert is due. A review that is under way has not yet changed this. */
  due: boolean;
  /** An incident has yet to be announced. */
  upcoming: boolean;
}

export async function findReviewWork(db: SqlDb, now: Instant): Promise<ReviewWork> {
  const [work] = await db.$queryRaw<[ReviewWork]>`
    SELECT EXISTS (SELECT FROM census_reports) OR coalesce(min(announce_at) <= ${timestamp(now)}, FALSE) AS due,
      count(*) > 0 AS upcoming
    FROM incidents WHERE ended_at IS NULL AND NOT announced`;
  return work;
}

/** Oldest first. */
export function loadOpenIncidents(db: SqlDb): Promise<OpenIncident[]> {
  return db.$queryRaw`
    SELECT id, factor, ${instantOf("started_at")} AS "startedAt", ${instantOf("announce_at")} AS "announceAt", announced
    FROM incidents WHERE ended_at IS NULL ORDER BY started_at, id`;
}

export async function saveIncidents(
  tx: SqlDb,
  { started, announced, ended }: IncidentChanges,
  now: Instant,
): Promise<void> {
  for (const { id, factor, startedAt, announceAt, announced: isAnnounced } of started) {
    await tx.$executeRaw`
      INSERT INTO incidents (id, kind, factor, started_at, announce_at, announced)
      VALUES (${id}::uuid, ${factorOf(factor).kind}, ${factor}, ${timestamp(startedAt)}, ${timestamp(announceAt)}, ${isAnnounced})`;
  }
  for (const { id } of announced) await tx.$executeRaw`UPDATE incidents SET announced = TRUE WHERE id = ${id}::uuid`;
  for (const { id } of ended)
    await tx.$executeRaw`UPDATE incidents SET ended_at = ${timestamp(now)} WHERE id = ${id}::uuid`;
}

export interface MemberCount {
  incidentId: string;
  clusterId: number;
  nodes: number;
  failed: number;
  /** Whether it becomes a member if it is none yet. */
  joins: boolean;
}

export async function saveMembers(tx: SqlDb, counts: readonly MemberCount[], now: Instant): Promise<void> {
  if (counts.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO incident_members AS m
    SELECT "incidentId", "clusterId", nodes, failed, failed, ${timestamp(now)}
    FROM jsonb_to_recordset(${jsonText(counts)}::jsonb)
      AS given ("incidentId" uuid, "clusterId" int, nodes int, failed int, joins boolean)
    WHERE joins OR EXISTS (SELECT FROM incident_members WHERE (incident_id, cluster_id) = ("incidentId", "clusterId"))
    ON CONFLICT (incident_id, cluster_id) DO UPDATE SET nodes = greatest(m.nodes, excluded.nodes),
      failed = excluded.failed, most_failed = greatest(m.most_failed, excluded.failed)`;
}
