import { EVENT_IS_ALERT, type FleetEvent } from "../core/model/event.ts";
import type { Db } from "./database.ts";
import { jsonText, timestampText } from "./json.ts";

type RequiredFields = Pick<FleetEvent, "type" | "message" | "occurredAt">;

export function fleetEvent(event: RequiredFields & Partial<FleetEvent>): FleetEvent {
  return { severity: "INFO", clusterId: null, machine: null, remediationId: null, alert: null, details: {}, ...event };
}

/**
 * Call this last in a transaction: it locks the log until the commit. That is what makes ids follow commit order, so
 * a reader that has seen one id has seen every lower one.
 */
export async function appendEvents(tx: Db, events: readonly FleetEvent[]): Promise<void> {
  if (events.length === 0) return;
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
  }));
  await tx.$executeRaw`
    WITH log AS (
      UPDATE event_log SET head = head + ${events.length}::int RETURNING head - ${events.length}::int AS before
    )
    INSERT INTO events (id, type, is_alert, severity, occurred_at, message, cluster_id, machine_uid, machine_name,
      remediation_id, alert_key, alert_status, details)
    SELECT log.before + place, type, is_alert, severity, occurred_at, message, cluster_id, machine_uid, machine_name,
      remediation_id, alert_key, alert_status, details
    FROM log, jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (place int, type text, is_alert boolean,
      severity text, occurred_at timestamptz, message text, cluster_id int, machine_uid text, machine_name text,
      remediation_id uuid, alert_key text, alert_status text, details jsonb)`;
}
