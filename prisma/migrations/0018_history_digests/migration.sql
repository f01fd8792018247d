-- A worker fills it. Until then, statistics read the history itself.
CREATE TABLE history_digests (
  day timestamptz(3) NOT NULL,
  cluster_id integer NOT NULL,
  part integer NOT NULL,
  entries integer NOT NULL,
  terms text NOT NULL,
  uids text[],
  moments text[],
  PRIMARY KEY (day, cluster_id, part)
);
