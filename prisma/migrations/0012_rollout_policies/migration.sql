-- A rollout carries a list of policies in place of one.
CREATE TABLE rollout_policies (
  rollout_id uuid NOT NULL REFERENCES rollouts (id) ON DELETE CASCADE ON UPDATE CASCADE,
  policy_name text NOT NULL,
  version integer NOT NULL,
  versions integer[],
  under_way boolean NOT NULL,
  PRIMARY KEY (rollout_id, policy_name)
);
CREATE INDEX rollout_policies_policy_name_idx ON rollout_policies (policy_name);
CREATE UNIQUE INDEX rollout_policies_under_way_idx ON rollout_policies (policy_name) WHERE under_way;

INSERT INTO rollout_policies SELECT id, policy_name, version, versions, ended_at IS NULL FROM rollouts;

UPDATE rollouts SET record = record - 'policyName' - 'version' - 'previousVersion' || jsonb_build_object(
  'policies', jsonb_build_array(
    jsonb_build_object('name', policy_name, 'version', version, 'previousVersion', record -> 'previousVersion')));

UPDATE rollout_clusters SET record = record - 'previousVersion' || jsonb_build_object(
  'previousVersions', jsonb_build_array(record -> 'previousVersion'));

-- It also counts the Machines that lose repairs, stands still while paused, and remembers that a wave has soaked.
UPDATE rollout_clusters SET record = record || '{"losing": [], "undecided": []}';
UPDATE rollouts SET record = jsonb_set(record, '{plan,maxLosingRepairs}', '0');
UPDATE rollouts SET record = jsonb_set(record, '{stage,soaked}', 'true') WHERE state = 'AWAITING_PROMOTION';
UPDATE rollouts SET record = record || jsonb_build_object(
  'pause', jsonb_build_object('at', floor(extract(epoch FROM stepped_at) * 1000), 'soakedMs', 0))
WHERE state = 'PAUSED';

-- A repeat of an idempotency key is answered with the rollout as it was kept here.
UPDATE idempotency_keys SET result = jsonb_set(result, '{rollout}', (
  SELECT jsonb_build_object('rollout', r.record, 'members', to_jsonb(ARRAY(
    SELECT m.record FROM rollout_clusters m WHERE m.rollout_id = r.id ORDER BY m.cluster_id)))
  FROM rollouts r WHERE r.id::text = result #>> '{rollout,rollout,id}'))
WHERE result #>> '{rollout,rollout,id}' IN (SELECT id::text FROM rollouts);

ALTER TABLE rollouts DROP COLUMN policy_name, DROP COLUMN version, DROP COLUMN versions;
