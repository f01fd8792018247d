INSERT INTO revisions VALUES ('incidents', 0);

CREATE TABLE census_reports (id bigserial PRIMARY KEY, cluster_id integer NOT NULL, census jsonb);

CREATE TABLE cluster_censuses (cluster_id integer PRIMARY KEY, has_faults boolean NOT NULL, census jsonb NOT NULL);
CREATE INDEX cluster_censuses_with_faults ON cluster_censuses (cluster_id) WHERE has_faults;

CREATE TABLE factor_tallies (factor text PRIMARY KEY, suspect boolean NOT NULL, tally jsonb NOT NULL);
CREATE INDEX factor_tallies_suspect ON factor_tallies (factor) WHERE suspect;

CREATE TABLE incidents (
  id uuid PRIMARY KEY,
  kind text NOT NULL,
  factor text NOT NULL,
  started_at timestamptz(3) NOT NULL,
  announce_at timestamptz(3) NOT NULL,
  announced boolean NOT NULL,
  ended_at timestamptz(3)
);
CREATE UNIQUE INDEX incidents_open ON incidents (factor) WHERE ended_at IS NULL;
CREATE INDEX incidents_started_at_id_idx ON incidents (started_at, id);

CREATE TABLE incident_members (
  incident_id uuid NOT NULL REFERENCES incidents (id) ON UPDATE CASCADE ON DELETE CASCADE,
  cluster_id integer NOT NULL,
  nodes integer NOT NULL,
  failed integer NOT NULL,
  most_failed integer NOT NULL,
  joined_at timestamptz(3) NOT NULL,
  PRIMARY KEY (incident_id, cluster_id)
);

UPDATE replays SET summary = '{"incidentCount": 0, "incidents": []}'::jsonb || summary::jsonb;
