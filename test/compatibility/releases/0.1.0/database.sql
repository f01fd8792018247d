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
INSERT INTO public._prisma_migrations VALUES ('f57aedcd-6ce7-444c-8326-fcba37ad3b07', '2f56d36ee85365cbcb0c89fef032a33e88180f0360f1ac3fe5a9465195d5000d', '2026-12-25 15:16:17.217289+00', '0001_fleet', NULL, NULL, '2026-12-25 15:16:17.165739+00', 1);
INSERT INTO public._prisma_migrations VALUES ('1e1cb18c-b70c-4a92-b2ca-0fbbf87ab135', 'bdfa3a52f514b8d63f7da3ccf8c0ba81f3b0651158b73b6ab6371a61665d460a', '2026-12-25 15:16:17.230181+00', '0002_access', NULL, NULL, '2026-12-25 15:16:17.218379+00', 1);
INSERT INTO public._prisma_migrations VALUES ('3c6803be-504b-428e-a8a7-3b6ab50fc1e2', '7b507688dff8a6b4902e0c6c3f7a53b8c0c69e6e1f779075ae2e9f645ff5cc5f', '2026-12-25 15:16:17.235099+00', '0003_policies', NULL, NULL, '2026-12-25 15:16:17.230857+00', 1);
INSERT INTO public._prisma_migrations VALUES ('2c3bfa7e-2de9-460d-a945-4d7c2268fd16', '4e809f49988e10f4a355adb960e81df4890357f2d9dfef9d1b1d082ad7c8aeba', '2026-12-25 15:16:17.251642+00', '0004_rollouts', NULL, NULL, '2026-12-25 15:16:17.235531+00', 1);
INSERT INTO public._prisma_migrations VALUES ('a24f6cc6-8182-42e8-b3ec-2bcb8a18bb8e', '7faf1697ada6218d8245fc6ff91b44b30d17ee56c9f27c411ae94ffc807a52ed', '2026-12-25 15:16:17.263306+00', '0005_receivers', NULL, NULL, '2026-12-25 15:16:17.252261+00', 1);
INSERT INTO public._prisma_migrations VALUES ('07f02ffb-6080-4fef-8d38-9d4abdcd7cc6', '39b1c656534c976cd9e1cfa92b74b80214ac9dfd0c1b9241c67f854dbba3b171', '2026-12-25 15:16:17.267339+00', '0006_machine_search', NULL, NULL, '2026-12-25 15:16:17.263854+00', 1);
INSERT INTO public.access_tokens VALUES ('4d4efa5a-27e7-49a1-83b2-d787e9feb599', 'viewer', '32c7de39a8e8e12d34c7e4b2edac0ef227e516a5a404b0cb7c9d0189d3836dcd', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 15:16:20.111+00', '2027-03-25 15:16:20.111+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 15:16:19.159+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 15:16:19.514+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:46211", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 15:16:20.079+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:38979", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 15:16:20.12+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T15:16:20.111Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 15:16:20.171+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 15:16:20.317+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "6645e2d0-a9d7-4167-9af1-1020902d83a1", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T16:16:20.291Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 15:16:20.933+00', 'admin', 'replayStart', 'replay/51e33cf3-2d69-4430-a79b-4fce02750558', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 15:16:21.133+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "03990084-f14b-4817-85fa-0d061930717f", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 15:16:20.404+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, '2026-12-25 15:16:20.169+00');
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798211779866}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795619775000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795619775000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798211779917, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798211779852}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795619775000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795619775000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798211781210, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, '2be18617-d499-4fa5-b316-1303c32f1709', 'one', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 15:16:19.702+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 15:16:21.265+00');
INSERT INTO public.clusters VALUES (2, 1, 'c9713e40-0797-4b07-932d-923185f0cff1', 'two', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 15:16:19.702+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 15:16:21.265+00');
INSERT INTO public.event_log VALUES (1, 25, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 15:16:19.159+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 15:16:19.514+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 15:16:19.716+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 15:16:19.716+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.853+00', 'one-m0 is HEALTHY. No rule matches.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.853+00', 'one-m1 is HEALTHY. No rule matches.', 1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.853+00', 'one-m2 is HEALTHY. No rule matches.', 1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.917+00', 'two-m0 is HEALTHY. No rule matches.', 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.917+00', 'two-m1 is HEALTHY. No rule matches.', 2, '5d638f72-df24-4cb6-aa77-a701127d6aa6', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:19.917+00', 'two-m2 is HEALTHY. No rule matches.', 2, '13bb028b-713f-4d43-9e03-fdac6254a39d', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 15:16:20.171+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 15:16:20.291+00', 'admin held repairs of cluster two until 2026-12-25T16:16:20.291Z: Maintenance', 2, NULL, NULL, NULL, 'hold/6645e2d0-a9d7-4167-9af1-1020902d83a1', 'FIRING', '{"hold": "6645e2d0-a9d7-4167-9af1-1020902d83a1", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T16:16:20.291Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 15:16:20.357+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 15:16:20.357+00', 'one-m0: No brake holds its repair.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 15:16:20.404+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', 'e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', 'remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 15:16:20.623+00', 'one-m0 is gone.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:20.624+00', 'one-m3 is PENDING. No Node has joined.', 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 15:16:20.624+00', 'one-m0: It is gone, and no replacement has appeared.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', 'e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 15:16:20.723+00', 'one-m3 is HEALTHY. No rule matches.', 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}');
INSERT INTO public.events VALUES (20, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 15:16:20.723+00', 'one-m0: It was replaced by one-m3.', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', 'e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', 'remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (21, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 15:16:20.843+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (22, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 15:16:20.843+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 15:16:21.131+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "03990084-f14b-4817-85fa-0d061930717f"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 15:16:21.131+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "03990084-f14b-4817-85fa-0d061930717f"}');
INSERT INTO public.events VALUES (25, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 15:16:21.154+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "03990084-f14b-4817-85fa-0d061930717f"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 15:16:19.852+00', 'CLUSTER', '{"view": {"kind": "fresh", "sinceAt": 1798211779852}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795619775000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795619775000}, "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}}');
INSERT INTO public.history_20261225 VALUES (2, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:19.852+00', 'MACHINE', '{"facts": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (3, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:19.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "921c8016-19c8-486b-9ae9-d1cd04564341", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (4, 1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', '2026-12-25 15:16:19.852+00', 'MACHINE', '{"facts": {"uid": "5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f", "name": "one-m1", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (5, 1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', '2026-12-25 15:16:19.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "119c6065-35b6-4698-bc02-5d4c63a4bf83", "name": "one-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (6, 1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', '2026-12-25 15:16:19.852+00', 'MACHINE', '{"facts": {"uid": "6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62", "name": "one-m2", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (7, 1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', '2026-12-25 15:16:19.852+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "74d12e3c-a421-4ef1-9d00-0818f027eeff", "name": "one-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (8, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:19.853+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (9, 1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', '2026-12-25 15:16:19.853+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (10, 1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', '2026-12-25 15:16:19.853+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 15:16:19.866+00', 'CLUSTER', '{"view": {"kind": "fresh", "sinceAt": 1798211779866}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795619775000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795619775000}, "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}}');
INSERT INTO public.history_20261225 VALUES (12, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:19.866+00', 'MACHINE', '{"facts": {"uid": "77c556f6-c4b6-46e3-b537-bbd056c31559", "name": "two-m0", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (13, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:19.866+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "15de6e92-3c96-40ca-8960-6cb2549f9bb4", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (14, 2, '5d638f72-df24-4cb6-aa77-a701127d6aa6', '2026-12-25 15:16:19.866+00', 'MACHINE', '{"facts": {"uid": "5d638f72-df24-4cb6-aa77-a701127d6aa6", "name": "two-m1", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (15, 2, '5d638f72-df24-4cb6-aa77-a701127d6aa6', '2026-12-25 15:16:19.866+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "b7d4e335-2589-4b43-ab3d-8ba213186bbd", "name": "two-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (16, 2, '13bb028b-713f-4d43-9e03-fdac6254a39d', '2026-12-25 15:16:19.866+00', 'MACHINE', '{"facts": {"uid": "13bb028b-713f-4d43-9e03-fdac6254a39d", "name": "two-m2", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (17, 2, '13bb028b-713f-4d43-9e03-fdac6254a39d', '2026-12-25 15:16:19.866+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "645dc0c3-2c12-4fcc-baa8-f1dd2270c09e", "name": "two-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (18, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:19.917+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779917, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (19, 2, '5d638f72-df24-4cb6-aa77-a701127d6aa6', '2026-12-25 15:16:19.917+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779917, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (20, 2, '13bb028b-713f-4d43-9e03-fdac6254a39d', '2026-12-25 15:16:19.917+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779917, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (21, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.357+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "921c8016-19c8-486b-9ae9-d1cd04564341", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798211380000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "False", "from": "True", "name": "Ready", "field": "condition"}]}');
INSERT INTO public.history_20261225 VALUES (22, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.357+00', 'VERDICT', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211380000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798211680000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211780357, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (23, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.357+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "No brake holds its repair.", "remediationId": null}');
INSERT INTO public.history_20261225 VALUES (24, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.404+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "The step Replace is about to be taken.", "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}');
INSERT INTO public.history_20261225 VALUES (25, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.52+00', 'MACHINE', '{"facts": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "WaitingForRemediation", "message": "Waiting for remediation", "progress": "waiting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "OwnerRemediated", "reason": "WaitingForRemediation", "status": "False", "message": "Waiting for remediation", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "False", "from": null, "name": "HealthCheckSucceeded", "field": "condition"}, {"to": "False", "from": null, "name": "OwnerRemediated", "field": "condition"}, {"to": "message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation", "from": null, "name": "handOver", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (26, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.522+00', 'MACHINE', '{"facts": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "MachineDeleting", "message": "The Machine is being deleted.", "progress": "acting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "OwnerRemediated", "reason": "MachineDeleting", "status": "False", "message": "Machine is deleting", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": 1798211780000, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}, "changes": [{"to": "MachineDeleting", "from": "WaitingForRemediation", "name": "OwnerRemediated.reason", "field": "other"}, {"to": "Machine is deleting", "from": "Waiting for remediation", "name": "OwnerRemediated.message", "field": "other"}, {"to": "2026-12-25T15:16:20Z", "from": null, "name": "deletingSince", "field": "other"}, {"to": "message: The Machine is being deleted., ours: true, progress: acting, reason: MachineDeleting", "from": "message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation", "name": "handOver", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (27, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.522+00', 'DECISION', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "Its owner is deleting it: The Machine is being deleted.", "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}');
INSERT INTO public.history_20261225 VALUES (28, 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', '2026-12-25 15:16:20.623+00', 'MACHINE', '{"facts": null, "changes": [{"to": null, "from": "present", "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (29, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.624+00', 'MACHINE', '{"facts": {"uid": "b8f7a883-4e71-4106-b04c-07b1ad141d4e", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": null, "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798211780000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798211780000}, "changes": [{"to": "present", "from": null, "name": "Machine", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (30, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.624+00', 'NODE', '{"node": {"kind": "awaited"}, "changes": [{"to": "awaited", "from": null, "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (31, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.624+00', 'VERDICT', '{"state": "PENDING", "checks": [{"state": "PENDING", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_STARTUP", "rule": "Node start-up", "fired": false, "message": "No Node has joined.", "sinceAt": 1798211780000, "subject": null, "alertOnly": false, "deadlineAt": 1798212380000, "timeoutSeconds": 600}], "warnings": [], "deadlineAt": 1798212380000}], "reason": null, "message": "No Node has joined.", "sinceAt": 1798211780624, "deadlineAt": 1798212380000}');
INSERT INTO public.history_20261225 VALUES (32, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.723+00', 'MACHINE', '{"facts": {"uid": "b8f7a883-4e71-4106-b04c-07b1ad141d4e", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m3", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798211780000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1798211780000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798211780000}, "changes": [{"to": "True", "from": null, "name": "Available", "field": "condition"}, {"to": "True", "from": null, "name": "NodeHealthy", "field": "condition"}, {"to": "True", "from": null, "name": "NodeReady", "field": "condition"}, {"to": "True", "from": null, "name": "Ready", "field": "condition"}, {"to": "True", "from": null, "name": "UpToDate", "field": "condition"}, {"to": "one-m3", "from": null, "name": "nodeName", "field": "other"}]}');
INSERT INTO public.history_20261225 VALUES (33, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.723+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "b05fd1a7-3e67-4c71-8b7d-05721175d394", "name": "one-m3", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m3", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1798211780000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1798211780000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1798211780000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1798211780000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1798211780000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1798211780000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "present", "from": "awaited", "name": "Node", "field": "presence"}]}');
INSERT INTO public.history_20261225 VALUES (34, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:20.723+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211780723, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (38, 1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', '2026-12-25 15:16:21.21+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (39, 1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', '2026-12-25 15:16:21.21+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (40, 1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', '2026-12-25 15:16:21.21+00', 'VERDICT', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211780723, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (35, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:20.843+00', 'NODE', '{"node": {"kind": "present", "facts": {"uid": "15de6e92-3c96-40ca-8960-6cb2549f9bb4", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798211380000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "changes": [{"to": "False", "from": "True", "name": "Ready", "field": "condition"}]}');
INSERT INTO public.history_20261225 VALUES (36, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:20.843+00', 'VERDICT', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211380000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798211680000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211780843, "deadlineAt": null}');
INSERT INTO public.history_20261225 VALUES (37, 2, '77c556f6-c4b6-46e3-b537-bbd056c31559', '2026-12-25 15:16:20.843+00', 'DECISION', '{"holds": [{"code": "HELD", "message": "admin holds this cluster: Maintenance.", "untilAt": 1798215380291, "endsWhen": "The hold expires or is lifted."}], "steps": [{"action": "Replace"}], "action": "HOLD", "message": "Its repair is held. admin holds this cluster: Maintenance.", "remediationId": null}');
INSERT INTO public.holds VALUES ('6645e2d0-a9d7-4167-9af1-1020902d83a1', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 15:16:20.291+00', '2026-12-25 16:16:20.291+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "6645e2d0-a9d7-4167-9af1-1020902d83a1", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798211780291, "expiresAt": 1798215380291, "machineUid": null}', '2026-12-25 15:16:20.28+00');
INSERT INTO public.installation VALUES ('4de55cd8-f83f-4c4b-8987-979b95249ba4');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.CKqErBglglRz0IJfEqfxqpLaeFCAoGppo0sSKWKMQt_hjw17nrU');
INSERT INTO public.machines VALUES (2, '5d638f72-df24-4cb6-aa77-a701127d6aa6', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "b7d4e335-2589-4b43-ab3d-8ba213186bbd", "name": "two-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "5d638f72-df24-4cb6-aa77-a701127d6aa6", "name": "two-m1", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779917, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (2, '13bb028b-713f-4d43-9e03-fdac6254a39d', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "645dc0c3-2c12-4fcc-baa8-f1dd2270c09e", "name": "two-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "13bb028b-713f-4d43-9e03-fdac6254a39d", "name": "two-m2", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779917, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (2, '77c556f6-c4b6-46e3-b537-bbd056c31559', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "15de6e92-3c96-40ca-8960-6cb2549f9bb4", "name": "two-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "two-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798211380000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "77c556f6-c4b6-46e3-b537-bbd056c31559", "name": "two-m0", "pool": "two-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "two-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "two-workers", "description": "MachineSet two-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211380000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798211680000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211780843, "deadlineAt": null}', '{"status": "False", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy."}', '{"holds": [{"code": "HELD", "message": "admin holds this cluster: Maintenance.", "untilAt": 1798215380291, "endsWhen": "The hold expires or is lifted."}], "steps": [{"action": "Replace"}], "action": "HOLD", "message": "Its repair is held. admin holds this cluster: Maintenance.", "remediationId": null}', '{"condemnedAt": 1798211780843}', NULL);
INSERT INTO public.machines VALUES (1, '5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "119c6065-35b6-4698-bc02-5d4c63a4bf83", "name": "one-m1", "zone": "zone-b", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m1", "topology.kubernetes.io/zone": "zone-b"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "5d64a06b-8d17-4dbd-b3eb-a350bc15fb6f", "name": "one-m1", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m1", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-b", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '{"node": {"kind": "present", "facts": {"uid": "921c8016-19c8-486b-9ae9-d1cd04564341", "name": "one-m0", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m0", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletNotReady", "status": "False", "message": "PLEG is not healthy", "lastTransitionAt": 1798211380000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": {"ours": true, "reason": "MachineDeleting", "message": "The Machine is being deleted.", "progress": "acting"}, "nodeName": "one-m0", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "HealthCheckSucceeded", "reason": "MarkedByFleetmedic", "status": "False", "message": "Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "OwnerRemediated", "reason": "MachineDeleting", "status": "False", "message": "Machine is deleting", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": 1798211780000, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211380000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798211680000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211780357, "deadlineAt": null}', '{"status": "False", "message": "The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."}', '{"holds": [], "steps": [{"action": "Replace"}], "action": "REPAIR", "message": "Its owner is deleting it: The Machine is being deleted.", "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}', '{"condemnedAt": 1798211780357}', '2026-12-25 15:16:20.623+00');
INSERT INTO public.machines VALUES (1, '6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "74d12e3c-a421-4ef1-9d00-0818f027eeff", "name": "one-m2", "zone": "zone-c", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m2", "topology.kubernetes.io/zone": "zone-c"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1795619775000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1795619775000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1795619775000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1795619775000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1795619775000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1795619775000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "6db0172d-be6d-4ea2-a6fc-5dc2d55eaf62", "name": "one-m2", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m2", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1795619775000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1795619775000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1795619775000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-c", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1795619775000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211779853, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{}', NULL);
INSERT INTO public.machines VALUES (1, 'b8f7a883-4e71-4106-b04c-07b1ad141d4e', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, '{"node": {"kind": "present", "facts": {"uid": "b05fd1a7-3e67-4c71-8b7d-05721175d394", "name": "one-m3", "zone": "zone-a", "labels": {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64", "kubernetes.io/hostname": "one-m3", "topology.kubernetes.io/zone": "zone-a"}, "taints": [], "osImage": "Simulated Linux", "createdAt": 1798211780000, "conditions": [{"type": "DiskPressure", "reason": "KubeletHasNoDiskPressure", "status": "False", "message": "kubelet has no disk pressure", "lastTransitionAt": 1798211780000}, {"type": "KernelDeadlock", "reason": "KernelHasNoDeadlock", "status": "False", "message": "kernel has no deadlock", "lastTransitionAt": 1798211780000}, {"type": "MemoryPressure", "reason": "KubeletHasSufficientMemory", "status": "False", "message": "kubelet has sufficient memory available", "lastTransitionAt": 1798211780000}, {"type": "PIDPressure", "reason": "KubeletHasSufficientPID", "status": "False", "message": "kubelet has sufficient PID available", "lastTransitionAt": 1798211780000}, {"type": "ReadonlyFilesystem", "reason": "FilesystemIsNotReadOnly", "status": "False", "message": "Filesystem is not read-only", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "KubeletReady", "status": "True", "message": "kubelet is posting ready status", "lastTransitionAt": 1798211780000}], "unschedulable": false, "kubeletVersion": "v1.34.0"}}, "machine": {"uid": "b8f7a883-4e71-4106-b04c-07b1ad141d4e", "name": "one-m3", "pool": "one-workers", "labels": {"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}, "failure": null, "standIn": false, "handOver": null, "nodeName": "one-m3", "repairer": {"kind": "owner", "ownerKind": "MachineSet", "ownerName": "one-workers", "description": "MachineSet one-workers replaces this Machine once it is handed over."}, "createdAt": 1798211780000, "namespace": "default", "preserved": null, "skippedBy": null, "conditions": [{"type": "Available", "reason": "Available", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "BootstrapConfigReady", "reason": "BootstrapConfigReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "InfrastructureReady", "reason": "InfrastructureReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "NodeHealthy", "reason": "NodeHealthy", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "NodeReady", "reason": "NodeReady", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "Ready", "reason": "Ready", "status": "True", "message": "", "lastTransitionAt": 1798211780000}, {"type": "UpToDate", "reason": "UpToDate", "status": "True", "message": "", "lastTransitionAt": 1798211780000}], "controlPlane": null, "topologyPart": null, "deletingSince": null, "failureDomain": "zone-a", "readinessGates": [{"type": "BootstrapConfigReady", "optional": false, "polarity": "Positive"}, {"type": "InfrastructureReady", "optional": false, "polarity": "Positive"}, {"type": "HealthCheckSucceeded", "optional": true, "polarity": "Positive"}, {"type": "Deleting", "optional": true, "polarity": "Negative"}, {"type": "Updating", "optional": true, "polarity": "Negative"}], "kubernetesVersion": "v1.34.0", "ownerSuspectSince": null, "remediationRequested": false, "updatingInPlaceSince": null, "infrastructureReadyAt": 1798211780000}}', '{"state": "HEALTHY", "checks": [{"state": "HEALTHY", "reason": null, "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 2", "version": 2}, "findings": [], "warnings": [], "deadlineAt": null}], "reason": null, "message": "No rule matches.", "sinceAt": 1798211780723, "deadlineAt": null}', '{"status": "True", "message": "The Machine and its Node are ready."}', '{"holds": [], "steps": [], "action": "NONE", "message": "No repair is needed.", "remediationId": null}', '{"chain": {"names": ["one-m0"], "readyAt": 1798211780723, "predecessorId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}}', NULL);
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 15:16:19.142+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 15:16:19.142+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 15:16:21.121+00');
INSERT INTO public.receiver_alerts VALUES ('f7fe0b23-b2df-44a6-a722-55a4685fd24b', 'hold/6645e2d0-a9d7-4167-9af1-1020902d83a1', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/6645e2d0-a9d7-4167-9af1-1020902d83a1", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "6645e2d0-a9d7-4167-9af1-1020902d83a1", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T16:16:20.291Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T16:16:20.291Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798211780291, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, 'f7fe0b23-b2df-44a6-a722-55a4685fd24b', 'hold/6645e2d0-a9d7-4167-9af1-1020902d83a1', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/6645e2d0-a9d7-4167-9af1-1020902d83a1", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "6645e2d0-a9d7-4167-9af1-1020902d83a1", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T16:16:20.291Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T16:16:20.291Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798211780291, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 15:16:20.388+00', '2026-12-25 15:16:20.452+00');
INSERT INTO public.receiver_deliveries VALUES (2, 'f7fe0b23-b2df-44a6-a722-55a4685fd24b', 'remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798211780404, "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 15:16:20.484+00', '2026-12-25 15:16:20.527+00');
INSERT INTO public.receiver_deliveries VALUES (3, 'f7fe0b23-b2df-44a6-a722-55a4685fd24b', 'remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', '{"event": {"id": 20, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798211780723, "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798211780404, "remediationId": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa"}}', 'DELIVERED', 1, NULL, '2026-12-25 15:16:20.74+00', '2026-12-25 15:16:20.751+00');
INSERT INTO public.receivers VALUES ('f7fe0b23-b2df-44a6-a722-55a4685fd24b', 'pager', 'WEBHOOK', 'http://127.0.0.1:38979', 'v1.928d8f0c718ff3f9.nDSfQ-wQ8rTXyEnGjgqYKXP9yx_ZHCiPUSxTTO5Ub-v3ORiUDjCrjSRffWm-g5DXHU9lOxU9odptKmo0nzDC1-YFceSXPHavpcidRrZIz9iWGvDcz8lP-4t0GUEZsRbCIpJxV-Tyk0rXHmZNzYnPmasolMDMDT-AVA5327xrh9OjtsMskN9TAVSRjLxO_MBM__20ADls', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 15:16:20.065+00', 25, 0, NULL, NULL, '2026-12-25 15:16:20.752+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:46211', NULL, 'v1.928d8f0c718ff3f9._VWimsVrZAOx0KCo0-rL5UlRJFfBS7ZVPaFVmuwVgUdsUEikBlxk5gvLL8H0ETSpZ4QLtYDUJx2QQ8q4sCuDsv8Zh6KC6KOZHcY5C42gCfn3Zv3aSHFPH5T3Iqn4Z8Igca5yD1a4QZ0tNjUbYCCAL9SfPhcwb0vxd_sMBipakAM-irGyzm9ynQwNrFXlAqDWVKzkK5C0ZT6kAW2UOVn64KvO1cqjpelHM2EQt03svdVHQRcwnz9Ac959fNLisgExh8p-3gUSGZNOL2RyQmt3aNbQNf8H0PfFN3wEhS-OeBMU2xScDQZIgfcPDQZStEurCOd2KluUkTAGTuwdB7G7QPfF33pP7OglxjtFLKZFLIhk2BDnY8XpT4FTQCOu0u6cl9sh2ueholnp-X5I8CgD5vRQJC8WAJYfpm7jNY2cTjn0tdCHkxs_3vdzkU4uLUtz1LBxtVaADtRajNqTCn6B6BY4xztCjRXkOPGMjpruz7qMR9mYA6sl11DsWDccXwHgwy37WJqDjlHtr6wpJsyaGyt56ZFZpkHS3yz3OeI4S2PeXYRw3JvY7vTrDtIFRmqzqkElhsQ45zWhx1yKuALcRxQut9nWZYUFYmMpSiYs9YSOpmtPhuogFNxxrgDV3sHtqEq1XbtBO6DSae1rneLRNChbrDlCpd0-VRp-UtaJLyY9spSbONz782P5bgzRiJvWnag-Ywo42nEBTCz5DQ4QQr4_NUlydygqDHh5Nk39oTg3qlPMqTC1j0jjR_II8GBvDHnMzZ0keKsOHnWHakg4ZIq7TNoq4lgz2aLDZg631t-kUoOVm-pq6qS4ndsVAOslM55fconeA1lmClNcFc1p5KlAD86K9JBx3tL9KzutC04QnbDgz8ruUABw5Ai3vDLD_qInDAA8vJhsVQ91tbm13WgoAAp7WxJ07bd_AjiaVP17PS_bcQTTr-6KNpiqDh29byIwnuIKuWxL7JVPHN-V1GFY7gIwms7ulQwUG8NxguASdkUdCxtjKNljAdWqXJH3IQsZZqEAqMGwKPs1SiMHzHyntk-F-6uK4hhdShWV42VIk1jsn7yaq4jzjXHU3jet7TbE4BoAAYXzp37Keu3Mi8GL3LvjCwzgqivEGyfwzFzKx4HuN3kQhgEq0riwEtukB1ykqp4OfVfOeHyndTWF7Ewc57ksSS3FNlyTIzYGqWM60A-kcpkiR6x_uPicaM0TGEbBzdJc_6kj5C8Dp-Hxh_HbkNoHvWZXQVoqg2InS-FyF5grRjG1wHjp6aV6qhjB41hw9OKNCMzTaOkzeIeTrSkMD_VjNdveO5kAA8uzG5iw7MIgGDDY1y6jmLJOUyZiKRLh6evGY9uUyC6YYcscvFUjuDGZmG6ymkNRPXaqn6BJb5ragFaTAXBdwqIJTPHuoNFCOxPEYePOHnc5fAc-7OHbqQ3wViCsweOP8NIwGrhGuCpyQri0dNPvwBXrB__jRb8h395sy23sECx8SHnt2xwgr30L6OVmA6k-yJRL5k8tUJ-jPRsWn4ytz4Vd1WclhRDq05tuSwjWsobBzbWWqdp_JUiumwCwQ3x7fsGTZyRkXa3eVOse5pO58kV_SeEwv11HGWrzcIAbhQ0', 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 15:16:19.507+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 15:16:20.114+00');
INSERT INTO public.remediations VALUES ('e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa', 1, 'cf057511-cc96-44b4-a85e-074f55a6f4f3', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 15:16:20.404+00', '2026-12-25 15:16:20.404+00', '2026-12-25 15:16:20.723+00', '{"id": "e92b4fbd-bde9-48d9-903a-75ff5dbb2ffa", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798211780404, "writtenAt": 1798211780520}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798211780000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798211780522, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798211780723, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798211380000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798211680000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798211780404, "approvedBy": null, "machineUid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "proposedAt": 1798211780404, "machineName": "one-m0", "replacement": {"uid": "b8f7a883-4e71-4106-b04c-07b1ad141d4e", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('51e33cf3-2d69-4430-a79b-4fce02750558', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798211780357, "outcome": "REPLACED", "sinceAt": 1798211380000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798211780357, "outcomeAt": 1798211780522, "projected": false, "machineUid": "cf057511-cc96-44b4-a85e-074f55a6f4f3", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('51e33cf3-2d69-4430-a79b-4fce02750558', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798211780843, "outcome": "UNRESOLVED", "sinceAt": 1798211380000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798211780843, "outcomeAt": 1798211780907, "projected": false, "machineUid": "77c556f6-c4b6-46e3-b537-bbd056c31559", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('51e33cf3-2d69-4430-a79b-4fce02750558', '{"toAt": 1798211780907, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798211780055, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 15:16:20.922+00', '2026-12-25 15:16:21.064+00', '2026-12-25 15:16:21.068+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('03990084-f14b-4817-85fa-0d061930717f', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('03990084-f14b-4817-85fa-0d061930717f', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798211781154, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798211781154, "troubleSinceAt": 1798211781205, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('03990084-f14b-4817-85fa-0d061930717f', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "03990084-f14b-4817-85fa-0d061930717f", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798211781131, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 15:16:21.131+00', NULL, '2026-12-25 15:16:21.237+00', '2026-12-25 15:16:21.737+00');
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
