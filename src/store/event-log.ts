import { recordFiringAlerts } from "./alerts/firing.ts";
import { SILENCING, silenceAlerts } from "./alerts/silence.ts";
import { factsOf } from "../core/alerts/facts.ts";
import { EVENT_IS_ALERT, type FleetEvent } from "../core/model/event.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { REACH_OF_GIVEN } from "./event-reach.ts";
import { jsonText, timestampText } from "./json.ts";

type RequiredFields = Pick<FleetEvent, "type" | "message" | "occurredAt">;

export function fleetEvent(event: RequiredFields & Partial<FleetEvent>): FleetEvent {
  return { severity: "INFO", clusterId: null, machine: null, remediationId: null, alert: null, details: {}, ...event };
}

/** An event's own facts, with those stored of its Machine and cluster. A resolution takes those of the firing alert. */
const ALERT_FACTS = Prisma.sql`CASE
  WHEN given.facts IS NOT NULL THEN jsonb_strip_nulls(
    coalesce((SELECT jsonb_build_object('node', m.node_name, 'zone', m.zone, 'pool', m.pool) FROM machines m
      WHERE (m.cluster_id, m.uid) = (given.cluster_id, given.facts_machine_uid)), '{}')
    || jsonb_build_object('cluster', (SELECT jsonb_build_object('name', c.name, 'namespace', c.namespace, 'labels', c.labels)
      FROM clusters c WHERE c.id = given.cluster_id))
    || given.facts)
  WHEN given.alert_key IS NOT NULL THEN (SELECT a.facts FROM firing_alerts a WHERE a.key = given.alert_key) END`;

/**
 * Call this last in a transaction: it locks the log until the commit. That is what makes ids follow commit order, so
 * a reader that has seen one id has seen every lower one.
 */
export async function appendEvents(tx: SqlDb, events: readonly FleetEvent[]): Promise<void> {
  if (events.length === 0) return;
  const raisers = raisersOf(events);
  const rows = events.map((event, index) => ({
    place: index + 1,
    type: event.type,
    is_alert: EVENT_IS_ALERT[event.type],
    severity: event.severity,
    occurred_at: timestampText(event.occurredAt),
    message: event.message,
    cluster_id: event.clusterId,
    machine_uid: event.machine?.uid,
    machine_name: event.machine?.name,
    remediation_id: event.remediationId,
    alert_key: event.alert?.key,
    alert_status: event.alert?.status,
    details: event.details,
    reach: event.reach,
    facts: raisers[index] && factsOf(raisers[index]),
    facts_machine_uid: raisers[index]?.machine?.uid,
  }));
  const [{ before, silencing }] = await tx.$queryRaw<[{ before: bigint; silencing: boolean }]>`
    WITH log AS (
      UPDATE event_log SET head = head + ${events.length}::int RETURNING head - ${events.length}::int AS before
    ), appended AS (
      INSERT INTO events (id, type, is_alert, severity, occurred_at, message, cluster_id, machine_uid, machine_name,
        remediation_id, alert_key, alert_status, details, reach, alert_facts)
      SELECT log.before + place, type, is_alert, severity, occurred_at, message, cluster_id, machine_uid, machine_name,
        remediation_id, alert_key, alert_status, details, ${REACH_OF_GIVEN}, ${ALERT_FACTS}
      FROM log, jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (place int, type text, is_alert boolean,
        severity text, occurred_at timestamptz, message text, cluster_id int, machine_uid text, machine_name text,
        remediation_id uuid, alert_key text, alert_status text, details jsonb, reach jsonb,
        facts jsonb, facts_machine_uid text)
    )
    SELECT before, ${SILENCING} AS silencing FROM log`;
  if (silencing) await silenceAlerts(tx, events, Number(before) + 1);
  await recordFiringAlerts(tx, events, Number(before) + 1);
}

/** Keeps every other append out until the commit. */
export async function lockEventLog(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT FROM event_log FOR UPDATE`;
}

/** For each event, the one among these whose facts it carries: itself, or that which raised the alert that it resolves. */
function raisersOf(events: readonly FleetEvent[]): (FleetEvent | undefined)[] {
  const raised = new Map<string, FleetEvent>();
  return events.map((event) => {
    const { alert } = event;
    if (alert?.status === "RESOLVED") return raised.get(alert.key);
    if (alert) raised.set(alert.key, event);
    return alert || EVENT_IS_ALERT[event.type] ? event : undefined;
  });
}
