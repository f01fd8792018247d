ALTER TABLE machines ADD COLUMN coverage text NOT NULL DEFAULT 'POLICY';

-- Earlier verdicts do not say which checks are class defaults or paused. A worker corrects those when it judges them.
UPDATE machines SET coverage = CASE
    WHEN state = 'SKIPPED' OR common #>> '{0,10,skippedBy}' IS NOT NULL THEN 'EXEMPT'
    WHEN policy_name IS NOT NULL THEN 'POLICY'
    WHEN common #> '{2,checks,0}' IS NOT NULL THEN 'NATIVE'
    WHEN common #>> '{0,10,deletingSince}' IS NOT NULL THEN 'EXEMPT'
    ELSE 'NONE' END
WHERE policy_name IS NULL OR state IN ('SKIPPED', 'UNKNOWN');

CREATE INDEX machines_unchecked ON machines (state_rank, cluster_id, name, uid) WHERE gone_at IS NULL AND coverage = 'NONE';

ALTER TABLE cluster_statuses
  ADD COLUMN coverage_policy integer NOT NULL DEFAULT 0,
  ADD COLUMN coverage_class_default integer NOT NULL DEFAULT 0,
  ADD COLUMN coverage_guarded integer NOT NULL DEFAULT 0,
  ADD COLUMN coverage_native integer NOT NULL DEFAULT 0,
  ADD COLUMN coverage_exempt integer NOT NULL DEFAULT 0,
  ADD COLUMN coverage_none integer NOT NULL DEFAULT 0;

UPDATE cluster_statuses s SET (coverage_policy, coverage_native, coverage_exempt, coverage_none) = (
  SELECT count(*) FILTER (WHERE coverage = 'POLICY'), count(*) FILTER (WHERE coverage = 'NATIVE'),
    count(*) FILTER (WHERE coverage = 'EXEMPT'), count(*) FILTER (WHERE coverage = 'NONE')
  FROM machines m WHERE m.cluster_id = s.cluster_id AND m.gone_at IS NULL
);

ALTER TABLE policies ADD COLUMN adopted_version integer;
