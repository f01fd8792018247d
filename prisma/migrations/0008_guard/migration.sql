ALTER TABLE registrations
  ADD COLUMN guard boolean NOT NULL DEFAULT FALSE,
  ADD COLUMN needs_watchdog boolean NOT NULL DEFAULT FALSE,
  ADD COLUMN watchdog jsonb;

ALTER TABLE clusters
  ADD COLUMN own_guard boolean,
  ADD COLUMN guard boolean NOT NULL DEFAULT FALSE,
  ADD COLUMN guard_version integer NOT NULL DEFAULT 0,
  ADD COLUMN guard_record jsonb;
