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
INSERT INTO public._prisma_migrations VALUES ('bdb4feaf-c79a-4291-9212-7fd9416142b1', '8d7829606cdb07030d89fed554d17f2fc460d747d2d53d6d93c8616d9f5d1fbf', '2026-12-25 17:49:13.963273+00', '0001_initial', NULL, NULL, '2026-12-25 17:49:13.898335+00', 1);
INSERT INTO public.access_tokens VALUES ('48d63531-f8ac-40a8-8e62-fecf7abb7874', 'viewer', '30c3111856590fccb6b50d8348a5f36ac43accee32e8f9858c6b9aeb542a7902', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 17:49:17.055+00', '2027-03-25 17:49:17.055+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 17:49:16.112+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 17:49:16.483+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:34223", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 17:49:17.015+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:36893", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 17:49:17.074+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T17:49:17.055Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 17:49:17.121+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 17:49:17.231+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T18:49:17.208Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 17:49:17.859+00', 'admin', 'replayStart', 'replay/a5574c30-6c10-4955-bbef-db4200cd77bb', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 17:49:18.036+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "f9dc44b2-769a-4d15-80a8-78973fbda553", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 17:49:17.363+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, 2);
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798220956794}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795628952000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795628952000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798220956795, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798220956780}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795628952000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795628952000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798220958110, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, 'b9fdc421-bc82-4d48-abd5-bec1daa996f3', 'one', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 17:49:16.657+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 17:49:18.145+00');
INSERT INTO public.clusters VALUES (2, 1, '1945f403-2065-4161-9528-7c4d60d8fe32', 'two', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 17:49:16.657+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 17:49:18.145+00');
INSERT INTO public.event_log VALUES (1, 25, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 17:49:16.111+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 17:49:16.483+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 17:49:16.675+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 17:49:16.675+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.782+00', 'one-m0 is HEALTHY. No rule matches.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.782+00', 'one-m1 is HEALTHY. No rule matches.', 1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.782+00', 'one-m2 is HEALTHY. No rule matches.', 1, '6123e97a-71f4-4a14-baec-544e46e03f98', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.795+00', 'two-m0 is HEALTHY. No rule matches.', 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.795+00', 'two-m1 is HEALTHY. No rule matches.', 2, 'b1d722df-9da7-4c66-a347-c1f62d328d17', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:16.795+00', 'two-m2 is HEALTHY. No rule matches.', 2, 'd110cf6e-32b6-4cb2-a438-ea75b1482481', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 17:49:17.121+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 17:49:17.208+00', 'admin held repairs of cluster two until 2026-12-25T18:49:17Z: Maintenance', 2, NULL, NULL, NULL, 'hold/c4596357-3da1-4fd2-a51b-bfd48fdd9c59', 'FIRING', '{"hold": "c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T18:49:17.208Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 17:49:17.286+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 17:49:17.286+00', 'one-m0: No brake holds its repair.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 17:49:17.363+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', 'cf91400a-460c-4bd5-a9c5-8eebf214d3c8', 'remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 17:49:17.579+00', 'one-m0 is gone.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:17.58+00', 'one-m3 is PENDING. No Node has joined.', 1, '08981c46-80a1-45da-932e-279b79f0e492', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 17:49:17.58+00', 'one-m0: It is gone, and no replacement has appeared.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', 'cf91400a-460c-4bd5-a9c5-8eebf214d3c8', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 17:49:17.681+00', 'one-m3 is HEALTHY. No rule matches.', 1, '08981c46-80a1-45da-932e-279b79f0e492', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}');
INSERT INTO public.events VALUES (20, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 17:49:17.681+00', 'one-m0: It was replaced by one-m3.', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', 'cf91400a-460c-4bd5-a9c5-8eebf214d3c8', 'remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (21, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 17:49:17.785+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (22, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 17:49:17.785+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 17:49:18.033+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f9dc44b2-769a-4d15-80a8-78973fbda553"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 17:49:18.033+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f9dc44b2-769a-4d15-80a8-78973fbda553"}');
INSERT INTO public.events VALUES (25, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 17:49:18.052+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f9dc44b2-769a-4d15-80a8-78973fbda553"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 17:49:16.78+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798220956780},"facts":{"paused":false,"infrastructureReadyAt":1795628952000,"controlPlaneInitializedAt":1795628952000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (2, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:16.78+00', 'MACHINE', '["a5d89446-a47c-4756-9e8b-4e0603b58243","one-m0",1795628952000,1795628952000,"one-m0","zone-a",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (3, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:16.78+00', 'NODE', '["2e03e256-42bf-4ae9-8752-a6711442cf53","one-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (4, 1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', '2026-12-25 17:49:16.78+00', 'MACHINE', '["095f73d4-67fc-4a1c-9b4a-2baed33058e8","one-m1",1795628952000,1795628952000,"one-m1","zone-b",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (5, 1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', '2026-12-25 17:49:16.78+00', 'NODE', '["8774c381-8ad8-494a-9291-7213667f6c0e","one-m1",1795628952000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (6, 1, '6123e97a-71f4-4a14-baec-544e46e03f98', '2026-12-25 17:49:16.78+00', 'MACHINE', '["6123e97a-71f4-4a14-baec-544e46e03f98","one-m2",1795628952000,1795628952000,"one-m2","zone-c",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (7, 1, '6123e97a-71f4-4a14-baec-544e46e03f98', '2026-12-25 17:49:16.78+00', 'NODE', '["f43b5665-6773-4f3f-a6a6-4f84e512ab4d","one-m2",1795628952000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (8, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:16.782+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956782,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (9, 1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', '2026-12-25 17:49:16.782+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956782,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (10, 1, '6123e97a-71f4-4a14-baec-544e46e03f98', '2026-12-25 17:49:16.782+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956782,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 17:49:16.794+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798220956794},"facts":{"paused":false,"infrastructureReadyAt":1795628952000,"controlPlaneInitializedAt":1795628952000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (12, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:16.794+00', 'MACHINE', '["a8c656d1-0c51-41c5-88ae-ccee8da5e6d9","two-m0",1795628952000,1795628952000,"two-m0","zone-a",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (13, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:16.794+00', 'NODE', '["6d92bf76-5ad2-4213-8afa-18186efcd2d3","two-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (14, 2, 'b1d722df-9da7-4c66-a347-c1f62d328d17', '2026-12-25 17:49:16.794+00', 'MACHINE', '["b1d722df-9da7-4c66-a347-c1f62d328d17","two-m1",1795628952000,1795628952000,"two-m1","zone-b",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (15, 2, 'b1d722df-9da7-4c66-a347-c1f62d328d17', '2026-12-25 17:49:16.794+00', 'NODE', '["724bd3c9-1102-40b8-a77e-64ae7c4bfd6f","two-m1",1795628952000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (16, 2, 'd110cf6e-32b6-4cb2-a438-ea75b1482481', '2026-12-25 17:49:16.794+00', 'MACHINE', '["d110cf6e-32b6-4cb2-a438-ea75b1482481","two-m2",1795628952000,1795628952000,"two-m2","zone-c",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (17, 2, 'd110cf6e-32b6-4cb2-a438-ea75b1482481', '2026-12-25 17:49:16.794+00', 'NODE', '["6330d976-8a49-49ec-9ee0-ddf3b067a392","two-m2",1795628952000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (18, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:16.795+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956795,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (19, 2, 'b1d722df-9da7-4c66-a347-c1f62d328d17', '2026-12-25 17:49:16.795+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956795,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (20, 2, 'd110cf6e-32b6-4cb2-a438-ea75b1482481', '2026-12-25 17:49:16.795+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956795,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (21, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.284+00', 'NODE', '["2e03e256-42bf-4ae9-8752-a6711442cf53","one-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1798220557000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (22, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.286+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220957286,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220557000,"timeoutSeconds":300,"deadlineAt":1798220857000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (23, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.286+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (25, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.477+00', 'MACHINE', '["a5d89446-a47c-4756-9e8b-4e0603b58243","one-m0",1795628952000,1795628952000,"one-m0","zone-a",[1795628952000,1795628952000,1798220957000,1795628952000,1795628952000,1795628952000,1798220957000,1795628952000,1795628952000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)"}]');
INSERT INTO public.history_20261225 VALUES (26, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.48+00', 'MACHINE', '["a5d89446-a47c-4756-9e8b-4e0603b58243","one-m0",1795628952000,1795628952000,"one-m0","zone-a",[1795628952000,1795628952000,1798220957000,1795628952000,1795628952000,1795628952000,1798220957000,1795628952000,1795628952000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798220957000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"handOver","from":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)","to":"by Fleetmedic, its owner is acting (MachineDeleting: The Machine is being deleted.)"},{"field":"other","name":"deletingSince","from":null,"to":"2026-12-25T17:49:17Z"}]');
INSERT INTO public.history_20261225 VALUES (27, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.483+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (35, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:17.785+00', 'NODE', '["6d92bf76-5ad2-4213-8afa-18186efcd2d3","two-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1798220557000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (36, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:17.785+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220957785,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220557000,"timeoutSeconds":300,"deadlineAt":1798220857000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (37, 2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', '2026-12-25 17:49:17.785+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798224557208,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (24, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.363+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (28, 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', '2026-12-25 17:49:17.579+00', 'MACHINE', 'null', NULL, '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20261225 VALUES (29, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.58+00', 'MACHINE', '["08981c46-80a1-45da-932e-279b79f0e492","one-m3",1798220957000,1798220957000,null,"zone-a",[1798220957000,1798220957000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (30, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.58+00', 'NODE', 'null', '"awaited"', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20261225 VALUES (31, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.58+00', 'VERDICT', '{"state":"PENDING","reason":null,"message":"No Node has joined.","sinceAt":1798220957580,"deadlineAt":1798221557000,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"PENDING","reason":null,"deadlineAt":1798221557000,"findings":[{"kind":"NODE_STARTUP","rule":"Node start-up","subject":null,"message":"No Node has joined.","sinceAt":1798220957000,"timeoutSeconds":600,"deadlineAt":1798221557000,"fired":false,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (32, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.68+00', 'MACHINE', '["08981c46-80a1-45da-932e-279b79f0e492","one-m3",1798220957000,1798220957000,"one-m3","zone-a",[1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"}]');
INSERT INTO public.history_20261225 VALUES (33, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.68+00', 'NODE', '["943c57ab-0eab-4202-ba96-351b0f899795","one-m3",1798220957000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20261225 VALUES (34, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:17.681+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220957681,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (38, 1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', '2026-12-25 17:49:18.11+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956782,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (39, 1, '6123e97a-71f4-4a14-baec-544e46e03f98', '2026-12-25 17:49:18.11+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220956782,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261225 VALUES (40, 1, '08981c46-80a1-45da-932e-279b79f0e492', '2026-12-25 17:49:18.11+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798220957681,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.holds VALUES ('c4596357-3da1-4fd2-a51b-bfd48fdd9c59', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 17:49:17.208+00', '2026-12-25 18:49:17.208+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798220957208, "expiresAt": 1798224557208, "machineUid": null}', '2026-12-25 17:49:17.194+00');
INSERT INTO public.installation VALUES ('d4855958-2353-4c49-810e-e52a40c43d94');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.plkqQPpF48I6ZdV4tyV858EhCNiHuTi2nHX0hjP92kyYBPa-NtE');
INSERT INTO public.machines VALUES (2, 'a8c656d1-0c51-41c5-88ae-ccee8da5e6d9', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, NULL, '[["a8c656d1-0c51-41c5-88ae-ccee8da5e6d9","two-m0",1795628952000,1795628952000,"two-m0","zone-a",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],["6d92bf76-5ad2-4213-8afa-18186efcd2d3","two-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1798220557000]],1798220957785,{"condemnedAt":1798220957785}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220557000,"timeoutSeconds":300,"deadlineAt":1798220857000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798224557208,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'b1d722df-9da7-4c66-a347-c1f62d328d17', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["b1d722df-9da7-4c66-a347-c1f62d328d17","two-m1",1795628952000,1795628952000,"two-m1","zone-b",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],["724bd3c9-1102-40b8-a77e-64ae7c4bfd6f","two-m1",1795628952000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],1798220956795,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'd110cf6e-32b6-4cb2-a438-ea75b1482481', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["d110cf6e-32b6-4cb2-a438-ea75b1482481","two-m2",1795628952000,1795628952000,"two-m2","zone-c",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],["6330d976-8a49-49ec-9ee0-ddf3b067a392","two-m2",1795628952000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],1798220956795,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2026-12-25 17:49:17.579+00', '[["a5d89446-a47c-4756-9e8b-4e0603b58243","one-m0",1795628952000,1795628952000,"one-m0","zone-a",[1795628952000,1795628952000,1798220957000,1795628952000,1795628952000,1795628952000,1798220957000,1795628952000,1795628952000]],["2e03e256-42bf-4ae9-8752-a6711442cf53","one-m0",1795628952000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1798220557000]],1798220957286,{"condemnedAt":1798220957286}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798220957000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798220557000,"timeoutSeconds":300,"deadlineAt":1798220857000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}]');
INSERT INTO public.machines VALUES (1, '095f73d4-67fc-4a1c-9b4a-2baed33058e8', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["095f73d4-67fc-4a1c-9b4a-2baed33058e8","one-m1",1795628952000,1795628952000,"one-m1","zone-b",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],["8774c381-8ad8-494a-9291-7213667f6c0e","one-m1",1795628952000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],1798220956782,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '6123e97a-71f4-4a14-baec-544e46e03f98', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["6123e97a-71f4-4a14-baec-544e46e03f98","one-m2",1795628952000,1795628952000,"one-m2","zone-c",[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],["f43b5665-6773-4f3f-a6a6-4f84e512ab4d","one-m2",1795628952000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795628952000,1795628952000,1795628952000,1795628952000,1795628952000,1795628952000]],1798220956782,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '08981c46-80a1-45da-932e-279b79f0e492', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["08981c46-80a1-45da-932e-279b79f0e492","one-m3",1798220957000,1798220957000,"one-m3","zone-a",[1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000]],["943c57ab-0eab-4202-ba96-351b0f899795","one-m3",1798220957000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798220957000,1798220957000,1798220957000,1798220957000,1798220957000,1798220957000]],1798220957681,{"chain":{"predecessorId":"cf91400a-460c-4bd5-a9c5-8eebf214d3c8","names":["one-m0"],"readyAt":1798220957681}}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 17:49:16.09+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 17:49:16.09+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 17:49:18.024+00');
INSERT INTO public.receiver_alerts VALUES ('cb6da2a6-9415-4fc4-a617-279bda2474e2', 'hold/c4596357-3da1-4fd2-a51b-bfd48fdd9c59', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T18:49:17.208Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T18:49:17Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798220957208, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, 'cb6da2a6-9415-4fc4-a617-279bda2474e2', 'hold/c4596357-3da1-4fd2-a51b-bfd48fdd9c59', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "c4596357-3da1-4fd2-a51b-bfd48fdd9c59", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T18:49:17.208Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T18:49:17Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798220957208, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 17:49:17.305+00', '2026-12-25 17:49:17.359+00');
INSERT INTO public.receiver_deliveries VALUES (2, 'cb6da2a6-9415-4fc4-a617-279bda2474e2', 'remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a5d89446-a47c-4756-9e8b-4e0603b58243", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798220957363, "remediationId": "cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 17:49:17.449+00', '2026-12-25 17:49:17.502+00');
INSERT INTO public.receiver_deliveries VALUES (3, 'cb6da2a6-9415-4fc4-a617-279bda2474e2', 'remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8', '{"event": {"id": 20, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a5d89446-a47c-4756-9e8b-4e0603b58243", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798220957681, "remediationId": "cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/cf91400a-460c-4bd5-a9c5-8eebf214d3c8", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a5d89446-a47c-4756-9e8b-4e0603b58243", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798220957363, "remediationId": "cf91400a-460c-4bd5-a9c5-8eebf214d3c8"}}', 'DELIVERED', 1, NULL, '2026-12-25 17:49:17.712+00', '2026-12-25 17:49:17.725+00');
INSERT INTO public.receivers VALUES ('cb6da2a6-9415-4fc4-a617-279bda2474e2', 'pager', 'WEBHOOK', 'http://127.0.0.1:36893', 'v1.928d8f0c718ff3f9.DKNjs23PlDcyDUWpIfrUuTxZMAk-fYAcXe63b3sKDMW7E7UdrREt0l0uVByo91y0JOu_P5BMPxgJClwzWWY1XY8ZVUGXmHcbw_VhJBp-2OQK1VNJZI_CRVj_FEtGA28ymT--NICeatXiiEXhuze9qbJcyWwk0b7W-mqBxTvdPllkYHSVa1QXJn3MUoIVeVHHeRzQ6JWH', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 17:49:17.001+00', 24, 0, NULL, NULL, '2026-12-25 17:49:17.727+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:34223', NULL, 'v1.928d8f0c718ff3f9.Q0JjyUobX7bxZE7yhrFYKJWy9OHcOOH8lcxDOexMFRWYaJWTe-URB8qwyx515gGOT4QnOrgJftF5Anz4mUSG4UKE4bAFKaThng9IRChBb-Iga-wrxOgskeAI0GtfWbCLi_0SxK1ayxo2JsDeoYgrjMM6M2jahK_zXBOAdfo0k8yWRWXSJBoi0ObF41c1J7B9Z2HFbxYPBAwDqexyb5zKRC4MMNqDO3zbNqtaZfmiLmvtW9hWqP3pYsAYuL_IoXBJBSk2Klm1ecUPyKphfDFb8Z0BdS3EWlJDvG2n2Q3KKp4iz1piFVKDBHoUAlRft2yz6-LRSDXSCymb1GZ36SxJjZSIlCvw7VgEVqmRfZEakw65sxLb_dK8lmbpmDV-mAQhGjxS8Mt6FSc-6CgjM08-sU2ci33yajkjvr7vtkssnwjqeUHeq9yE2Y-0N2XSpj9jgYMFdfs9YaVJBIDWbdbN1HslWMdNjwFdKbMWdVrX1xsJCIdIMFcWQAHZPbJO12Coc-XSOpXMkUWjqVtCdBr0iqQjll4SFcjxOVvh4F35zdXU5vvuwmG-JlhgJzbEkOQCf5rrDXqDRZcrbxd7YlB_GPBnrZnCY-hC33FJcMy5WsNInIHqbIsYOi19eHrOTwQFRcoD7v-2CiexTgs5251gPzyZSEJfHMnFTD1Sqrx86YDgXVLqkbL40FUaTikBd4G9nlYXgP7XKMPTwHXH3MOGDlfMKrejFgKHLWb6l4jPXC6Nfqy9vQVaJPOKWPJcOBX4XQq0aEb4MfA6CqkJUO9nPyEDt93KWGBkLdPttTKPS1SCLBH3yXx4f48dQ-JAqdWwIgSxedNxDrwF6rLyHhYkDVr-vxXu-lEGJvIOdmIZRh4c0GfbbP_V0uHNQIwb9LMT4Z2-PRhuaLF0PZo0ISiedtigNgFXM0tafWXTbkLscYQqCwR0N6fKEOdqr09EFWpTmp760APIgJy5Iwjr6iDfGiPe3U90ed3mT4DwHVBmnNFX15nT4BpeIfMIw8uN5VE8NQJEVL56h3u23_wQy1vsyRr32g3DR_JzY0dwHdd4QJbdGAqPme4l-nxydentM2BOeRHK88IcaaRvxrbRxwPmqfD38m5fUT3HcsoVenApKS4Pnkp2859L2QadDU9AMk1bzoZ_SKxidLYXGI4Gg3D7PVoAAhW8qrdXc77AN7uvDCXRXlB8M-OKNO0mC1tzBs8u12fo6C-kYnzF3L4vsG95Tyifc5SLNwSBKCaEQ-rdrv8ZmtPFxrVLaxGghuATG9XmZQHwRuEZ3T5qtmE6bp8ji_tAFL87uwLV3KauGJeQA0zkqypfhdSvenokOz7Bi1vLA1TWavz2-WfbseJxV6dahE3PqwSgmMLsaRvpllI-gn_DbbFjl0VC_kKvHGvO8B8DRud5cf_kcY-jWF_6907PJ1k1kbeCoqqZHdGflIBXI9sd5gbGwrbL4B7bnPDfphpd4B87fuqoFT4tPsgOHNCH4KE9viq_4APberRYz0xk8rE4b95L9fonCbC2YoqUTtFrvWHxTP-UZneZ5ZhpFBio_VKHYxFF9y6t45c6uW-GBaGMnnjii-z0bRbuG2HU376sdCrNGxJPInjVzuualSvm', 1, 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 17:49:16.475+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 17:49:17.074+00');
INSERT INTO public.remediations VALUES ('cf91400a-460c-4bd5-a9c5-8eebf214d3c8', 1, 'a5d89446-a47c-4756-9e8b-4e0603b58243', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 17:49:17.363+00', '2026-12-25 17:49:17.363+00', '2026-12-25 17:49:17.681+00', '{"id": "cf91400a-460c-4bd5-a9c5-8eebf214d3c8", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798220957363, "writtenAt": 1798220957478}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798220957000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798220957483, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798220957681, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798220557000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798220857000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798220957363, "approvedBy": null, "machineUid": "a5d89446-a47c-4756-9e8b-4e0603b58243", "proposedAt": 1798220957363, "machineName": "one-m0", "replacement": {"uid": "08981c46-80a1-45da-932e-279b79f0e492", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('a5574c30-6c10-4955-bbef-db4200cd77bb', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798220957284, "outcome": "REPLACED", "sinceAt": 1798220557000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798220957284, "outcomeAt": 1798220957480, "projected": false, "machineUid": "a5d89446-a47c-4756-9e8b-4e0603b58243", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('a5574c30-6c10-4955-bbef-db4200cd77bb', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798220957785, "outcome": "UNRESOLVED", "sinceAt": 1798220557000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798220957785, "outcomeAt": 1798220957833, "projected": false, "machineUid": "a8c656d1-0c51-41c5-88ae-ccee8da5e6d9", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('a5574c30-6c10-4955-bbef-db4200cd77bb', '{"toAt": 1798220957833, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798220956989, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 17:49:17.847+00', '2026-12-25 17:49:17.956+00', '2026-12-25 17:49:17.963+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('f9dc44b2-769a-4d15-80a8-78973fbda553', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('f9dc44b2-769a-4d15-80a8-78973fbda553', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798220958052, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798220958052, "troubleSinceAt": 1798220958094, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('f9dc44b2-769a-4d15-80a8-78973fbda553', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "f9dc44b2-769a-4d15-80a8-78973fbda553", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798220958033, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 17:49:18.033+00', NULL, '2026-12-25 17:49:18.142+00', '2026-12-25 17:49:18.642+00');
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
