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
INSERT INTO public._prisma_migrations VALUES ('24846c4d-f6c0-470d-94f4-e8435af9a240', '5dad7c997a944e53cfa7d17b6024917f2a84dc29e029a93bc7ddc4e538b550aa', '2026-12-25 16:12:15.59921+00', '0001_fleet', NULL, NULL, '2026-12-25 16:12:15.449346+00', 1);
INSERT INTO public._prisma_migrations VALUES ('68b193d1-b907-45ec-87bd-1a20c9e3dde0', 'bdfa3a52f514b8d63f7da3ccf8c0ba81f3b0651158b73b6ab6371a61665d460a', '2026-12-25 16:12:15.638709+00', '0002_access', NULL, NULL, '2026-12-25 16:12:15.601366+00', 1);
INSERT INTO public._prisma_migrations VALUES ('d327d95b-0875-4481-b898-51eba4171d95', '7b507688dff8a6b4902e0c6c3f7a53b8c0c69e6e1f779075ae2e9f645ff5cc5f', '2026-12-25 16:12:15.654897+00', '0003_policies', NULL, NULL, '2026-12-25 16:12:15.643983+00', 1);
INSERT INTO public._prisma_migrations VALUES ('39e03fac-894f-4208-8eaa-1c144b19f7e8', '4e809f49988e10f4a355adb960e81df4890357f2d9dfef9d1b1d082ad7c8aeba', '2026-12-25 16:12:15.73022+00', '0004_rollouts', NULL, NULL, '2026-12-25 16:12:15.658638+00', 1);
INSERT INTO public._prisma_migrations VALUES ('f46de4d6-473a-492c-8b27-2354f41b06c6', '7faf1697ada6218d8245fc6ff91b44b30d17ee56c9f27c411ae94ffc807a52ed', '2026-12-25 16:12:15.759525+00', '0005_receivers', NULL, NULL, '2026-12-25 16:12:15.737969+00', 1);
INSERT INTO public._prisma_migrations VALUES ('2bb3551d-d513-4a81-a05a-4c5a800d04ff', '39b1c656534c976cd9e1cfa92b74b80214ac9dfd0c1b9241c67f854dbba3b171', '2026-12-25 16:12:15.767849+00', '0006_machine_search', NULL, NULL, '2026-12-25 16:12:15.76046+00', 1);
INSERT INTO public.access_tokens VALUES ('1d9b75de-2c2b-42e0-9e9e-663da8f89949', 'viewer', 'c70b52498227f124d8321a2ed118e6be446b4210aeaccc8011438d32f86c0f5c', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-25 16:12:31.871+00', '2027-03-25 16:12:31.871+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-25 16:12:27.128+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-25 16:12:29.383+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:43863", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-25 16:12:31.71+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:41091", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-25 16:12:31.915+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-25T16:12:31.871Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-25 16:12:32.076+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-25 16:12:32.76+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "8795b6a8-ee47-48b7-81a1-9801d89cec6c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:12:32.572Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-25 16:12:34.387+00', 'admin', 'replayStart', 'replay/10b1b520-f21d-46c5-a4dd-25edc1fb66ee', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-25 16:12:34.893+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "f6557b24-e2ae-4872-bb23-17d4963403a3", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-25 16:12:33.284+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, '2026-12-25 16:12:32.071+00');
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798215150977}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795623131000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795623131000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798215151241, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798215150905}, "facts": {"paused": false, "topology": null, "mirroredChecks": [], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795623131000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795623131000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"workers": {"sinceAt": 1798215155154, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, 'a309c192-cd9d-41cc-8424-bbe3d49db0c6', 'one', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:12:30.182+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:12:35.224+00');
INSERT INTO public.clusters VALUES (2, 1, '2daadffc-d49c-47b7-b8cc-211357a01977', 'two', 'default', '{}', '{}', NULL, NULL, NULL, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-25 16:12:30.182+00', NULL, false, false, NULL, NULL, 2, '2026-12-25 16:12:35.224+00');
INSERT INTO public.event_log VALUES (1, 25, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-25 16:12:27.128+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-25 16:12:29.383+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:12:30.329+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-25 16:12:30.329+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:30.915+00', 'one-m0 is HEALTHY. No rule matches.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:30.915+00', 'one-m1 is HEALTHY. No rule matches.', 1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:30.915+00', 'one-m2 is HEALTHY. No rule matches.', 1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:31.241+00', 'two-m0 is HEALTHY. No rule matches.', 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:31.241+00', 'two-m1 is HEALTHY. No rule matches.', 2, 'ef04cc61-0df7-409b-8bbe-ebee25f93ca2', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:31.241+00', 'two-m2 is HEALTHY. No rule matches.', 2, 'e0f9774d-9112-41cd-9cb2-b45bb093642f', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-25 16:12:32.077+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-25 16:12:32.572+00', 'admin held repairs of cluster two until 2026-12-25T17:12:32.572Z: Maintenance', 2, NULL, NULL, NULL, 'hold/8795b6a8-ee47-48b7-81a1-9801d89cec6c', 'FIRING', '{"hold": "8795b6a8-ee47-48b7-81a1-9801d89cec6c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:12:32.572Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:12:32.972+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:12:32.972+00', 'one-m0: No brake holds its repair.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-25 16:12:33.284+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', 'b7918702-a60a-4a5c-ba49-56ad82935df5', 'remediation/b7918702-a60a-4a5c-ba49-56ad82935df5', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-25 16:12:33.903+00', 'one-m0 is gone.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:33.904+00', 'one-m3 is PENDING. No Node has joined.', 1, '45ac2584-e400-46b8-b08e-d368362505a6', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-25 16:12:33.904+00', 'one-m0: It is gone, and no replacement has appeared.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', 'b7918702-a60a-4a5c-ba49-56ad82935df5', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'VERDICT_CHANGED', false, 'INFO', '2026-12-25 16:12:34.004+00', 'one-m3 is HEALTHY. No rule matches.', 1, '45ac2584-e400-46b8-b08e-d368362505a6', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}');
INSERT INTO public.events VALUES (20, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-25 16:12:34.004+00', 'one-m0: It was replaced by one-m3.', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', 'b7918702-a60a-4a5c-ba49-56ad82935df5', 'remediation/b7918702-a60a-4a5c-ba49-56ad82935df5', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (21, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-25 16:12:34.204+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (22, 'DECISION_CHANGED', false, 'INFO', '2026-12-25 16:12:34.204+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (23, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:12:34.888+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f6557b24-e2ae-4872-bb23-17d4963403a3"}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:12:34.888+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f6557b24-e2ae-4872-bb23-17d4963403a3"}');
INSERT INTO public.events VALUES (25, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-25 16:12:34.923+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "f6557b24-e2ae-4872-bb23-17d4963403a3"}');
INSERT INTO public.history_20261225 VALUES (1, 1, NULL, '2026-12-25 16:12:30.905+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798215150905},"facts":{"paused":false,"infrastructureReadyAt":1795623131000,"controlPlaneInitializedAt":1795623131000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL);
INSERT INTO public.history_20261225 VALUES (2, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:30.905+00', 'MACHINE', '[["a512f5c2-0499-4243-9f36-d6cce28ffa00","one-m0",1795623131000,1795623131000,"one-m0","zone-a",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (3, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:30.905+00', 'NODE', '[["02c20f90-0f44-4438-9e65-d854da8c1746","one-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (4, 1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', '2026-12-25 16:12:30.905+00', 'MACHINE', '[["7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7","one-m1",1795623131000,1795623131000,"one-m1","zone-b",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (5, 1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', '2026-12-25 16:12:30.905+00', 'NODE', '[["27cbf5c9-9cf5-4ae9-a383-b9151d82c6ed","one-m1",1795623131000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (6, 1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', '2026-12-25 16:12:30.905+00', 'MACHINE', '[["1a969701-0b84-4bf1-bae6-ab2f2fd742c1","one-m2",1795623131000,1795623131000,"one-m2","zone-c",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (7, 1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', '2026-12-25 16:12:30.905+00', 'NODE', '[["4ecbf6fb-257a-4725-8ff9-7d936094e8a3","one-m2",1795623131000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (8, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:30.915+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215150915,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (9, 1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', '2026-12-25 16:12:30.915+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215150915,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (10, 1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', '2026-12-25 16:12:30.915+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215150915,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (11, 2, NULL, '2026-12-25 16:12:30.977+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798215150977},"facts":{"paused":false,"infrastructureReadyAt":1795623131000,"controlPlaneInitializedAt":1795623131000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL);
INSERT INTO public.history_20261225 VALUES (12, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:30.977+00', 'MACHINE', '[["1f02a76a-c5a4-4b80-9d87-e58c0f166332","two-m0",1795623131000,1795623131000,"two-m0","zone-a",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (13, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:30.977+00', 'NODE', '[["236cf92e-5ac1-4ab2-992f-f21f3ba9dc29","two-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (14, 2, 'ef04cc61-0df7-409b-8bbe-ebee25f93ca2', '2026-12-25 16:12:30.977+00', 'MACHINE', '[["ef04cc61-0df7-409b-8bbe-ebee25f93ca2","two-m1",1795623131000,1795623131000,"two-m1","zone-b",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (15, 2, 'ef04cc61-0df7-409b-8bbe-ebee25f93ca2', '2026-12-25 16:12:30.977+00', 'NODE', '[["c901cdf5-80de-4147-9239-1d744d2ab1f2","two-m1",1795623131000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (16, 2, 'e0f9774d-9112-41cd-9cb2-b45bb093642f', '2026-12-25 16:12:30.977+00', 'MACHINE', '[["e0f9774d-9112-41cd-9cb2-b45bb093642f","two-m2",1795623131000,1795623131000,"two-m2","zone-c",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (17, 2, 'e0f9774d-9112-41cd-9cb2-b45bb093642f', '2026-12-25 16:12:30.977+00', 'NODE', '[["33c23ae7-f7ff-4403-babc-da07153c1d6b","two-m2",1795623131000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (18, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:31.241+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215151241,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (19, 2, 'ef04cc61-0df7-409b-8bbe-ebee25f93ca2', '2026-12-25 16:12:31.241+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215151241,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (20, 2, 'e0f9774d-9112-41cd-9cb2-b45bb093642f', '2026-12-25 16:12:31.241+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215151241,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (21, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:32.972+00', 'NODE', '[["02c20f90-0f44-4438-9e65-d854da8c1746","one-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1798214752000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (22, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:32.972+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215152972,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798214752000,"timeoutSeconds":300,"deadlineAt":1798215052000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (23, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:32.972+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL);
INSERT INTO public.history_20261225 VALUES (24, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.284+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"b7918702-a60a-4a5c-ba49-56ad82935df5"}', NULL);
INSERT INTO public.history_20261225 VALUES (25, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.788+00', 'MACHINE', '[["a512f5c2-0499-4243-9f36-d6cce28ffa00","one-m0",1795623131000,1795623131000,"one-m0","zone-a",[1795623131000,1795623131000,1798215153000,1795623131000,1795623131000,1795623131000,1798215153000,1795623131000,1795623131000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation"}]');
INSERT INTO public.history_20261225 VALUES (26, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.793+00', 'DECISION', '{"action":"REPAIR","message":"Handed to its owner: Waiting for remediation.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"b7918702-a60a-4a5c-ba49-56ad82935df5"}', NULL);
INSERT INTO public.history_20261225 VALUES (27, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.827+00', 'MACHINE', '[["a512f5c2-0499-4243-9f36-d6cce28ffa00","one-m0",1795623131000,1795623131000,"one-m0","zone-a",[1795623131000,1795623131000,1798215153000,1795623131000,1795623131000,1795623131000,1798215153000,1795623131000,1795623131000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798215153000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"deletingSince","from":null,"to":"2026-12-25T16:12:33Z"},{"field":"other","name":"handOver","from":"message: Waiting for remediation, ours: true, progress: waiting, reason: WaitingForRemediation","to":"message: The Machine is being deleted., ours: true, progress: acting, reason: MachineDeleting"}]');
INSERT INTO public.history_20261225 VALUES (28, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.83+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"b7918702-a60a-4a5c-ba49-56ad82935df5"}', NULL);
INSERT INTO public.history_20261225 VALUES (33, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:34.004+00', 'MACHINE', '[["45ac2584-e400-46b8-b08e-d368362505a6","one-m3",1798215153000,1798215153000,"one-m3","zone-a",[1798215154000,1798215153000,1798215153000,1798215154000,1798215154000,1798215154000,1798215154000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"}]');
INSERT INTO public.history_20261225 VALUES (34, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:34.004+00', 'NODE', '[["fef22800-aac6-424f-b3d0-fef587825bcd","one-m3",1798215154000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798215154000,1798215154000,1798215154000,1798215154000,1798215154000,1798215154000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20261225 VALUES (35, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:34.004+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215154004,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (39, 1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', '2026-12-25 16:12:35.154+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215150915,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (40, 1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', '2026-12-25 16:12:35.154+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215150915,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (29, 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', '2026-12-25 16:12:33.903+00', 'MACHINE', 'null', '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20261225 VALUES (30, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:33.904+00', 'MACHINE', '[["45ac2584-e400-46b8-b08e-d368362505a6","one-m3",1798215153000,1798215153000,null,"zone-a",[1798215153000,1798215153000]],[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261225 VALUES (31, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:33.904+00', 'NODE', '[null,"awaited"]', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20261225 VALUES (32, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:33.904+00', 'VERDICT', '{"state":"PENDING","reason":null,"message":"No Node has joined.","sinceAt":1798215153904,"deadlineAt":1798215753000,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"PENDING","reason":null,"deadlineAt":1798215753000,"findings":[{"kind":"NODE_STARTUP","rule":"Node start-up","subject":null,"message":"No Node has joined.","sinceAt":1798215153000,"timeoutSeconds":600,"deadlineAt":1798215753000,"fired":false,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (36, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:34.201+00', 'NODE', '[["236cf92e-5ac1-4ab2-992f-f21f3ba9dc29","two-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1798214754000]],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261225 VALUES (37, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:34.204+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798215154204,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798214754000,"timeoutSeconds":300,"deadlineAt":1798215054000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL);
INSERT INTO public.history_20261225 VALUES (38, 2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', '2026-12-25 16:12:34.204+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798218752572,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL);
INSERT INTO public.history_20261225 VALUES (41, 1, '45ac2584-e400-46b8-b08e-d368362505a6', '2026-12-25 16:12:35.154+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798215154004,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL);
INSERT INTO public.holds VALUES ('8795b6a8-ee47-48b7-81a1-9801d89cec6c', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-25 16:12:32.572+00', '2026-12-25 17:12:32.572+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "8795b6a8-ee47-48b7-81a1-9801d89cec6c", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798215152572, "expiresAt": 1798218752572, "machineUid": null}', '2026-12-25 16:12:32.516+00');
INSERT INTO public.installation VALUES ('fb8f1333-74bd-409b-99fe-2795406bd242');
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.BaGawCUtJ9b6s1Hq-6q8eTS_G8Tl0zwvx2P2WTq-Nru67eo5JCU');
INSERT INTO public.machines VALUES (2, '1f02a76a-c5a4-4b80-9d87-e58c0f166332', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, NULL, '[["1f02a76a-c5a4-4b80-9d87-e58c0f166332","two-m0",1795623131000,1795623131000,"two-m0","zone-a",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],["236cf92e-5ac1-4ab2-992f-f21f3ba9dc29","two-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1798214754000]],1798215154204,{"condemnedAt":1798215154204}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798214754000,"timeoutSeconds":300,"deadlineAt":1798215054000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798218752572,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'ef04cc61-0df7-409b-8bbe-ebee25f93ca2', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["ef04cc61-0df7-409b-8bbe-ebee25f93ca2","two-m1",1795623131000,1795623131000,"two-m1","zone-b",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],["c901cdf5-80de-4147-9239-1d744d2ab1f2","two-m1",1795623131000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],1798215151241,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'e0f9774d-9112-41cd-9cb2-b45bb093642f', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["e0f9774d-9112-41cd-9cb2-b45bb093642f","two-m2",1795623131000,1795623131000,"two-m2","zone-c",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],["33c23ae7-f7ff-4403-babc-da07153c1d6b","two-m2",1795623131000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],1798215151241,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2026-12-25 16:12:33.903+00', '[["a512f5c2-0499-4243-9f36-d6cce28ffa00","one-m0",1795623131000,1795623131000,"one-m0","zone-a",[1795623131000,1795623131000,1798215153000,1795623131000,1795623131000,1795623131000,1798215153000,1795623131000,1795623131000]],["02c20f90-0f44-4438-9e65-d854da8c1746","one-m0",1795623131000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1798214752000]],1798215152972,{"condemnedAt":1798215152972}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798215153000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798214752000,"timeoutSeconds":300,"deadlineAt":1798215052000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"b7918702-a60a-4a5c-ba49-56ad82935df5"}]');
INSERT INTO public.machines VALUES (1, '7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["7e4a91ea-1826-4e28-8d2d-cb3bb1d00cd7","one-m1",1795623131000,1795623131000,"one-m1","zone-b",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],["27cbf5c9-9cf5-4ae9-a383-b9151d82c6ed","one-m1",1795623131000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],1798215150915,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '1a969701-0b84-4bf1-bae6-ab2f2fd742c1', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["1a969701-0b84-4bf1-bae6-ab2f2fd742c1","one-m2",1795623131000,1795623131000,"one-m2","zone-c",[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],["4ecbf6fb-257a-4725-8ff9-7d936094e8a3","one-m2",1795623131000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795623131000,1795623131000,1795623131000,1795623131000,1795623131000,1795623131000]],1798215150915,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '45ac2584-e400-46b8-b08e-d368362505a6', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["45ac2584-e400-46b8-b08e-d368362505a6","one-m3",1798215153000,1798215153000,"one-m3","zone-a",[1798215154000,1798215153000,1798215153000,1798215154000,1798215154000,1798215154000,1798215154000]],["fef22800-aac6-424f-b3d0-fef587825bcd","one-m3",1798215154000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798215154000,1798215154000,1798215154000,1798215154000,1798215154000,1798215154000]],1798215154004,{"chain":{"predecessorId":"b7918702-a60a-4a5c-ba49-56ad82935df5","names":["one-m0"],"readyAt":1798215154004}}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-25 16:12:26.998+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:12:26.998+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-25 16:12:34.873+00');
INSERT INTO public.receiver_alerts VALUES ('85e85c88-350a-4adf-97d4-3218c2f76d51', 'hold/8795b6a8-ee47-48b7-81a1-9801d89cec6c', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/8795b6a8-ee47-48b7-81a1-9801d89cec6c", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "8795b6a8-ee47-48b7-81a1-9801d89cec6c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:12:32.572Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:12:32.572Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798215152572, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, '85e85c88-350a-4adf-97d4-3218c2f76d51', 'hold/8795b6a8-ee47-48b7-81a1-9801d89cec6c', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/8795b6a8-ee47-48b7-81a1-9801d89cec6c", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "8795b6a8-ee47-48b7-81a1-9801d89cec6c", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-25T17:12:32.572Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-25T17:12:32.572Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798215152572, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:12:33.202+00', '2026-12-25 16:12:33.496+00');
INSERT INTO public.receiver_deliveries VALUES (2, '85e85c88-350a-4adf-97d4-3218c2f76d51', 'remediation/b7918702-a60a-4a5c-ba49-56ad82935df5', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/b7918702-a60a-4a5c-ba49-56ad82935df5", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a512f5c2-0499-4243-9f36-d6cce28ffa00", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798215153284, "remediationId": "b7918702-a60a-4a5c-ba49-56ad82935df5"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-25 16:12:33.627+00', '2026-12-25 16:12:33.817+00');
INSERT INTO public.receiver_deliveries VALUES (3, '85e85c88-350a-4adf-97d4-3218c2f76d51', 'remediation/b7918702-a60a-4a5c-ba49-56ad82935df5', '{"event": {"id": 20, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/b7918702-a60a-4a5c-ba49-56ad82935df5", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a512f5c2-0499-4243-9f36-d6cce28ffa00", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798215154004, "remediationId": "b7918702-a60a-4a5c-ba49-56ad82935df5"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/b7918702-a60a-4a5c-ba49-56ad82935df5", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "a512f5c2-0499-4243-9f36-d6cce28ffa00", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798215153284, "remediationId": "b7918702-a60a-4a5c-ba49-56ad82935df5"}}', 'DELIVERED', 1, NULL, '2026-12-25 16:12:34.058+00', '2026-12-25 16:12:34.087+00');
INSERT INTO public.receivers VALUES ('85e85c88-350a-4adf-97d4-3218c2f76d51', 'pager', 'WEBHOOK', 'http://127.0.0.1:41091', 'v1.928d8f0c718ff3f9.xSNYdxi11kCO6lLrBQvT4FcGCo5vR-M-BHR6DD-D4ONvExFbrNlS2t5N2ApOi2VxPTZqPtKqnzCWSPChUcALT15uPjCFR40WEUq2iusO4-vkNPQ8pxsWC4fMbYTtYoYi5q3ivuVKVp0T9XcuGCoIiOxPL8p3P1OkyJhENobaAiJvsIP2QzVqW8tkKrZgkiFwg-bdt_yN', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-25 16:12:31.645+00', 25, 0, NULL, NULL, '2026-12-25 16:12:34.091+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:43863', NULL, 'v1.928d8f0c718ff3f9.pal3AI7jLSLyvUMKsBAnDl8TvZK5tlaam5GV1rifE2kNKhE4X3IjvL6G9-rXMgzB2HYd3ne3rcjfmaovhhkx0gQ9-FYSVDPaiFc_JwCEmNbOwoNOUoHaHmgCPFRafPw2SAcVJU0M5PUi6MQSRxA34sFXF2UjcfhDL5ofPHvrgmBkmS1N7wNTEbNxBVyqwDXSmYhaBJ0omrbIODjHUrGKgaRNgTae52rNNcgbTD0l__NpLIQycYv_pPJkS-maZes1eObFAMI4kjuaAi4WawkO4dyI4jURvX5KwiiSzNGcvKNTADVv9ov73zw8p3bWx7t1V_ujUHSHGzym-p7gY29JEeVkH41cqR-R0Ic-gqskmXK2zxA8IBP2sUy8uPFdJnJe74GcWfl3Yscf5tgsDqmjKxEmYZgcN74J6LBewxsXqngdPwa8RW6HfOxGxbuk2jJxa5nFoCfT8Cd044RzfZvZrVE618LQ8zjNXzJdQd061n_ZCWzKibgNuAZAPZIU0EUEkjUHQae3-AKsImFejbKP9FDmO8glZVFDAdfG7VFIA1khR6YKswYUT_IxItfk7BTCzQU84CjknRTpBQPIPVdG3Y37cgoI6hE36ymE-5kqTcqsHyrccE7poHL4dK8cGXx-QWdr-J8YpJIdApt396xX5PUecPCKrI0zrk8ZwNxPCFJ6aIuEGiN3TOLi7NmqT5AaFhN1PvDXGwcNXwaT-Q5w31QbXXiIIccnDAkP4vahjPuo9eHeiNnE8ozrGV4EYrGVs9zhVcDX6vv7H0FNHMOAZ73so4nFJbtnruJ35clLjpv3IkYxYglPvI4HDZlJRyJpvMbYkx4ceW1dGPktsY7i8DuAnsngVTWkPTkSdnp1lBHVZ5ulEb-KN30XToS60CCxRxyE0YCRPdZKcgEb9gtPVsU1O2pdCEkOGZFfmYGvRXMjWh1dB_tqPatjPr091vzGw6R1gooy4srkvkgeUDsFPBogJGsLWZcCq2b72NOlhOitL8nNR1dhv3aJeiOa_POBrWZGYFc7Q_URxFN17QHxoA-d1OQPj0D8HvPwSx8dyAxazyujtYtDB3ta4B-qttPytaasC0Lc_rG0r4snHJDWg75gC5HRxgTNzieDNZVYQm2-ykeEAjyeJKEakLVDLTaNSyQ0nqSzprsBvlt0-M_BsfPqYFUPCwqZ3lFp1qVrrtEwvY8SlYJJSCUwotc0yehbdqcT_YD9g9V-UGObqADmwx_Z2osNcXJtp76n3oTHDg3GxLffgSjYvFU5aZNKrYKGju03Xt_SoOACKMnwZsTdst_gHO3SfC4hktqJrXce2Qto9qFQ-e5Pzxl2SVFg3NhtuF7yRLlNrd_Onh3euwBtW3UPWflZ6sbCCuVN5lCAY9_n-SzoGHicCbC773wpe7qGiuJbWBmOfivGHPwyUPe_AejTBa-grW9t89bQxXfTyAO-qdgLG7Ln4-KyJ3StRIgJ9Gmt0dRsxH6wZr3trFDTvG9JR_7lQ0owpH9YyH7A1M314X80u6O8nkjeeQCzcoG7hXZLipzDiN6Q21XvnpMkAJd6a8Oh4lRRv0-S3HCslXMZGPc7LfiwN7Ohvg98OG3jY48zzWKQKrNxEyI', 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-25 16:12:29.334+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-25 16:12:31.891+00');
INSERT INTO public.remediations VALUES ('b7918702-a60a-4a5c-ba49-56ad82935df5', 1, 'a512f5c2-0499-4243-9f36-d6cce28ffa00', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-25 16:12:33.284+00', '2026-12-25 16:12:33.284+00', '2026-12-25 16:12:34.004+00', '{"id": "b7918702-a60a-4a5c-ba49-56ad82935df5", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798215153284, "writtenAt": 1798215153789}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798215153000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798215153830, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798215154004, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798214752000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798215052000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798215153284, "approvedBy": null, "machineUid": "a512f5c2-0499-4243-9f36-d6cce28ffa00", "proposedAt": 1798215153284, "machineName": "one-m0", "replacement": {"uid": "45ac2584-e400-46b8-b08e-d368362505a6", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('10b1b520-f21d-46c5-a4dd-25edc1fb66ee', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798215152972, "outcome": "REPLACED", "sinceAt": 1798214752000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798215152972, "outcomeAt": 1798215153827, "projected": false, "machineUid": "a512f5c2-0499-4243-9f36-d6cce28ffa00", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('10b1b520-f21d-46c5-a4dd-25edc1fb66ee', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798215154201, "outcome": "UNRESOLVED", "sinceAt": 1798214754000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798215154201, "outcomeAt": 1798215154341, "projected": false, "machineUid": "1f02a76a-c5a4-4b80-9d87-e58c0f166332", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('10b1b520-f21d-46c5-a4dd-25edc1fb66ee', '{"toAt": 1798215154341, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798215151603, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 9, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-25 16:12:34.373+00', '2026-12-25 16:12:34.762+00', '2026-12-25 16:12:34.768+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 3);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('f6557b24-e2ae-4872-bb23-17d4963403a3', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('f6557b24-e2ae-4872-bb23-17d4963403a3', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798215154923, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798215154923, "troubleSinceAt": 1798215155110, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('f6557b24-e2ae-4872-bb23-17d4963403a3', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "f6557b24-e2ae-4872-bb23-17d4963403a3", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798215154888, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-25 16:12:34.888+00', NULL, '2026-12-25 16:12:35.224+00', '2026-12-25 16:12:35.724+00');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 8, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 41, true);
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
