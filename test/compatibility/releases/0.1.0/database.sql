SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.access_tokens (
    id uuid NOT NULL,
    name text NOT NULL,
    secret_hash text NOT NULL,
    role text NOT NULL,
    cluster_selector jsonb,
    created_by text NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL,
    last_used_at timestamp(3) with time zone,
    revoked_at timestamp(3) with time zone
);
CREATE TABLE public.audit_entries (
    id bigint NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    cluster_id integer,
    reason text,
    details jsonb NOT NULL
);
CREATE SEQUENCE public.audit_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_entries_id_seq OWNED BY public.audit_entries.id;
CREATE TABLE public.budget_spends (
    id bigint NOT NULL,
    budget_name text NOT NULL,
    cluster_id integer NOT NULL,
    spent_at timestamp(3) with time zone NOT NULL,
    traits jsonb NOT NULL
);
CREATE SEQUENCE public.budget_spends_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.budget_spends_id_seq OWNED BY public.budget_spends.id;
CREATE TABLE public.budgets (
    name text NOT NULL,
    spec jsonb,
    tripped_at timestamp(3) with time zone,
    reset_at timestamp(3) with time zone,
    version integer DEFAULT 1 NOT NULL
);
CREATE TABLE public.cluster_statuses (
    cluster_id integer NOT NULL,
    view text NOT NULL,
    machines integer NOT NULL,
    unhealthy integer NOT NULL,
    unknown integer NOT NULL,
    suspect integer NOT NULL,
    pending integer NOT NULL,
    deleting integer NOT NULL,
    healthy integer NOT NULL,
    skipped integer NOT NULL,
    unchecked integer NOT NULL,
    ready integer NOT NULL,
    held integer NOT NULL,
    outages integer NOT NULL,
    record jsonb NOT NULL
);
CREATE TABLE public.clusters (
    id integer NOT NULL,
    registration_id integer NOT NULL,
    uid text NOT NULL,
    name text NOT NULL,
    namespace text NOT NULL,
    source_labels jsonb DEFAULT '{}'::jsonb NOT NULL,
    own_labels jsonb DEFAULT '{}'::jsonb NOT NULL,
    own_mode text,
    own_method text,
    own_poll_interval_seconds integer,
    settings_version integer DEFAULT 1 NOT NULL,
    labels jsonb DEFAULT '{}'::jsonb NOT NULL,
    mode text DEFAULT 'OBSERVE'::text NOT NULL,
    method text DEFAULT 'WATCH'::text NOT NULL,
    poll_interval_seconds integer DEFAULT 60 NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    removing_since timestamp(3) with time zone,
    abandoned boolean DEFAULT false NOT NULL,
    excluded boolean DEFAULT false NOT NULL,
    removed_at timestamp(3) with time zone,
    owner_id text,
    fence integer DEFAULT 0 NOT NULL,
    observed_at timestamp(3) with time zone
);
CREATE SEQUENCE public.clusters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.clusters_id_seq OWNED BY public.clusters.id;
CREATE TABLE public.directives (
    id uuid NOT NULL,
    cluster_id integer NOT NULL,
    directive jsonb NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    taken_at timestamp(3) with time zone,
    refusal text,
    remediation_id uuid
);
CREATE TABLE public.event_log (
    id integer NOT NULL,
    head bigint NOT NULL,
    expired_through bigint NOT NULL
);
CREATE TABLE public.events (
    id bigint NOT NULL,
    type text NOT NULL,
    is_alert boolean NOT NULL,
    severity text NOT NULL,
    occurred_at timestamp(3) with time zone NOT NULL,
    message text NOT NULL,
    cluster_id integer,
    machine_uid text,
    machine_name text,
    remediation_id uuid,
    alert_key text,
    alert_status text,
    details jsonb NOT NULL
);
CREATE TABLE public.history (
    id bigint NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
    common json,
    changes json
)
PARTITION BY RANGE (at);
CREATE SEQUENCE public.history_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.history_id_seq OWNED BY public.history.id;
CREATE TABLE public.history_20261224 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
    common json,
    changes json
);
CREATE TABLE public.history_20261225 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
    common json,
    changes json
);
CREATE TABLE public.holds (
    id uuid NOT NULL,
    cluster_id integer,
    pool text,
    machine_uid text,
    actor text NOT NULL,
    reason text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL,
    lifted_at timestamp(3) with time zone,
    lifted_by text
);
CREATE TABLE public.idempotency_keys (
    actor text NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    result jsonb NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.installation (
    id uuid NOT NULL
);
CREATE TABLE public.key_check (
    id integer NOT NULL,
    sealed text NOT NULL
);
CREATE TABLE public.machines (
    cluster_id integer NOT NULL,
    uid text NOT NULL,
    name text NOT NULL,
    node_name text,
    pool text,
    zone text,
    labels jsonb NOT NULL,
    state text NOT NULL,
    state_rank smallint NOT NULL,
    reason text,
    ready boolean NOT NULL,
    action text NOT NULL,
    hold_codes text[],
    policy_name text,
    policy_version integer,
    gone_at timestamp(3) with time zone,
    own json NOT NULL,
    common json NOT NULL
);
ALTER TABLE ONLY public.machines ALTER COLUMN own SET STORAGE MAIN;
ALTER TABLE ONLY public.machines ALTER COLUMN own SET COMPRESSION lz4;
ALTER TABLE ONLY public.machines ALTER COLUMN common SET STORAGE MAIN;
ALTER TABLE ONLY public.machines ALTER COLUMN common SET COMPRESSION lz4;
CREATE TABLE public.native_class_deliveries (
    policy_name text NOT NULL,
    registration_id integer NOT NULL,
    namespace text NOT NULL,
    class_name text NOT NULL,
    state text NOT NULL,
    message text NOT NULL,
    take_over integer,
    replaced jsonb
);
CREATE TABLE public.native_deliveries (
    policy_name text NOT NULL,
    cluster_id integer NOT NULL,
    version integer,
    delivered_version integer,
    state text NOT NULL,
    message text NOT NULL,
    touched boolean NOT NULL,
    restore boolean DEFAULT false NOT NULL,
    changed_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.native_leases (
    registration_id integer NOT NULL,
    holder uuid NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.policies (
    name text NOT NULL,
    latest_version integer NOT NULL,
    active_version integer,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    archived_at timestamp(3) with time zone
);
CREATE TABLE public.policy_activations (
    id integer NOT NULL,
    policy_name text NOT NULL,
    version integer NOT NULL
);
CREATE SEQUENCE public.policy_activations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.policy_activations_id_seq OWNED BY public.policy_activations.id;
CREATE TABLE public.policy_pins (
    policy_name text NOT NULL,
    cluster_id integer NOT NULL,
    version integer
);
CREATE TABLE public.policy_versions (
    policy_name text NOT NULL,
    version integer NOT NULL,
    spec jsonb NOT NULL,
    author text NOT NULL,
    note text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.receiver_alerts (
    receiver_id uuid NOT NULL,
    key text NOT NULL,
    event jsonb NOT NULL
);
CREATE TABLE public.receiver_deliveries (
    id bigint NOT NULL,
    receiver_id uuid NOT NULL,
    alert_key text,
    notification jsonb NOT NULL,
    state text DEFAULT 'PENDING'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    problem text,
    queued_at timestamp(3) with time zone NOT NULL,
    ended_at timestamp(3) with time zone
);
CREATE SEQUENCE public.receiver_deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.receiver_deliveries_id_seq OWNED BY public.receiver_deliveries.id;
CREATE TABLE public.receivers (
    id uuid NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    origin text NOT NULL,
    sealed_target text NOT NULL,
    filter jsonb NOT NULL,
    paused boolean NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    routed_through bigint NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    problem text,
    retry_at timestamp(3) with time zone,
    delivered_at timestamp(3) with time zone,
    refresh_at timestamp(3) with time zone,
    lease_id uuid,
    lease_expires_at timestamp(3) with time zone
);
CREATE TABLE public.registrations (
    id integer NOT NULL,
    name text NOT NULL,
    provider text NOT NULL,
    management boolean NOT NULL,
    server text NOT NULL,
    namespace text,
    sealed_access text,
    access_version integer DEFAULT 1 NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    mode text NOT NULL,
    labels jsonb NOT NULL,
    method text NOT NULL,
    poll_interval_seconds integer NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    removing_since timestamp(3) with time zone,
    removed_at timestamp(3) with time zone,
    owner_id text,
    fence integer DEFAULT 0 NOT NULL,
    api_version text,
    problem text,
    classes jsonb DEFAULT '[]'::jsonb NOT NULL,
    discovered_at timestamp(3) with time zone
);
CREATE SEQUENCE public.registrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.registrations_id_seq OWNED BY public.registrations.id;
CREATE TABLE public.remediations (
    id uuid NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text NOT NULL,
    machine_name text NOT NULL,
    state text NOT NULL,
    policy_name text,
    policy_version integer,
    proposed_at timestamp(3) with time zone NOT NULL,
    started_at timestamp(3) with time zone,
    closed_at timestamp(3) with time zone,
    record jsonb NOT NULL
);
CREATE TABLE public.replay_findings (
    replay_id uuid NOT NULL,
    "position" integer NOT NULL,
    kind text NOT NULL,
    record jsonb NOT NULL
);
CREATE TABLE public.replays (
    id uuid NOT NULL,
    request jsonb NOT NULL,
    state text NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    progress double precision DEFAULT 0 NOT NULL,
    summary jsonb NOT NULL,
    problem text,
    started_by text NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    seen_at timestamp(3) with time zone,
    ended_at timestamp(3) with time zone
);
CREATE TABLE public.revisions (
    topic text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.rollout_clusters (
    rollout_id uuid NOT NULL,
    cluster_id integer NOT NULL,
    record jsonb NOT NULL
);
CREATE TABLE public.rollouts (
    id uuid NOT NULL,
    policy_name text NOT NULL,
    version integer NOT NULL,
    versions integer[],
    state text NOT NULL,
    record jsonb NOT NULL,
    revision integer NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    ended_at timestamp(3) with time zone,
    stepped_at timestamp(3) with time zone NOT NULL,
    next_step_at timestamp(3) with time zone
);
CREATE TABLE public.workers (
    id text NOT NULL,
    hostname text NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    seen_at timestamp(3) with time zone NOT NULL
);
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20261224 FOR VALUES FROM ('2026-12-24 00:00:00+00') TO ('2026-12-25 00:00:00+00');
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20261225 FOR VALUES FROM ('2026-12-25 00:00:00+00') TO ('2026-12-26 00:00:00+00');
ALTER TABLE ONLY public.audit_entries ALTER COLUMN id SET DEFAULT nextval('public.audit_entries_id_seq'::regclass);
ALTER TABLE ONLY public.budget_spends ALTER COLUMN id SET DEFAULT nextval('public.budget_spends_id_seq'::regclass);
ALTER TABLE ONLY public.clusters ALTER COLUMN id SET DEFAULT nextval('public.clusters_id_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);
ALTER TABLE ONLY public.policy_activations ALTER COLUMN id SET DEFAULT nextval('public.policy_activations_id_seq'::regclass);
ALTER TABLE ONLY public.receiver_deliveries ALTER COLUMN id SET DEFAULT nextval('public.receiver_deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.registrations ALTER COLUMN id SET DEFAULT nextval('public.registrations_id_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('1befbaab-f991-4a93-a919-6cec6539ab75', '8d7829606cdb07030d89fed554d17f2fc460d747d2d53d6d93c8616d9f5d1fbf', '2026-12-25 16:43:30.621111+00', '0001_initial', NULL, NULL, '2026-12-25 16:43:30.422329+00', 1);
INSERT INTO public.access_tokens VALUES ('cf899430-0dc7-4ea4-8d9d-470426a7f66e', 'viewer', '61ff020385642a77a76506025ab0f832e5f9939b6ed319b8acf3df5217db21ac', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 16:43:44.838+00', '2027-03-25 16:43:44.838+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 16:43:40.223+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 16:43:42.496+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:42401", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 16:43:44.613+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:36547", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 16:43:44.893+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T16:43:44.838Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 16:43:45.289+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 16:43:45.683+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:43:45.621Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 16:43:47.96+00', 'admin', 'replayStart', 'replay/b27f9da9-d01d-42fa-9386-79ca38d10cd1', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 16:43:49.102+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "6f6f63ce-c736-45e0-a896-d5eee0cc1158", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 16:43:45.967+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, 2);
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798217024089}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795625004000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795625004000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798217024292, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798217024028}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795625004000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795625004000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798217029528, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, '4b618d6b-739a-400c-8123-660d8553d95b', 'one', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:43:43.202+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:43:49.754+00');
INSERT INTO public.clusters VALUES (2, 1, '53c2f042-7d1f-4602-8ad6-e14c3730960a', 'two', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:43:43.202+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:43:49.754+00');
INSERT INTO public.event_log VALUES (1, 24, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 16:43:40.223+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 16:43:42.496+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:43:43.346+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:43:43.346+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.038+00', 'one-m0 is HEALTHY. No rule matches.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.038+00', 'one-m1 is HEALTHY. No rule matches.', 1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.038+00', 'one-m2 is HEALTHY. No rule matches.', 1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.292+00', 'two-m0 is HEALTHY. No rule matches.', 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.292+00', 'two-m1 is HEALTHY. No rule matches.', 2, '2a4eb613-34aa-44dc-b434-aa773c8b3e43', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:44.292+00', 'two-m2 is HEALTHY. No rule matches.', 2, '894d1262-926a-4741-a0e9-6a42da6e586c', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 16:43:45.289+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 16:43:45.621+00', 'admin held repairs of cluster two until 2026-12-25T17:43:45.621Z: Maintenance', 2, NULL, NULL, NULL, 'hold/59273ab9-f2ae-4a07-935e-cf5ac178f7ad', 'FIRING', '{"hold": "59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:43:45.621Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:43:45.781+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:43:45.781+00', 'one-m0: No brake holds its repair.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 16:43:45.967+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', '3925fba7-dc0f-4fbf-9119-3e35c4fb003c', 'remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 16:43:46.98+00', 'one-m0 is gone.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:43:46.983+00', 'one-m3 is HEALTHY. No rule matches.', 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 16:43:46.983+00', 'one-m0: It is gone, and no replacement has appeared.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', '3925fba7-dc0f-4fbf-9119-3e35c4fb003c', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 16:43:46.983+00', 'one-m0: It was replaced by one-m3.', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', '3925fba7-dc0f-4fbf-9119-3e35c4fb003c', 'remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (20, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:43:47.35+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (21, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:43:47.35+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (22, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:43:49.095+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "6f6f63ce-c736-45e0-a896-d5eee0cc1158"}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:43:49.095+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "6f6f63ce-c736-45e0-a896-d5eee0cc1158"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:43:49.167+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "6f6f63ce-c736-45e0-a896-d5eee0cc1158"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 16:43:44.028+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798217024028},"facts":{"paused":false,"infrastructureReadyAt":1795625004000,"controlPlaneInitializedAt":1795625004000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (2, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:44.028+00', 'MACHINE', '["77cd6c4c-88e6-4fef-a731-b9933b589364","one-m0",1795625004000,1795625004000,"one-m0","zone-a",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (3, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:44.028+00', 'NODE', '["f50c1f9c-db3e-4800-8eeb-d7dc958ef169","one-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (4, 1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', '2026-12-25 16:43:44.028+00', 'MACHINE', '["f252dffb-7d1a-4d98-8c13-48b83b9dda19","one-m1",1795625004000,1795625004000,"one-m1","zone-b",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (5, 1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', '2026-12-25 16:43:44.028+00', 'NODE', '["9c95055d-ed19-40ba-af9c-ec4087d0c49f","one-m1",1795625004000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (6, 1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', '2026-12-25 16:43:44.028+00', 'MACHINE', '["ad1222bd-1743-4f8a-9be0-06bb91579b9d","one-m2",1795625004000,1795625004000,"one-m2","zone-c",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (7, 1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', '2026-12-25 16:43:44.028+00', 'NODE', '["5e2a3915-2413-4699-aeab-451da89d1250","one-m2",1795625004000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (8, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:44.038+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024038,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (9, 1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', '2026-12-25 16:43:44.038+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024038,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (10, 1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', '2026-12-25 16:43:44.038+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024038,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 16:43:44.089+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798217024089},"facts":{"paused":false,"infrastructureReadyAt":1795625004000,"controlPlaneInitializedAt":1795625004000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (12, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:44.089+00', 'MACHINE', '["d7c95a87-3ee9-455b-af7e-f736bd4eb3dc","two-m0",1795625004000,1795625004000,"two-m0","zone-a",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (13, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:44.089+00', 'NODE', '["d0bdf5ca-92fc-471e-b365-bb044a31ca69","two-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (14, 2, '2a4eb613-34aa-44dc-b434-aa773c8b3e43', '2026-12-25 16:43:44.089+00', 'MACHINE', '["2a4eb613-34aa-44dc-b434-aa773c8b3e43","two-m1",1795625004000,1795625004000,"two-m1","zone-b",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (15, 2, '2a4eb613-34aa-44dc-b434-aa773c8b3e43', '2026-12-25 16:43:44.089+00', 'NODE', '["bdbc859b-5c3c-49d6-8fd7-e79576d7661a","two-m1",1795625004000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (16, 2, '894d1262-926a-4741-a0e9-6a42da6e586c', '2026-12-25 16:43:44.089+00', 'MACHINE', '["894d1262-926a-4741-a0e9-6a42da6e586c","two-m2",1795625004000,1795625004000,"two-m2","zone-c",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (17, 2, '894d1262-926a-4741-a0e9-6a42da6e586c', '2026-12-25 16:43:44.089+00', 'NODE', '["b5786cdf-a651-47d4-97cd-02f63195ff06","two-m2",1795625004000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (18, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:44.292+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024292,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (19, 2, '2a4eb613-34aa-44dc-b434-aa773c8b3e43', '2026-12-25 16:43:44.292+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024292,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (20, 2, '894d1262-926a-4741-a0e9-6a42da6e586c', '2026-12-25 16:43:44.292+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024292,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (21, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:45.781+00', 'NODE', '["f50c1f9c-db3e-4800-8eeb-d7dc958ef169","one-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1798216625000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (22, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:45.781+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798217025781,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798216625000,"timeoutSeconds":300,"deadlineAt":1798216925000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (23, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:45.781+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (25, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:46.643+00', 'MACHINE', '["77cd6c4c-88e6-4fef-a731-b9933b589364","one-m0",1795625004000,1795625004000,"one-m0","zone-a",[1795625004000,1795625004000,1798217026000,1795625004000,1795625004000,1795625004000,1798217026000,1795625004000,1795625004000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation"}]');
INSERT INTO public.history_20261225 VALUES (26, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:46.66+00', 'MACHINE', '["77cd6c4c-88e6-4fef-a731-b9933b589364","one-m0",1795625004000,1795625004000,"one-m0","zone-a",[1795625004000,1795625004000,1798217026000,1795625004000,1795625004000,1795625004000,1798217026000,1795625004000,1795625004000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798217026000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"deletingSince","from":null,"to":"2026-12-25T16:43:46Z"},{"field":"other","name":"handOver","from":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation","to":"message: The Machine is being deleted., ours: true, progress: acting, reason: MachineDeleting"}]');
INSERT INTO public.history_20261225 VALUES (27, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:46.66+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (28, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:46.98+00', 'MACHINE', 'null', NULL, '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20261225 VALUES (29, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:46.98+00', 'MACHINE', '["d9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19","one-m3",1798217026000,1798217026000,null,"zone-a",[1798217026000,1798217026000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (30, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:46.98+00', 'NODE', 'null', '"awaited"', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20261225 VALUES (24, 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', '2026-12-25 16:43:45.967+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (34, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:47.349+00', 'NODE', '["d0bdf5ca-92fc-471e-b365-bb044a31ca69","two-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1798216627000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (35, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:47.35+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798217027350,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798216627000,"timeoutSeconds":300,"deadlineAt":1798216927000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (36, 2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', '2026-12-25 16:43:47.35+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798220625621,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (37, 1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', '2026-12-25 16:43:49.528+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024038,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (38, 1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', '2026-12-25 16:43:49.528+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217024038,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (39, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:49.528+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217026983,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (31, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:46.98+00', 'MACHINE', '["d9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19","one-m3",1798217026000,1798217026000,"one-m3","zone-a",[1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"}]');
INSERT INTO public.history_20261225 VALUES (32, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:46.98+00', 'NODE', '["fd3fbb25-7f23-459c-81ca-bb3a7e8d6029","one-m3",1798217026000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20261225 VALUES (33, 1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', '2026-12-25 16:43:46.983+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798217026983,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.holds VALUES ('59273ab9-f2ae-4a07-935e-cf5ac178f7ad', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 16:43:45.621+00', '2026-12-25 17:43:45.621+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798217025621, "expiresAt": 1798220625621, "machineUid": null}', '2026-12-25 16:43:45.613+00');
INSERT INTO public.installation VALUES ('94038820-3066-4dbd-a45e-1dfaea12fae8');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.PstplF2_DXEJGtkxA4hsTKihSx5rfZ6tkFLjILLOMVAYMJhpvA4');
INSERT INTO public.machines VALUES (2, 'd7c95a87-3ee9-455b-af7e-f736bd4eb3dc', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, NULL, '[["d7c95a87-3ee9-455b-af7e-f736bd4eb3dc","two-m0",1795625004000,1795625004000,"two-m0","zone-a",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],["d0bdf5ca-92fc-471e-b365-bb044a31ca69","two-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1798216627000]],1798217027350,{"condemnedAt":1798217027350}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798216627000,"timeoutSeconds":300,"deadlineAt":1798216927000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798220625621,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, '2a4eb613-34aa-44dc-b434-aa773c8b3e43', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["2a4eb613-34aa-44dc-b434-aa773c8b3e43","two-m1",1795625004000,1795625004000,"two-m1","zone-b",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],["bdbc859b-5c3c-49d6-8fd7-e79576d7661a","two-m1",1795625004000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],1798217024292,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, '894d1262-926a-4741-a0e9-6a42da6e586c', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["894d1262-926a-4741-a0e9-6a42da6e586c","two-m2",1795625004000,1795625004000,"two-m2","zone-c",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],["b5786cdf-a651-47d4-97cd-02f63195ff06","two-m2",1795625004000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],1798217024292,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'f252dffb-7d1a-4d98-8c13-48b83b9dda19', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["f252dffb-7d1a-4d98-8c13-48b83b9dda19","one-m1",1795625004000,1795625004000,"one-m1","zone-b",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],["9c95055d-ed19-40ba-af9c-ec4087d0c49f","one-m1",1795625004000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],1798217024038,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2026-12-25 16:43:46.98+00', '[["77cd6c4c-88e6-4fef-a731-b9933b589364","one-m0",1795625004000,1795625004000,"one-m0","zone-a",[1795625004000,1795625004000,1798217026000,1795625004000,1795625004000,1795625004000,1798217026000,1795625004000,1795625004000]],["f50c1f9c-db3e-4800-8eeb-d7dc958ef169","one-m0",1795625004000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1798216625000]],1798217025781,{"condemnedAt":1798217025781}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798217026000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798216625000,"timeoutSeconds":300,"deadlineAt":1798216925000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}]');
INSERT INTO public.machines VALUES (1, 'd9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["d9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19","one-m3",1798217026000,1798217026000,"one-m3","zone-a",[1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000]],["fd3fbb25-7f23-459c-81ca-bb3a7e8d6029","one-m3",1798217026000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798217026000,1798217026000,1798217026000,1798217026000,1798217026000,1798217026000]],1798217026983,{"chain":{"predecessorId":"3925fba7-dc0f-4fbf-9119-3e35c4fb003c","names":["one-m0"],"readyAt":1798217026983}}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'ad1222bd-1743-4f8a-9be0-06bb91579b9d', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["ad1222bd-1743-4f8a-9be0-06bb91579b9d","one-m2",1795625004000,1795625004000,"one-m2","zone-c",[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],["5e2a3915-2413-4699-aeab-451da89d1250","one-m2",1795625004000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795625004000,1795625004000,1795625004000,1795625004000,1795625004000,1795625004000]],1798217024038,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 16:43:40.17+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:43:40.17+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:43:49.047+00');
INSERT INTO public.receiver_alerts VALUES ('b3a4d780-ef6c-4a98-a352-a540f54a66fd', 'hold/59273ab9-f2ae-4a07-935e-cf5ac178f7ad', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:43:45.621Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:43:45.621Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798217025621, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, 'b3a4d780-ef6c-4a98-a352-a540f54a66fd', 'hold/59273ab9-f2ae-4a07-935e-cf5ac178f7ad', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "59273ab9-f2ae-4a07-935e-cf5ac178f7ad", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:43:45.621Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:43:45.621Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798217025621, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:43:45.841+00', '2026-12-25 16:43:46.226+00');
INSERT INTO public.receiver_deliveries VALUES (2, 'b3a4d780-ef6c-4a98-a352-a540f54a66fd', 'remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "77cd6c4c-88e6-4fef-a731-b9933b589364", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798217025967, "remediationId": "3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:43:46.532+00', '2026-12-25 16:43:47.039+00');
INSERT INTO public.receiver_deliveries VALUES (3, 'b3a4d780-ef6c-4a98-a352-a540f54a66fd', 'remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c', '{"event": {"id": 19, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "77cd6c4c-88e6-4fef-a731-b9933b589364", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798217026983, "remediationId": "3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/3925fba7-dc0f-4fbf-9119-3e35c4fb003c", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "77cd6c4c-88e6-4fef-a731-b9933b589364", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798217025967, "remediationId": "3925fba7-dc0f-4fbf-9119-3e35c4fb003c"}}', 'DELIVERED', 1, NULL, '2026-12-25 16:43:47.21+00', '2026-12-25 16:43:47.466+00');
INSERT INTO public.receivers VALUES ('b3a4d780-ef6c-4a98-a352-a540f54a66fd', 'pager', 'WEBHOOK', 'http://127.0.0.1:36547', 'v1.928d8f0c718ff3f9.4ZgugZMzIDce76yGqXPcq4WywhzJWEelk3M-abE0clbVe1rB41aR85mZ_4dCn3arwgDWEjdvMaYOMSZ6HmsW38CATOsj5qsyuhc4r_mIAI6dLoEVnYMlFaS0O0SbNQqWx7kYDs-_1pFvUnKBVOV3DPQsX1AewDJmC2eaGGFzwrFHNFxRQCV4b7SM_3oD-hV1nFbVPGVm', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 16:43:44.507+00', 24, 0, NULL, NULL, '2026-12-25 16:43:47.493+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:42401', NULL, 'v1.928d8f0c718ff3f9.0HtdCPSZ1SRsyeghl95TGi-XhK13sGO9vSLNcYEVs0p9OLsgGNCGiXoxw-qcAP2P-DobQpc3lRqT0JO0Z4eNte7wFn1rR7SzWgLKkBdkG__xo9hdaAfN6fKBXDViRcI7ukNb2G2ZAobpuDdhSaNOe5Q8yB_yJhkGJViab31AaL031F4OM4mhiQL3T1xZIyPaW7m5QCNSpKnfJglq_el7GIz1yErsfugCfD5MrKhhDxccYHRQKMhgBYwUWSkbxxSg6_61t0Slj_kZ11TnuYyeCPpo58FDsOPfwoCtoMS1QTB1V5HxBaecFVe47P30VvMqBJdaznz5d2ICXr9lNSsvG4BPjJDE7ybly5FUlEH_W-WZM4CftlIcn_Fcvvi4nerIWw6aRkk7iUI0MQpRTt2RJ1CQO92duu1HiLaDbEqTR5I50zBivWHktrKEEPu97O_IDKkFjJKcU5UHHuYd4BjLS8PJ7jwVAzJu_z4lDERmAX180DRaIyqETf9zjpukR4XlcPwKewLWQsCjQgo18_PdFr5yQp2xtP275dgj1pVw6deT04XCli32sSFswmoFPqpp4RWOBKOuS-ADmSMRdS2eOHJulnCT2hojm8k1MRbvxmP25Rn9T3081x2BLD4G83uwnYmFY3TOtOhAX9XmvrAvWVDEHAqylYZFFVjMqQPAKoLPSYNSh4Il6FdaKK2fHWKA06rzI1z4rgV-3rmWy5yIe984_RcUCmUXnB8cwtWShMyyFZhF2KNQZ_PnBP-ey0vjkVbxsxy1PAHfgMz-Ugiz0KeKEGeE85o2PMlMhwFn2YC9_Oxox1OQrlUjvsdlx0_QAASkSsy5JCk9rdAXWSC6Ui5FCxdq1BC6Zs5Af9eaLT_PVVxBhNvh22JkrwSt6VuQ0EtTiV1iGktvjZIVXKgdMHJSsQ7sT-O1oRVSSixafbuoLG_W0LXXCyLOab9GYpWecJPpGgjLts8et7m0aQVrH-Rq8Bi-XTYibCV9ZljX-L0pQziRr1DjGFXQ02JOTDL-A_7sd9WSc5SFGSNjkHSPNwmlyPShWcUr-l18JrvOYsUPTRY9S-Qp95QHZWb1bh76DlGWuZ18vxTRFb56G9oPIj_7jxmIZ9EGz4wXzhbkqT0706n5vomqxog_4GbfNwVzy9mP34cFxD3QTL6xLjKP8ifKxXuXoB0FAdxHLudEVTK8QGzmTNcIbmWvvLaAtxM2BFaSxQHU0t1K_2u1HI6pwPWUTeK9s_OgU7170B6jFj8Kbr2RysSBq4BvUaqgm19C3EIEePQHzdTjanomD-spQSKOq-qRxHmgQCCVD661Yxky5Zxw579gf3fgdVQUlH5k7kNpr6vht92bgG667xyvtj9o_0lvlqTBXLNV-E7FaG7sS_LYlc_Qmt9eop5vv4mbTUs7Qw9KX-eQTaX_qdMjHRfr8SpTuKFYatnGIWRo0VRReYfZXqT3TBcZIlA9IJZldCyKVpKPM-62nMgJb9f1EQYABNVsMPgwoPsUU7zu_Iv2Yix_0ZnWfTgmEdpoxOSGA4pDF3GgIAIU0zdWTu30xXCbM74_d2mY9F31UcWb5T0774mjViA_y8ZvhNPzZF5SZ80euHDXY2-pjgQ', 1, 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 16:43:42.475+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 16:43:44.894+00');
INSERT INTO public.remediations VALUES ('3925fba7-dc0f-4fbf-9119-3e35c4fb003c', 1, '77cd6c4c-88e6-4fef-a731-b9933b589364', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 16:43:45.967+00', '2026-12-25 16:43:45.967+00', '2026-12-25 16:43:46.983+00', '{"id": "3925fba7-dc0f-4fbf-9119-3e35c4fb003c", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798217025967, "writtenAt": 1798217026644}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798217026000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798217026660, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798217026983, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798216625000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798216925000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798217025967, "approvedBy": null, "machineUid": "77cd6c4c-88e6-4fef-a731-b9933b589364", "proposedAt": 1798217025967, "machineName": "one-m0", "replacement": {"uid": "d9d0e5e7-c8dc-4d0c-8fbe-7c80ecfd1a19", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('b27f9da9-d01d-42fa-9386-79ca38d10cd1', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798217025781, "outcome": "REPLACED", "sinceAt": 1798216625000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798217025781, "outcomeAt": 1798217026660, "projected": false, "machineUid": "77cd6c4c-88e6-4fef-a731-b9933b589364", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('b27f9da9-d01d-42fa-9386-79ca38d10cd1', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798217027349, "outcome": "UNRESOLVED", "sinceAt": 1798216627000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798217027349, "outcomeAt": 1798217027783, "projected": false, "machineUid": "d7c95a87-3ee9-455b-af7e-f736bd4eb3dc", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('b27f9da9-d01d-42fa-9386-79ca38d10cd1', '{"toAt": 1798217027783, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798217024476, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 16:43:47.888+00', '2026-12-25 16:43:48.694+00', '2026-12-25 16:43:48.729+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('6f6f63ce-c736-45e0-a896-d5eee0cc1158', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('6f6f63ce-c736-45e0-a896-d5eee0cc1158', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798217029167, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798217029167, "troubleSinceAt": 1798217029476, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('6f6f63ce-c736-45e0-a896-d5eee0cc1158', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "6f6f63ce-c736-45e0-a896-d5eee0cc1158", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798217029095, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 16:43:49.095+00', NULL, '2026-12-25 16:43:49.772+00', '2026-12-25 16:43:50.956+00');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 8, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 39, true);
SELECT pg_catalog.setval('public.policy_activations_id_seq', 1, true);
SELECT pg_catalog.setval('public.receiver_deliveries_id_seq', 3, true);
SELECT pg_catalog.setval('public.registrations_id_seq', 1, true);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.access_tokens
    ADD CONSTRAINT access_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_entries
    ADD CONSTRAINT audit_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.budget_spends
    ADD CONSTRAINT budget_spends_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.cluster_statuses
    ADD CONSTRAINT cluster_statuses_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.directives
    ADD CONSTRAINT directives_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20261224
    ADD CONSTRAINT history_20261224_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20261225
    ADD CONSTRAINT history_20261225_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (actor, key);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.key_check
    ADD CONSTRAINT key_check_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (cluster_id, uid);
ALTER TABLE ONLY public.native_class_deliveries
    ADD CONSTRAINT native_class_deliveries_pkey PRIMARY KEY (policy_name, registration_id, namespace, class_name);
ALTER TABLE ONLY public.native_deliveries
    ADD CONSTRAINT native_deliveries_pkey PRIMARY KEY (policy_name, cluster_id);
ALTER TABLE ONLY public.native_leases
    ADD CONSTRAINT native_leases_pkey PRIMARY KEY (registration_id);
ALTER TABLE ONLY public.policies
    ADD CONSTRAINT policies_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.policy_activations
    ADD CONSTRAINT policy_activations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.policy_pins
    ADD CONSTRAINT policy_pins_pkey PRIMARY KEY (policy_name, cluster_id);
ALTER TABLE ONLY public.policy_versions
    ADD CONSTRAINT policy_versions_pkey PRIMARY KEY (policy_name, version);
ALTER TABLE ONLY public.receiver_alerts
    ADD CONSTRAINT receiver_alerts_pkey PRIMARY KEY (receiver_id, key);
ALTER TABLE ONLY public.receiver_deliveries
    ADD CONSTRAINT receiver_deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.receivers
    ADD CONSTRAINT receivers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.registrations
    ADD CONSTRAINT registrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.remediations
    ADD CONSTRAINT remediations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.replay_findings
    ADD CONSTRAINT replay_findings_pkey PRIMARY KEY (replay_id, "position");
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (topic);
ALTER TABLE ONLY public.rollout_clusters
    ADD CONSTRAINT rollout_clusters_pkey PRIMARY KEY (rollout_id, cluster_id);
ALTER TABLE ONLY public.rollouts
    ADD CONSTRAINT rollouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX access_tokens_live_name_key ON public.access_tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE UNIQUE INDEX access_tokens_secret_hash_key ON public.access_tokens USING btree (secret_hash);
CREATE INDEX audit_entries_at_idx ON public.audit_entries USING btree (at);
CREATE INDEX audit_entries_cluster_id_id_idx ON public.audit_entries USING btree (cluster_id, id);
CREATE INDEX budget_spends_budget_name_spent_at_idx ON public.budget_spends USING btree (budget_name, spent_at);
CREATE INDEX clusters_name_idx ON public.clusters USING btree (name);
CREATE UNIQUE INDEX clusters_registration_id_uid_key ON public.clusters USING btree (registration_id, uid);
CREATE INDEX directives_waiting_idx ON public.directives USING btree (created_at) WHERE (taken_at IS NULL);
CREATE INDEX events_alert_key_idx ON public.events USING btree (alert_key, id DESC) WHERE (alert_key IS NOT NULL);
CREATE INDEX events_alerts_idx ON public.events USING btree (id) WHERE is_alert;
CREATE INDEX events_cluster_id_id_idx ON public.events USING btree (cluster_id, id);
CREATE INDEX history_facts_idx ON ONLY public.history USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20261224_at_id_idx ON public.history_20261224 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_cluster_id_machine_uid_at_id_idx ON ONLY public.history USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20261224_cluster_id_machine_uid_at_id_idx ON public.history_20261224 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20261225_at_id_idx ON public.history_20261225 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20261225_cluster_id_machine_uid_at_id_idx ON public.history_20261225 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX holds_expires_at_idx ON public.holds USING btree (expires_at);
CREATE INDEX idempotency_keys_created_at_idx ON public.idempotency_keys USING btree (created_at);
CREATE INDEX machines_gone_idx ON public.machines USING btree (gone_at) WHERE (gone_at IS NOT NULL);
CREATE INDEX machines_held_idx ON public.machines USING btree (cluster_id) WHERE ((gone_at IS NULL) AND (action = 'HOLD'::text));
CREATE INDEX machines_labels_idx ON public.machines USING gin (labels jsonb_path_ops) WHERE (gone_at IS NULL);
CREATE INDEX machines_name_idx ON public.machines USING btree (name);
CREATE INDEX machines_node_name_idx ON public.machines USING btree (node_name) WHERE (node_name IS NOT NULL);
CREATE INDEX machines_worst_first_idx ON public.machines USING btree (state_rank, cluster_id, name, uid) INCLUDE (node_name) WHERE (gone_at IS NULL);
CREATE INDEX policy_activations_policy_name_id_idx ON public.policy_activations USING btree (policy_name, id);
CREATE INDEX receiver_deliveries_ended_at_idx ON public.receiver_deliveries USING btree (ended_at);
CREATE INDEX receiver_deliveries_failed_idx ON public.receiver_deliveries USING btree (receiver_id, id) WHERE (state = 'FAILED'::text);
CREATE INDEX receiver_deliveries_receiver_id_id_idx ON public.receiver_deliveries USING btree (receiver_id, id);
CREATE INDEX receiver_deliveries_waiting_idx ON public.receiver_deliveries USING btree (receiver_id, id) WHERE (ended_at IS NULL);
CREATE UNIQUE INDEX receivers_name_key ON public.receivers USING btree (name);
CREATE UNIQUE INDEX registrations_live_name_key ON public.registrations USING btree (name) WHERE (removed_at IS NULL);
CREATE INDEX remediations_cluster_id_machine_uid_idx ON public.remediations USING btree (cluster_id, machine_uid);
CREATE INDEX remediations_open_idx ON public.remediations USING btree (cluster_id) WHERE (closed_at IS NULL);
CREATE INDEX remediations_proposed_at_id_idx ON public.remediations USING btree (proposed_at, id);
CREATE INDEX rollouts_due_idx ON public.rollouts USING btree (next_step_at) WHERE (next_step_at IS NOT NULL);
CREATE UNIQUE INDEX rollouts_open_idx ON public.rollouts USING btree (policy_name) WHERE (ended_at IS NULL);
CREATE INDEX rollouts_started_at_id_idx ON public.rollouts USING btree (started_at, id);
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20261224_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20261224_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20261224_pkey;
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20261225_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20261225_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20261225_pkey;
ALTER TABLE ONLY public.budget_spends
    ADD CONSTRAINT budget_spends_budget_name_fkey FOREIGN KEY (budget_name) REFERENCES public.budgets(name) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_statuses
    ADD CONSTRAINT cluster_statuses_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.clusters(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_registration_id_fkey FOREIGN KEY (registration_id) REFERENCES public.registrations(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.clusters(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.policy_pins
    ADD CONSTRAINT policy_pins_policy_name_fkey FOREIGN KEY (policy_name) REFERENCES public.policies(name) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.policy_versions
    ADD CONSTRAINT policy_versions_policy_name_fkey FOREIGN KEY (policy_name) REFERENCES public.policies(name) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.receiver_alerts
    ADD CONSTRAINT receiver_alerts_receiver_id_fkey FOREIGN KEY (receiver_id) REFERENCES public.receivers(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.receiver_deliveries
    ADD CONSTRAINT receiver_deliveries_receiver_id_fkey FOREIGN KEY (receiver_id) REFERENCES public.receivers(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.remediations
    ADD CONSTRAINT remediations_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.clusters(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.replay_findings
    ADD CONSTRAINT replay_findings_replay_id_fkey FOREIGN KEY (replay_id) REFERENCES public.replays(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.rollout_clusters
    ADD CONSTRAINT rollout_clusters_rollout_id_fkey FOREIGN KEY (rollout_id) REFERENCES public.rollouts(id) ON UPDATE CASCADE ON DELETE CASCADE;
