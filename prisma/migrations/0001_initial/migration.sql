CREATE TABLE installation (id uuid PRIMARY KEY);
INSERT INTO installation VALUES (gen_random_uuid());

CREATE TABLE revisions (topic text PRIMARY KEY, value bigint NOT NULL);
INSERT INTO revisions VALUES ('clusters', 0), ('rules', 0), ('budgets', 0);

CREATE TABLE workers (
  id text PRIMARY KEY,
  hostname text NOT NULL,
  started_at timestamptz(3) NOT NULL,
  seen_at timestamptz(3) NOT NULL
);

CREATE TABLE registrations (
  id serial PRIMARY KEY,
  name text NOT NULL,
  provider text NOT NULL,
  management boolean NOT NULL,
  server text NOT NULL,
  namespace text,
  sealed_access text,
  access_version integer NOT NULL DEFAULT 1,
  version integer NOT NULL DEFAULT 1,
  mode text NOT NULL,
  labels jsonb NOT NULL,
  method text NOT NULL,
  poll_interval_seconds integer NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  removing_since timestamptz(3),
  removed_at timestamptz(3),
  owner_id text,
  fence integer NOT NULL DEFAULT 0,
  api_version text,
  problem text,
  classes jsonb NOT NULL DEFAULT '[]',
  discovered_at timestamptz(3)
);
CREATE UNIQUE INDEX registrations_live_name_key ON registrations (name) WHERE removed_at IS NULL;

CREATE TABLE clusters (
  id serial PRIMARY KEY,
  registration_id integer NOT NULL REFERENCES registrations ON DELETE RESTRICT ON UPDATE CASCADE,
  uid text NOT NULL,
  name text NOT NULL,
  namespace text NOT NULL,
  source_labels jsonb NOT NULL DEFAULT '{}',
  own_labels jsonb NOT NULL DEFAULT '{}',
  own_mode text,
  own_method text,
  own_poll_interval_seconds integer,
  settings_version integer NOT NULL DEFAULT 1,
  labels jsonb NOT NULL DEFAULT '{}',
  mode text NOT NULL DEFAULT 'OBSERVE',
  method text NOT NULL DEFAULT 'WATCH',
  poll_interval_seconds integer NOT NULL DEFAULT 60,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  removing_since timestamptz(3),
  abandoned boolean NOT NULL DEFAULT false,
  excluded boolean NOT NULL DEFAULT false,
  removed_at timestamptz(3),
  owner_id text,
  fence integer NOT NULL DEFAULT 0,
  observed_at timestamptz(3),
  problem text
);
CREATE UNIQUE INDEX clusters_registration_id_uid_key ON clusters (registration_id, uid);
CREATE INDEX clusters_name_idx ON clusters (name);

CREATE TABLE cluster_statuses (
  cluster_id integer PRIMARY KEY REFERENCES clusters ON DELETE CASCADE ON UPDATE CASCADE,
  view text NOT NULL,
  machines integer NOT NULL,
  unhealthy integer NOT NULL,
  unknown integer NOT NULL,
  suspect integer NOT NULL,
  pending integer NOT NULL,
  deleting integer NOT NULL,
  healthy integer NOT NULL,
  skipped integer NOT NULL,
  unchecked integer NOT NULL,
  ready integer NOT NULL,
  held integer NOT NULL,
  outages integer NOT NULL,
  record jsonb NOT NULL
);

CREATE TABLE machines (
  cluster_id integer NOT NULL REFERENCES clusters ON DELETE CASCADE ON UPDATE CASCADE,
  uid text NOT NULL,
  name text NOT NULL,
  node_name text,
  pool text,
  zone text,
  labels jsonb NOT NULL,
  state text NOT NULL,
  state_rank smallint NOT NULL,
  reason text,
  ready boolean NOT NULL,
  action text NOT NULL,
  hold_codes text[],
  policy_name text,
  policy_version integer,
  gone_at timestamptz(3),
  own json NOT NULL,
  common json NOT NULL,
  PRIMARY KEY (cluster_id, uid)
);
-- Kept in the row, where a page of Machines finds them without a look-up for each.
ALTER TABLE machines ALTER own SET STORAGE MAIN, ALTER common SET STORAGE MAIN;
DO $$ BEGIN
  ALTER TABLE machines ALTER own SET COMPRESSION lz4, ALTER common SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
  -- A Postgres built without lz4 keeps its default, which is only slower.
END $$;
CREATE INDEX machines_name_idx ON machines (name);
CREATE INDEX machines_node_name_idx ON machines (node_name) WHERE node_name IS NOT NULL;
-- A Machine's row is wide, so a filter that has to visit every row is slow across a large fleet.
CREATE INDEX machines_labels_idx ON machines USING gin (labels jsonb_path_ops) WHERE gone_at IS NULL;
-- With the Node's name in it, a search for part of a name reads this index alone.
CREATE INDEX machines_worst_first_idx ON machines (state_rank, cluster_id, name, uid) INCLUDE (node_name)
  WHERE gone_at IS NULL;
CREATE INDEX machines_held_idx ON machines (cluster_id) WHERE gone_at IS NULL AND action = 'HOLD';
CREATE INDEX machines_gone_idx ON machines (gone_at) WHERE gone_at IS NOT NULL;

CREATE TABLE history (
  id bigserial NOT NULL,
  cluster_id integer NOT NULL,
  machine_uid text,
  at timestamptz(3) NOT NULL,
  kind text NOT NULL,
  data json NOT NULL,
  common json,
  changes json,
  PRIMARY KEY (cluster_id, at, id)
) PARTITION BY RANGE (at);
CREATE INDEX history_cluster_id_machine_uid_at_id_idx ON history (cluster_id, machine_uid, at, id);
-- Budgets span clusters, so a replay reads the whole fleet's facts in time order.
CREATE INDEX history_facts_idx ON history (at, id) WHERE kind IN ('CLUSTER', 'MACHINE', 'NODE');

CREATE TABLE event_log (id integer PRIMARY KEY, head bigint NOT NULL, expired_through bigint NOT NULL);
INSERT INTO event_log VALUES (1, 0, 0);

CREATE TABLE events (
  id bigint PRIMARY KEY,
  type text NOT NULL,
  is_alert boolean NOT NULL,
  severity text NOT NULL,
  occurred_at timestamptz(3) NOT NULL,
  message text NOT NULL,
  cluster_id integer,
  machine_uid text,
  machine_name text,
  remediation_id uuid,
  alert_key text,
  alert_status text,
  details jsonb NOT NULL
);
CREATE INDEX events_cluster_id_id_idx ON events (cluster_id, id);
CREATE INDEX events_alerts_idx ON events (id) WHERE is_alert;
-- A new receiver is told of the alerts that are firing already.
CREATE INDEX events_alert_key_idx ON events (alert_key, id DESC) WHERE alert_key IS NOT NULL;

CREATE TABLE remediations (
  id uuid PRIMARY KEY,
  cluster_id integer NOT NULL REFERENCES clusters ON DELETE CASCADE ON UPDATE CASCADE,
  machine_uid text NOT NULL,
  machine_name text NOT NULL,
  state text NOT NULL,
  policy_name text,
  policy_version integer,
  proposed_at timestamptz(3) NOT NULL,
  started_at timestamptz(3),
  closed_at timestamptz(3),
  record jsonb NOT NULL
);
CREATE INDEX remediations_cluster_id_machine_uid_idx ON remediations (cluster_id, machine_uid);
CREATE INDEX remediations_proposed_at_id_idx ON remediations (proposed_at, id);
CREATE INDEX remediations_open_idx ON remediations (cluster_id) WHERE closed_at IS NULL;

CREATE TABLE instructions (
  id uuid PRIMARY KEY,
  cluster_id integer NOT NULL,
  instruction jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  taken_at timestamptz(3),
  refusal text,
  remediation_id uuid
);
CREATE INDEX instructions_waiting_idx ON instructions (created_at) WHERE taken_at IS NULL;

CREATE TABLE policies (
  name text PRIMARY KEY,
  latest_version integer NOT NULL,
  active_version integer,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  archived_at timestamptz(3)
);

CREATE TABLE policy_versions (
  policy_name text NOT NULL REFERENCES policies ON DELETE RESTRICT ON UPDATE CASCADE,
  version integer NOT NULL,
  spec jsonb NOT NULL,
  author text NOT NULL,
  note text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (policy_name, version)
);

CREATE TABLE policy_pins (
  policy_name text NOT NULL REFERENCES policies ON DELETE RESTRICT ON UPDATE CASCADE,
  cluster_id integer NOT NULL,
  version integer,
  PRIMARY KEY (policy_name, cluster_id)
);

CREATE TABLE budgets (
  name text PRIMARY KEY,
  spec jsonb,
  tripped_at timestamptz(3),
  reset_at timestamptz(3),
  version integer NOT NULL DEFAULT 1
);
INSERT INTO budgets (name) VALUES ('fleet');

CREATE TABLE budget_spends (
  id bigserial PRIMARY KEY,
  budget_name text NOT NULL REFERENCES budgets ON DELETE CASCADE ON UPDATE CASCADE,
  cluster_id integer NOT NULL,
  spent_at timestamptz(3) NOT NULL,
  traits jsonb NOT NULL
);
CREATE INDEX budget_spends_budget_name_spent_at_idx ON budget_spends (budget_name, spent_at);

CREATE TABLE holds (
  id uuid PRIMARY KEY,
  cluster_id integer,
  pool text,
  machine_uid text,
  actor text NOT NULL,
  reason text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  expires_at timestamptz(3) NOT NULL,
  lifted_at timestamptz(3),
  lifted_by text
);
CREATE INDEX holds_expires_at_idx ON holds (expires_at);

CREATE TABLE access_tokens (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  secret_hash text NOT NULL,
  role text NOT NULL,
  cluster_selector jsonb,
  created_by text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  last_used_at timestamptz(3),
  revoked_at timestamptz(3)
);
CREATE UNIQUE INDEX access_tokens_secret_hash_key ON access_tokens (secret_hash);
CREATE UNIQUE INDEX access_tokens_live_name_key ON access_tokens (name) WHERE revoked_at IS NULL;

CREATE TABLE audit_entries (
  id bigserial PRIMARY KEY,
  at timestamptz(3) NOT NULL,
  actor text NOT NULL,
  action text NOT NULL,
  subject text NOT NULL,
  cluster_id integer,
  reason text,
  details jsonb NOT NULL
);
CREATE INDEX audit_entries_at_idx ON audit_entries (at);
CREATE INDEX audit_entries_cluster_id_id_idx ON audit_entries (cluster_id, id);

CREATE TABLE idempotency_keys (
  actor text NOT NULL,
  key text NOT NULL,
  request_hash text NOT NULL,
  result jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (actor, key)
);
CREATE INDEX idempotency_keys_created_at_idx ON idempotency_keys (created_at);

CREATE TABLE key_check (
  id integer PRIMARY KEY,
  sealed text NOT NULL
);

CREATE TABLE policy_activations (
  id serial PRIMARY KEY,
  policy_name text NOT NULL,
  version integer NOT NULL
);
CREATE INDEX policy_activations_policy_name_id_idx ON policy_activations (policy_name, id);

CREATE TABLE rollouts (
  id uuid PRIMARY KEY,
  policy_name text NOT NULL,
  version integer NOT NULL,
  versions integer[],
  state text NOT NULL,
  record jsonb NOT NULL,
  revision integer NOT NULL,
  started_at timestamptz(3) NOT NULL,
  ended_at timestamptz(3),
  stepped_at timestamptz(3) NOT NULL,
  next_step_at timestamptz(3)
);
CREATE INDEX rollouts_started_at_id_idx ON rollouts (started_at, id);
CREATE UNIQUE INDEX rollouts_open_idx ON rollouts (policy_name) WHERE ended_at IS NULL;
CREATE INDEX rollouts_due_idx ON rollouts (next_step_at) WHERE next_step_at IS NOT NULL;

CREATE TABLE rollout_clusters (
  rollout_id uuid NOT NULL REFERENCES rollouts (id) ON DELETE CASCADE ON UPDATE CASCADE,
  cluster_id integer NOT NULL,
  record jsonb NOT NULL,
  PRIMARY KEY (rollout_id, cluster_id)
);

CREATE TABLE replays (
  id uuid PRIMARY KEY,
  request jsonb NOT NULL,
  state text NOT NULL,
  attempt integer NOT NULL DEFAULT 0,
  progress double precision NOT NULL DEFAULT 0,
  summary jsonb NOT NULL,
  problem text,
  started_by text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  seen_at timestamptz(3),
  ended_at timestamptz(3)
);

CREATE TABLE replay_findings (
  replay_id uuid NOT NULL REFERENCES replays (id) ON DELETE CASCADE ON UPDATE CASCADE,
  position integer NOT NULL,
  kind text NOT NULL,
  record jsonb NOT NULL,
  PRIMARY KEY (replay_id, position)
);

CREATE TABLE native_deliveries (
  policy_name text NOT NULL,
  cluster_id integer NOT NULL,
  version integer,
  delivered_version integer,
  state text NOT NULL,
  message text NOT NULL,
  touched boolean NOT NULL,
  restore boolean NOT NULL DEFAULT false,
  changed_at timestamptz(3) NOT NULL,
  PRIMARY KEY (policy_name, cluster_id)
);

CREATE TABLE native_class_deliveries (
  policy_name text NOT NULL,
  registration_id integer NOT NULL,
  namespace text NOT NULL,
  class_name text NOT NULL,
  state text NOT NULL,
  message text NOT NULL,
  take_over integer,
  replaced jsonb,
  PRIMARY KEY (policy_name, registration_id, namespace, class_name)
);

CREATE TABLE native_leases (
  registration_id integer PRIMARY KEY,
  holder uuid NOT NULL,
  expires_at timestamptz(3) NOT NULL
);

CREATE TABLE receivers (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  kind text NOT NULL,
  origin text NOT NULL,
  sealed_target text NOT NULL,
  filter jsonb NOT NULL,
  paused boolean NOT NULL,
  version integer NOT NULL DEFAULT 1,
  created_at timestamptz(3) NOT NULL,
  routed_through bigint NOT NULL,
  failures integer NOT NULL DEFAULT 0,
  problem text,
  retry_at timestamptz(3),
  delivered_at timestamptz(3),
  refresh_at timestamptz(3),
  lease_id uuid,
  lease_expires_at timestamptz(3)
);
CREATE UNIQUE INDEX receivers_name_key ON receivers (name);

CREATE TABLE receiver_alerts (
  receiver_id uuid NOT NULL REFERENCES receivers ON DELETE CASCADE ON UPDATE CASCADE,
  key text NOT NULL,
  event jsonb NOT NULL,
  PRIMARY KEY (receiver_id, key)
);

CREATE TABLE receiver_deliveries (
  id bigserial PRIMARY KEY,
  receiver_id uuid NOT NULL REFERENCES receivers ON DELETE CASCADE ON UPDATE CASCADE,
  alert_key text,
  notification jsonb NOT NULL,
  state text NOT NULL DEFAULT 'PENDING',
  attempts integer NOT NULL DEFAULT 0,
  problem text,
  queued_at timestamptz(3) NOT NULL,
  ended_at timestamptz(3)
);
CREATE INDEX receiver_deliveries_receiver_id_id_idx ON receiver_deliveries (receiver_id, id);
CREATE INDEX receiver_deliveries_ended_at_idx ON receiver_deliveries (ended_at);
CREATE INDEX receiver_deliveries_waiting_idx ON receiver_deliveries (receiver_id, id) WHERE ended_at IS NULL;
CREATE INDEX receiver_deliveries_failed_idx ON receiver_deliveries (receiver_id, id) WHERE state = 'FAILED';
