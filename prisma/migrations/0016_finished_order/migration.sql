CREATE INDEX remediations_closed_at_id_idx ON remediations (closed_at, id);
