ALTER TABLE holds
  ADD COLUMN cluster_selector jsonb,
  ADD COLUMN zone text,
  ADD COLUMN selector jsonb,
  ADD COLUMN starts_at timestamptz(3),
  ADD COLUMN awaits_start boolean NOT NULL DEFAULT false,
  ADD COLUMN silence boolean NOT NULL DEFAULT false,
  ADD COLUMN liftable_by text NOT NULL DEFAULT 'OPERATOR';
CREATE INDEX holds_open_idx ON holds (cluster_id) WHERE lifted_at IS NULL;

-- The roles of people who signed in through OIDC were not recorded, so their holds stay any operator's to lift.
UPDATE holds SET liftable_by = 'FLEET_ADMIN' WHERE actor = 'admin';
UPDATE holds h SET liftable_by = CASE WHEN t.cluster_selector IS NULL THEN 'FLEET_ADMIN' ELSE 'ADMIN' END
FROM access_tokens t
WHERE h.actor = 'token:' || t.name AND t.role = 'ADMIN' AND h.created_at BETWEEN t.created_at AND coalesce(t.revoked_at, t.expires_at);

ALTER TABLE events ADD COLUMN reach jsonb, ADD COLUMN silenced boolean NOT NULL DEFAULT false;

CREATE TABLE silenced_alerts (key text PRIMARY KEY);

ALTER TABLE receivers ADD COLUMN team_owned boolean NOT NULL DEFAULT false;
