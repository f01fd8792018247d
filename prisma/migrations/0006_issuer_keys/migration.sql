CREATE TABLE issuer_keys (
  source text PRIMARY KEY,
  keys jsonb NOT NULL,
  read_at timestamptz(3) NOT NULL
);
