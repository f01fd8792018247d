ALTER TABLE clusters
  ADD COLUMN identity text,
  ADD COLUMN vanished_at timestamptz(3);

UPDATE clusters SET vanished_at = removing_since WHERE abandoned AND NOT excluded;
