-- A Machine's row is wide, so a filter that has to visit every row is slow across a large fleet.
CREATE INDEX machines_labels_idx ON machines USING gin (labels jsonb_path_ops) WHERE gone_at IS NULL;

-- With the Node's name in it, a search for part of a name reads this index alone.
DROP INDEX machines_worst_first_idx;
CREATE INDEX machines_worst_first_idx ON machines (state_rank, cluster_id, name, uid) INCLUDE (node_name)
  WHERE gone_at IS NULL;
