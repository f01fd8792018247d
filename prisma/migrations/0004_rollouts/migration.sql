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

-- Budgets span clusters, so a replay reads the whole fleet's facts in time order.
CREATE INDEX history_facts_idx ON history (at, id) WHERE kind IN ('CLUSTER', 'MACHINE', 'NODE');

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
