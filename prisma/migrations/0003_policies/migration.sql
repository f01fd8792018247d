CREATE TABLE policy_activations (
  id serial PRIMARY KEY,
  policy_name text NOT NULL,
  version integer NOT NULL
);
CREATE INDEX policy_activations_policy_name_id_idx ON policy_activations (policy_name, id);

INSERT INTO policy_activations (policy_name, version)
SELECT name, active_version FROM policies WHERE active_version IS NOT NULL;
