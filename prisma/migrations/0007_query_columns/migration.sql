ALTER TABLE machines
  ADD COLUMN stand_in boolean NOT NULL DEFAULT false,
  ADD COLUMN topology_part jsonb,
  ADD COLUMN created_ms double precision,
  ADD COLUMN infrastructure_ready_ms double precision,
  ADD COLUMN joined_ms double precision,
  ADD COLUMN waits_for_budgets text[],
  ADD COLUMN has_inheritable_memory boolean NOT NULL DEFAULT false;

UPDATE machines m
SET (stand_in, topology_part, created_ms, infrastructure_ready_ms, joined_ms, waits_for_budgets, has_inheritable_memory) = (
  SELECT coalesce((shared ->> 0)::boolean, false), nullif(shared -> 1, 'null'), created, (parts #>> '{0,3}')::float8,
    -- A Node that registers again gets a new creation time, so for a late one look for an earlier Node in the history.
    CASE WHEN node_created < created + 300000 THEN node_created ELSE coalesce((
      SELECT (h.data ->> 2)::float8 FROM history h
      WHERE h.cluster_id = m.cluster_id AND h.machine_uid = m.uid AND h.at >= to_timestamp(created / 1000)
        AND h.kind = 'NODE' AND h.data::text <> 'null'
      ORDER BY h.at, h.id LIMIT 1
    ), node_created) END,
    ARRAY(SELECT jsonb_array_elements_text(nullif(parts #> '{3,waitsForBudgets}', 'null'))),
    coalesce(parts -> 3 ?| ARRAY['stop', 'chain', 'strayMarks'], false)
  -- The offset keeps this from being inlined, which would parse the record at each use.
  FROM (SELECT m.own::jsonb AS parts, (m.common -> 0)::jsonb AS shared OFFSET 0) parsed,
    LATERAL (SELECT (parts #>> '{0,2}')::float8 AS created, (parts #>> '{1,2}')::float8 AS node_created) times
);
