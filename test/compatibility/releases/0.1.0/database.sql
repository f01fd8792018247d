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
    observed_at timestamp(3) with time zone,
    problem text
);
CREATE SEQUENCE public.clusters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.clusters_id_seq OWNED BY public.clusters.id;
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
CREATE TABLE public.history_20261226 (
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
CREATE TABLE public.instructions (
    id uuid NOT NULL,
    cluster_id integer NOT NULL,
    instruction jsonb NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    taken_at timestamp(3) with time zone,
    refusal text,
    remediation_id uuid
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
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20261225 FOR VALUES FROM ('2026-12-25 00:00:00+00') TO ('2026-12-26 00:00:00+00');
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');
ALTER TABLE ONLY public.audit_entries ALTER COLUMN id SET DEFAULT nextval('public.audit_entries_id_seq'::regclass);
ALTER TABLE ONLY public.budget_spends ALTER COLUMN id SET DEFAULT nextval('public.budget_spends_id_seq'::regclass);
ALTER TABLE ONLY public.clusters ALTER COLUMN id SET DEFAULT nextval('public.clusters_id_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);
ALTER TABLE ONLY public.policy_activations ALTER COLUMN id SET DEFAULT nextval('public.policy_activations_id_seq'::regclass);
ALTER TABLE ONLY public.receiver_deliveries ALTER COLUMN id SET DEFAULT nextval('public.receiver_deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.registrations ALTER COLUMN id SET DEFAULT nextval('public.registrations_id_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('682830de-d557-4c8d-ae78-50800fb2fb44', '96d7c74a0c367da5f191f866c9f3a737de25330d5384979d8fd603d83643b252', '2026-12-26 09:22:27.482832+00', '0001_initial', NULL, NULL, '2026-12-26 09:22:27.437019+00', 1);
INSERT INTO public.access_tokens VALUES ('10e74ccb-6a3b-4e1e-9617-4b2855087b53', 'viewer', 'dea5977b3bf190754dd2bb54fb2f56d55fc579ac93326bcff18797c7240b4381', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2026-12-26 09:22:30.364+00', '2027-03-26 09:22:30.364+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2026-12-26 09:22:29.399+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2026-12-26 09:22:29.835+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:33943", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2026-12-26 09:22:30.335+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:41833", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2026-12-26 09:22:30.37+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-03-26T09:22:30.364Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2026-12-26 09:22:30.414+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2026-12-26 09:22:30.517+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "4705ec77-b707-48f8-97b8-ce56e029ee6e", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-26T10:22:30.502Z"}');
INSERT INTO public.audit_entries VALUES (7, '2026-12-26 09:22:31.129+00', 'admin', 'chainReset', 'machine/one-m3', 1, 'The image is mended', '{"machineUid": "d9cfaf59-c444-4d5e-9e72-e24900d50e88", "instruction": "6cf976a3-b580-4fc9-9b91-2b5a54e6bcb5"}');
INSERT INTO public.audit_entries VALUES (8, '2026-12-26 09:22:31.231+00', 'admin', 'manifestsApply', 'policy/gpu', NULL, '', '{"policy": "gpu", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (9, '2026-12-26 09:22:31.459+00', 'admin', 'replayStart', 'replay/ffe80448-3292-4a26-a0cd-fc9011bb8e37', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (10, '2026-12-26 09:22:31.637+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "eba1dfb9-8e94-4c89-a1c6-aac29585e51e", "previousVersion": 1}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2026-12-26 09:22:30.613+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, 2);
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 1, 0, 0, 0, 0, 2, 0, 0, 2, 1, 0, '{"view": {"kind": "fresh", "sinceAt": 1798276950113}, "facts": {"paused": false, "topology": null, "mirroredChecks": [{"kind": "MachineHealthCheck", "name": "two-gpu-2c7bd514", "checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "origin": "MachineHealthCheck default/two-gpu-2c7bd514", "paused": false, "selector": {"matchLabels": {"pool": "gpu"}}, "warnings": [], "deliveredPolicy": {"name": "gpu", "version": 1}, "sharedTimeoutSeconds": null}], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795684946000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795684946000}, "counts": {"held": 1, "ready": 2, "byState": {"HEALTHY": 2, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 1}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"gpu": {"sinceAt": 1798276951284, "version": 1}, "workers": {"sinceAt": 1798276950119, "version": 1}}}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1798276950098}, "facts": {"paused": false, "topology": null, "mirroredChecks": [{"kind": "MachineHealthCheck", "name": "one-gpu-e434e6bd", "checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "origin": "MachineHealthCheck default/one-gpu-e434e6bd", "paused": false, "selector": {"matchLabels": {"pool": "gpu"}}, "warnings": [], "deliveredPolicy": {"name": "gpu", "version": 1}, "sharedTimeoutSeconds": null}], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1795684946000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1795684946000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"gpu": {"sinceAt": 1798276951284, "version": 1}, "workers": {"sinceAt": 1798276951702, "version": 2}}}');
INSERT INTO public.clusters VALUES (1, 1, '72e58761-4c59-4a2d-aff8-66a4c5f43789', 'one', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-26 09:22:29.97+00', NULL, false, false, NULL, NULL, 2, '2026-12-26 09:22:31.777+00', NULL);
INSERT INTO public.clusters VALUES (2, 1, 'cae36b3b-91bc-47ab-8b31-845241d4463d', 'two', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2026-12-26 09:22:29.97+00', NULL, false, false, NULL, NULL, 2, '2026-12-26 09:22:31.777+00', NULL);
INSERT INTO public.event_log VALUES (1, 26, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2026-12-26 09:22:29.399+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2026-12-26 09:22:29.835+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}');
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2026-12-26 09:22:29.979+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2026-12-26 09:22:29.979+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.1+00', 'one-m0 is HEALTHY. No rule matches.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.1+00', 'one-m1 is HEALTHY. No rule matches.', 1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.1+00', 'one-m2 is HEALTHY. No rule matches.', 1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.119+00', 'two-m0 is HEALTHY. No rule matches.', 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.119+00', 'two-m1 is HEALTHY. No rule matches.', 2, 'd97a0e4c-9656-466f-9dd6-2ea6e0257572', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.119+00', 'two-m2 is HEALTHY. No rule matches.', 2, '8786f276-cf75-46a7-8831-f9083b1363c7', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}');
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2026-12-26 09:22:30.414+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}');
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2026-12-26 09:22:30.502+00', 'admin held repairs of cluster two until 2026-12-26T10:22:30Z: Maintenance', 2, NULL, NULL, NULL, 'hold/4705ec77-b707-48f8-97b8-ce56e029ee6e', 'FIRING', '{"hold": "4705ec77-b707-48f8-97b8-ce56e029ee6e", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-26T10:22:30.502Z"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-26 09:22:30.553+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2026-12-26 09:22:30.553+00', 'one-m0: No brake holds its repair.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}');
INSERT INTO public.events VALUES (15, 'REMEDIATION_STARTED', true, 'WARNING', '2026-12-26 09:22:30.613+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', '9f077a28-de6f-4c08-bdb7-2baee5392c7a', 'remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (16, 'MACHINE_REMOVED', false, 'INFO', '2026-12-26 09:22:30.833+00', 'one-m0 is gone.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', NULL, NULL, NULL, '{}');
INSERT INTO public.events VALUES (17, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.834+00', 'one-m3 is PENDING. No Node has joined.', 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}');
INSERT INTO public.events VALUES (18, 'REMEDIATION_UPDATED', false, 'INFO', '2026-12-26 09:22:30.834+00', 'one-m0: It is gone, and no replacement has appeared.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', '9f077a28-de6f-4c08-bdb7-2baee5392c7a', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}');
INSERT INTO public.events VALUES (19, 'VERDICT_CHANGED', false, 'INFO', '2026-12-26 09:22:30.936+00', 'one-m3 is HEALTHY. No rule matches.', 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}');
INSERT INTO public.events VALUES (20, 'REMEDIATION_CLOSED', true, 'INFO', '2026-12-26 09:22:30.936+00', 'one-m0: It was replaced by one-m3.', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', '9f077a28-de6f-4c08-bdb7-2baee5392c7a', 'remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}');
INSERT INTO public.events VALUES (21, 'VERDICT_CHANGED', false, 'WARNING', '2026-12-26 09:22:31.051+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}');
INSERT INTO public.events VALUES (22, 'DECISION_CHANGED', false, 'INFO', '2026-12-26 09:22:31.051+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}');
INSERT INTO public.events VALUES (23, 'POLICY_CHANGED', false, 'INFO', '2026-12-26 09:22:31.231+00', 'admin put version 1 of HealthPolicy gpu in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "gpu", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.events VALUES (24, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-26 09:22:31.636+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "eba1dfb9-8e94-4c89-a1c6-aac29585e51e"}');
INSERT INTO public.events VALUES (25, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-26 09:22:31.636+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "eba1dfb9-8e94-4c89-a1c6-aac29585e51e"}');
INSERT INTO public.events VALUES (26, 'ROLLOUT_PROGRESSED', false, 'INFO', '2026-12-26 09:22:31.649+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "rolloutId": "eba1dfb9-8e94-4c89-a1c6-aac29585e51e"}');
INSERT INTO public.history_20261226 VALUES (1, 1, NULL, '2026-12-26 09:22:30.098+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798276950098},"facts":{"paused":false,"infrastructureReadyAt":1795684946000,"controlPlaneInitializedAt":1795684946000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (2, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.098+00', 'MACHINE', '["c3ca7d72-8552-4930-83d9-71e47179a14f","one-m0",1795684946000,1795684946000,"one-m0","zone-a",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (3, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.098+00', 'NODE', '["cf43e66a-ac3e-44b3-8c6c-61d09a9c3059","one-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (4, 1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', '2026-12-26 09:22:30.098+00', 'MACHINE', '["cdd37f52-cdde-4cb3-b5d3-897372e74a2f","one-m1",1795684946000,1795684946000,"one-m1","zone-b",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (5, 1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', '2026-12-26 09:22:30.098+00', 'NODE', '["156e9c30-7f45-4beb-bbd1-003066454245","one-m1",1795684946000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (6, 1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', '2026-12-26 09:22:30.098+00', 'MACHINE', '["8fd980b0-db8d-4961-92d7-c6076727a7bf","one-m2",1795684946000,1795684946000,"one-m2","zone-c",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (7, 1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', '2026-12-26 09:22:30.098+00', 'NODE', '["b63cb293-f9b5-48bb-ac23-2596da35d4e4","one-m2",1795684946000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (8, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.1+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950100,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (9, 1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', '2026-12-26 09:22:30.1+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950100,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (10, 1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', '2026-12-26 09:22:30.1+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950100,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (11, 2, NULL, '2026-12-26 09:22:30.113+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798276950113},"facts":{"paused":false,"infrastructureReadyAt":1795684946000,"controlPlaneInitializedAt":1795684946000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (12, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:30.113+00', 'MACHINE', '["6d8d23a1-4059-4fd5-86c2-8194c7fcd88a","two-m0",1795684946000,1795684946000,"two-m0","zone-a",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (13, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:30.113+00', 'NODE', '["a6b1a35e-b5e1-4d86-aa84-b8a696a6ba2b","two-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (14, 2, 'd97a0e4c-9656-466f-9dd6-2ea6e0257572', '2026-12-26 09:22:30.113+00', 'MACHINE', '["d97a0e4c-9656-466f-9dd6-2ea6e0257572","two-m1",1795684946000,1795684946000,"two-m1","zone-b",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (15, 2, 'd97a0e4c-9656-466f-9dd6-2ea6e0257572', '2026-12-26 09:22:30.113+00', 'NODE', '["0ff1ca96-2399-4be4-87e9-b7c053d21d7d","two-m1",1795684946000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (16, 2, '8786f276-cf75-46a7-8831-f9083b1363c7', '2026-12-26 09:22:30.113+00', 'MACHINE', '["8786f276-cf75-46a7-8831-f9083b1363c7","two-m2",1795684946000,1795684946000,"two-m2","zone-c",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (17, 2, '8786f276-cf75-46a7-8831-f9083b1363c7', '2026-12-26 09:22:30.113+00', 'NODE', '["180b4e75-88c5-4a5b-bf5d-d7939f4f183d","two-m2",1795684946000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (18, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:30.119+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950119,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (19, 2, 'd97a0e4c-9656-466f-9dd6-2ea6e0257572', '2026-12-26 09:22:30.119+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950119,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (20, 2, '8786f276-cf75-46a7-8831-f9083b1363c7', '2026-12-26 09:22:30.119+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950119,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (21, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.552+00', 'NODE', '["cf43e66a-ac3e-44b3-8c6c-61d09a9c3059","one-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1798276550000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261226 VALUES (22, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.553+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276950553,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276550000,"timeoutSeconds":300,"deadlineAt":1798276850000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (23, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.553+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (24, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.613+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"9f077a28-de6f-4c08-bdb7-2baee5392c7a"}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (25, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.733+00', 'MACHINE', '["c3ca7d72-8552-4930-83d9-71e47179a14f","one-m0",1795684946000,1795684946000,"one-m0","zone-a",[1795684946000,1795684946000,1798276950000,1795684946000,1795684946000,1795684946000,1798276950000,1795684946000,1795684946000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)"}]');
INSERT INTO public.history_20261226 VALUES (26, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.735+00', 'MACHINE', '["c3ca7d72-8552-4930-83d9-71e47179a14f","one-m0",1795684946000,1795684946000,"one-m0","zone-a",[1795684946000,1795684946000,1798276950000,1795684946000,1795684946000,1795684946000,1798276950000,1795684946000,1795684946000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798276950000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"handOver","from":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)","to":"by Fleetmedic, its owner is acting (MachineDeleting: The Machine is being deleted.)"},{"field":"other","name":"deletingSince","from":null,"to":"2026-12-26T09:22:30Z"}]');
INSERT INTO public.history_20261226 VALUES (27, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.735+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"9f077a28-de6f-4c08-bdb7-2baee5392c7a"}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (38, 1, NULL, '2026-12-26 09:22:31.388+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798276950098},"facts":{"paused":false,"infrastructureReadyAt":1795684946000,"controlPlaneInitializedAt":1795684946000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[{"kind":"MachineHealthCheck","name":"one-gpu-e434e6bd","origin":"MachineHealthCheck default/one-gpu-e434e6bd","selector":{"matchLabels":{"pool":"gpu"}},"paused":false,"sharedTimeoutSeconds":null,"deliveredPolicy":{"name":"gpu","version":1},"warnings":[],"checks":{"unhealthyNodeConditions":[{"type":"Ready","status":"False","timeoutSeconds":300},{"type":"Ready","status":"Unknown","timeoutSeconds":300}]}}]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (40, 1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', '2026-12-26 09:22:31.702+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950100,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (41, 1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', '2026-12-26 09:22:31.702+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950100,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (28, 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', '2026-12-26 09:22:30.833+00', 'MACHINE', 'null', NULL, '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20261226 VALUES (29, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.834+00', 'MACHINE', '["d9cfaf59-c444-4d5e-9e72-e24900d50e88","one-m3",1798276950000,1798276950000,null,"zone-a",[1798276950000,1798276950000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20261226 VALUES (30, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.834+00', 'NODE', 'null', '"awaited"', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20261226 VALUES (31, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.834+00', 'VERDICT', '{"state":"PENDING","reason":null,"message":"No Node has joined.","sinceAt":1798276950834,"deadlineAt":1798277550000,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"PENDING","reason":null,"deadlineAt":1798277550000,"findings":[{"kind":"NODE_STARTUP","rule":"Node start-up","subject":null,"message":"No Node has joined.","sinceAt":1798276950000,"timeoutSeconds":600,"deadlineAt":1798277550000,"fired":false,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (32, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.936+00', 'MACHINE', '["d9cfaf59-c444-4d5e-9e72-e24900d50e88","one-m3",1798276950000,1798276950000,"one-m3","zone-a",[1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"}]');
INSERT INTO public.history_20261226 VALUES (33, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.936+00', 'NODE', '["3256687e-180e-47f4-bc7c-2255d2c3109c","one-m3",1798276950000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20261226 VALUES (34, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:30.936+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950936,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (35, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:31.051+00', 'NODE', '["a6b1a35e-b5e1-4d86-aa84-b8a696a6ba2b","two-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1798276551000]]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20261226 VALUES (36, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:31.051+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276951051,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276551000,"timeoutSeconds":300,"deadlineAt":1798276851000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (37, 2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', '2026-12-26 09:22:31.051+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798280550502,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (39, 2, NULL, '2026-12-26 09:22:31.414+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1798276950113},"facts":{"paused":false,"infrastructureReadyAt":1795684946000,"controlPlaneInitializedAt":1795684946000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[{"kind":"MachineHealthCheck","name":"two-gpu-2c7bd514","origin":"MachineHealthCheck default/two-gpu-2c7bd514","selector":{"matchLabels":{"pool":"gpu"}},"paused":false,"sharedTimeoutSeconds":null,"deliveredPolicy":{"name":"gpu","version":1},"warnings":[],"checks":{"unhealthyNodeConditions":[{"type":"Ready","status":"False","timeoutSeconds":300},{"type":"Ready","status":"Unknown","timeoutSeconds":300}]}}]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20261226 VALUES (42, 1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', '2026-12-26 09:22:31.702+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1798276950936,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.holds VALUES ('4705ec77-b707-48f8-97b8-ce56e029ee6e', 2, NULL, NULL, 'admin', 'Maintenance', '2026-12-26 09:22:30.502+00', '2026-12-26 10:22:30.502+00', NULL, NULL);
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"id": "4705ec77-b707-48f8-97b8-ce56e029ee6e", "pool": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "liftedAt": null, "liftedBy": null, "clusterId": 2, "createdAt": 1798276950502, "expiresAt": 1798280550502, "machineUid": null}', '2026-12-26 09:22:30.484+00');
INSERT INTO public.installation VALUES ('ff9e7172-acb9-4d2c-b532-0b5951cd6316');
INSERT INTO public.instructions VALUES ('6cf976a3-b580-4fc9-9b91-2b5a54e6bcb5', 1, '{"id": "6cf976a3-b580-4fc9-9b91-2b5a54e6bcb5", "kind": "RESET_CHAIN", "actor": "admin", "reason": "The image is mended", "machineUid": "d9cfaf59-c444-4d5e-9e72-e24900d50e88"}', '2026-12-26 09:22:31.126+00', '2026-12-26 09:22:31.155+00', NULL, NULL);
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.VrDQC7LfLZIZ9v7jnByudWlnFM54t4j4TQyiu6bC-HxrDin3V2g');
INSERT INTO public.machines VALUES (2, '6d8d23a1-4059-4fd5-86c2-8194c7fcd88a', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD}', 'workers', 1, NULL, '[["6d8d23a1-4059-4fd5-86c2-8194c7fcd88a","two-m0",1795684946000,1795684946000,"two-m0","zone-a",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],["a6b1a35e-b5e1-4d86-aa84-b8a696a6ba2b","two-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1798276551000]],1798276951051,{"condemnedAt":1798276951051}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276551000,"timeoutSeconds":300,"deadlineAt":1798276851000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1798280550502,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, 'd97a0e4c-9656-466f-9dd6-2ea6e0257572', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["d97a0e4c-9656-466f-9dd6-2ea6e0257572","two-m1",1795684946000,1795684946000,"two-m1","zone-b",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],["0ff1ca96-2399-4be4-87e9-b7c053d21d7d","two-m1",1795684946000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],1798276950119,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (2, '8786f276-cf75-46a7-8831-f9083b1363c7', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 1, NULL, '[["8786f276-cf75-46a7-8831-f9083b1363c7","two-m2",1795684946000,1795684946000,"two-m2","zone-c",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],["180b4e75-88c5-4a5b-bf5d-d7939f4f183d","two-m2",1795684946000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],1798276950119,{}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2026-12-26 09:22:30.833+00', '[["c3ca7d72-8552-4930-83d9-71e47179a14f","one-m0",1795684946000,1795684946000,"one-m0","zone-a",[1795684946000,1795684946000,1798276950000,1795684946000,1795684946000,1795684946000,1798276950000,1795684946000,1795684946000]],["cf43e66a-ac3e-44b3-8c6c-61d09a9c3059","one-m0",1795684946000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1798276550000]],1798276950553,{"condemnedAt":1798276950553}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1798276950000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux"],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1798276550000,"timeoutSeconds":300,"deadlineAt":1798276850000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"REPAIR","message":"Its owner is deleting it: The Machine is being deleted.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"9f077a28-de6f-4c08-bdb7-2baee5392c7a"}]');
INSERT INTO public.machines VALUES (1, 'cdd37f52-cdde-4cb3-b5d3-897372e74a2f', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["cdd37f52-cdde-4cb3-b5d3-897372e74a2f","one-m1",1795684946000,1795684946000,"one-m1","zone-b",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],["156e9c30-7f45-4beb-bbd1-003066454245","one-m1",1795684946000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],1798276950100,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, '8fd980b0-db8d-4961-92d7-c6076727a7bf', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["8fd980b0-db8d-4961-92d7-c6076727a7bf","one-m2",1795684946000,1795684946000,"one-m2","zone-c",[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],["b63cb293-f9b5-48bb-ac23-2596da35d4e4","one-m2",1795684946000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1795684946000,1795684946000,1795684946000,1795684946000,1795684946000,1795684946000]],1798276950100,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.machines VALUES (1, 'd9cfaf59-c444-4d5e-9e72-e24900d50e88', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["d9cfaf59-c444-4d5e-9e72-e24900d50e88","one-m3",1798276950000,1798276950000,"one-m3","zone-a",[1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000]],["3256687e-180e-47f4-bc7c-2255d2c3109c","one-m3",1798276950000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1798276950000,1798276950000,1798276950000,1798276950000,1798276950000,1798276950000]],1798276950936,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux"],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]');
INSERT INTO public.native_deliveries VALUES ('gpu', 1, 1, 1, 'DELIVERED', 'MachineHealthCheck default/one-gpu-e434e6bd carries it.', true, false, '2026-12-26 09:22:31.385+00');
INSERT INTO public.native_deliveries VALUES ('gpu', 2, 1, 1, 'DELIVERED', 'MachineHealthCheck default/two-gpu-2c7bd514 carries it.', true, false, '2026-12-26 09:22:31.411+00');
INSERT INTO public.policies VALUES ('gpu', 1, 1, '2026-12-26 09:22:31.221+00', NULL);
INSERT INTO public.policies VALUES ('workers', 2, 1, '2026-12-26 09:22:29.387+00', NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_activations VALUES (2, 'gpu', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-26 09:22:29.387+00');
INSERT INTO public.policy_versions VALUES ('gpu', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "delivery": "Native", "selector": {"matchLabels": {"pool": "gpu"}}, "remediation": {}}', 'admin', '', '2026-12-26 09:22:31.221+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2026-12-26 09:22:31.629+00');
INSERT INTO public.receiver_alerts VALUES ('7430c1b0-f9c2-4096-bb00-94f48022355c', 'hold/4705ec77-b707-48f8-97b8-ce56e029ee6e', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/4705ec77-b707-48f8-97b8-ce56e029ee6e", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "4705ec77-b707-48f8-97b8-ce56e029ee6e", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-26T10:22:30.502Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-26T10:22:30Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798276950502, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, '7430c1b0-f9c2-4096-bb00-94f48022355c', 'hold/4705ec77-b707-48f8-97b8-ce56e029ee6e', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/4705ec77-b707-48f8-97b8-ce56e029ee6e", "status": "FIRING"}, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "4705ec77-b707-48f8-97b8-ce56e029ee6e", "pool": null, "target": "CLUSTER", "expiresAt": "2026-12-26T10:22:30.502Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2026-12-26T10:22:30Z: Maintenance", "severity": "INFO", "clusterId": 2, "occurredAt": 1798276950502, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-26 09:22:30.574+00', '2026-12-26 09:22:30.648+00');
INSERT INTO public.receiver_deliveries VALUES (2, '7430c1b0-f9c2-4096-bb00-94f48022355c', 'remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a', '{"event": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "c3ca7d72-8552-4930-83d9-71e47179a14f", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798276950613, "remediationId": "9f077a28-de6f-4c08-bdb7-2baee5392c7a"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2026-12-26 09:22:30.723+00', '2026-12-26 09:22:30.764+00');
INSERT INTO public.receiver_deliveries VALUES (3, '7430c1b0-f9c2-4096-bb00-94f48022355c', 'remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a', '{"event": {"id": 20, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a", "status": "RESOLVED"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "c3ca7d72-8552-4930-83d9-71e47179a14f", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "clusterId": 1, "occurredAt": 1798276950936, "remediationId": "9f077a28-de6f-4c08-bdb7-2baee5392c7a"}, "raisedBy": {"id": 15, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/9f077a28-de6f-4c08-bdb7-2baee5392c7a", "status": "FIRING"}, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "c3ca7d72-8552-4930-83d9-71e47179a14f", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "WARNING", "clusterId": 1, "occurredAt": 1798276950613, "remediationId": "9f077a28-de6f-4c08-bdb7-2baee5392c7a"}}', 'DELIVERED', 1, NULL, '2026-12-26 09:22:30.96+00', '2026-12-26 09:22:30.98+00');
INSERT INTO public.receivers VALUES ('7430c1b0-f9c2-4096-bb00-94f48022355c', 'pager', 'WEBHOOK', 'http://127.0.0.1:41833', 'v1.928d8f0c718ff3f9.VqTHMefFF3vZ5LMrBoUj3EAXGL5l2oAlX3aw9f7Z6TI-UY992xYay5dnuOG3kXf_X139suxXShDqxTAeuo8a_M6rDBarL1O3Ak2QrhmLjFcBYTHumPCZeabSbnynHL3OpwcvpVK30X1VB5XP3GJDRiUV-Y3t2H-HJuVC3lZRsVAXoGJ0vRyLkE6oIFo17uVTqEb9Z5S_', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2026-12-26 09:22:30.322+00', 26, 0, NULL, NULL, '2026-12-26 09:22:30.982+00', NULL, NULL, NULL);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:33943', NULL, 'v1.928d8f0c718ff3f9.p5nyIsTN8Im3fZpmYGA5JORVZUGnMH5Xa1zhdHN2HfFzZ5iPIOHRkgWG5GY6rcwv1Wf1urR1UVc4AhzsHpikjLavhJ4HbxndCmRMAvB9dnZfBE4caRNenDmGtzwpdgifY25lww5UgElKQ5BE04eOaYnHvMR8sPoCvQyTnuzHM3pduR_a2CWrtqJ2TDgPjGONaiXBLsRn9E5FGzBTjGgRCZICR9aQ0dACwJ1y7BYKg2aGDQUcaynnf5RP7hgUeAeGPjHxgXFz1klFPeCVyufj2rAF41fUaiofAjOnWbdxkdtIuPvmQui_DpNcxthUAluuQ_l6sdSYk7o2A0YwQxO1uJgZbB7Kc5FmU63z0T0m3jVKtxR8aM50SxDruA2N4QOAiNwuGmluz3iCz-3EoR-ro4OXJo1IqvMjYuYfu29Bjkzg6D4qVctXUbmI8ZzkbfuHsMB_7t07HpMolmZdgbrOAs-jXQsC0reIEQ00dCFr7gNrPDyE3C4sXrdG2vjLSJiZUrOTr0Bavw2Abx6a0dmRvSHglBA-uRtc5rx3v--c-GOCFA4J1zTUZ8i7XAmclCEygMNvdszpvSAU0lke9LD5YZSMvyLQ3wD3FCHfp8A8aVEGCtPKneKFtRAsXOBM77hw3OwyVi-cf0ZMUN1hgulGAeDXLt8N8kEVi5CutPhELuU75rNYODNfR9qJaiaWfrajqCvcKhamviDRNeL0r95EjnFZs_-FsyASU8_GgFkh_PeWBKyBV6rbVyDHWNdjncfOsgUL_54dg314Sp-CjJ88WqLZYbMJABiX5breWURtybKC028IL5ZSAy4Z6BGbHqCKdRx-rqm09OV0pYm44842tsU5DzbLkDujm38F4rzeDqAsy0A7n6KC4PwxljrAs2JZsSWKgpPBkS9o3vFWRxfXSzRMGUJeBHdsQ8w8vXAqvn7y53abi4VaHPCOhHaAMN64o9cFnp-WA1tEh_KWzRpAJ6-OKPDGk42EkUZlUgx3g_t6T7FPlCshjQG4Iq2JK4hZuX066XP1DB8dXzy0fZDkSYJlrkRSwtUAWESzwD6eG3qkEzQqMYDnzRe5R-9y0ZVeUXk1fTKGFWu6OR4mfe-RZyUunhe5vhNlM6mjFKRmLaepqBz7st5lryqKsF78-rwQrtmtu8lKYvuymPUJibYumwr_A5J-Hdzfb9P9uWHF5y9Jw9YRTmvspnUwqVykXAOLtBE9Wnv3MTNrY-CbY36Ap7z2fZSNmLgh_PTHJyTE8yyp9Gqpf4vJwzZSgCtZsorK2e0QQN4RnXTH64vHq-AOAgO_2FuNCp3azJoqNGDAn01aLJefJFjF2eKcWU34NcsAUZVXhRB-GJ3r-mIOSLr5ZGBddX4h_Zh7amhAfLpWLOS_KHTm_FvBY7zhbmNYQUHb00YvSx0sc31AN1pZAMtQhDaF_BMIg2LRCWPrsKRhtSv25EdIk188b_UjCc0BBmgiVQ2ZIuYv8QbB-ndAu7fZnlLs16Me9hRxZ4XojY9cs46EOWSWvimzS5eXjp2kbn_ME1ubU9rn9UhpKMA-pNR-r6a10pf78xfhV7YIlE22ZKcRp_AemVT1GgpH3WGtrgympRKADOMQwcCRl3A', 1, 1, 'ENFORCE', '{}', 'WATCH', 60, '2026-12-26 09:22:29.83+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2026-12-26 09:22:30.366+00');
INSERT INTO public.remediations VALUES ('9f077a28-de6f-4c08-bdb7-2baee5392c7a', 1, 'c3ca7d72-8552-4930-83d9-71e47179a14f', 'one-m0', 'REPLACED', 'workers', 1, '2026-12-26 09:22:30.613+00', '2026-12-26 09:22:30.613+00', '2026-12-26 09:22:30.936+00', '{"id": "9f077a28-de6f-4c08-bdb7-2baee5392c7a", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1798276950613, "writtenAt": 1798276950733}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "deletedAt": 1798276950000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1798276950735, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1798276950936, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1798276550000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1798276850000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1798276950613, "approvedBy": null, "machineUid": "c3ca7d72-8552-4930-83d9-71e47179a14f", "proposedAt": 1798276950613, "machineName": "one-m0", "replacement": {"uid": "d9cfaf59-c444-4d5e-9e72-e24900d50e88", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('ffe80448-3292-4a26-a0cd-fc9011bb8e37', 1, 'SAME', '{"kind": "SAME", "draftAt": 1798276950552, "outcome": "REPLACED", "sinceAt": 1798276550000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1798276950552, "outcomeAt": 1798276950735, "projected": false, "machineUid": "c3ca7d72-8552-4930-83d9-71e47179a14f", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replay_findings VALUES ('ffe80448-3292-4a26-a0cd-fc9011bb8e37', 2, 'SAME', '{"kind": "SAME", "draftAt": 1798276951051, "outcome": "UNRESOLVED", "sinceAt": 1798276551000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 2, "currentAt": 1798276951051, "outcomeAt": 1798276951443, "projected": false, "machineUid": "6d8d23a1-4059-4fd5-86c2-8194c7fcd88a", "clusterName": "two", "machineName": "two-m0"}');
INSERT INTO public.replays VALUES ('ffe80448-3292-4a26-a0cd-fc9011bb8e37', '{"toAt": 1798276951443, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1798276950311, "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 2, "added": 0, "later": 0, "sooner": 0, "changes": 11, "dropped": 0, "clusters": 2, "cutShort": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2026-12-26 09:22:31.453+00', '2026-12-26 09:22:31.57+00', '2026-12-26 09:22:31.577+00');
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('rules', 4);
INSERT INTO public.revisions VALUES ('clusters', 5);
INSERT INTO public.rollout_clusters VALUES ('eba1dfb9-8e94-4c89-a1c6-aac29585e51e', 2, '{"wave": 1, "state": "WAITING", "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersion": 1}');
INSERT INTO public.rollout_clusters VALUES ('eba1dfb9-8e94-4c89-a1c6-aac29585e51e', 1, '{"wave": 0, "state": "ACTIVATING", "problem": "It has not judged with the version yet.", "repairs": 0, "judgedAt": null, "clusterId": 1, "condemned": [], "activatedAt": 1798276951649, "clusterName": "one", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": 1798276951649, "troubleSinceAt": 1798276951697, "previousVersion": 1}');
INSERT INTO public.rollouts VALUES ('eba1dfb9-8e94-4c89-a1c6-aac29585e51e', 'workers', 2, '{2,1}', 'RUNNING', '{"id": "eba1dfb9-8e94-4c89-a1c6-aac29585e51e", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 waits for 1 cluster to judge with the version.", "version": 2, "startedAt": 1798276951636, "startedBy": "admin", "policyName": "workers", "previousVersion": 1}', 3, '2026-12-26 09:22:31.636+00', NULL, '2026-12-26 09:22:31.789+00', '2026-12-26 09:22:32.289+00');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 10, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 42, true);
SELECT pg_catalog.setval('public.policy_activations_id_seq', 2, true);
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
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20261225
    ADD CONSTRAINT history_20261225_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20261226
    ADD CONSTRAINT history_20261226_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (actor, key);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.instructions
    ADD CONSTRAINT instructions_pkey PRIMARY KEY (id);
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
CREATE INDEX events_alert_key_idx ON public.events USING btree (alert_key, id DESC) WHERE (alert_key IS NOT NULL);
CREATE INDEX events_alerts_idx ON public.events USING btree (id) WHERE is_alert;
CREATE INDEX events_cluster_id_id_idx ON public.events USING btree (cluster_id, id);
CREATE INDEX history_facts_idx ON ONLY public.history USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20261225_at_id_idx ON public.history_20261225 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_cluster_id_machine_uid_at_id_idx ON ONLY public.history USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20261225_cluster_id_machine_uid_at_id_idx ON public.history_20261225 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20261226_at_id_idx ON public.history_20261226 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20261226_cluster_id_machine_uid_at_id_idx ON public.history_20261226 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX holds_expires_at_idx ON public.holds USING btree (expires_at);
CREATE INDEX idempotency_keys_created_at_idx ON public.idempotency_keys USING btree (created_at);
CREATE INDEX instructions_waiting_idx ON public.instructions USING btree (created_at) WHERE (taken_at IS NULL);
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
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20261225_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20261225_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20261225_pkey;
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20261226_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20261226_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20261226_pkey;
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
