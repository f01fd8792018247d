ALTER TABLE events ADD COLUMN alert_facts jsonb;

CREATE TABLE firing_alerts (
  key text PRIMARY KEY,
  id bigint NOT NULL,
  name text NOT NULL,
  urgency smallint NOT NULL,
  message text NOT NULL,
  cluster_id integer,
  machine_uid text,
  remediation_id uuid,
  share_of text,
  details jsonb NOT NULL,
  facts jsonb NOT NULL,
  since_at timestamptz(3) NOT NULL,
  listed_at timestamptz(3),
  acknowledgement jsonb,
  snooze jsonb
);
CREATE UNIQUE INDEX firing_alerts_id_key ON firing_alerts (id);
CREATE INDEX firing_alerts_cluster_id_idx ON firing_alerts (cluster_id);
CREATE INDEX firing_alerts_listed_idx ON firing_alerts (urgency, id) WHERE listed_at IS NOT NULL;
CREATE INDEX firing_alerts_shares_idx ON firing_alerts (share_of, id) WHERE share_of IS NOT NULL;

-- The alerts that fire during the upgrade had no names, and keep the severity with which they were sent.
INSERT INTO firing_alerts (key, id, name, urgency, message, cluster_id, machine_uid, remediation_id, share_of, details,
  facts, since_at, listed_at)
SELECT alert_key, e.id, known.name, array_position('{CRITICAL,WARNING,INFO}', severity) - 1, message, cluster_id,
  machine_uid, remediation_id, CASE WHEN cluster_id IS NOT NULL THEN details ->> 'incidentId' END, details,
  jsonb_strip_nulls(jsonb_build_object('name', known.name, 'type', type, 'severity', severity, 'machine', machine_name,
    'holdCode', details -> 'code',
    'cluster', (SELECT jsonb_build_object('name', name, 'namespace', namespace, 'labels', labels)
      FROM clusters WHERE id = cluster_id))),
  occurred_at,
  occurred_at + CASE known.name
    WHEN 'RepairUnderWay' THEN NULL WHEN 'MachineHeld' THEN interval '30 min' WHEN 'FleetHeld' THEN interval '1 h'
    WHEN 'HoldInPlace' THEN interval '24 h' ELSE interval '0' END
FROM (SELECT DISTINCT ON (alert_key) * FROM events WHERE alert_key IS NOT NULL ORDER BY alert_key, id DESC) e,
LATERAL (SELECT CASE
  WHEN details ? 'incidentId' THEN 'Incident'
  WHEN type = 'OUTAGE_STARTED' THEN 'Outage'
  WHEN type = 'BUDGET_TRIPPED' THEN 'BudgetTripped'
  WHEN type = 'REMEDIATION_PROPOSED' AND severity = 'WARNING' THEN 'ApprovalNeeded'
  WHEN type = 'REMEDIATION_BLOCKED' THEN 'RepairStuck'
  WHEN type = 'RETRIES_EXHAUSTED' THEN 'RetriesExhausted'
  WHEN details ->> 'code' = 'STRAY_MARK' THEN 'StrayMark'
  WHEN details ->> 'code' = 'CONTROL_PLANE_QUORUM' THEN 'QuorumAtRisk'
  WHEN details ->> 'code' = 'NO_OWNER' THEN 'Unrepairable'
  WHEN type = 'MACHINE_HELD' THEN 'MachineHeld'
  WHEN type = 'HOLD_PLACED' THEN CASE WHEN cluster_id IS NULL THEN 'FleetHeld' ELSE 'HoldInPlace' END
  WHEN type = 'CLUSTER_UNREACHABLE' THEN 'ClusterUnreachable'
  WHEN type = 'ROLLOUT_HALTED' THEN 'RolloutHalted'
  WHEN type = 'SERVICE_IMPAIRED' THEN 'DependencyDown'
  ELSE 'RepairUnderWay' END AS name) known
WHERE alert_status = 'FIRING';
