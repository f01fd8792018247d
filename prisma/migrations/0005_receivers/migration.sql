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

-- A new receiver is told of the alerts that are firing already.
CREATE INDEX events_alert_key_idx ON events (alert_key, id DESC) WHERE alert_key IS NOT NULL;
