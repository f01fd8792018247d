CREATE INDEX events_machine_name_idx ON events (machine_name, id) WHERE machine_name IS NOT NULL;
CREATE INDEX events_remediation_idx ON events (remediation_id, id) WHERE remediation_id IS NOT NULL;
