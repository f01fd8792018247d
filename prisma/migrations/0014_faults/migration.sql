CREATE TABLE faults (
  cluster_id integer NOT NULL,
  started_ms double precision NOT NULL,
  detected_ms double precision,
  lost_from_ms double precision,
  ended_ms double precision,
  labels_hash bigint,
  alert_only boolean NOT NULL,
  condemned boolean NOT NULL,
  left_to_others boolean NOT NULL,
  failure boolean NOT NULL,
  shared boolean NOT NULL,
  forgiven boolean NOT NULL,
  outcome text,
  holds text[],
  repair_ids uuid[],
  cause text NOT NULL,
  pool text,
  zone text,
  os_image text,
  policy text,
  host text NOT NULL,
  machine_uid text NOT NULL,
  machine_name text NOT NULL,
  subjects text[],
  PRIMARY KEY (cluster_id, started_ms, machine_uid, cause)
);
CREATE INDEX faults_ended_ms_idx ON faults (ended_ms);
CREATE INDEX faults_remembered ON faults (cluster_id, ended_ms) WHERE ended_ms IS NULL OR condemned;
CREATE INDEX faults_detected ON faults (started_ms) WHERE detected_ms IS NOT NULL;
CREATE INDEX faults_repaired ON faults (started_ms) WHERE repair_ids <> '{}';
CREATE INDEX faults_replaced_by_others ON faults (started_ms) WHERE outcome = 'REPLACED_BY_OTHERS';

CREATE TABLE fault_labels (
  cluster_id integer NOT NULL,
  hash bigint NOT NULL,
  labels jsonb NOT NULL,
  PRIMARY KEY (cluster_id, hash)
);

-- Reading the history here would hold up the first start, so a worker does it afterwards.
CREATE TABLE fault_backfills (
  cluster_id integer PRIMARY KEY,
  until_at timestamptz(3) NOT NULL,
  after_uid text NOT NULL DEFAULT ''
);
INSERT INTO fault_backfills (cluster_id, until_at) SELECT id, now() FROM clusters;

CREATE TABLE coverage_days (
  day timestamptz(3) NOT NULL,
  cluster_id integer NOT NULL,
  machines integer NOT NULL,
  covered integer NOT NULL,
  PRIMARY KEY (day, cluster_id)
);
