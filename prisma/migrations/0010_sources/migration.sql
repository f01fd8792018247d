CREATE TABLE manifest_records (
  kind text NOT NULL,
  name text NOT NULL,
  source text,
  applied_spec jsonb,
  labels jsonb NOT NULL,
  annotations jsonb NOT NULL,
  rollout jsonb,
  PRIMARY KEY (kind, name)
);
CREATE INDEX manifest_records_source_idx ON manifest_records (source);

CREATE TABLE cluster_modes (
  name text PRIMARY KEY,
  spec jsonb NOT NULL
);

ALTER TABLE clusters ADD COLUMN cluster_mode_name text;
ALTER TABLE receivers ADD COLUMN declared_target jsonb;
