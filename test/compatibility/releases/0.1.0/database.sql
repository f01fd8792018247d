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
    changes json
);
CREATE TABLE public.history_20261225 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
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
INSERT INTO public._prisma_migrations VALUES ('3309b959-eaf2-4539-9bb2-a65b71120ceb', '7e2ed75fcdce0e0ef6caa76a0fc8c749c31394739d85237f1cbe9879b3868501', '2026-12-25 16:16:50.954178+00', '0001_fleet', NULL, NULL, '2026-12-25 16:16:50.903897+00', 1);
INSERT INTO public._prisma_migrations VALUES ('ae6be3c0-c131-4b6b-862e-54a41d327499', 'bdfa3a52f514b8d63f7da3ccf8c0ba81f3b0651158b73b6ab6371a61665d460a', '2026-12-25 16:16:50.968774+00', '0002_access', NULL, NULL, '2026-12-25 16:16:50.95584+00', 1);
INSERT INTO public._prisma_migrations VALUES ('83ac8953-1e47-495a-80fc-6e765e76f11f', '7b507688dff8a6b4902e0c6c3f7a53b8c0c69e6e1f779075ae2e9f645ff5cc5f', '2026-12-25 16:16:50.975182+00', '0003_policies', NULL, NULL, '2026-12-25 16:16:50.970006+00', 1);
INSERT INTO public._prisma_migrations VALUES ('da80ce62-a0ad-42b2-81d4-fbf33b03fcb6', '4e809f49988e10f4a355adb960e81df4890357f2d9dfef9d1b1d082ad7c8aeba', '2026-12-25 16:16:50.992692+00', '0004_rollouts', NULL, NULL, '2026-12-25 16:16:50.976094+00', 1);
INSERT INTO public._prisma_migrations VALUES ('1d509b9b-d856-4df6-b3e5-c5a5a732d5bf', '7faf1697ada6218d8245fc6ff91b44b30d17ee56c9f27c411ae94ffc807a52ed', '2026-12-25 16:16:51.004521+00', '0005_receivers', NULL, NULL, '2026-12-25 16:16:50.993462+00', 1);
INSERT INTO public._prisma_migrations VALUES ('53ded994-c307-41d8-89fd-15772eabc630', '39b1c656534c976cd9e1cfa92b74b80214ac9dfd0c1b9241c67f854dbba3b171', '2026-12-25 16:16:51.0096+00', '0006_machine_search', NULL, NULL, '2026-12-25 16:16:51.005389+00', 1);
INSERT INTO public.access_tokens VALUES ('263d49f6-87c3-4202-b212-6df86e41ef2d', 'viewer', 'aa425546a342f3cb831fdef47f484363e89f9c0149b6f25045b536446f754ebf', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 16:16:54.524+00', '2027-03-25 16:16:54.524+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 16:16:53.454+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 16:16:53.903+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:45469", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 16:16:54.482+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:46695", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 16:16:54.534+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T16:16:54.524Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 16:16:54.579+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 16:16:54.695+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:16:54.663Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 16:16:55.34+00', 'admin', 'replayStart', 'replay/eaeaa1c6-f135-4867-a802-5b93aac68968', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 16:16:55.544+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "da28123c-0689-4dab-80cc-264c08f01535", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 16:16:54.809+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, 2);
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798215414263}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795623409000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795623409000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798215414314, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798215414244}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795623409000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795623409000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798215415635, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, '739a1178-8035-4f3b-b5f6-3febf42a5171', 'one', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:16:54.095+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:16:55.689+00');
INSERT INTO public.clusters VALUES (2, 1, 'e443302f-4c47-4162-adf1-1cac1b45c442', 'two', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:16:54.095+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:16:55.689+00');
INSERT INTO public.event_log VALUES (1, 25, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 16:16:53.454+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 16:16:53.903+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:16:54.118+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:16:54.118+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.247+00', 'one-m0 is HEALTHY. No rule matches.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.247+00', 'one-m1 is HEALTHY. No rule matches.', 1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.247+00', 'one-m2 is HEALTHY. No rule matches.', 1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.314+00', 'two-m0 is HEALTHY. No rule matches.', 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.314+00', 'two-m1 is HEALTHY. No rule matches.', 2, '407ae430-0be8-4a2d-95b6-e676ab4bf2f3', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:54.314+00', 'two-m2 is HEALTHY. No rule matches.', 2, 'b5590075-0b6b-4ac4-992a-06d759774560', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 16:16:54.579+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 16:16:54.663+00', 'admin held repairs of cluster two until 2026-12-25T17:16:54.663Z: Maintenance', 2, NULL, NULL, NULL, 'hold/6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c', 'FIRING', '{"hold": "6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:16:54.663Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:16:54.746+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:16:54.746+00', 'one-m0: No brake holds its repair.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 16:16:54.809+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', 'f5635d35-66be-4ab0-b22b-bc2e01081109', 'remediation/f5635d35-66be-4ab0-b22b-bc2e01081109', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 16:16:55.033+00', 'one-m0 is gone.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:55.034+00', 'one-m3 is PENDING. No Node has joined.', 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 16:16:55.034+00', 'one-m0: It is gone, and no replacement has appeared.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', 'f5635d35-66be-4ab0-b22b-bc2e01081109', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:16:55.136+00', 'one-m3 is HEALTHY. No rule matches.', 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}');
INSERT INTO public.events VALUES (20, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 16:16:55.136+00', 'one-m0: It was replaced by one-m3.', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', 'f5635d35-66be-4ab0-b22b-bc2e01081109', 'remediation/f5635d35-66be-4ab0-b22b-bc2e01081109', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (21, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:16:55.258+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (22, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:16:55.258+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:16:55.541+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "da28123c-0689-4dab-80cc-264c08f01535"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:16:55.541+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "da28123c-0689-4dab-80cc-264c08f01535"}');
INSERT INTO public.events VALUES (25, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:16:55.56+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "da28123c-0689-4dab-80cc-264c08f01535"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 16:16:54.244+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798215414244},"facts":{"paused":false,"infrastructureReadyAt":1795623409000,"controlPlaneInitializedAt":1795623409000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL);
INSERT INTO public.history_20261225 VALUES (2, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.244+00', 'MACHINE', '[["a3d007bf-c759-4aa3-b02e-fc86474fb7f8","one-m0",1795623409000,1795623409000,"one-m0","zone-a",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (3, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.244+00', 'NODE', '[["220c54b7-96e5-4076-89e9-4db791c85958","one-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (4, 1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', '2026-12-25 16:16:54.244+00', 'MACHINE', '[["e1da9cde-9a85-4163-a6f6-55d72ee28961","one-m1",1795623409000,1795623409000,"one-m1","zone-b",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (5, 1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', '2026-12-25 16:16:54.244+00', 'NODE', '[["213bf9f2-5bb2-4384-9632-3fd2ea40400c","one-m1",1795623409000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (6, 1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', '2026-12-25 16:16:54.244+00', 'MACHINE', '[["2e01500c-5369-4fc9-a474-32d1029c0d0f","one-m2",1795623409000,1795623409000,"one-m2","zone-c",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (7, 1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', '2026-12-25 16:16:54.244+00', 'NODE', '[["1d5e7612-9223-49ef-a791-27db63f4cd52","one-m2",1795623409000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (8, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.247+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414247,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (9, 1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', '2026-12-25 16:16:54.247+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414247,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (10, 1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', '2026-12-25 16:16:54.247+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414247,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 16:16:54.263+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798215414263},"facts":{"paused":false,"infrastructureReadyAt":1795623409000,"controlPlaneInitializedAt":1795623409000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL);
INSERT INTO public.history_20261225 VALUES (12, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:54.263+00', 'MACHINE', '[["d3edf8d3-f603-4791-b460-fc366d2b11c4","two-m0",1795623409000,1795623409000,"two-m0","zone-a",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (13, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:54.263+00', 'NODE', '[["ac025d7d-7a90-4ebe-8a37-01e620979c6d","two-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (14, 2, '407ae430-0be8-4a2d-95b6-e676ab4bf2f3', '2026-12-25 16:16:54.263+00', 'MACHINE', '[["407ae430-0be8-4a2d-95b6-e676ab4bf2f3","two-m1",1795623409000,1795623409000,"two-m1","zone-b",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (15, 2, '407ae430-0be8-4a2d-95b6-e676ab4bf2f3', '2026-12-25 16:16:54.263+00', 'NODE', '[["45b1fc26-d360-46e0-9d93-5295b0ff7e8b","two-m1",1795623409000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (16, 2, 'b5590075-0b6b-4ac4-992a-06d759774560', '2026-12-25 16:16:54.263+00', 'MACHINE', '[["b5590075-0b6b-4ac4-992a-06d759774560","two-m2",1795623409000,1795623409000,"two-m2","zone-c",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (17, 2, 'b5590075-0b6b-4ac4-992a-06d759774560', '2026-12-25 16:16:54.263+00', 'NODE', '[["b8b79058-4c8c-4b20-8629-bb19e1ba4f44","two-m2",1795623409000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (18, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:54.314+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414314,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (19, 2, '407ae430-0be8-4a2d-95b6-e676ab4bf2f3', '2026-12-25 16:16:54.314+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414314,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (20, 2, 'b5590075-0b6b-4ac4-992a-06d759774560', '2026-12-25 16:16:54.314+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414314,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (21, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.742+00', 'NODE', '[["220c54b7-96e5-4076-89e9-4db791c85958","one-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1798215014000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (22, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.746+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215414746,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215014000,"timeoutSeconds":300,"deadlineAt":1798215314000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (23, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.746+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL);
INSERT INTO public.history_20261225 VALUES (24, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.809+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"f5635d35-66be-4ab0-b22b-bc2e01081109"}', NULL);
INSERT INTO public.history_20261225 VALUES (25, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.932+00', 'MACHINE', '[["a3d007bf-c759-4aa3-b02e-fc86474fb7f8","one-m0",1795623409000,1795623409000,"one-m0","zone-a",[1795623409000,1795623409000,1798215414000,1795623409000,1795623409000,1795623409000,1798215414000,1795623409000,1795623409000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation"}]');
INSERT INTO public.history_20261225 VALUES (26, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.935+00', 'MACHINE', '[["a3d007bf-c759-4aa3-b02e-fc86474fb7f8","one-m0",1795623409000,1795623409000,"one-m0","zone-a",[1795623409000,1795623409000,1798215414000,1795623409000,1795623409000,1795623409000,1798215414000,1795623409000,1795623409000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798215414000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"deletingSince","from":null,"to":"2026-12-25T16:16:54Z"},{"field":"other","name":"handOver","from":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation","to":"message: The Machine is being deleted., ours: true, progress: acting, reason: MachineDeleting"}]');
INSERT INTO public.history_20261225 VALUES (27, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:54.937+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"f5635d35-66be-4ab0-b22b-bc2e01081109"}', NULL);
INSERT INTO public.history_20261225 VALUES (28, 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', '2026-12-25 16:16:55.033+00', 'MACHINE', 'null', '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20261225 VALUES (29, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.034+00', 'MACHINE', '[["4a9cd090-dcb1-4b65-b630-f02f7ab6265e","one-m3",1798215415000,1798215415000,null,"zone-a",[1798215415000,1798215415000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (30, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.034+00', 'NODE', '[null,"awaited"]', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20261225 VALUES (38, 1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', '2026-12-25 16:16:55.635+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414247,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (31, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.034+00', 'VERDICT', '{"state":"PENDING","reason":null,"message":"No Node has joined.","sinceAt":1798215415034,"deadlineAt":1798216015000,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"PENDING","reason":null,"deadlineAt":1798216015000,"findings":[{"kind":"NODE_STARTUP","rule":"Node start-up","subject":null,"message":"No Node has joined.","sinceAt":1798215415000,"timeoutSeconds":600,"deadlineAt":1798216015000,"fired":false,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (32, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.135+00', 'MACHINE', '[["4a9cd090-dcb1-4b65-b630-f02f7ab6265e","one-m3",1798215415000,1798215415000,"one-m3","zone-a",[1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"}]');
INSERT INTO public.history_20261225 VALUES (33, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.135+00', 'NODE', '[["408aaefc-14ed-43e8-b6fa-b4d7b0661689","one-m3",1798215415000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20261225 VALUES (34, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.136+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215415136,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (35, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:55.257+00', 'NODE', '[["ac025d7d-7a90-4ebe-8a37-01e620979c6d","two-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1798215015000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (36, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:55.258+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215415258,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215015000,"timeoutSeconds":300,"deadlineAt":1798215315000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (37, 2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', '2026-12-25 16:16:55.258+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798219014663,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL);
INSERT INTO public.history_20261225 VALUES (39, 1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', '2026-12-25 16:16:55.635+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215414247,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (40, 1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', '2026-12-25 16:16:55.635+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215415136,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.holds VALUES ('6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 16:16:54.663+00', '2026-12-25 17:16:54.663+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798215414663, "expiresAt": 1798219014663, "machineUid": null}', '2026-12-25 16:16:54.656+00');
INSERT INTO public.installation VALUES ('7fb3e02b-6c36-4ae6-a039-c120a4483cb7');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.SyzCXMN_T2OdD4Ilc9MIDBn3L8Wf0DFh-w9DTY2yA7ppw2-ZuH8');
INSERT INTO public.machines VALUES (2, 'd3edf8d3-f603-4791-b460-fc366d2b11c4', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, NULL, '[["d3edf8d3-f603-4791-b460-fc366d2b11c4","two-m0",1795623409000,1795623409000,"two-m0","zone-a",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],["ac025d7d-7a90-4ebe-8a37-01e620979c6d","two-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1798215015000]],1798215415258,{"condemnedAt":1798215415258}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215015000,"timeoutSeconds":300,"deadlineAt":1798215315000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798219014663,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, '407ae430-0be8-4a2d-95b6-e676ab4bf2f3', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["407ae430-0be8-4a2d-95b6-e676ab4bf2f3","two-m1",1795623409000,1795623409000,"two-m1","zone-b",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],["45b1fc26-d360-46e0-9d93-5295b0ff7e8b","two-m1",1795623409000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],1798215414314,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'b5590075-0b6b-4ac4-992a-06d759774560', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["b5590075-0b6b-4ac4-992a-06d759774560","two-m2",1795623409000,1795623409000,"two-m2","zone-c",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],["b8b79058-4c8c-4b20-8629-bb19e1ba4f44","two-m2",1795623409000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],1798215414314,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2026-12-25 16:16:55.033+00', '[["a3d007bf-c759-4aa3-b02e-fc86474fb7f8","one-m0",1795623409000,1795623409000,"one-m0","zone-a",[1795623409000,1795623409000,1798215414000,1795623409000,1795623409000,1795623409000,1798215414000,1795623409000,1795623409000]],["220c54b7-96e5-4076-89e9-4db791c85958","one-m0",1795623409000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1798215014000]],1798215414746,{"condemnedAt":1798215414746}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798215414000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215014000,"timeoutSeconds":300,"deadlineAt":1798215314000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"f5635d35-66be-4ab0-b22b-bc2e01081109"}]');
INSERT INTO public.machines VALUES (1, 'e1da9cde-9a85-4163-a6f6-55d72ee28961', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["e1da9cde-9a85-4163-a6f6-55d72ee28961","one-m1",1795623409000,1795623409000,"one-m1","zone-b",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],["213bf9f2-5bb2-4384-9632-3fd2ea40400c","one-m1",1795623409000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],1798215414247,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '2e01500c-5369-4fc9-a474-32d1029c0d0f', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["2e01500c-5369-4fc9-a474-32d1029c0d0f","one-m2",1795623409000,1795623409000,"one-m2","zone-c",[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],["1d5e7612-9223-49ef-a791-27db63f4cd52","one-m2",1795623409000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623409000,1795623409000,1795623409000,1795623409000,1795623409000,1795623409000]],1798215414247,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '4a9cd090-dcb1-4b65-b630-f02f7ab6265e', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["4a9cd090-dcb1-4b65-b630-f02f7ab6265e","one-m3",1798215415000,1798215415000,"one-m3","zone-a",[1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000]],["408aaefc-14ed-43e8-b6fa-b4d7b0661689","one-m3",1798215415000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798215415000,1798215415000,1798215415000,1798215415000,1798215415000,1798215415000]],1798215415136,{"chain":{"predecessorId":"f5635d35-66be-4ab0-b22b-bc2e01081109","names":["one-m0"],"readyAt":1798215415136}}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 16:16:53.425+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:16:53.425+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:16:55.534+00');
INSERT INTO public.receiver_alerts VALUES ('7412755f-7d97-44e3-aefe-696b1bfb44da', 'hold/6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:16:54.663Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:16:54.663Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798215414663, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, '7412755f-7d97-44e3-aefe-696b1bfb44da', 'hold/6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "6aecd6ad-3eee-4e28-a3c2-f2c1ef058f1c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:16:54.663Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:16:54.663Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798215414663, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:16:54.787+00', '2026-12-25 16:16:54.849+00');
INSERT INTO public.receiver_deliveries VALUES (2, '7412755f-7d97-44e3-aefe-696b1bfb44da', 'remediation/f5635d35-66be-4ab0-b22b-bc2e01081109', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/f5635d35-66be-4ab0-b22b-bc2e01081109", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a3d007bf-c759-4aa3-b02e-fc86474fb7f8", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798215414809, "remediationId": "f5635d35-66be-4ab0-b22b-bc2e01081109"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:16:54.887+00', '2026-12-25 16:16:54.936+00');
INSERT INTO public.receiver_deliveries VALUES (3, '7412755f-7d97-44e3-aefe-696b1bfb44da', 'remediation/f5635d35-66be-4ab0-b22b-bc2e01081109', '{"event": {"id": 20, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/f5635d35-66be-4ab0-b22b-bc2e01081109", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a3d007bf-c759-4aa3-b02e-fc86474fb7f8", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798215415136, "remediationId": "f5635d35-66be-4ab0-b22b-bc2e01081109"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/f5635d35-66be-4ab0-b22b-bc2e01081109", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a3d007bf-c759-4aa3-b02e-fc86474fb7f8", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798215414809, "remediationId": "f5635d35-66be-4ab0-b22b-bc2e01081109"}}', 'DELIVERED', 1, NULL, '2026-12-25 16:16:55.158+00', '2026-12-25 16:16:55.171+00');
INSERT INTO public.receivers VALUES ('7412755f-7d97-44e3-aefe-696b1bfb44da', 'pager', 'WEBHOOK', 'http://127.0.0.1:46695', 'v1.928d8f0c718ff3f9.vaiJiDNtN5HmqoAcyD-thcgcltWfGrZFBVdm7rQjIOLFEPSs1Bx1bpOjYxDjS6i9EbbdQeMh-sHLNpQy6gr3MOjyY7QG1Nz0gf7_SyRvZ30g1LymNhk86SsMREvQj98XhcgYyTT1R_uAZPrd1byx8GP_18atc_4Ynz7z-9FFXOK-nvFNpbjbzrmXtw8CsaNSaOD29rVt', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 16:16:54.466+00', 25, 0, NULL, NULL, '2026-12-25 16:16:55.173+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:45469', NULL, 'v1.928d8f0c718ff3f9.QPvrGqxDJKZULAhPK5wfxD4CBtxuAg6HH1GvIYU3po-g8auqEwHMv_Ryz5ZuvLM50uUc0E60eeUpSEcqNGtVoam1MXaya_MI8vY-JMu9MroG_NtIiOqMD_Q2RV2JGiQyrvy6YFXpEylzWeoAON4WDSOq37WMmfExuMC57gHo3tSKsnHQKGw5QtsG67dfZyOZXiqxhtOnuYCRGPrljQwn7mwgRseqblrF2kUm6N9tl-9QTiyea_j-ehq-N5B3_3QgP4f1IxFhUrL8Lm7nAOG-_Ltpxwel71lE7kzSXsiHH_nxc2lhYl4moSCBY_LglXg6wkqjwRmXgbcMnlpAn6ZR_j6q9MdJUPZ9F_h64Zh-66oTPQgVOLssbw9Q0xdag0vXn3cWZoSAPI782diljt2WBTGKEkhv6kC2qGC9zkjn5WSgyauIKuzwul-eDMhIi8v12IZkxCFNsboxGtKmd1Tj6R2RH77g3ybhrjdPOT3DgktuqVNMUeJ3wdh2k3iTxwMTTHS-phuBuEeQB63Q4I_pnVf4JWvqac_PAg0S3JzrfsxHQeSc37ZcBwH8NbQ332QJP9RKMIWND5dNpXwLfPn7JRpxHKH8amsjBc1MTN6FnxyJ50l880fscMHmcwqmovbblj_yjXnCsT4ALxQWwSDJYi6K1vrjW1VPHQPYL15Ex036CD4HL-JgMkkilDSQMrxu_nggv_mD5Hp8G21ob_xtE2G-A4wG3C9RSSm-86t3fGP5VopNX5LiM3dXh51NVZObGsKxd3AfmOElWmrQdTF5gIfsAhz6JnUhdQP08Ng-A9cD0PF7YKzQYMf34mW5j_zOSjm9v0Pz8dSuu_JtivJGaeKQgJSI_dhMBEOwa9qA5Gp247_NCCWhZNd70ZPA-xclmMt0XqQ6rq8wg8oLX_EJXe-uFDUQAnOchMs_TtL4ucOU-FTc126MKpzq6hVL8V61Qc53ZiQ0pLJsnuFHE8PkktR2TurUsqxKYAvhFNlahWB_xo2eNALlbrURRI2DMJE_tbPwji-g0cuPrJfKlcL2fV4gR7kkpBVxdLnf97f9lCOGe5Aj0rf1M-69MZL5bhc5-Vo9596aZPRu-6XBl_-uCHMcOAJBrXjk81yrv8m6sa-y-Xfpc8wkY10m56cG8yeLo6C46eEy7ZmUtdfZ2gYu9vRoMCaXUk0IcQPGXxaoOiskamrQyLJbXIrLi1dhKouluV7JwyN-iTNoMA-uqx15--0z63TGlA8apoLM3A7F0DkV81cq3ngpCvh4auEvBDA3iiaR-NtQgr-ZoGH9ngYLzD0Vwz27U_ghWWJZASY7I6Kpqa_AyL3hgQyLf5LPMwUme4nXgYWEF_SHZ9V4Gx9BES8m5V2XjYmg8731nmVnYZic1jP2pplRN291CmgltFG9zBXmuuViM2p_h7_eM016ahsWzKCipHdnEynmtcXdw2Z54ElQ-2qXIFfQOYHRrRZ732LxdwxSLfg3pkxeeXZd6G90W5udbAygZToswuUawuMcwWyh9OswgU0ue_NTQ0IRyPh8jm6Kd-SJHSElgQenUfkBG2pDNC-HIAcLdvjD4ZguY7KZozQOhuBmytp_gJ3mwaWlALmvR-ubesg', 1, 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 16:16:53.899+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 16:16:54.53+00');
INSERT INTO public.remediations VALUES ('f5635d35-66be-4ab0-b22b-bc2e01081109', 1, 'a3d007bf-c759-4aa3-b02e-fc86474fb7f8', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 16:16:54.809+00', '2026-12-25 16:16:54.809+00', '2026-12-25 16:16:55.136+00', '{"id": "f5635d35-66be-4ab0-b22b-bc2e01081109", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798215414809, "writtenAt": 1798215414932}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798215414000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798215414937, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798215415136, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798215014000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798215314000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798215414809, "approvedBy": null, "machineUid": "a3d007bf-c759-4aa3-b02e-fc86474fb7f8", "proposedAt": 1798215414809, "machineName": "one-m0", "replacement": {"uid": "4a9cd090-dcb1-4b65-b630-f02f7ab6265e", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('eaeaa1c6-f135-4867-a802-5b93aac68968', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798215414742, "outcome": "REPLACED", "sinceAt": 1798215014000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798215414742, "outcomeAt": 1798215414935, "projected": false, "machineUid": "a3d007bf-c759-4aa3-b02e-fc86474fb7f8", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('eaeaa1c6-f135-4867-a802-5b93aac68968', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798215415257, "outcome": "UNRESOLVED", "sinceAt": 1798215015000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798215415257, "outcomeAt": 1798215415316, "projected": false, "machineUid": "d3edf8d3-f603-4791-b460-fc366d2b11c4", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('eaeaa1c6-f135-4867-a802-5b93aac68968', '{"toAt": 1798215415316, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798215414455, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 16:16:55.331+00', '2026-12-25 16:16:55.457+00', '2026-12-25 16:16:55.464+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('da28123c-0689-4dab-80cc-264c08f01535', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('da28123c-0689-4dab-80cc-264c08f01535', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798215415560, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798215415560, "troubleSinceAt": 1798215415623, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('da28123c-0689-4dab-80cc-264c08f01535', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "da28123c-0689-4dab-80cc-264c08f01535", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798215415541, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 16:16:55.541+00', NULL, '2026-12-25 16:16:55.68+00', '2026-12-25 16:16:56.18+00');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 8, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 40, true);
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
