import type { IncidentChanges, OpenIncident } from "../../core/incidents/detector.ts";
import { factorOf } from "../../core/incidents/factors.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Db } from "../database.ts";
import { jsonText } from "../json.ts";
import { timestamp } from "../sql.ts";

/** Lets one review run at a time, until the commit. Take it before the lock on budgets, if both are needed. */
export async function lockIncidents(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic incidents'))`;
}

/** Whether a census waits to be counted, or an alert is due. A review that is under way has not yet changed the answer. */
export async function needsReview(db: Db, now: Instant): Promise<boolean> {
  const [row] = await db.$queryRaw<[{ due: boolean }]>`
    SELECT EXISTS (SELECT FROM census_reports)
      OR EXISTS (SELECT FROM incidents WHERE ended_at IS NULL AND NOT announced AND announce_at <= ${timestamp(now)}) AS due`;
  return row.due;
}

/** Oldest first. */
export async function loadOpenIncidents(db: Db): Promise<OpenIncident[]> {
  const rows = await db.incident.findMany({ where: { endedAt: null }, orderBy: [{ startedAt: "asc" }, { id: "asc" }] });
  return rows.map(({ id, factor, startedAt, announceAt, announced }) => ({
    id,
    factor,
    startedAt: startedAt.getTime(),
    announceAt: announceAt.getTime(),
    announced,
  }));
}

export async function saveIncidents(
  tx: Db,
  { started, announced, ended }: IncidentChanges,
  now: Instant,
): Promise<void> {
  for (const incident of started) {
    const { factor, startedAt, announceAt } = incident;
    const times = { startedAt: new Date(startedAt), announceAt: new Date(announceAt) };
    await tx.incident.create({ data: { ...incident, ...times, kind: factorOf(factor).kind } });
  }
  for (const { id } of announced) await tx.incident.update({ where: { id }, data: { announced: true } });
  for (const { id } of ended) await tx.incident.update({ where: { id }, data: { endedAt: new Date(now) } });
}

export interface MemberCount {
  incidentId: string;
  clusterId: number;
  nodes: number;
  failed: number;
  /** Whether it becomes a member if it is none yet. */
  joins: boolean;
}

export async function saveMembers(tx: Db, counts: readonly MemberCount[], now: Instant): Promise<void> {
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
