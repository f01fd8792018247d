CREATE TABLE signals (
  id uuid PRIMARY KEY,
  fingerprint text NOT NULL,
  sender text NOT NULL,
  group_hash text NOT NULL,
  name text NOT NULL,
  labels jsonb NOT NULL,
  summary text NOT NULL,
  cluster_name text,
  node_name text,
  cluster_id integer REFERENCES clusters (id) ON DELETE CASCADE ON UPDATE CASCADE,
  machine_uid text,
  problem text,
  starts_ms double precision NOT NULL,
  ends_ms double precision,
  received_at timestamptz(3) NOT NULL,
  since_at timestamptz(3) NOT NULL,
  reported_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  resolved_at timestamptz(3),
  confirmed_at timestamptz(3),
  not_before_at timestamptz(3),
  revision bigint NOT NULL
);

CREATE INDEX signals_fingerprint_idx ON signals (fingerprint);
CREATE INDEX signals_sender_group_hash_idx ON signals (sender, group_hash);
CREATE INDEX signals_cluster_id_machine_uid_idx ON signals (cluster_id, machine_uid);
CREATE INDEX signals_revision_idx ON signals (revision);
CREATE INDEX signals_since_at_id_idx ON signals (since_at, id);
CREATE INDEX signals_expires_at_idx ON signals (expires_at);

INSERT INTO revisions (topic, value) VALUES ('signals', 0);
