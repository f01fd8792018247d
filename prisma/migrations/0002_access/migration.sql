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

CREATE INDEX machines_node_name_idx ON machines (node_name) WHERE node_name IS NOT NULL;
