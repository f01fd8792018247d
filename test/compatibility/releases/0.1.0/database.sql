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
    updated_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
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
    data jsonb NOT NULL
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
    data jsonb NOT NULL
);
CREATE TABLE public.history_20261225 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data jsonb NOT NULL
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
    observation jsonb NOT NULL,
    verdict jsonb NOT NULL,
    readiness jsonb NOT NULL,
    decision jsonb NOT NULL,
    memory jsonb NOT NULL,
    gone_at timestamp(3) with time zone
);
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
ALTER TABLE ONLY public.receiver_deliveries ALTER COLUMN id SET DEFAULT nextval('public.receiver_deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.registrations ALTER COLUMN id SET DEFAULT nextval('public.registrations_id_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('77cf2098-52b3-4c59-853d-f9c358ca2757', '2f56d36ee85365cbcb0c89fef032a33e88180f0360f1ac3fe5a9465195d5000d', '2026-12-25 13:45:46.949078+00', '0001_fleet', NULL, NULL, '2026-12-25 13:45:46.659598+00', 1);
INSERT INTO public._prisma_migrations VALUES ('f68e5098-f7b3-46e1-9b2a-54f257a1b928', 'bdfa3a52f514b8d63f7da3ccf8c0ba81f3b0651158b73b6ab6371a61665d460a', '2026-12-25 13:45:47.016756+00', '0002_access', NULL, NULL, '2026-12-25 13:45:46.955715+00', 1);
INSERT INTO public._prisma_migrations VALUES ('fb30425f-a4cf-47f0-8ee4-5fb96d1648f2', '4e809f49988e10f4a355adb960e81df4890357f2d9dfef9d1b1d082ad7c8aeba', '2026-12-25 13:45:47.135819+00', '0004_rollouts', NULL, NULL, '2026-12-25 13:45:47.028266+00', 1);
INSERT INTO public._prisma_migrations VALUES ('2fc56d3f-3d6d-4c34-90f1-45cdb8d07f75', '7faf1697ada6218d8245fc6ff91b44b30d17ee56c9f27c411ae94ffc807a52ed', '2026-12-25 13:45:47.198646+00', '0005_receivers', NULL, NULL, '2026-12-25 13:45:47.14317+00', 1);
INSERT INTO public.access_tokens VALUES ('26eb6f93-a4d5-4af9-940e-4f2a81e4a787', 'viewer', 'ac787928bf65e015a1af10e2819471cce28fbf04515523e9aaf89b576dbe8ead', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 13:46:18.151+00', '2027-03-25 13:46:18.151+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 13:46:09.496+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 13:46:14.885+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:39383", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 13:46:17.85+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:38237", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 13:46:18.217+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T13:46:18.151Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 13:46:18.628+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 13:46:19.682+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "7a65101f-01f5-4895-ba78-3e2ea3591d70", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T14:46:19.491Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 13:46:23.035+00', 'admin', 'replayStart', 'replay/a7fcee17-9a00-400d-9406-6b2ed6d9dfc3', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 13:46:24.282+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "7600e07e-4dd4-44d5-817c-7d222bc8752b", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 13:46:20.707+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, '2026-12-25 13:46:18.615+00');
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798206376961}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795614345000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795614345000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798206377380, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798206376852}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795614345000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795614345000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798206384906, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, '88686e17-0753-4d2b-9460-e6f6605c73ed', 'one', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 13:46:15.961+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 13:46:25.171+00');
INSERT INTO public.clusters VALUES (2, 1, '68fa5ff9-1487-4093-bd87-03677fcae82f', 'two', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 13:46:15.961+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 13:46:25.171+00');
INSERT INTO public.event_log VALUES (1, 24, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 13:46:09.495+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 13:46:14.885+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 13:46:16.147+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 13:46:16.147+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:16.887+00', 'one-m0 is HEALTHY. No rule matches.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:16.887+00', 'one-m1 is HEALTHY. No rule matches.', 1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:16.887+00', 'one-m2 is HEALTHY. No rule matches.', 1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:17.38+00', 'two-m0 is HEALTHY. No rule matches.', 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:17.38+00', 'two-m1 is HEALTHY. No rule matches.', 2, '3ce61afc-5de2-46cc-8440-793c70aa4223', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:17.38+00', 'two-m2 is HEALTHY. No rule matches.', 2, 'd324450e-19ef-43c2-9401-308fa6d460e5', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 13:46:18.628+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 13:46:19.491+00', 'admin held repairs of cluster two until 2026-12-25T14:46:19.491Z: Maintenance', 2, NULL, NULL, NULL, NULL, NULL, '{"hold": "7a65101f-01f5-4895-ba78-3e2ea3591d70", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T14:46:19.491Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 13:46:20.252+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 13:46:20.252+00', 'one-m0: No brake holds its repair.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 13:46:20.707+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', 'ad226663-3627-45ed-897b-b0001ee6cf4b', 'remediation/ad226663-3627-45ed-897b-b0001ee6cf4b', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 13:46:22.107+00', 'one-m0 is gone.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 13:46:22.119+00', 'one-m3 is HEALTHY. No rule matches.', 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 13:46:22.119+00', 'one-m0: It is gone, and no replacement has appeared.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', 'ad226663-3627-45ed-897b-b0001ee6cf4b', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 13:46:22.119+00', 'one-m0: It was replaced by one-m3.', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', 'ad226663-3627-45ed-897b-b0001ee6cf4b', 'remediation/ad226663-3627-45ed-897b-b0001ee6cf4b', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (20, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 13:46:22.655+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (21, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 13:46:22.655+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (22, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 13:46:24.256+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "7600e07e-4dd4-44d5-817c-7d222bc8752b"}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 13:46:24.256+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "7600e07e-4dd4-44d5-817c-7d222bc8752b"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 13:46:24.487+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "7600e07e-4dd4-44d5-817c-7d222bc8752b"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 13:46:16.852+00', 'CLUSTER', '{"view": {"kind": "fresh", "sinceAt": 1798206376852}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795614345000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795614345000}, "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}}');
INSERT INTO public.history_20261225 VALUES (2, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:16.852+00', 'MACHINE', '{"facts": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (3, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:16.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "d8ce6c0e-ec40-42e0-bca0-7dc526fce7ac", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (4, 1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', '2026-12-25 13:46:16.852+00', 'MACHINE', '{"facts": {"uid": "62a1360e-b63c-4518-b7ca-5ea9da19869a", "name": "one-m1", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (5, 1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', '2026-12-25 13:46:16.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "3c520479-09de-4d2c-ad84-6f3f275a8009", "name": "one-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (6, 1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', '2026-12-25 13:46:16.852+00', 'MACHINE', '{"facts": {"uid": "ba871eb4-d8cb-4386-8c97-20260e06eca1", "name": "one-m2", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (7, 1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', '2026-12-25 13:46:16.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "eb378cf1-eb79-46c2-9e27-dc8daed8098f", "name": "one-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (8, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:16.887+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (9, 1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', '2026-12-25 13:46:16.887+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (10, 1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', '2026-12-25 13:46:16.887+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 13:46:16.961+00', 'CLUSTER', '{"view": {"kind": "fresh", "sinceAt": 1798206376961}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795614345000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795614345000}, "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}}');
INSERT INTO public.history_20261225 VALUES (12, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:16.961+00', 'MACHINE', '{"facts": {"uid": "7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a", "name": "two-m0", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (13, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:16.961+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "bbebd57f-fdba-47c6-87ce-ba44ff989e1d", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (14, 2, '3ce61afc-5de2-46cc-8440-793c70aa4223', '2026-12-25 13:46:16.961+00', 'MACHINE', '{"facts": {"uid": "3ce61afc-5de2-46cc-8440-793c70aa4223", "name": "two-m1", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (15, 2, '3ce61afc-5de2-46cc-8440-793c70aa4223', '2026-12-25 13:46:16.961+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "7c81a68d-6535-4e68-b910-20b2ab7ce27f", "name": "two-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (16, 2, 'd324450e-19ef-43c2-9401-308fa6d460e5', '2026-12-25 13:46:16.961+00', 'MACHINE', '{"facts": {"uid": "d324450e-19ef-43c2-9401-308fa6d460e5", "name": "two-m2", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (17, 2, 'd324450e-19ef-43c2-9401-308fa6d460e5', '2026-12-25 13:46:16.961+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "e7ebe690-5618-4f46-87f7-28293cfdfee4", "name": "two-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (18, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:17.38+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206377380, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (19, 2, '3ce61afc-5de2-46cc-8440-793c70aa4223', '2026-12-25 13:46:17.38+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206377380, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (20, 2, 'd324450e-19ef-43c2-9401-308fa6d460e5', '2026-12-25 13:46:17.38+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206377380, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (21, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:20.252+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "d8ce6c0e-ec40-42e0-bca0-7dc526fce7ac", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798205979000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "False", "from": "True", "name": "Ready", "field": "condition"}]}');
INSERT INTO public.history_20261225 VALUES (22, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:20.252+00', 'VERDICT', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798205979000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798206279000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798206380252, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (23, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:20.252+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "No brake holds its repair.", "remediationId": null}');
INSERT INTO public.history_20261225 VALUES (24, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:20.707+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "The step Replace is about to be taken.", "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}');
INSERT INTO public.history_20261225 VALUES (25, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:21.861+00', 'MACHINE', '{"facts": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "WaitingForRemediation", "message": "Waiting for remediation", "progress": "waiting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "OwnerRemediated", "reason": "WaitingForRemediation", "status": "False", "message": "Waiting for remediation", "lastTransitionAt": 1798206381000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "False", "from": null, "name": "HealthCheckSucceeded", "field": "condition"}, {"to": "False", "from": null, "name": "OwnerRemediated", "field": "condition"}, {"to": "{\"ours\":true,\"progress\":\"waiting\",\"reason\":\"WaitingForRemediation\",\"message\":\"Waiting for remediation\"}", "from": null, "name": "handOver", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (26, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:21.89+00', 'MACHINE', '{"facts": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "MachineDeleting", "message": "The Machine is being deleted.", "progress": "acting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "OwnerRemediated", "reason": "MachineDeleting", "status": "False", "message": "Machine is deleting", "lastTransitionAt": 1798206381000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": 1798206381000, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}, "changes": [{"to": "MachineDeleting", "from": "WaitingForRemediation", "name": "OwnerRemediated.reason", "field": "other"}, {"to": "Machine is deleting", "from": "Waiting for remediation", "name": "OwnerRemediated.message", "field": "other"}, {"to": "1798206381000", "from": null, "name": "deletingSince", "field": "other"}, {"to": "{\"ours\":true,\"progress\":\"acting\",\"reason\":\"MachineDeleting\",\"message\":\"The Machine is being deleted.\"}", "from": "{\"ours\":true,\"progress\":\"waiting\",\"reason\":\"WaitingForRemediation\",\"message\":\"Waiting for remediation\"}", "name": "handOver", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (27, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:21.89+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "Its owner is deleting it: The Machine is being deleted.", "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}');
INSERT INTO public.history_20261225 VALUES (28, 1, '03045038-80a3-4299-842f-673d7c0b614c', '2026-12-25 13:46:22.107+00', 'MACHINE', '{"facts": null, "changes": [{"to": null, "from": "present", "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (29, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:22.107+00', 'MACHINE', '{"facts": {"uid": "0c18ca6e-3b6e-463e-b417-dbd336765c7a", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": null, "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798206381000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798206381000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (30, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:22.107+00', 'NODE', '{"node": {"kind": "awaited"}, "changes": [{"to": "awaited", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (31, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:22.107+00', 'MACHINE', '{"facts": {"uid": "0c18ca6e-3b6e-463e-b417-dbd336765c7a", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m3", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798206381000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1798206382000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798206381000}, "changes": [{"to": "True", "from": null, "name": "Available", "field": "condition"}, {"to": "True", "from": null, "name": "NodeHealthy", "field": "condition"}, {"to": "True", "from": null, "name": "NodeReady", "field": "condition"}, {"to": "True", "from": null, "name": "Ready", "field": "condition"}, {"to": "True", "from": null, "name": "UpToDate", "field": "condition"}, {"to": "one-m3", "from": null, "name": "nodeName", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (32, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:22.107+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "cc7107a6-c04b-4473-8ed4-f42add94af65", "name": "one-m3", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m3", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1798206382000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1798206382000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1798206382000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1798206382000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1798206382000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1798206382000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1798206382000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": "awaited", "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (33, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:22.119+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206382119, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (34, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:22.655+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "bbebd57f-fdba-47c6-87ce-ba44ff989e1d", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798205982000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "False", "from": "True", "name": "Ready", "field": "condition"}]}');
INSERT INTO public.history_20261225 VALUES (35, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:22.655+00', 'VERDICT', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798205982000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798206282000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798206382655, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (36, 2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', '2026-12-25 13:46:22.655+00', 'DECISION', '{"holds": [{"code": "HELD", "message": "admin holds this cluster: Maintenance.", "untilAt": 1798209979491, "endsWhen": "The hold expires or is lifted."}], "steps": [{"action": "Replace"}], "action": "HOLD", "message": "Its repair is held. admin holds this cluster: Maintenance.", "remediationId": null}');
INSERT INTO public.history_20261225 VALUES (37, 1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', '2026-12-25 13:46:24.906+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (38, 1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', '2026-12-25 13:46:24.906+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (39, 1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', '2026-12-25 13:46:24.906+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206382119, "deadlineAt": null}');
INSERT INTO public.holds VALUES ('7a65101f-01f5-4895-ba78-3e2ea3591d70', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 13:46:19.491+00', '2026-12-25 14:46:19.491+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "7a65101f-01f5-4895-ba78-3e2ea3591d70", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798206379491, "expiresAt": 1798209979491, "machineUid": null}', '2026-12-25 13:46:19.38+00');
INSERT INTO public.installation VALUES ('9547334d-15ef-44e0-a4b7-c45cd3e958a3');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.1GSaVoSLOwav1yUJQ2rGdjbob9R1DYjLmTy3KN62Ny4X1bASNRY');
INSERT INTO public.machines VALUES (2, '3ce61afc-5de2-46cc-8440-793c70aa4223', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "7c81a68d-6535-4e68-b910-20b2ab7ce27f", "name": "two-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "3ce61afc-5de2-46cc-8440-793c70aa4223", "name": "two-m1", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206377380, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (2, 'd324450e-19ef-43c2-9401-308fa6d460e5', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "e7ebe690-5618-4f46-87f7-28293cfdfee4", "name": "two-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "d324450e-19ef-43c2-9401-308fa6d460e5", "name": "two-m2", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206377380, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (2, '7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "bbebd57f-fdba-47c6-87ce-ba44ff989e1d", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798205982000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a", "name": "two-m0", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798205982000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798206282000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798206382655, "deadlineAt": null}', '{"status": "False", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy."}', '{"holds": [{"code": "HELD", "message": "admin holds this cluster: Maintenance.", "untilAt": 1798209979491, "endsWhen": "The hold expires or is lifted."}], "steps": [{"action": "Replace"}], "action": "HOLD", "message": "Its repair is held. admin holds this cluster: Maintenance.", "remediationId": null}', '{"condemnedAt": 1798206382655}', NULL);
INSERT INTO public.machines VALUES (1, '62a1360e-b63c-4518-b7ca-5ea9da19869a', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "3c520479-09de-4d2c-ad84-6f3f275a8009", "name": "one-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "62a1360e-b63c-4518-b7ca-5ea9da19869a", "name": "one-m1", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "d8ce6c0e-ec40-42e0-bca0-7dc526fce7ac", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798205979000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "MachineDeleting", "message": "The Machine is being deleted.", "progress": "acting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "OwnerRemediated", "reason": "MachineDeleting", "status": "False", "message": "Machine is deleting", "lastTransitionAt": 1798206381000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": 1798206381000, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798205979000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798206279000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798206380252, "deadlineAt": null}', '{"status": "False", "message": "The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."}', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "Its owner is deleting it: The Machine is being deleted.", "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}', '{"condemnedAt": 1798206380252}', '2026-12-25 13:46:22.107+00');
INSERT INTO public.machines VALUES (1, 'ba871eb4-d8cb-4386-8c97-20260e06eca1', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "eb378cf1-eb79-46c2-9e27-dc8daed8098f", "name": "one-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795614345000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795614345000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795614345000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795614345000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795614345000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795614345000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "ba871eb4-d8cb-4386-8c97-20260e06eca1", "name": "one-m2", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795614345000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795614345000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795614345000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795614345000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206376887, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (1, '0c18ca6e-3b6e-463e-b417-dbd336765c7a', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "cc7107a6-c04b-4473-8ed4-f42add94af65", "name": "one-m3", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m3", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1798206382000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1798206382000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1798206382000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1798206382000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1798206382000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1798206382000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1798206382000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "0c18ca6e-3b6e-463e-b417-dbd336765c7a", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m3", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798206381000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798206381000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1798206382000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1798206382000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798206381000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798206382119, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{"chain": {"names": ["one-m0"], "readyAt": 1798206382119, "predecessorId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}}', NULL);
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 13:46:09.205+00', NULL);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 13:46:09.205+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 13:46:24.183+00');
INSERT INTO public.receiver_deliveries VALUES (1, '4515da32-11f3-4d24-b841-f844de3f4a81', NULL, '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": null, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "7a65101f-01f5-4895-ba78-3e2ea3591d70", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T14:46:19.491Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T14:46:19.491Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798206379491, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 13:46:20.59+00', '2026-12-25 13:46:20.775+00');
INSERT INTO public.receiver_deliveries VALUES (2, '4515da32-11f3-4d24-b841-f844de3f4a81', 'remediation/ad226663-3627-45ed-897b-b0001ee6cf4b', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/ad226663-3627-45ed-897b-b0001ee6cf4b", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798206380707, "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 13:46:21.583+00', '2026-12-25 13:46:22.084+00');
INSERT INTO public.receiver_deliveries VALUES (3, '4515da32-11f3-4d24-b841-f844de3f4a81', 'remediation/ad226663-3627-45ed-897b-b0001ee6cf4b', '{"event": {"id": 19, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/ad226663-3627-45ed-897b-b0001ee6cf4b", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798206382119, "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/ad226663-3627-45ed-897b-b0001ee6cf4b", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "03045038-80a3-4299-842f-673d7c0b614c", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798206380707, "remediationId": "ad226663-3627-45ed-897b-b0001ee6cf4b"}}', 'DELIVERED', 1, NULL, '2026-12-25 13:46:22.358+00', '2026-12-25 13:46:22.443+00');
INSERT INTO public.receivers VALUES ('4515da32-11f3-4d24-b841-f844de3f4a81', 'pager', 'WEBHOOK', 'http://127.0.0.1:38237', 'v1.928d8f0c718ff3f9.v1ZTZ-rP7OLvMIfa9236wjhCNoqlQBAHZcvwpwF-Epcy6U_i2fiB_WIDipvXFn2wp5pLyQMuog-S2IUzH9YBTx0yD-KJm5IeuuJxQLqMfff_ORLJWt_7-gshqxVo1SXp9HJU-uuqVQGzFprsWYB3O13kXzc76nLqr5NcMl3kNfvViG52r6i83m2xWqPdtOmgm0cnfMX-', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 13:46:17.783+00', 24, 0, NULL, NULL, '2026-12-25 13:46:22.452+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:39383', NULL, 'v1.928d8f0c718ff3f9.e2HrFzBWuLnidOe_DQKdlOpQ3tK-PJOUgHnRSw8o9R5RbUAVx4kuoSszU809LDbn0hoWz3pCv5coNO2dEqFVFgQwYkGXFvrCFggo9eIjtIiDS-_MRwIPPvakjCLQIjG7ts1t8Yfs_DTpwJLMLVrQO0RZVFXo5ZjNdJSS5tm-giRtVIPW0mQTDI65qchnAC6qZlOOuPL809ihkv2GdbiaBdifrlxkhrQP3tpl1dClem53oeQvQglsGrCytBIh9O_yyHo8beZgk3vxKPJsk1cEvv6QdmfO1BUmLKjVHluAsLURpuxl1imArDkp3x8EfbdLv2lEsCnqXxTBBH09ZcLM6SmT6cWOZYTo4GXNAMLnSrn6qfDnK18TLVbtFmRDS-myrxoEOv1TwUDVjgN7JwZPvCODlz2CO2Kjzz0-DTpwPnoLQWwU1O4Hn830uku3KTL54bXrUkhFDJyFKQIu8cthjxjMxBXwNxuKgZskvVEPwpBTnyHuHpKhvMwNuqeEwfliqfTwBcM2miRaL6qeDP2hgoJheD46y-AFX5ScWw_U9K7Q4uk0q3u72-Wcn2nZJkb0nKkG8eNxjInaBDh3b8eR9OxCmvS7g1nWeJDSIGeU3EX62_d3nNFGPID_N9yVrrjPPSfJxjAPHIUEVZ3B0ZaGEpHEoMNYDm7gj2YFzgAyXbGyVKOuqsFQj7tjm0LCunDCpq_ANgP-LtqNdK1CG-1rYbGqN8sJGCzpry5J9Wrs8D1VvRV7oPbcZuW5x7gHdhF0K1wa4y7kNewae8w34_n6ut9n_qhFEX85f7lZy_sTswRvzvcLrKGUffr6m7Sc5_9TuqsYe0GpclmFVpsX01U2uNVXbhF_-6pmaPN_tCc0BsCHkl_74Sh5y7b9Hb3aJsNpqfiiXeiD4KIG3cr5m9VPbuhPoVtz9VrJLqbcFMgXFyGjpo4VH_0DgazKIZxD0bxYXXVRggL6O189cUl1bj9mohwTDBYIHb0_jhCrJVn-8qd3SfnnKbZt4zoW9-eupmp3aCGUWCTzDyCN9ssmsP9J1ejTIsFmiSQU-LTaKMgmYnwBukTub7L2t9Dy3d-l9XhBuzh5CAH8Xgn_IEX-2OlF1tlVmgC0qQ1GnkHqKxsy91m0IGFx6BzlnCIFxKm6Z04LUlswYEdk5LafOvOBVY27TZiOcRBjjl4Uj0uU6eGfSjz78B_DJlDxvdt9Nk9WO0oiLzF7MWfYsPkiqBz-kRzT3ct71dl8wKCfXH2gz3dzzBth5Ma4sIvwH89Zdhf8C75ZlmheA-ZsR0MD3A2bVT9iMjn87gtKRcBtth6AJ4n_g0UL_sd7-OiBuCzVxP65sfyk7Z8Sekn4MvUk8fWDoqyvzNw4nbEG0AxM6IKE-a7OxbPIKrnBX_ZaYiYRvMYG2BHwpJUA9JDjzedkcV0QmLIerBhW5EA_Je-G5dghFZBk01TmGMLN7VzFCNU19NEvCNNWYuff5rZQzaDvFZzV1-oKcRlbM-q4nCkk9mNY-hVaXlbaeu_B-pfTNpUSnts4myhetGuu_beRzHglkZ-IiFPwpVMgZSzqYiIbu8XQatO5fvIlz2T4jbBQ54gMquwXbIhwEOZLzIXaYPBkPEs', 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 13:46:14.828+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 13:46:18.287+00');
INSERT INTO public.remediations VALUES ('ad226663-3627-45ed-897b-b0001ee6cf4b', 1, '03045038-80a3-4299-842f-673d7c0b614c', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 13:46:20.707+00', '2026-12-25 13:46:20.707+00', '2026-12-25 13:46:22.119+00', '{"id": "ad226663-3627-45ed-897b-b0001ee6cf4b", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798206380707, "writtenAt": 1798206381861}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798206381890, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798206382119, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798205979000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798206279000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798206380707, "approvedBy": null, "machineUid": "03045038-80a3-4299-842f-673d7c0b614c", "proposedAt": 1798206380707, "machineName": "one-m0", "replacement": {"uid": "0c18ca6e-3b6e-463e-b417-dbd336765c7a", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('a7fcee17-9a00-400d-9406-6b2ed6d9dfc3', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798206380252, "outcome": "REPLACED", "sinceAt": 1798205979000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798206380252, "outcomeAt": 1798206381890, "projected": false, "machineUid": "03045038-80a3-4299-842f-673d7c0b614c", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('a7fcee17-9a00-400d-9406-6b2ed6d9dfc3', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798206382655, "outcome": "UNRESOLVED", "sinceAt": 1798205982000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798206382655, "outcomeAt": 1798206382933, "projected": false, "machineUid": "7cf1df7b-58f8-4da5-986a-6a2d3d2ecb0a", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('a7fcee17-9a00-400d-9406-6b2ed6d9dfc3', '{"toAt": 1798206382933, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798206377710, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 13:46:23.003+00', '2026-12-25 13:46:23.518+00', '2026-12-25 13:46:23.543+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('7600e07e-4dd4-44d5-817c-7d222bc8752b', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('7600e07e-4dd4-44d5-817c-7d222bc8752b', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798206384487, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798206384487, "troubleSinceAt": 1798206384855, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('7600e07e-4dd4-44d5-817c-7d222bc8752b', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "7600e07e-4dd4-44d5-817c-7d222bc8752b", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798206384256, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 13:46:24.256+00', NULL, '2026-12-25 13:46:25.156+00', '2026-12-25 13:46:26.36+00');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 8, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 39, true);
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
CREATE INDEX machines_name_idx ON public.machines USING btree (name);
CREATE INDEX machines_node_name_idx ON public.machines USING btree (node_name) WHERE (node_name IS NOT NULL);
CREATE INDEX machines_worst_first_idx ON public.machines USING btree (state_rank, cluster_id, name, uid) WHERE (gone_at IS NULL);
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
