import type { AlertFacts } from "../../core/alerts/facts.ts";
import { type AlertName, ALERTS, type AlertTraits } from "../../core/alerts/table.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import { type Db, type SqlDb, Prisma } from "../database.ts";
import { COVERS_MACHINE, COVERS_WHOLE_CLUSTERS, IN_FORCE, reachesCluster } from "../hold-coverage.ts";
import { ZONE_ID_PATH } from "../packed-records.ts";

/** False nearly always, and then no alert needs a second look. */
export const SILENCING = Prisma.sql`(EXISTS (SELECT FROM holds h WHERE h.silence AND ${IN_FORCE})
  OR EXISTS (SELECT FROM silenced_alerts))`;

function namedAs(subject: AlertTraits["silencedWith"]): Prisma.Sql {
  const names = Object.entries<AlertTraits>(ALERTS).filter(([, { silencedWith }]) => silencedWith === subject);
  return Prisma.sql`a.name = ANY(${names.map(([name]) => name)}::text[])`;
}

function silencingHold(covers: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`EXISTS (SELECT FROM holds h WHERE h.silence AND ${IN_FORCE} AND ${covers})`;
}

const REACHES_ALERT = reachesCluster(Prisma.sql`a.cluster_id`);

/** An incident names its zone by ID where Nodes have one. A Machine whose Node is gone takes its neighbours'. */
const IN_ZONE = Prisma.sql`(m.zone = a.details ->> 'zone' OR a.details -> 'incidentId' IS NOT NULL AND EXISTS (
  SELECT FROM machines near WHERE (near.cluster_id, near.zone) = (m.cluster_id, m.zone)
    AND near.own #>> ${ZONE_ID_PATH}::text[] = a.details ->> 'zone'))`;

/** The Machines `m` that the alert `a` is about. One that is `shared` stands for all that are held for its cause. */
const SUBJECTS = Prisma.sql`machines m WHERE m.gone_at IS NULL AND (a.cluster_id IS NULL OR m.cluster_id = a.cluster_id)
  AND CASE WHEN a.machine_uid IS NULL
    THEN (m.state IN ('UNHEALTHY', 'SUSPECT', 'UNKNOWN') OR (m.state = 'UNCHECKED' AND NOT m.ready))
      AND (a.details ->> 'zone' IS NULL OR ${IN_ZONE})
    ELSE m.uid = a.machine_uid OR (a.details -> 'shared' IS NOT NULL AND a.details ->> 'code' = ANY(m.hold_codes)) END`;

/**
 * Whether silencing holds explain all of the alert `a`. Its last Machine may recover a moment before it is resolved,
 * so only a new alert must have one.
 */
function explained(age: "new" | "silenced"): Prisma.Sql {
  return Prisma.sql`CASE
    WHEN ${namedAs("cluster")} THEN ${silencingHold(Prisma.sql`${COVERS_WHOLE_CLUSTERS} AND ${REACHES_ALERT}`)}
    WHEN ${namedAs("machines")} AND ${silencingHold(Prisma.sql`(a.cluster_id IS NULL OR ${REACHES_ALERT})`)}
    THEN ${age === "new" ? Prisma.sql`EXISTS (SELECT FROM ${SUBJECTS})` : Prisma.sql`TRUE`}
      AND NOT EXISTS (SELECT FROM ${SUBJECTS} AND NOT ${silencingHold(COVERS_MACHINE)})
    ELSE FALSE END`;
}

/**
 * Marks the events from `firstId` on that raise an alert which holds explain, or end one that was never told. An alert
 * that has been told stays so, since its receivers wait for its end. Call it before `firing_alerts` is brought in step.
 */
export async function silenceAlerts(tx: SqlDb, events: readonly FleetEvent[], firstId: number): Promise<void> {
  const keys = events.flatMap(({ alert }) => alert?.key ?? []);
  if (keys.length === 0) return;
  const known = await tx.$queryRaw<{ key: string; silenced: boolean }[]>`
    SELECT key, s.key IS NOT NULL AS silenced FROM firing_alerts LEFT JOIN silenced_alerts s USING (key)
    WHERE key = ANY(${keys}::text[])`;
  const rows = await tx.$queryRaw<{ id: bigint }[]>`
    SELECT id FROM (SELECT *, alert_facts ->> 'name' AS name FROM events WHERE id >= ${firstId}::bigint) a
    WHERE alert_status = 'FIRING' AND ${explained("new")}`;
  const explainedIds = new Set(rows.map(({ id }) => Number(id)));
  const silent = new Map(known.map(({ key, silenced }) => [key, silenced]));
  const ids: number[] = [];
  for (const [index, { alert }] of events.entries()) {
    if (alert === null) continue;
    const fires = alert.status === "FIRING";
    const silenced = (silent.get(alert.key) ?? fires) && (!fires || explainedIds.has(firstId + index));
    if (silenced) ids.push(firstId + index);
    if (fires) silent.set(alert.key, silenced);
    else silent.delete(alert.key);
  }
  const stillSilent = [...silent].flatMap(([key, silenced]) => (silenced ? key : []));
  await tx.$executeRaw`UPDATE events SET silenced = TRUE, is_alert = FALSE WHERE id = ANY(${ids}::bigint[])`;
  await tx.$executeRaw`DELETE FROM silenced_alerts WHERE key = ANY(${keys}::text[])`;
  await tx.$executeRaw`INSERT INTO silenced_alerts (key) SELECT unnest(${stillSilent}::text[])`;
}

export interface SilencedAlert extends Pick<FleetEvent, "message" | "clusterId" | "remediationId" | "details"> {
  key: string;
  name: AlertName;
  machineUid: string | null;
  facts: AlertFacts;
}

/** Silenced alerts that still fire, and whose hold has ended or no longer covers all that they are about. */
export function findUnexplainedAlerts(db: Db, limit: number): Promise<SilencedAlert[]> {
  return db.$queryRaw`
    SELECT key, a.name, a.message, a.cluster_id AS "clusterId", a.machine_uid AS "machineUid",
      a.remediation_id AS "remediationId", a.details, a.facts
    FROM silenced_alerts JOIN firing_alerts a USING (key) WHERE NOT ${explained("silenced")} ORDER BY a.id LIMIT ${limit}`;
}
