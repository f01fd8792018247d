import { ALERTS } from "../../core/alerts/table.ts";
import { isIncidentShare } from "../../core/incidents/events.ts";
import type { FleetEvent, Severity } from "../../core/model/event.ts";
import type { SqlDb } from "../database.ts";
import { jsonText, timestampText } from "../json.ts";

export const BY_URGENCY: readonly Severity[] = ["CRITICAL", "WARNING", "INFO"];

/**
 * Brings `firing_alerts` in step with events that have just been appended, the first of them under `firstId`. The log's
 * lock is held, so no other append comes between. An alert that grows more urgent is no longer acknowledged or snoozed.
 */
export async function recordFiringAlerts(tx: SqlDb, events: readonly FleetEvent[], firstId: number): Promise<void> {
  const resolved: string[] = [];
  const raised = new Map<string, object>();
  for (const [index, event] of events.entries()) {
    const { alert } = event;
    if (alert?.status === "RESOLVED") {
      resolved.push(alert.key);
      raised.delete(alert.key);
    } else if (alert) {
      const afterSeconds = ALERTS[alert.name].attentionAfterSeconds;
      raised.set(alert.key, {
        id: firstId + index,
        name: alert.name,
        urgency: BY_URGENCY.indexOf(event.severity),
        share_of: isIncidentShare(event) ? event.details.incidentId : null,
        listed_at: timestampText(afterSeconds === null ? null : event.occurredAt + afterSeconds * 1000),
      });
    }
  }
  if (resolved.length > 0) await tx.$executeRaw`DELETE FROM firing_alerts WHERE key = ANY(${resolved}::text[])`;
  if (raised.size === 0) return;
  await tx.$executeRaw`
    INSERT INTO firing_alerts AS a (key, id, name, urgency, message, cluster_id, machine_uid, remediation_id, share_of,
      details, facts, since_at, listed_at)
    SELECT alert_key, id, name, urgency, message, cluster_id, machine_uid, remediation_id, share_of, details,
      alert_facts, occurred_at, listed_at
    FROM jsonb_to_recordset(${jsonText([...raised.values()])}::jsonb)
      AS given (id bigint, name text, urgency smallint, share_of text, listed_at timestamptz)
    JOIN events USING (id)
    ON CONFLICT (key) DO UPDATE SET name = excluded.name, urgency = excluded.urgency, message = excluded.message,
      machine_uid = excluded.machine_uid, remediation_id = excluded.remediation_id, details = excluded.details,
      facts = excluded.facts,
      listed_at = CASE WHEN excluded.listed_at IS NOT NULL THEN least(a.listed_at, excluded.listed_at) END,
      acknowledgement = CASE WHEN excluded.urgency >= a.urgency THEN a.acknowledgement END,
      snooze = CASE WHEN excluded.urgency >= a.urgency THEN a.snooze END`;
}
