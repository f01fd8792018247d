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
CREATE TABLE public.census_reports (
    id bigint NOT NULL,
    cluster_id integer NOT NULL,
    census jsonb
);
CREATE SEQUENCE public.census_reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.census_reports_id_seq OWNED BY public.census_reports.id;
CREATE TABLE public.cluster_censuses (
    cluster_id integer NOT NULL,
    has_faults boolean NOT NULL,
    census jsonb NOT NULL
);
CREATE TABLE public.cluster_modes (
    name text NOT NULL,
    spec jsonb NOT NULL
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
    record jsonb NOT NULL,
    coverage_policy integer DEFAULT 0 NOT NULL,
    coverage_class_default integer DEFAULT 0 NOT NULL,
    coverage_guarded integer DEFAULT 0 NOT NULL,
    coverage_native integer DEFAULT 0 NOT NULL,
    coverage_exempt integer DEFAULT 0 NOT NULL,
    coverage_none integer DEFAULT 0 NOT NULL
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
    problem text,
    identity text,
    vanished_at timestamp(3) with time zone,
    own_guard boolean,
    guard boolean DEFAULT false NOT NULL,
    guard_version integer DEFAULT 0 NOT NULL,
    guard_record jsonb,
    cluster_mode_name text
);
CREATE SEQUENCE public.clusters_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.clusters_id_seq OWNED BY public.clusters.id;
CREATE TABLE public.coverage_days (
    day timestamp(3) with time zone NOT NULL,
    cluster_id integer NOT NULL,
    machines integer NOT NULL,
    covered integer NOT NULL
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
    details jsonb NOT NULL,
    reach jsonb,
    silenced boolean DEFAULT false NOT NULL,
    alert_facts jsonb
);
CREATE TABLE public.factor_tallies (
    factor text NOT NULL,
    suspect boolean NOT NULL,
    tally jsonb NOT NULL
);
CREATE TABLE public.fault_backfills (
    cluster_id integer NOT NULL,
    until_at timestamp(3) with time zone NOT NULL,
    after_uid text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.fault_labels (
    cluster_id integer NOT NULL,
    hash bigint NOT NULL,
    labels jsonb NOT NULL
);
CREATE TABLE public.faults (
    cluster_id integer NOT NULL,
    started_ms double precision NOT NULL,
    detected_ms double precision,
    lost_from_ms double precision,
    ended_ms double precision,
    labels_hash bigint,
    alert_only boolean NOT NULL,
    condemned boolean NOT NULL,
    left_to_others boolean NOT NULL,
    failure boolean NOT NULL,
    shared boolean NOT NULL,
    forgiven boolean NOT NULL,
    outcome text,
    holds text[],
    repair_ids uuid[],
    cause text NOT NULL,
    pool text,
    zone text,
    os_image text,
    policy text,
    host text NOT NULL,
    machine_uid text NOT NULL,
    machine_name text NOT NULL,
    subjects text[]
);
CREATE TABLE public.firing_alerts (
    key text NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL,
    urgency smallint NOT NULL,
    message text NOT NULL,
    cluster_id integer,
    machine_uid text,
    remediation_id uuid,
    share_of text,
    details jsonb NOT NULL,
    facts jsonb NOT NULL,
    since_at timestamp(3) with time zone NOT NULL,
    listed_at timestamp(3) with time zone,
    acknowledgement jsonb,
    snooze jsonb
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
CREATE TABLE public.history_20270103 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
    common json,
    changes json
);
CREATE TABLE public.history_20270104 (
    id bigint DEFAULT nextval('public.history_id_seq'::regclass) NOT NULL,
    cluster_id integer NOT NULL,
    machine_uid text,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    data json NOT NULL,
    common json,
    changes json
);
CREATE TABLE public.history_digests (
    day timestamp(3) with time zone NOT NULL,
    cluster_id integer NOT NULL,
    part integer NOT NULL,
    entries integer NOT NULL,
    terms text NOT NULL,
    uids text[],
    moments text[]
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
    lifted_by text,
    cluster_selector jsonb,
    zone text,
    selector jsonb,
    starts_at timestamp(3) with time zone,
    awaits_start boolean DEFAULT false NOT NULL,
    silence boolean DEFAULT false NOT NULL,
    liftable_by text DEFAULT 'OPERATOR'::text NOT NULL
);
CREATE TABLE public.idempotency_keys (
    actor text NOT NULL,
    key text NOT NULL,
    request_hash text NOT NULL,
    result jsonb NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.incident_members (
    incident_id uuid NOT NULL,
    cluster_id integer NOT NULL,
    nodes integer NOT NULL,
    failed integer NOT NULL,
    most_failed integer NOT NULL,
    joined_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.incidents (
    id uuid NOT NULL,
    kind text NOT NULL,
    factor text NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    announce_at timestamp(3) with time zone NOT NULL,
    announced boolean NOT NULL,
    ended_at timestamp(3) with time zone
);
CREATE TABLE public.installation (
    id uuid NOT NULL,
    queue_alert_firing boolean DEFAULT false NOT NULL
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
CREATE TABLE public.issuer_keys (
    source text NOT NULL,
    keys jsonb NOT NULL,
    read_at timestamp(3) with time zone NOT NULL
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
    common json NOT NULL,
    stand_in boolean DEFAULT false NOT NULL,
    topology_part jsonb,
    created_ms double precision,
    infrastructure_ready_ms double precision,
    joined_ms double precision,
    waits_for_budgets text[],
    has_inheritable_memory boolean DEFAULT false NOT NULL,
    coverage text DEFAULT 'POLICY'::text NOT NULL
);
ALTER TABLE ONLY public.machines ALTER COLUMN own SET STORAGE MAIN;
ALTER TABLE ONLY public.machines ALTER COLUMN own SET COMPRESSION lz4;
ALTER TABLE ONLY public.machines ALTER COLUMN common SET STORAGE MAIN;
ALTER TABLE ONLY public.machines ALTER COLUMN common SET COMPRESSION lz4;
CREATE TABLE public.manifest_records (
    kind text NOT NULL,
    name text NOT NULL,
    source text,
    applied_spec jsonb,
    labels jsonb NOT NULL,
    annotations jsonb NOT NULL,
    rollout jsonb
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
    archived_at timestamp(3) with time zone,
    adopted_version integer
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
    lease_expires_at timestamp(3) with time zone,
    declared_target jsonb,
    team_owned boolean DEFAULT false NOT NULL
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
    discovered_at timestamp(3) with time zone,
    guard boolean DEFAULT false NOT NULL,
    needs_watchdog boolean DEFAULT false NOT NULL,
    watchdog jsonb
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
CREATE TABLE public.rollout_policies (
    rollout_id uuid NOT NULL,
    policy_name text NOT NULL,
    version integer NOT NULL,
    versions integer[],
    under_way boolean NOT NULL
);
CREATE TABLE public.rollouts (
    id uuid NOT NULL,
    state text NOT NULL,
    record jsonb NOT NULL,
    revision integer NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    ended_at timestamp(3) with time zone,
    stepped_at timestamp(3) with time zone NOT NULL,
    next_step_at timestamp(3) with time zone
);
CREATE TABLE public.signals (
    id uuid NOT NULL,
    fingerprint text NOT NULL,
    sender text NOT NULL,
    group_hash text NOT NULL,
    name text NOT NULL,
    labels jsonb NOT NULL,
    summary text NOT NULL,
    cluster_name text,
    node_name text,
    cluster_id integer,
    machine_uid text,
    problem text,
    starts_ms double precision NOT NULL,
    ends_ms double precision,
    received_at timestamp(3) with time zone NOT NULL,
    since_at timestamp(3) with time zone NOT NULL,
    reported_at timestamp(3) with time zone NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL,
    resolved_at timestamp(3) with time zone,
    confirmed_at timestamp(3) with time zone,
    not_before_at timestamp(3) with time zone,
    revision bigint NOT NULL
);
CREATE TABLE public.silenced_alerts (
    key text NOT NULL
);
CREATE TABLE public.workers (
    id text NOT NULL,
    hostname text NOT NULL,
    started_at timestamp(3) with time zone NOT NULL,
    seen_at timestamp(3) with time zone NOT NULL,
    problem text
);
CREATE TABLE public.write_probes (
    id bigint NOT NULL,
    padding character(500) DEFAULT ''::bpchar NOT NULL
)
WITH (fillfactor='10', autovacuum_enabled='false');
CREATE SEQUENCE public.write_probes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.write_probes_id_seq OWNED BY public.write_probes.id;
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20270103 FOR VALUES FROM ('2027-01-03 00:00:00+00') TO ('2027-01-04 00:00:00+00');
ALTER TABLE ONLY public.history ATTACH PARTITION public.history_20270104 FOR VALUES FROM ('2027-01-04 00:00:00+00') TO ('2027-01-05 00:00:00+00');
ALTER TABLE ONLY public.audit_entries ALTER COLUMN id SET DEFAULT nextval('public.audit_entries_id_seq'::regclass);
ALTER TABLE ONLY public.budget_spends ALTER COLUMN id SET DEFAULT nextval('public.budget_spends_id_seq'::regclass);
ALTER TABLE ONLY public.census_reports ALTER COLUMN id SET DEFAULT nextval('public.census_reports_id_seq'::regclass);
ALTER TABLE ONLY public.clusters ALTER COLUMN id SET DEFAULT nextval('public.clusters_id_seq'::regclass);
ALTER TABLE ONLY public.history ALTER COLUMN id SET DEFAULT nextval('public.history_id_seq'::regclass);
ALTER TABLE ONLY public.policy_activations ALTER COLUMN id SET DEFAULT nextval('public.policy_activations_id_seq'::regclass);
ALTER TABLE ONLY public.receiver_deliveries ALTER COLUMN id SET DEFAULT nextval('public.receiver_deliveries_id_seq'::regclass);
ALTER TABLE ONLY public.registrations ALTER COLUMN id SET DEFAULT nextval('public.registrations_id_seq'::regclass);
ALTER TABLE ONLY public.write_probes ALTER COLUMN id SET DEFAULT nextval('public.write_probes_id_seq'::regclass);
INSERT INTO public._prisma_migrations VALUES ('29a081ea-005b-4d6c-ad13-b83510099b08', '96d7c74a0c367da5f191f866c9f3a737de25330d5384979d8fd603d83643b252', '2027-01-04 11:02:05.077366+00', '0001_initial', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('58b9bcc9-893e-40f8-9333-7951e16ef4b4', '2e51f5381ad735ac4e4f7ff8842ca58a5e794d8e05ac17c25e6019f10767594c', '2027-01-04 11:02:05.078431+00', '0002_budget_waiting', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('15ed82a2-8022-4c40-a5d6-9ff13e93b79b', '73930d8410711fad752c9db7a52157f5a31964a99760cca36dd57c55364883a5', '2027-01-04 11:02:05.079196+00', '0003_moved_clusters', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('ae07acb8-7d63-4b3b-bf9e-32bf757a6f21', '56d272fe946740f34b34fedff6c69a15dee39fcd37714e7fc0928943b05c4dae', '2027-01-04 11:02:05.082935+00', '0004_incidents', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('644f3dc5-f47c-4f20-bbb1-5e3c0231b29b', 'e681759dc29ea3f681fc84c76825c9894262c558fd39c4d52b44a1bded3e8790', '2027-01-04 11:02:05.084352+00', '0005_service_health', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('071f91a5-d419-4da9-9dbf-68f4babf1675', '295314be6e12ca1caeceb65b243018ecdd3d1be177bbfcd495807ca1379f276b', '2027-01-04 11:02:05.085409+00', '0006_issuer_keys', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('96785bbe-6652-4145-9321-fb73bc8cbe84', 'd158eb4761377c921aa7e995dff4aaad7fca0b39d5db41436f288ae3b38710a4', '2027-01-04 11:02:05.086791+00', '0007_query_columns', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('cbbfb65c-066f-44e5-8db2-f1090aed0861', 'bc638a28935d0fe700016d6185967adf9f7d5357b50fee285c1a86892df53f56', '2027-01-04 11:02:05.087642+00', '0008_guard', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('35940b72-ea22-4a3a-8a19-37d4ab0c525c', 'e9ced90fbc288f46e30daa904e80f2032ada435d88678c1e685d1a9fde856270', '2027-01-04 11:02:05.089263+00', '0009_coverage', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('40dce695-ddec-4d22-b9f1-a21c9c4152b7', '45250ceae5014cea7c59f682a27949d285f8455e63a0a10f58615f062767d4c9', '2027-01-04 11:02:05.090907+00', '0010_sources', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('364aae42-d140-4bee-9161-64645a90c70d', '4a7cef74a45d691502a359921c844587b1fc35e67788d633cfd1d1555e0fb499', '2027-01-04 11:02:05.092784+00', '0011_teams', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('1fcc2902-2427-479c-9dca-844f0a68ecb1', 'f618d8acbd3236ebb7c150611e0309dae79fada094fc99e020b5a102b23da175', '2027-01-04 11:02:05.095682+00', '0012_rollout_policies', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('76ec69af-7996-4327-822c-9233fcc1a883', 'cfe35f884fb1ea14e54596839176cb4804ff92147bbf1fcbd3d82a426eb2f207', '2027-01-04 11:02:05.098809+00', '0013_firing_alerts', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('3fbe6f7c-d7e2-4d4f-9b09-dfa21543e100', 'ddac402b94b1a3d4e01b42de0ffbf946b58a5abe2e823963b33678efb5b83eba', '2027-01-04 11:02:05.103019+00', '0014_faults', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('e9b48388-ce4d-4736-aded-ec19f64a8ae6', 'e6174def2b5fa537555ef3cb4c34f1d2a18b06cd4f9490350e762119a209231d', '2027-01-04 11:02:05.105515+00', '0015_signals', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('1d0a60c4-5ec6-40d8-8851-f2a494f4d613', '7686af4edc8e8caf0cdf1363b11a2f33751212da1f37b82fc15c33c20313975b', '2027-01-04 11:02:05.106159+00', '0016_finished_order', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('05ba1b1d-53e2-435f-b0f3-5d3e41439471', '3ae49bdd13f4aad36ed98136d7bd22538bc277942b88ad42c7409d21e6436948', '2027-01-04 11:02:05.106877+00', '0017_event_lookups', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public._prisma_migrations VALUES ('68cbbac7-59f7-4ebb-ae31-02e8855354da', 'fefb11be88aabc3c04d1e3d40c68185ce31d9ebcc7afa5a94816cd3aec227ff9', '2027-01-04 11:02:05.107902+00', '0018_history_digests', NULL, NULL, '2027-01-04 11:02:05.045929+00', 1);
INSERT INTO public.access_tokens VALUES ('0ab0c7d9-c1ca-4649-85c7-e49d74c5fe35', 'viewer', 'd1aff42a0b0ad3193c84569489d6d35a607a115eb271824de2b00dcb9e08ace5', 'VIEWER', '{"matchLabels": {"fleetmedic/cluster": "one"}}', 'admin', '2027-01-04 11:02:06.684+00', '2027-04-04 11:02:06.684+00', NULL, NULL);
INSERT INTO public.audit_entries VALUES (1, '2027-01-04 11:02:06.215+00', 'admin', 'manifestsApply', 'policy/workers', NULL, '', '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (2, '2027-01-04 11:02:06.398+00', 'admin', 'clusterRegister', 'registration/management', NULL, NULL, '{"mode": "ENFORCE", "name": "management", "labels": {}, "method": "WATCH", "server": "https://127.0.0.1:33009", "provider": "CLUSTER_API", "namespace": null, "management": true, "pollIntervalSeconds": 60}');
INSERT INTO public.audit_entries VALUES (3, '2027-01-04 11:02:06.665+00', 'admin', 'receiverCreate', 'receiver/pager', NULL, NULL, '{"kind": "WEBHOOK", "types": null, "origin": "http://127.0.0.1:46457", "paused": false, "severities": null, "clusterSelector": null}');
INSERT INTO public.audit_entries VALUES (4, '2027-01-04 11:02:06.688+00', 'admin', 'tokenCreate', 'token/viewer', NULL, NULL, '{"role": "VIEWER", "expiresAt": "2027-04-04T11:02:06.684Z", "clusterSelector": "fleetmedic/cluster=one"}');
INSERT INTO public.audit_entries VALUES (5, '2027-01-04 11:02:06.718+00', 'admin', 'manifestsApply', 'budget/fleet', NULL, '', '{}');
INSERT INTO public.audit_entries VALUES (6, '2027-01-04 11:02:06.774+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Maintenance', '{"hold": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "target": "CLUSTER", "expiresAt": "2027-01-04T12:02:06.758Z"}');
INSERT INTO public.audit_entries VALUES (7, '2027-01-04 11:02:10.101+00', 'admin', 'chainReset', 'machine/one-m3', 1, 'The image is mended', '{"machineUid": "2c87a802-9f3d-42c3-827b-48af765b3f18", "instruction": "e5e788ed-d80f-4cbe-b1bd-ed201a8427a7"}');
INSERT INTO public.audit_entries VALUES (8, '2027-01-04 11:02:10.174+00', 'admin', 'holdPlace', 'cluster/management/default/two', 2, 'Power work', '{"hold": "0481a687-31ee-4a12-8b6a-0cbdca0b2f1a", "pool": null, "zone": "zone-a", "target": "SELECTION", "expiresAt": "2027-01-05T12:02:10.161Z"}');
INSERT INTO public.audit_entries VALUES (9, '2027-01-04 11:02:10.25+00', 'admin', 'manifestsApply', 'clustermode/all', NULL, '', '{"after": {"mode": "Enforce"}, "before": null, "outcome": "CREATED"}');
INSERT INTO public.audit_entries VALUES (10, '2027-01-04 11:02:10.255+00', 'admin', 'manifestsApply', 'manifest/ClusterMode/all', NULL, '', '{"labels": {}, "source": "fleet", "rollout": null}');
INSERT INTO public.audit_entries VALUES (11, '2027-01-04 11:02:10.469+00', 'admin', 'guardEnable', 'cluster/management/default/two', 2, NULL, '{"clusters": 1, "allowNoWatchdog": true}');
INSERT INTO public.audit_entries VALUES (12, '2027-01-04 11:02:10.799+00', 'admin', 'manifestsApply', 'policy/gpu', NULL, '', '{"policy": "gpu", "outcome": "CREATED", "version": 1, "previousVersion": null}');
INSERT INTO public.audit_entries VALUES (13, '2027-01-04 11:02:10.873+00', 'admin', 'replayStart', 'replay/aaf3253c-7537-461e-94d0-0ae83de677e2', NULL, NULL, '{"policies": ["workers"]}');
INSERT INTO public.audit_entries VALUES (14, '2027-01-04 11:02:12.067+00', 'admin', 'rolloutStart', 'policy/workers', NULL, NULL, '{"version": 2, "rolloutId": "47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e", "previousVersion": 1}');
INSERT INTO public.audit_entries VALUES (15, '2027-01-04 11:02:17.35+00', 'admin', 'attentionAcknowledge', 'attention/39', 2, 'Looking into it', '{"key": "cluster/2/outage", "alert": "Outage", "message": "two: The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone. Repairs there are held. Look for a shared cause, such as the network or a load balancer."}');
INSERT INTO public.budget_spends VALUES (1, 'fleet', 1, '2027-01-04 11:02:09.796+00', '{"zone": "zone-a", "osImage": "Simulated Linux", "conditions": ["Ready=False"], "policyVersion": "workers@1", "kubernetesVersion": "v1.34.0"}');
INSERT INTO public.budgets VALUES ('fleet', '{"limit": 5, "windowSeconds": 600}', NULL, NULL, 2);
INSERT INTO public.cluster_censuses VALUES (1, false, '{"view": "fresh", "cohorts": [{"zone": "zone-b", "cloud": "simulated", "nodes": 1, "failed": false, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}, {"zone": "zone-c", "cloud": "simulated", "nodes": 1, "failed": false, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}, {"zone": "zone-a", "cloud": "simulated", "nodes": 1, "failed": false, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}], "management": "management", "failingSinceAt": 1799060526795}');
INSERT INTO public.cluster_censuses VALUES (2, true, '{"view": "fresh", "cohorts": [{"zone": "zone-a", "cloud": "simulated", "nodes": 1, "failed": true, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}, {"zone": "zone-b", "cloud": "simulated", "nodes": 1, "failed": true, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}, {"zone": "zone-c", "cloud": "simulated", "nodes": 1, "failed": true, "region": null, "zoneId": null, "osImage": "Simulated Linux", "kubeletVersion": "v1.34.0"}], "management": "management", "failingSinceAt": 1799060530854}');
INSERT INTO public.cluster_modes VALUES ('all', '{"mode": "Enforce"}');
INSERT INTO public.cluster_statuses VALUES (1, 'fresh', 3, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, '{"view": {"kind": "fresh", "sinceAt": 1799060526586}, "facts": {"paused": false, "topology": null, "mirroredChecks": [{"kind": "MachineHealthCheck", "name": "one-gpu-e434e6bd", "checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "origin": "MachineHealthCheck default/one-gpu-e434e6bd", "paused": false, "selector": {"matchLabels": {"pool": "gpu"}}, "warnings": [], "deliveredPolicy": {"name": "gpu", "version": 1}, "sharedTimeoutSeconds": null}], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1796468524000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1796468524000}, "counts": {"held": 0, "ready": 3, "byState": {"HEALTHY": 3, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 0}, "byCoverage": {"NONE": 0, "EXEMPT": 0, "NATIVE": 0, "POLICY": 3, "GUARDED": 0, "CLASS_DEFAULT": 0}}, "memory": {}, "outages": [], "problems": [], "judgedWith": {"gpu": {"sinceAt": 1799060530813, "version": 1}, "workers": {"sinceAt": 1799060532122, "version": 2}}}', 3, 0, 0, 0, 0, 0);
INSERT INTO public.cluster_statuses VALUES (2, 'fresh', 3, 3, 0, 0, 0, 0, 0, 0, 0, 0, 3, 1, '{"view": {"kind": "fresh", "sinceAt": 1799060526592}, "facts": {"paused": false, "topology": null, "mirroredChecks": [{"kind": "MachineHealthCheck", "name": "two-gpu-2c7bd514", "checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "origin": "MachineHealthCheck default/two-gpu-2c7bd514", "paused": true, "guarded": true, "selector": {"matchLabels": {"pool": "gpu"}}, "warnings": [], "deliveredPolicy": {"name": "gpu", "version": 1}, "sharedTimeoutSeconds": null}], "defaultMaxInFlight": "20%", "infrastructureReadyAt": 1796468524000, "deletedNodeOutranksGates": false, "controlPlaneInitializedAt": 1796468524000}, "counts": {"held": 3, "ready": 0, "byState": {"HEALTHY": 0, "PENDING": 0, "SKIPPED": 0, "SUSPECT": 0, "UNKNOWN": 0, "DELETING": 0, "UNCHECKED": 0, "UNHEALTHY": 3}, "byCoverage": {"NONE": 0, "EXEMPT": 0, "NATIVE": 0, "POLICY": 3, "GUARDED": 0, "CLASS_DEFAULT": 0}}, "memory": {"outages": [{"zone": null, "message": "The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.", "sinceAt": 1799060532145, "announced": true, "announceAt": 1799060537145, "thresholds": ["60%,3"]}]}, "outages": [{"zone": null, "message": "The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.", "sinceAt": 1799060532145}], "problems": [], "judgedWith": {"gpu": {"sinceAt": 1799060530813, "version": 1}, "workers": {"sinceAt": 1799060526592, "version": 1}}}', 3, 0, 0, 0, 0, 0);
INSERT INTO public.clusters VALUES (1, 1, 'f6c90fa7-74a7-4b1e-9a0e-d81351a45ddf', 'one', 'default', '{}', '{}', NULL, NULL, NULL, 1, '{"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2027-01-04 11:02:06.484+00', NULL, false, false, NULL, NULL, 2, '2027-01-04 11:02:17.366+00', NULL, NULL, NULL, NULL, false, 0, NULL, 'all');
INSERT INTO public.clusters VALUES (2, 1, 'fc2065a7-a226-4556-a0d7-13e0870dacff', 'two', 'default', '{}', '{}', NULL, NULL, NULL, 2, '{"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}', 'ENFORCE', 'WATCH', 60, '2027-01-04 11:02:06.484+00', NULL, false, false, NULL, NULL, 2, '2027-01-04 11:02:17.366+00', NULL, NULL, NULL, true, true, 1, '{"alert": null, "state": "GUARDING", "active": true, "paused": ["two-gpu-2c7bd514"], "message": "Guard has 1 check on standby.", "sinceAt": 1799060530918, "version": 1, "pausedAt": {"two-gpu-2c7bd514": [1799060530918]}, "contested": []}', 'all');
INSERT INTO public.coverage_days VALUES ('2027-01-04 00:00:00+00', 1, 3, 3);
INSERT INTO public.coverage_days VALUES ('2027-01-04 00:00:00+00', 2, 3, 3);
INSERT INTO public.event_log VALUES (1, 39, 0);
INSERT INTO public.events VALUES (1, 'POLICY_CHANGED', false, 'INFO', '2027-01-04 11:02:06.215+00', 'admin put version 1 of HealthPolicy workers in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "workers", "outcome": "CREATED", "version": 1, "previousVersion": null}', '[{}]', false, NULL);
INSERT INTO public.events VALUES (2, 'CLUSTER_CHANGED', false, 'INFO', '2027-01-04 11:02:06.398+00', 'Registration management was added by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"registration": "management"}', NULL, false, NULL);
INSERT INTO public.events VALUES (3, 'CLUSTER_ADDED', false, 'INFO', '2027-01-04 11:02:06.509+00', 'Cluster one was added.', 1, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL);
INSERT INTO public.events VALUES (4, 'CLUSTER_ADDED', false, 'INFO', '2027-01-04 11:02:06.509+00', 'Cluster two was added.', 2, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL);
INSERT INTO public.events VALUES (5, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.592+00', 'two-m0 is HEALTHY. No rule matches.', 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (6, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.592+00', 'two-m1 is HEALTHY. No rule matches.', 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', 'two-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (7, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.592+00', 'two-m2 is HEALTHY. No rule matches.', 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', 'two-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (8, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.586+00', 'one-m0 is HEALTHY. No rule matches.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (9, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.586+00', 'one-m1 is HEALTHY. No rule matches.', 1, '5a873a42-18e2-4c54-8550-6127bab972a4', 'one-m1', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (10, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:06.586+00', 'one-m2 is HEALTHY. No rule matches.', 1, '998d1949-8032-413e-bc83-8b7aedaafee0', 'one-m2', NULL, NULL, NULL, '{"to": "HEALTHY", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (11, 'BUDGET_CHANGED', false, 'INFO', '2027-01-04 11:02:06.718+00', 'admin changed RemediationBudget fleet.', NULL, NULL, NULL, NULL, NULL, NULL, '{"budget": "fleet"}', '[{}, {}]', false, NULL);
INSERT INTO public.events VALUES (12, 'HOLD_PLACED', true, 'INFO', '2027-01-04 11:02:06.758+00', 'admin held repairs of cluster two until 2027-01-04T12:02:06Z: Maintenance', 2, NULL, NULL, NULL, 'hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c', 'FIRING', '{"hold": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "target": "CLUSTER", "expiresAt": "2027-01-04T12:02:06.758Z"}', NULL, false, '{"name": "HoldInPlace", "type": "HOLD_PLACED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "INFO"}');
INSERT INTO public.events VALUES (13, 'VERDICT_CHANGED', false, 'WARNING', '2027-01-04 11:02:06.795+00', 'one-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}', NULL, false, NULL);
INSERT INTO public.events VALUES (14, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:06.795+00', 'one-m0: No brake holds its repair.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{"to": "REPAIR", "from": "NONE", "holds": []}', NULL, false, NULL);
INSERT INTO public.events VALUES (15, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:06.853+00', 'one-m0: Its repair is held. Half or more of the cluster''s Nodes of one zone, image or version have just failed. Other clusters may follow.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "REPAIR", "holds": ["INCIDENT"]}', NULL, false, NULL);
INSERT INTO public.events VALUES (16, 'REMEDIATION_STARTED', true, 'INFO', '2027-01-04 11:02:09.796+00', 'one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'dc05fa47-ff56-4160-a77d-0630fe927cfc', 'remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc', 'FIRING', '{"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}', NULL, false, '{"name": "RepairUnderWay", "node": "one-m0", "pool": "one-workers", "type": "REMEDIATION_STARTED", "zone": "zone-a", "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "machine": "one-m0", "severity": "INFO"}');
INSERT INTO public.events VALUES (17, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:09.796+00', 'one-m0: The step Replace is about to be taken.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'dc05fa47-ff56-4160-a77d-0630fe927cfc', NULL, NULL, '{"to": "REPAIR", "from": "HOLD", "holds": []}', NULL, false, NULL);
INSERT INTO public.events VALUES (18, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:09.889+00', 'one-m0 is UNHEALTHY. The Node one-m0 has been deleted.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "UNHEALTHY", "reason": "NodeDeleted"}', NULL, false, NULL);
INSERT INTO public.events VALUES (19, 'MACHINE_REMOVED', false, 'INFO', '2027-01-04 11:02:09.937+00', 'one-m0 is gone.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', NULL, NULL, NULL, '{}', NULL, false, NULL);
INSERT INTO public.events VALUES (20, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:09.938+00', 'one-m3 is PENDING. No Node has joined.', 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', 'one-m3', NULL, NULL, NULL, '{"to": "PENDING", "from": null, "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (21, 'REMEDIATION_UPDATED', false, 'INFO', '2027-01-04 11:02:09.938+00', 'one-m0: It is gone, and no replacement has appeared.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'dc05fa47-ff56-4160-a77d-0630fe927cfc', NULL, NULL, '{"step": "Replace", "state": "AWAITING_REPLACEMENT", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}', NULL, false, NULL);
INSERT INTO public.events VALUES (22, 'VERDICT_CHANGED', false, 'INFO', '2027-01-04 11:02:10.043+00', 'one-m3 is HEALTHY. No rule matches.', 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', 'one-m3', NULL, NULL, NULL, '{"to": "HEALTHY", "from": "PENDING", "reason": null}', NULL, false, NULL);
INSERT INTO public.events VALUES (23, 'REMEDIATION_CLOSED', true, 'INFO', '2027-01-04 11:02:10.043+00', 'one-m0: It was replaced by one-m3.', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'dc05fa47-ff56-4160-a77d-0630fe927cfc', 'remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc', 'RESOLVED', '{"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}', NULL, false, '{"name": "RepairUnderWay", "node": "one-m0", "pool": "one-workers", "type": "REMEDIATION_STARTED", "zone": "zone-a", "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "machine": "one-m0", "severity": "INFO"}');
INSERT INTO public.events VALUES (24, 'VERDICT_CHANGED', false, 'WARNING', '2027-01-04 11:02:10.06+00', 'two-m0 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}', NULL, false, NULL);
INSERT INTO public.events VALUES (25, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:10.06+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance.', 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD"]}', NULL, false, NULL);
INSERT INTO public.events VALUES (26, 'HOLD_SCHEDULED', false, 'INFO', '2027-01-04 11:02:10.163+00', 'admin will hold repairs of zone zone-a in cluster two from 2027-01-05T11:02:10Z until 2027-01-05T12:02:10Z, with the alerts that it explains silenced: Power work', 2, NULL, NULL, NULL, NULL, NULL, '{"hold": "0481a687-31ee-4a12-8b6a-0cbdca0b2f1a", "pool": null, "zone": "zone-a", "target": "SELECTION", "expiresAt": "2027-01-05T12:02:10.161Z"}', NULL, false, NULL);
INSERT INTO public.events VALUES (27, 'GUARD_CHANGED', false, 'INFO', '2027-01-04 11:02:10.469+00', 'Guard was turned on for cluster/management/default/two by admin.', 2, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL);
INSERT INTO public.events VALUES (28, 'GUARD_CHANGED', false, 'INFO', '2027-01-04 11:02:10.521+00', 'two: Guard is on, but it has no check to pause.', 2, NULL, NULL, NULL, NULL, NULL, '{"state": "GUARDING"}', NULL, false, NULL);
INSERT INTO public.events VALUES (29, 'POLICY_CHANGED', false, 'INFO', '2027-01-04 11:02:10.799+00', 'admin put version 1 of HealthPolicy gpu in force.', NULL, NULL, NULL, NULL, NULL, NULL, '{"policy": "gpu", "outcome": "CREATED", "version": 1, "previousVersion": null}', '[{}]', false, NULL);
INSERT INTO public.events VALUES (30, 'GUARD_CHANGED', false, 'INFO', '2027-01-04 11:02:10.922+00', 'two: Guard has 1 check on standby.', 2, NULL, NULL, NULL, NULL, NULL, '{"state": "GUARDING"}', NULL, false, NULL);
INSERT INTO public.events VALUES (31, 'ROLLOUT_PROGRESSED', false, 'INFO', '2027-01-04 11:02:12.066+00', 'Rollout of workers version 2: Started by admin.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "policies": ["workers"], "rolloutId": "47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e"}', '[{}]', false, NULL);
INSERT INTO public.events VALUES (32, 'ROLLOUT_PROGRESSED', false, 'INFO', '2027-01-04 11:02:12.066+00', 'Rollout of workers version 2: Wave 1 of 2 runs in shadow on 1 cluster.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "policies": ["workers"], "rolloutId": "47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e"}', '[{}]', false, NULL);
INSERT INTO public.events VALUES (33, 'ROLLOUT_PROGRESSED', false, 'INFO', '2027-01-04 11:02:12.078+00', 'Rollout of workers version 2: Wave 1 of 2 passed in shadow, newly condemning 0 Machines. The version is in force there.', NULL, NULL, NULL, NULL, NULL, NULL, '{"state": "RUNNING", "policy": "workers", "version": 2, "policies": ["workers"], "rolloutId": "47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e"}', '[{}]', false, NULL);
INSERT INTO public.events VALUES (34, 'VERDICT_CHANGED', false, 'WARNING', '2027-01-04 11:02:12.145+00', 'two-m1 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', 'two-m1', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}', NULL, false, NULL);
INSERT INTO public.events VALUES (35, 'VERDICT_CHANGED', false, 'WARNING', '2027-01-04 11:02:12.145+00', 'two-m2 is UNHEALTHY. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.', 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', 'two-m2', NULL, NULL, NULL, '{"to": "UNHEALTHY", "from": "HEALTHY", "reason": "UnhealthyNode"}', NULL, false, NULL);
INSERT INTO public.events VALUES (36, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:12.145+00', 'two-m0: Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.', 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', NULL, NULL, NULL, '{"to": "HOLD", "from": "HOLD", "holds": ["HELD", "CLUSTER_OUTAGE"]}', NULL, false, NULL);
INSERT INTO public.events VALUES (37, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:12.145+00', 'two-m1: Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.', 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', 'two-m1', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD", "CLUSTER_OUTAGE"]}', NULL, false, NULL);
INSERT INTO public.events VALUES (38, 'DECISION_CHANGED', false, 'INFO', '2027-01-04 11:02:12.145+00', 'two-m2: Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.', 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', 'two-m2', NULL, NULL, NULL, '{"to": "HOLD", "from": "NONE", "holds": ["HELD", "CLUSTER_OUTAGE"]}', NULL, false, NULL);
INSERT INTO public.events VALUES (39, 'OUTAGE_STARTED', true, 'CRITICAL', '2027-01-04 11:02:17.145+00', 'two: The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone. Repairs there are held. Look for a shared cause, such as the network or a load balancer.', 2, NULL, NULL, NULL, 'cluster/2/outage', 'FIRING', '{"zone": null}', NULL, false, '{"name": "Outage", "type": "OUTAGE_STARTED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "CRITICAL"}');
INSERT INTO public.factor_tallies VALUES ('["ZONE","zone-c","simulated",null]', false, '{"nodes": 2, "failed": 1, "overlap": {"[\"OS_IMAGE\",\"Simulated Linux\",null,null]": 1, "[\"KUBERNETES_VERSION\",\"v1.34.0\",null,null]": 1}, "clusters": 2, "spreadAt": 0, "downClusters": 0, "leftOutNodes": 1, "unseenFailed": 0, "leftOutFailed": 1, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('["ZONE","zone-a","simulated",null]', false, '{"nodes": 2, "failed": 1, "overlap": {"[\"OS_IMAGE\",\"Simulated Linux\",null,null]": 1, "[\"KUBERNETES_VERSION\",\"v1.34.0\",null,null]": 1}, "clusters": 2, "spreadAt": 1799060530854, "downClusters": 0, "leftOutNodes": 1, "unseenFailed": 0, "leftOutFailed": 1, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('["MANAGEMENT_CLUSTER","management",null,null]', false, '{"nodes": 0, "failed": 0, "overlap": {}, "clusters": 2, "spreadAt": 0, "downClusters": 0, "leftOutNodes": 0, "unseenFailed": 0, "leftOutFailed": 0, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('all', true, '{"nodes": 6, "failed": 3, "overlap": {}, "clusters": 2, "spreadAt": 0, "downClusters": 1, "leftOutNodes": 3, "unseenFailed": 0, "leftOutFailed": 3, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('["ZONE","zone-b","simulated",null]', false, '{"nodes": 2, "failed": 1, "overlap": {"[\"OS_IMAGE\",\"Simulated Linux\",null,null]": 1, "[\"KUBERNETES_VERSION\",\"v1.34.0\",null,null]": 1}, "clusters": 2, "spreadAt": 0, "downClusters": 0, "leftOutNodes": 1, "unseenFailed": 0, "leftOutFailed": 1, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('["OS_IMAGE","Simulated Linux",null,null]', true, '{"nodes": 6, "failed": 3, "overlap": {"[\"ZONE\",\"zone-a\",\"simulated\",null]": 1, "[\"ZONE\",\"zone-b\",\"simulated\",null]": 1, "[\"ZONE\",\"zone-c\",\"simulated\",null]": 1, "[\"KUBERNETES_VERSION\",\"v1.34.0\",null,null]": 3}, "clusters": 2, "spreadAt": 0, "downClusters": 1, "leftOutNodes": 3, "unseenFailed": 0, "leftOutFailed": 3, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.factor_tallies VALUES ('["KUBERNETES_VERSION","v1.34.0",null,null]', true, '{"nodes": 6, "failed": 3, "overlap": {"[\"ZONE\",\"zone-a\",\"simulated\",null]": 1, "[\"ZONE\",\"zone-b\",\"simulated\",null]": 1, "[\"ZONE\",\"zone-c\",\"simulated\",null]": 1, "[\"OS_IMAGE\",\"Simulated Linux\",null,null]": 3}, "clusters": 2, "spreadAt": 0, "downClusters": 1, "leftOutNodes": 3, "unseenFailed": 0, "leftOutFailed": 3, "unseenClusters": 0, "failingClusters": 0}');
INSERT INTO public.fault_labels VALUES (1, 8297073219061683211, '{"pool": "workers", "kubernetes.io/os": "linux", "fleetmedic/cluster": "one", "kubernetes.io/arch": "amd64", "fleetmedic/namespace": "default", "fleetmedic/management": "management", "topology.kubernetes.io/zone": "zone-a", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}');
INSERT INTO public.fault_labels VALUES (2, 7184118926342467550, '{"pool": "workers", "kubernetes.io/os": "linux", "fleetmedic/cluster": "two", "kubernetes.io/arch": "amd64", "fleetmedic/namespace": "default", "fleetmedic/management": "management", "topology.kubernetes.io/zone": "zone-a", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}');
INSERT INTO public.fault_labels VALUES (2, 5609635909449799385, '{"pool": "workers", "kubernetes.io/os": "linux", "fleetmedic/cluster": "two", "kubernetes.io/arch": "amd64", "fleetmedic/namespace": "default", "fleetmedic/management": "management", "topology.kubernetes.io/zone": "zone-b", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}');
INSERT INTO public.fault_labels VALUES (2, 6773210234730383954, '{"pool": "workers", "kubernetes.io/os": "linux", "fleetmedic/cluster": "two", "kubernetes.io/arch": "amd64", "fleetmedic/namespace": "default", "fleetmedic/management": "management", "topology.kubernetes.io/zone": "zone-c", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}');
INSERT INTO public.faults VALUES (1, 1799060526795, 1799060526795, 1799060526795, 1799060530043, 8297073219061683211, false, true, false, true, false, false, 'REPLACED', '{}', '{dc05fa47-ff56-4160-a77d-0630fe927cfc}', 'Ready=False', 'one-workers', 'zone-a', 'Simulated Linux', 'workers', 'simulated://one-m0', '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', '{Ready}');
INSERT INTO public.faults VALUES (2, 1799060532145, 1799060532145, 1799060532145, NULL, 5609635909449799385, false, true, false, false, true, false, NULL, '{HELD,CLUSTER_OUTAGE}', '{}', 'Ready=False', 'two-workers', 'zone-b', 'Simulated Linux', 'workers', 'simulated://two-m1', '295c4c8c-feac-4d39-aa88-f98d44b67d50', 'two-m1', '{Ready}');
INSERT INTO public.faults VALUES (2, 1799060532145, 1799060532145, 1799060532145, NULL, 6773210234730383954, false, true, false, false, true, false, NULL, '{HELD,CLUSTER_OUTAGE}', '{}', 'Ready=False', 'two-workers', 'zone-c', 'Simulated Linux', 'workers', 'simulated://two-m2', 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', 'two-m2', '{Ready}');
INSERT INTO public.faults VALUES (2, 1799060530060, 1799060530060, 1799060530060, NULL, 7184118926342467550, false, true, false, false, true, false, NULL, '{HELD,CLUSTER_OUTAGE}', '{}', 'Ready=False', 'two-workers', 'zone-a', 'Simulated Linux', 'workers', 'simulated://two-m0', '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', '{Ready}');
INSERT INTO public.firing_alerts VALUES ('hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c', 12, 'HoldInPlace', 2, 'admin held repairs of cluster two until 2027-01-04T12:02:06Z: Maintenance', 2, NULL, NULL, NULL, '{"hold": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "target": "CLUSTER", "expiresAt": "2027-01-04T12:02:06.758Z"}', '{"name": "HoldInPlace", "type": "HOLD_PLACED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "INFO"}', '2027-01-04 11:02:06.758+00', '2027-01-05 11:02:06.758+00', NULL, NULL);
INSERT INTO public.firing_alerts VALUES ('cluster/2/outage', 39, 'Outage', 0, 'two: The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone. Repairs there are held. Look for a shared cause, such as the network or a load balancer.', 2, NULL, NULL, NULL, '{"zone": null}', '{"name": "Outage", "type": "OUTAGE_STARTED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "CRITICAL"}', '2027-01-04 11:02:17.145+00', '2027-01-04 11:02:17.145+00', '{"at": 1799060537347, "actor": "admin", "reason": "Looking into it"}', NULL);
INSERT INTO public.history_20270104 VALUES (1, 2, NULL, '2027-01-04 11:02:06.592+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1799060526592},"facts":{"paused":false,"infrastructureReadyAt":1796468524000,"controlPlaneInitializedAt":1796468524000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (2, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:06.592+00', 'MACHINE', '["2655558a-e0fb-4738-99cb-8e7562716b4e","two-m0",1796468524000,1796468524000,"two-m0","zone-a",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (3, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:06.592+00', 'NODE', '["9cb718e2-13d7-423a-bb0c-47b5a089665d","two-m0",1796468524000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://two-m0",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (4, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:06.592+00', 'MACHINE', '["295c4c8c-feac-4d39-aa88-f98d44b67d50","two-m1",1796468524000,1796468524000,"two-m1","zone-b",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (5, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:06.592+00', 'NODE', '["b7987b24-3e43-4d77-bf8b-b177c1309541","two-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://two-m1",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (6, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:06.592+00', 'MACHINE', '["a277b463-c0ce-4a26-bd91-83bd19cc9fbe","two-m2",1796468524000,1796468524000,"two-m2","zone-c",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (7, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:06.592+00', 'NODE', '["946122f7-6652-4b6b-b7a1-d21ed28cb13a","two-m2",1796468524000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://two-m2",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (8, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:06.592+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526592,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (9, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:06.592+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526592,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (10, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:06.592+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526592,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (11, 1, NULL, '2027-01-04 11:02:06.586+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1799060526586},"facts":{"paused":false,"infrastructureReadyAt":1796468524000,"controlPlaneInitializedAt":1796468524000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (12, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.586+00', 'MACHINE', '["5656ae91-53db-474c-884d-62b43c894f1d","one-m0",1796468524000,1796468524000,"one-m0","zone-a",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (13, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.586+00', 'NODE', '["7f3ac735-7756-440c-b31d-fed6f8d34f53","one-m0",1796468524000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://one-m0",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (14, 1, '5a873a42-18e2-4c54-8550-6127bab972a4', '2027-01-04 11:02:06.586+00', 'MACHINE', '["5a873a42-18e2-4c54-8550-6127bab972a4","one-m1",1796468524000,1796468524000,"one-m1","zone-b",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (15, 1, '5a873a42-18e2-4c54-8550-6127bab972a4', '2027-01-04 11:02:06.586+00', 'NODE', '["a83d7247-8a22-4e16-8f53-34abae6863ec","one-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://one-m1",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (16, 1, '998d1949-8032-413e-bc83-8b7aedaafee0', '2027-01-04 11:02:06.586+00', 'MACHINE', '["998d1949-8032-413e-bc83-8b7aedaafee0","one-m2",1796468524000,1796468524000,"one-m2","zone-c",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (17, 1, '998d1949-8032-413e-bc83-8b7aedaafee0', '2027-01-04 11:02:06.586+00', 'NODE', '["402b6f94-e707-417e-93a9-e4690beb7e34","one-m2",1796468524000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://one-m2",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (18, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.586+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526586,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (19, 1, '5a873a42-18e2-4c54-8550-6127bab972a4', '2027-01-04 11:02:06.586+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526586,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (20, 1, '998d1949-8032-413e-bc83-8b7aedaafee0', '2027-01-04 11:02:06.586+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526586,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (21, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.795+00', 'NODE', '["7f3ac735-7756-440c-b31d-fed6f8d34f53","one-m0",1796468524000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060126000],"simulated://one-m0",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20270104 VALUES (22, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.795+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060526795,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060126000,"timeoutSeconds":300,"deadlineAt":1799060426000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (23, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.795+00', 'DECISION', '{"action":"REPAIR","message":"No brake holds its repair.","holds":[],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (26, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.834+00', 'MACHINE', '["5656ae91-53db-474c-884d-62b43c894f1d","one-m0",1796468524000,1796468524000,"one-m0","zone-a",[1796468524000,1796468524000,1799060529000,1796468524000,1796468524000,1796468524000,1799060529000,1796468524000,1796468524000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","WaitingForRemediation","Waiting for remediation"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"handOver":{"ours":true,"progress":"waiting","reason":"WaitingForRemediation","message":"Waiting for remediation"}}]', '[{"field":"condition","name":"HealthCheckSucceeded","from":null,"to":"False"},{"field":"condition","name":"OwnerRemediated","from":null,"to":"False"},{"field":"other","name":"handOver","from":null,"to":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)"}]');
INSERT INTO public.history_20270104 VALUES (27, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.836+00', 'MACHINE', '["5656ae91-53db-474c-884d-62b43c894f1d","one-m0",1796468524000,1796468524000,"one-m0","zone-a",[1796468524000,1796468524000,1799060529000,1796468524000,1796468524000,1796468524000,1799060529000,1796468524000,1796468524000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1799060529000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}]', '[{"field":"other","name":"OwnerRemediated.reason","from":"WaitingForRemediation","to":"MachineDeleting"},{"field":"other","name":"OwnerRemediated.message","from":"Waiting for remediation","to":"Machine is deleting"},{"field":"other","name":"handOver","from":"by Fleetmedic, waiting for its owner (WaitingForRemediation: Waiting for remediation)","to":"by Fleetmedic, its owner is acting (MachineDeleting: The Machine is being deleted.)"},{"field":"other","name":"deletingSince","from":null,"to":"2027-01-04T11:02:09Z"}]');
INSERT INTO public.history_20270104 VALUES (28, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.837+00', 'DECISION', '{"action":"REPAIR","message":"Its owner is deleting it, and reports \"The Machine is being deleted.\".","holds":[],"steps":[{"action":"Replace"}],"remediationId":"dc05fa47-ff56-4160-a77d-0630fe927cfc"}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (39, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:10.059+00', 'NODE', '["9cb718e2-13d7-423a-bb0c-47b5a089665d","two-m0",1796468524000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060130000],"simulated://two-m0",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20270104 VALUES (24, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:06.853+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. Half or more of the cluster''s Nodes of one zone, image or version have just failed. Other clusters may follow.","holds":[{"code":"INCIDENT","message":"Half or more of the cluster''s Nodes of one zone, image or version have just failed. Other clusters may follow.","untilAt":1799060529795,"endsWhen":"Other clusters have had a few seconds to report the same."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (25, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.796+00', 'DECISION', '{"action":"REPAIR","message":"The step Replace is about to be taken.","holds":[],"steps":[{"action":"Replace"}],"remediationId":"dc05fa47-ff56-4160-a77d-0630fe927cfc"}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (29, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.889+00', 'NODE', 'null', '"deleted"', '[{"field":"presence","name":"Node","from":"present","to":"deleted"}]');
INSERT INTO public.history_20270104 VALUES (30, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.889+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"NodeDeleted","message":"The Node one-m0 has been deleted.","sinceAt":1799060526795,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"NodeDeleted","deadlineAt":null,"findings":[{"kind":"NODE_DELETED","rule":"Node deleted","subject":null,"message":"The Node one-m0 has been deleted.","sinceAt":null,"timeoutSeconds":0,"deadlineAt":null,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (31, 1, '5656ae91-53db-474c-884d-62b43c894f1d', '2027-01-04 11:02:09.937+00', 'MACHINE', 'null', NULL, '[{"field":"presence","name":"Machine","from":"present","to":null}]');
INSERT INTO public.history_20270104 VALUES (32, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:09.938+00', 'MACHINE', '["2c87a802-9f3d-42c3-827b-48af765b3f18","one-m3",1799060529000,1799060529000,null,"zone-a",[1799060529000,1799060529000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"presence","name":"Machine","from":null,"to":"present"}]');
INSERT INTO public.history_20270104 VALUES (33, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:09.938+00', 'NODE', 'null', '"awaited"', '[{"field":"presence","name":"Node","from":null,"to":"awaited"}]');
INSERT INTO public.history_20270104 VALUES (34, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:09.938+00', 'VERDICT', '{"state":"PENDING","reason":null,"message":"No Node has joined.","sinceAt":1799060529938,"deadlineAt":1799061129000,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"PENDING","reason":null,"deadlineAt":1799061129000,"findings":[{"kind":"NODE_STARTUP","rule":"Node start-up","subject":null,"message":"No Node has joined.","sinceAt":1799060529000,"timeoutSeconds":600,"deadlineAt":1799061129000,"fired":false,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (35, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:10.043+00', 'MACHINE', '["2c87a802-9f3d-42c3-827b-48af765b3f18","one-m3",1799060529000,1799060529000,null,"zone-a",[1799060529000,1799060529000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"pairingDoubt":"The Node one-m3 has its provider ID, but the Machine does not name that Node."}]', '[{"field":"other","name":"pairingDoubt","from":null,"to":"The Node one-m3 has its provider ID, but the Machine does not name that Node."}]');
INSERT INTO public.history_20270104 VALUES (36, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:10.043+00', 'MACHINE', '["2c87a802-9f3d-42c3-827b-48af765b3f18","one-m3",1799060529000,1799060529000,"one-m3","zone-a",[1799060530000,1799060529000,1799060529000,1799060530000,1799060530000,1799060530000,1799060530000]]', '[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}]', '[{"field":"condition","name":"Available","from":null,"to":"True"},{"field":"condition","name":"NodeHealthy","from":null,"to":"True"},{"field":"condition","name":"NodeReady","from":null,"to":"True"},{"field":"condition","name":"Ready","from":null,"to":"True"},{"field":"condition","name":"UpToDate","from":null,"to":"True"},{"field":"other","name":"nodeName","from":null,"to":"one-m3"},{"field":"other","name":"pairingDoubt","from":"The Node one-m3 has its provider ID, but the Machine does not name that Node.","to":null}]');
INSERT INTO public.history_20270104 VALUES (37, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:10.043+00', 'NODE', '["54e7703d-799c-4a68-8b0c-dd7cd74e0ffd","one-m3",1799060530000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1799060530000,1799060530000,1799060530000,1799060530000,1799060530000,1799060530000],"simulated://one-m3",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"presence","name":"Node","from":"awaited","to":"present"}]');
INSERT INTO public.history_20270104 VALUES (38, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:10.043+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060530043,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (40, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:10.06+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060530060,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060130000,"timeoutSeconds":300,"deadlineAt":1799060430000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (41, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:10.06+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (42, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:10.287+00', 'NODE', '["b7987b24-3e43-4d77-bf8b-b177c1309541","two-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://two-m1",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{"alerts":[{"name":"GpuHot","labels":{"node":"two-m1","cluster":"two","alertname":"GpuHot"},"summary":"","sinceAt":1799060530204}]}]', '[{"field":"alert","name":"GpuHot","from":null,"to":"firing"}]');
INSERT INTO public.history_20270104 VALUES (43, 1, NULL, '2027-01-04 11:02:10.842+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1799060526586},"facts":{"paused":false,"infrastructureReadyAt":1796468524000,"controlPlaneInitializedAt":1796468524000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[{"kind":"MachineHealthCheck","name":"one-gpu-e434e6bd","origin":"MachineHealthCheck default/one-gpu-e434e6bd","selector":{"matchLabels":{"pool":"gpu"}},"paused":false,"sharedTimeoutSeconds":null,"deliveredPolicy":{"name":"gpu","version":1},"warnings":[],"checks":{"unhealthyNodeConditions":[{"type":"Ready","status":"False","timeoutSeconds":300},{"type":"Ready","status":"Unknown","timeoutSeconds":300}]}}]},"labels":{"fleetmedic/cluster":"one","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (44, 2, NULL, '2027-01-04 11:02:10.85+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1799060526592},"facts":{"paused":false,"infrastructureReadyAt":1796468524000,"controlPlaneInitializedAt":1796468524000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[{"kind":"MachineHealthCheck","name":"two-gpu-2c7bd514","origin":"MachineHealthCheck default/two-gpu-2c7bd514","selector":{"matchLabels":{"pool":"gpu"}},"paused":false,"sharedTimeoutSeconds":null,"deliveredPolicy":{"name":"gpu","version":1},"warnings":[],"checks":{"unhealthyNodeConditions":[{"type":"Ready","status":"False","timeoutSeconds":300},{"type":"Ready","status":"Unknown","timeoutSeconds":300}]}}]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (45, 2, NULL, '2027-01-04 11:02:10.893+00', 'CLUSTER', '{"view":{"kind":"fresh","sinceAt":1799060526592},"facts":{"paused":false,"infrastructureReadyAt":1796468524000,"controlPlaneInitializedAt":1796468524000,"deletedNodeOutranksGates":false,"defaultMaxInFlight":"20%","topology":null,"mirroredChecks":[{"kind":"MachineHealthCheck","name":"two-gpu-2c7bd514","origin":"MachineHealthCheck default/two-gpu-2c7bd514","selector":{"matchLabels":{"pool":"gpu"}},"paused":true,"sharedTimeoutSeconds":null,"deliveredPolicy":{"name":"gpu","version":1},"warnings":[],"checks":{"unhealthyNodeConditions":[{"type":"Ready","status":"False","timeoutSeconds":300},{"type":"Ready","status":"Unknown","timeoutSeconds":300}]},"guarded":true}]},"labels":{"fleetmedic/cluster":"two","fleetmedic/namespace":"default","fleetmedic/management":"management"}}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (46, 1, '5a873a42-18e2-4c54-8550-6127bab972a4', '2027-01-04 11:02:12.122+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526586,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (47, 1, '998d1949-8032-413e-bc83-8b7aedaafee0', '2027-01-04 11:02:12.122+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060526586,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (48, 1, '2c87a802-9f3d-42c3-827b-48af765b3f18', '2027-01-04 11:02:12.122+00', 'VERDICT', '{"state":"HEALTHY","reason":null,"message":"No rule matches.","sinceAt":1799060530043,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (49, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:12.144+00', 'NODE', '["b7987b24-3e43-4d77-bf8b-b177c1309541","two-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060132000],"simulated://two-m1",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{"alerts":[{"name":"GpuHot","labels":{"node":"two-m1","cluster":"two","alertname":"GpuHot"},"summary":"","sinceAt":1799060530204}]}]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20270104 VALUES (50, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:12.145+00', 'NODE', '["946122f7-6652-4b6b-b7a1-d21ed28cb13a","two-m2",1796468524000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060132000],"simulated://two-m2",null,null]', '[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}]', '[{"field":"condition","name":"Ready","from":"True","to":"False"}]');
INSERT INTO public.history_20270104 VALUES (51, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:12.145+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060532145,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060132000,"timeoutSeconds":300,"deadlineAt":1799060432000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (52, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:12.145+00', 'VERDICT', '{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060532145,"deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060132000,"timeoutSeconds":300,"deadlineAt":1799060432000,"fired":true,"alertOnly":false}],"warnings":[]}]}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (53, 2, '2655558a-e0fb-4738-99cb-8e7562716b4e', '2027-01-04 11:02:12.145+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (54, 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', '2027-01-04 11:02:12.145+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_20270104 VALUES (55, 2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', '2027-01-04 11:02:12.145+00', 'DECISION', '{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}', NULL, NULL);
INSERT INTO public.history_digests VALUES ('2027-01-04 00:00:00+00', 1, 0, 32, '[[{"kind":"conditions","on":"MACHINE","readings":[["BootstrapConfigReady","True"],["InfrastructureReady","True"]]},{"kind":"conditions","on":"MACHINE","readings":[["Available","True"],["BootstrapConfigReady","True"],["InfrastructureReady","True"],["NodeHealthy","True"],["NodeReady","True"],["Ready","True"],["UpToDate","True"]]},{"kind":"conditions","on":"NODE","readings":[["DiskPressure","False"],["KernelDeadlock","False"],["MemoryPressure","False"],["PIDPressure","False"],["ReadonlyFilesystem","False"],["Ready","True"]]},{"kind":"conditions","on":"NODE","readings":[["DiskPressure","False"],["KernelDeadlock","False"],["MemoryPressure","False"],["PIDPressure","False"],["ReadonlyFilesystem","False"],["Ready","False"]]},{"kind":"condemned","types":["Ready"]},{"kind":"conditions","on":"MACHINE","readings":[["Available","True"],["BootstrapConfigReady","True"],["HealthCheckSucceeded","False"],["InfrastructureReady","True"],["NodeHealthy","True"],["NodeReady","True"],["OwnerRemediated","False"],["Ready","True"],["UpToDate","True"]]},{"kind":"removed"},{"kind":"nodeGone"},{"kind":"condemned","types":[]}],[1799060529000,1799060530000,1796468524000,1799060126000]]', '{2c87a802-9f3d-42c3-827b-48af765b3f18,5656ae91-53db-474c-884d-62b43c894f1d,5a873a42-18e2-4c54-8550-6127bab972a4,998d1949-8032-413e-bc83-8b7aedaafee0}', '{"[39729938,0,0,0,39730043,0,0,0,39730043,1,1,0,0,1,1,1,1,39730043,2,1,1,1,1,1,1]","[39726586,1,2,2,2,2,2,2,2,39726586,2,2,2,2,2,2,2,39726795,3,2,2,2,2,2,3,39726795,4,39729834,5,2,2,0,2,2,2,0,2,2,39729836,6,39729889,7,39729889,8,39729937,6]","[39726586,1,2,2,2,2,2,2,2,39726586,2,2,2,2,2,2,2]","[39726586,1,2,2,2,2,2,2,2,39726586,2,2,2,2,2,2,2]"}');
INSERT INTO public.history_digests VALUES ('2027-01-04 00:00:00+00', 2, 0, 23, '[[{"kind":"conditions","on":"MACHINE","readings":[["Available","True"],["BootstrapConfigReady","True"],["InfrastructureReady","True"],["NodeHealthy","True"],["NodeReady","True"],["Ready","True"],["UpToDate","True"]]},{"kind":"conditions","on":"NODE","readings":[["DiskPressure","False"],["KernelDeadlock","False"],["MemoryPressure","False"],["PIDPressure","False"],["ReadonlyFilesystem","False"],["Ready","True"]]},{"kind":"conditions","on":"NODE","readings":[["DiskPressure","False"],["KernelDeadlock","False"],["MemoryPressure","False"],["PIDPressure","False"],["ReadonlyFilesystem","False"],["Ready","False"]]},{"kind":"condemned","types":["Ready"]}],[1796468524000,1799060130000,1799060132000]]', '{2655558a-e0fb-4738-99cb-8e7562716b4e,295c4c8c-feac-4d39-aa88-f98d44b67d50,a277b463-c0ce-4a26-bd91-83bd19cc9fbe}', '{"[39726592,0,0,0,0,0,0,0,0,39726592,1,0,0,0,0,0,0,39730059,2,0,0,0,0,0,1,39730060,3]","[39726592,0,0,0,0,0,0,0,0,39726592,1,0,0,0,0,0,0,39730287,1,0,0,0,0,0,0,39732144,2,0,0,0,0,0,2,39732145,3]","[39726592,0,0,0,0,0,0,0,0,39726592,1,0,0,0,0,0,0,39732145,2,0,0,0,0,0,2,39732145,3]"}');
INSERT INTO public.holds VALUES ('e8aa7afd-e2bf-41ae-8158-6ffca853a79c', 2, NULL, NULL, 'admin', 'Maintenance', '2027-01-04 11:02:06.758+00', '2027-01-04 12:02:06.758+00', NULL, NULL, NULL, NULL, NULL, NULL, false, false, 'FLEET_ADMIN');
INSERT INTO public.holds VALUES ('0481a687-31ee-4a12-8b6a-0cbdca0b2f1a', 2, NULL, NULL, 'admin', 'Power work', '2027-01-04 11:02:10.163+00', '2027-01-05 12:02:10.161+00', NULL, NULL, NULL, 'zone-a', NULL, '2027-01-05 11:02:10.161+00', true, true, 'FLEET_ADMIN');
INSERT INTO public.idempotency_keys VALUES ('admin', 'hold', '20451b85b920b1dca29f66f3fedb7ecce7e3c99ba9cd09c3f0ff32820fac5f64', '{"hold": {"id": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "zone": null, "actor": "admin", "active": true, "reason": "Maintenance", "target": "CLUSTER", "silence": false, "liftedAt": null, "liftedBy": null, "selector": null, "startsAt": 1799060526758, "clusterId": 2, "createdAt": 1799060526758, "expiresAt": 1799064126758, "liftableBy": "FLEET_ADMIN", "machineUid": null, "awaitsStart": false, "clusterSelector": null}, "warnings": []}', '2027-01-04 11:02:06.755+00');
INSERT INTO public.installation VALUES ('ac339790-b2f1-436a-8b2b-05e2257b2806', false);
INSERT INTO public.instructions VALUES ('e5e788ed-d80f-4cbe-b1bd-ed201a8427a7', 1, '{"id": "e5e788ed-d80f-4cbe-b1bd-ed201a8427a7", "kind": "RESET_CHAIN", "actor": "admin", "reason": "The image is mended", "machineUid": "2c87a802-9f3d-42c3-827b-48af765b3f18"}', '2027-01-04 11:02:10.097+00', '2027-01-04 11:02:10.111+00', NULL, NULL);
INSERT INTO public.key_check VALUES (1, 'v1.928d8f0c718ff3f9.ULCjRPB-qI5v2UtgsowbJ1xrwKNeMURAJQ33Fr-j6owFeSd1F-k');
INSERT INTO public.machines VALUES (2, '2655558a-e0fb-4738-99cb-8e7562716b4e', 'two-m0', 'two-m0', 'two-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD,CLUSTER_OUTAGE}', 'workers', 1, NULL, '[["2655558a-e0fb-4738-99cb-8e7562716b4e","two-m0",1796468524000,1796468524000,"two-m0","zone-a",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]],["9cb718e2-13d7-423a-bb0c-47b5a089665d","two-m0",1796468524000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m0","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060130000],"simulated://two-m0",null,null],1799060530060,{"condemnedAt":1799060530060}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060130000,"timeoutSeconds":300,"deadlineAt":1799060430000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (2, 'a277b463-c0ce-4a26-bd91-83bd19cc9fbe', 'two-m2', 'two-m2', 'two-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD,CLUSTER_OUTAGE}', 'workers', 1, NULL, '[["a277b463-c0ce-4a26-bd91-83bd19cc9fbe","two-m2",1796468524000,1796468524000,"two-m2","zone-c",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]],["946122f7-6652-4b6b-b7a1-d21ed28cb13a","two-m2",1796468524000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060132000],"simulated://two-m2",null,null],1799060532145,{"condemnedAt":1799060532145}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060132000,"timeoutSeconds":300,"deadlineAt":1799060432000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'one-m0', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'REPAIR', '{}', 'workers', 1, '2027-01-04 11:02:09.937+00', '[["5656ae91-53db-474c-884d-62b43c894f1d","one-m0",1796468524000,1796468524000,"one-m0","zone-a",[1796468524000,1796468524000,1799060529000,1796468524000,1796468524000,1796468524000,1799060529000,1796468524000,1796468524000]],null,1799060526795,{"condemnedAt":1799060526795,"nodeTraits":{"cloud":"simulated","region":null,"zone":"zone-a","zoneId":null,"osImage":"Simulated Linux","kubeletVersion":"v1.34.0"},"zone":"zone-a","host":"simulated://one-m0"}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["HealthCheckSucceeded","False","MarkedByFleetmedic","Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy."],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["OwnerRemediated","False","MachineDeleting","Machine is deleting"],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{"deletingSince":1799060529000,"handOver":{"ours":true,"progress":"acting","reason":"MachineDeleting","message":"The Machine is being deleted."}}],"deleted",{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060126000,"timeoutSeconds":300,"deadlineAt":1799060426000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"The Machine is being deleted. Machine condition HealthCheckSucceeded is False (MarkedByFleetmedic): Fleetmedic: Node condition Ready is False (KubeletNotReady): PLEG is not healthy. Its Node has been deleted."},{"action":"REPAIR","message":"Its owner is deleting it, and reports \"The Machine is being deleted.\".","holds":[],"steps":[{"action":"Replace"}],"remediationId":"dc05fa47-ff56-4160-a77d-0630fe927cfc"}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', 'two-m1', 'two-m1', 'two-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "two", "cluster.x-k8s.io/deployment-name": "two-workers"}', 'UNHEALTHY', 0, 'UnhealthyNode', false, 'HOLD', '{HELD,CLUSTER_OUTAGE}', 'workers', 1, NULL, '[["295c4c8c-feac-4d39-aa88-f98d44b67d50","two-m1",1796468524000,1796468524000,"two-m1","zone-b",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]],["b7987b24-3e43-4d77-bf8b-b177c1309541","two-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"two-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1799060132000],"simulated://two-m1",null,null],1799060532145,{"condemnedAt":1799060532145}]', '[[false,null,"default","two-workers",{"cluster.x-k8s.io/cluster-name":"two","cluster.x-k8s.io/deployment-name":"two-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"two-workers","description":"MachineSet two-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","False","KubeletNotReady","PLEG is not healthy"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{"alerts":[{"name":"GpuHot","labels":{"node":"two-m1","cluster":"two","alertname":"GpuHot"},"summary":"","sinceAt":1799060530204}]}],{"state":"UNHEALTHY","reason":"UnhealthyNode","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":1,"origin":"HealthPolicy workers, version 1"},"state":"UNHEALTHY","reason":"UnhealthyNode","deadlineAt":null,"findings":[{"kind":"NODE_CONDITION","rule":"Ready=False","subject":"Ready","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy.","sinceAt":1799060132000,"timeoutSeconds":300,"deadlineAt":1799060432000,"fired":true,"alertOnly":false}],"warnings":[]}]},{"status":"False","message":"Node condition Ready is False (KubeletNotReady): PLEG is not healthy."},{"action":"HOLD","message":"Its repair is held. admin holds this cluster: Maintenance. The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","holds":[{"code":"HELD","message":"admin holds this cluster: Maintenance.","untilAt":1799064126758,"endsWhen":"The hold expires or is lifted."},{"code":"CLUSTER_OUTAGE","message":"The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone.","untilAt":null,"endsWhen":"The outage ends, and then its timeouts run afresh."}],"steps":[{"action":"Replace"}],"remediationId":null}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (1, '5a873a42-18e2-4c54-8550-6127bab972a4', 'one-m1', 'one-m1', 'one-workers', 'zone-b', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["5a873a42-18e2-4c54-8550-6127bab972a4","one-m1",1796468524000,1796468524000,"one-m1","zone-b",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]],["a83d7247-8a22-4e16-8f53-34abae6863ec","one-m1",1796468524000,"zone-b",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m1","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-b"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://one-m1",null,null],1799060526586,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (1, '998d1949-8032-413e-bc83-8b7aedaafee0', 'one-m2', 'one-m2', 'one-workers', 'zone-c', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["998d1949-8032-413e-bc83-8b7aedaafee0","one-m2",1796468524000,1796468524000,"one-m2","zone-c",[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000]],["402b6f94-e707-417e-93a9-e4690beb7e34","one-m2",1796468524000,"zone-c",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m2","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-c"},[1796468524000,1796468524000,1796468524000,1796468524000,1796468524000,1796468524000],"simulated://one-m2",null,null],1799060526586,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]', false, NULL, 1796468524000, 1796468524000, 1796468524000, '{}', false, 'POLICY');
INSERT INTO public.machines VALUES (1, '2c87a802-9f3d-42c3-827b-48af765b3f18', 'one-m3', 'one-m3', 'one-workers', 'zone-a', '{"pool": "workers", "cluster.x-k8s.io/cluster-name": "one", "cluster.x-k8s.io/deployment-name": "one-workers"}', 'HEALTHY', 5, NULL, true, 'NONE', '{}', 'workers', 2, NULL, '[["2c87a802-9f3d-42c3-827b-48af765b3f18","one-m3",1799060529000,1799060529000,"one-m3","zone-a",[1799060530000,1799060529000,1799060529000,1799060530000,1799060530000,1799060530000,1799060530000]],["54e7703d-799c-4a68-8b0c-dd7cd74e0ffd","one-m3",1799060530000,"zone-a",{"kubernetes.io/arch":"amd64","kubernetes.io/hostname":"one-m3","kubernetes.io/os":"linux","topology.kubernetes.io/zone":"zone-a"},[1799060530000,1799060530000,1799060530000,1799060530000,1799060530000,1799060530000],"simulated://one-m3",null,null],1799060530043,{}]', '[[false,null,"default","one-workers",{"cluster.x-k8s.io/cluster-name":"one","cluster.x-k8s.io/deployment-name":"one-workers","pool":"workers"},[["Available","True","Available",""],["BootstrapConfigReady","True","BootstrapConfigReady",""],["InfrastructureReady","True","InfrastructureReady",""],["NodeHealthy","True","NodeHealthy",""],["NodeReady","True","NodeReady",""],["Ready","True","Ready",""],["UpToDate","True","UpToDate",""]],[["BootstrapConfigReady","Positive",false],["InfrastructureReady","Positive",false],["HealthCheckSucceeded","Positive",true],["Deleting","Negative",true],["Updating","Negative",true]],{"kind":"owner","ownerKind":"MachineSet","ownerName":"one-workers","description":"MachineSet one-workers replaces this Machine once it is handed over."},null,"v1.34.0",{}],[[["DiskPressure","False","KubeletHasNoDiskPressure","kubelet has no disk pressure"],["KernelDeadlock","False","KernelHasNoDeadlock","kernel has no deadlock"],["MemoryPressure","False","KubeletHasSufficientMemory","kubelet has sufficient memory available"],["PIDPressure","False","KubeletHasSufficientPID","kubelet has sufficient PID available"],["ReadonlyFilesystem","False","FilesystemIsNotReadOnly","Filesystem is not read-only"],["Ready","True","KubeletReady","kubelet is posting ready status"]],[],false,"v1.34.0","Simulated Linux",null,"simulated",{}],{"state":"HEALTHY","reason":null,"message":"No rule matches.","deadlineAt":null,"checks":[{"source":{"kind":"policy","name":"workers","version":2,"origin":"HealthPolicy workers, version 2"},"state":"HEALTHY","reason":null,"deadlineAt":null,"findings":[],"warnings":[]}]},{"status":"True","message":"The Machine and its Node are ready."},{"action":"NONE","message":"No repair is needed.","holds":[],"steps":[],"remediationId":null}]', false, NULL, 1799060529000, 1799060529000, 1799060530000, '{}', false, 'POLICY');
INSERT INTO public.manifest_records VALUES ('ClusterMode', 'all', 'fleet', '{"mode": "Enforce"}', '{}', '{}', NULL);
INSERT INTO public.native_deliveries VALUES ('gpu', 1, 1, 1, 'DELIVERED', 'MachineHealthCheck default/one-gpu-e434e6bd carries it.', true, false, '2027-01-04 11:02:10.845+00');
INSERT INTO public.native_deliveries VALUES ('gpu', 2, 1, 1, 'DELIVERED', 'MachineHealthCheck default/two-gpu-2c7bd514 carries it.', true, false, '2027-01-04 11:02:10.85+00');
INSERT INTO public.policies VALUES ('gpu', 1, 1, '2027-01-04 11:02:10.505+00', NULL, NULL);
INSERT INTO public.policies VALUES ('workers', 2, 1, '2027-01-04 11:02:06.201+00', NULL, NULL);
INSERT INTO public.policy_activations VALUES (1, 'workers', 1);
INSERT INTO public.policy_activations VALUES (2, 'gpu', 1);
INSERT INTO public.policy_pins VALUES ('workers', 1, 2);
INSERT INTO public.policy_versions VALUES ('workers', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2027-01-04 11:02:06.201+00');
INSERT INTO public.policy_versions VALUES ('gpu', 1, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "delivery": "Native", "selector": {"matchLabels": {"pool": "gpu"}}, "remediation": {}}', 'admin', '', '2027-01-04 11:02:10.505+00');
INSERT INTO public.policy_versions VALUES ('workers', 2, '{"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}', 'admin', '', '2027-01-04 11:02:12.06+00');
INSERT INTO public.receiver_alerts VALUES ('069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c', '{"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "status": "FIRING"}, "facts": {"name": "HoldInPlace", "type": "HOLD_PLACED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "INFO"}, "reach": null, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "target": "CLUSTER", "expiresAt": "2027-01-04T12:02:06.758Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2027-01-04T12:02:06Z: Maintenance", "severity": "INFO", "silenced": false, "clusterId": 2, "occurredAt": 1799060526758, "remediationId": null}');
INSERT INTO public.receiver_alerts VALUES ('069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'cluster/2/outage', '{"id": 39, "type": "OUTAGE_STARTED", "alert": {"key": "cluster/2/outage", "status": "FIRING"}, "facts": {"name": "Outage", "type": "OUTAGE_STARTED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "CRITICAL"}, "reach": null, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"zone": null}, "isAlert": true, "machine": null, "message": "two: The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone. Repairs there are held. Look for a shared cause, such as the network or a load balancer.", "severity": "CRITICAL", "silenced": false, "clusterId": 2, "occurredAt": 1799060537145, "remediationId": null}');
INSERT INTO public.receiver_deliveries VALUES (1, '069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c', '{"event": {"id": 12, "type": "HOLD_PLACED", "alert": {"key": "hold/e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "status": "FIRING"}, "facts": {"name": "HoldInPlace", "type": "HOLD_PLACED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "INFO"}, "reach": null, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"hold": "e8aa7afd-e2bf-41ae-8158-6ffca853a79c", "pool": null, "target": "CLUSTER", "expiresAt": "2027-01-04T12:02:06.758Z"}, "isAlert": true, "machine": null, "message": "admin held repairs of cluster two until 2027-01-04T12:02:06Z: Maintenance", "severity": "INFO", "silenced": false, "clusterId": 2, "occurredAt": 1799060526758, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2027-01-04 11:02:06.813+00', '2027-01-04 11:02:06.848+00');
INSERT INTO public.receiver_deliveries VALUES (2, '069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc', '{"event": {"id": 16, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc", "status": "FIRING"}, "facts": {"name": "RepairUnderWay", "node": "one-m0", "pool": "one-workers", "type": "REMEDIATION_STARTED", "zone": "zone-a", "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "machine": "one-m0", "severity": "INFO"}, "reach": null, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "5656ae91-53db-474c-884d-62b43c894f1d", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "INFO", "silenced": false, "clusterId": 1, "occurredAt": 1799060529796, "remediationId": "dc05fa47-ff56-4160-a77d-0630fe927cfc"}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2027-01-04 11:02:09.822+00', '2027-01-04 11:02:09.846+00');
INSERT INTO public.receiver_deliveries VALUES (3, '069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc', '{"event": {"id": 23, "type": "REMEDIATION_CLOSED", "alert": {"key": "remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc", "status": "RESOLVED"}, "facts": {"name": "RepairUnderWay", "node": "one-m0", "pool": "one-workers", "type": "REMEDIATION_STARTED", "zone": "zone-a", "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "machine": "one-m0", "severity": "INFO"}, "reach": null, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "REPLACED", "policy": "workers", "reason": "UnhealthyNode", "replacement": "one-m3", "policyVersion": 1}, "isAlert": true, "machine": {"uid": "5656ae91-53db-474c-884d-62b43c894f1d", "name": "one-m0"}, "message": "one-m0: It was replaced by one-m3.", "severity": "INFO", "silenced": false, "clusterId": 1, "occurredAt": 1799060530043, "remediationId": "dc05fa47-ff56-4160-a77d-0630fe927cfc"}, "raisedBy": {"id": 16, "type": "REMEDIATION_STARTED", "alert": {"key": "remediation/dc05fa47-ff56-4160-a77d-0630fe927cfc", "status": "FIRING"}, "facts": {"name": "RepairUnderWay", "node": "one-m0", "pool": "one-workers", "type": "REMEDIATION_STARTED", "zone": "zone-a", "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "machine": "one-m0", "severity": "INFO"}, "reach": null, "cluster": {"name": "one", "labels": {"fleetmedic/cluster": "one", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"step": "Replace", "state": "IN_PROGRESS", "policy": "workers", "reason": "UnhealthyNode", "replacement": null, "policyVersion": 1}, "isAlert": true, "machine": {"uid": "5656ae91-53db-474c-884d-62b43c894f1d", "name": "one-m0"}, "message": "one-m0: Repair started with Replace. Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "severity": "INFO", "silenced": false, "clusterId": 1, "occurredAt": 1799060529796, "remediationId": "dc05fa47-ff56-4160-a77d-0630fe927cfc"}}', 'DELIVERED', 1, NULL, '2027-01-04 11:02:10.062+00', '2027-01-04 11:02:10.072+00');
INSERT INTO public.receiver_deliveries VALUES (4, '069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'cluster/2/outage', '{"event": {"id": 39, "type": "OUTAGE_STARTED", "alert": {"key": "cluster/2/outage", "status": "FIRING"}, "facts": {"name": "Outage", "type": "OUTAGE_STARTED", "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "severity": "CRITICAL"}, "reach": null, "cluster": {"name": "two", "labels": {"fleetmedic/cluster": "two", "fleetmedic/namespace": "default", "fleetmedic/management": "management"}, "namespace": "default"}, "details": {"zone": null}, "isAlert": true, "machine": null, "message": "two: The cluster has an outage: when it began, 3 of its 3 Nodes were not Ready or gone. Repairs there are held. Look for a shared cause, such as the network or a load balancer.", "severity": "CRITICAL", "silenced": false, "clusterId": 2, "occurredAt": 1799060537145, "remediationId": null}, "raisedBy": null}', 'DELIVERED', 1, NULL, '2027-01-04 11:02:17.154+00', '2027-01-04 11:02:17.161+00');
INSERT INTO public.receivers VALUES ('069c9425-f869-41cc-a2e4-2e10b0b4aa96', 'pager', 'WEBHOOK', 'http://127.0.0.1:46457', 'v1.928d8f0c718ff3f9.1Rc_xGXUs6NKdibxhcLPAX3T9RPwYiCTwnpsTy6mqHK36o6ZeDdWXLHfNegv4c3riC3q0S0ZDep_PrwttjhDUtfutVujDjyyrdrJI1fiPSSrwFlcgD3siaV0NVQcKYGR10ACLST2heOSm-5LvyKP9AJqZVzHHKFdOOP85ZJyMj-mtYtL86dUP8lpUDtp-66iN2jllVs-', '{"types": null, "severities": null, "clusterSelector": null}', false, 1, '2027-01-04 11:02:06.659+00', 39, 0, NULL, NULL, '2027-01-04 11:02:17.162+00', NULL, NULL, NULL, NULL, false);
INSERT INTO public.registrations VALUES (1, 'management', 'CLUSTER_API', true, 'https://127.0.0.1:33009', NULL, 'v1.928d8f0c718ff3f9.SS3esEeruuY4OBVrt-tXV2psB4MG9IHdUcxULNIyDGc77SESQSI778LZbuxKQmCdAzuwsg324ShXsq6FCIye-p-jN0IEMVp4W_ZdlGXM_UykA6clknY9-dKj0fDqSQN-lDTF7GQtKnDThsm6IG0MCvd93DcIK8OMcTKZbsNW8YcpekoN70JdMQ5h5c28P7W_turNCZH61aLnA6uefk4PpBgUwbP_je8-Xcfhxj_mwMyaRSBqDS4-sxg18KAkEAIRK5Bs-bK6zgk_7GjOhFpUwtzStcMT7n0JOLsXeUrgyITGcFRyU5Zeh3vaIApZaglG0DYwLr4HP5c5NsKeJf09eEiVxAqgTVxjdrUV7D_jOEkUO8M67vCdwsPmJrcCumc60ZnNQ80lNMaorFdERG3ocoJLUMA_ikFLYFOPGuWf_X7vL5LOFloOU7LQ7Vrx9OLd5NUSMyOmJrjhF6bfnbH1qHqjxRZx2T3fkrGfPM-FMxpzr9PzB6qQbH_lzs7_ppEIY8Dmqw4FRVqkA1AvESBfOtdMl43fK7YZtNNzQcbflSFti6b55GjRy2-YXFoq0X_g85CjSDV7pGe9RRm_nAOv12Jfifjuco94tV2n15-RtRrlqd7H-r4WXfluejEz2Xf5es1BF9gtP89st4EgOelpljS0c66umXG3vN205Qr_EzYVyNwkPUR4NfJCJyMD1Rb-4ukpy1kPMSjXYyqW1aFmvbxxq_kZ-lmYV-7Fu_pDP8jLhpEOum6fX6mECNJJpLmQ7yCl4-bAPSETmmIznQeHBw1KbwBep-QAjv2AXBfZVDBu7XKDzJ0AZC2Nzq0GS3UsWOF4GKMUmYe2HeCCq3pLrMKfPRrA7HFaFW0_Hrcf0muU8r36oHSAzaQ8AwlaCAeDnqxq420kvCa0pIvE0b44pwFkTz3owI4wrc4wpm-dnlviVV3xBnKR4K1-spHT1FmxGzFCdjaOwnrQbm5Ja60m4vKOObLYZBaHMBCGKrHEoJt4N6eY9eyeXl4Ecx_bz8slausMM6qwo43cSaJHLXyzdDBe5nc3bwwgOEqEOdZvIHLz9U01UNhTVGr0KSAMzuPjBIylKbAoC0vzvW1jIgHE6NQ04LlVmAL1RomsirU_UVIiD8dH9LjJRm0or0BRtyJDDUsIGDiJYK-1yu9t92pDbyBRfgsTA6MVpxDjdKDVXbsHCZbJLXF6jpInXWa3rYKTXLbymHuPxaR4N5yQA9usLbtZlrNLVk6t1uDePHrALo3V_g2PtqLvnSjbRy5Ul80MZeGSOWKXOGZu1xIueNe5aZGrMeIqy_g7XlraS632SSzDI975TEztqAqlnUy2hqDzIyN7TLCL_ShwkqKKeJUKXxZhmC4nORG_IDUmuxsMyI5iDM8QpJcqlOlQWjKXJltVZK8gVXacBry4K_aQYf4YXhVQztGhFZQT0p610BjiMGalZXFzszEUdlc64n3YnnQSr1yHUh7LjVi7xr61p3qDaqeCLKbqhabctwRWVGV-fdP6h7WcKRIZQOZquEQka3Ov2aF-5DMRh_jLNIvqFxiEuCfCgF3CvR_TethPXTiRqUPKQj3DWOx9rD2Hv8oCzbURYPvhM4A5nQfXsinAHUJY', 1, 1, 'ENFORCE', '{}', 'WATCH', 60, '2027-01-04 11:02:06.391+00', NULL, NULL, NULL, 2, 'cluster.x-k8s.io/v1beta2', NULL, '[]', '2027-01-04 11:02:10.487+00', false, false, '{"missed": false, "firedAt": null, "reporting": false, "firedStamp": null, "leaseProblem": null}');
INSERT INTO public.remediations VALUES ('dc05fa47-ff56-4160-a77d-0630fe927cfc', 1, '5656ae91-53db-474c-884d-62b43c894f1d', 'one-m0', 'REPLACED', 'workers', 1, '2027-01-04 11:02:09.796+00', '2027-01-04 11:02:09.796+00', '2027-01-04 11:02:10.043+00', '{"id": "dc05fa47-ff56-4160-a77d-0630fe927cfc", "pool": "one-workers", "runs": [{"step": {"action": "Replace"}, "startedAt": 1799060529796, "writtenAt": 1799060529835}], "state": "REPLACED", "steps": [{"action": "Replace"}], "memory": {"probe": false, "lifted": false, "standIn": false, "verdict": {"state": "UNHEALTHY", "checks": [{"state": "UNHEALTHY", "reason": "UnhealthyNode", "source": {"kind": "policy", "name": "workers", "origin": "HealthPolicy workers, version 1", "version": 1}, "findings": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1799060126000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1799060426000, "timeoutSeconds": 300}], "warnings": [], "deadlineAt": null}], "reason": "UnhealthyNode", "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1799060526795, "deadlineAt": null}, "deletedAt": 1799060529000, "chainNames": [], "controlPlane": false, "ownerActedAt": 1799060529837, "replacementReady": false}, "policy": {"name": "workers", "version": 1}, "reason": "UnhealthyNode", "message": "It was replaced by one-m3.", "retries": 0, "closedAt": 1799060530043, "evidence": [{"kind": "NODE_CONDITION", "rule": "Ready=False", "fired": true, "message": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "sinceAt": 1799060126000, "subject": "Ready", "alertOnly": false, "deadlineAt": 1799060426000, "timeoutSeconds": 300}], "overrides": [], "startedAt": 1799060529796, "approvedBy": null, "machineUid": "5656ae91-53db-474c-884d-62b43c894f1d", "proposedAt": 1799060529796, "machineName": "one-m0", "replacement": {"uid": "2c87a802-9f3d-42c3-827b-48af765b3f18", "name": "one-m3"}, "requestedBy": null, "pendingWrite": null, "predecessorId": null}');
INSERT INTO public.replay_findings VALUES ('aaf3253c-7537-461e-94d0-0ae83de677e2', 1, 'SAME', '{"kind": "SAME", "draftAt": 1799060529795, "outcome": "REPLACED", "sinceAt": 1799060126000, "evidence": "Node condition Ready is False (KubeletNotReady): PLEG is not healthy.", "spansGap": false, "clusterId": 1, "currentAt": 1799060529795, "outcomeAt": 1799060529836, "projected": false, "machineUid": "5656ae91-53db-474c-884d-62b43c894f1d", "clusterName": "one", "machineName": "one-m0"}');
INSERT INTO public.replays VALUES ('aaf3253c-7537-461e-94d0-0ae83de677e2', '{"toAt": 1799060530869, "scope": {"kind": "fleet"}, "drafts": [{"name": "workers", "spec": {"checks": {"unhealthyNodeConditions": [{"type": "Ready", "status": "False", "timeoutSeconds": 300}, {"type": "Ready", "status": "Unknown", "timeoutSeconds": 300}]}, "priority": 1, "remediation": {"maxInFlight": "100%"}}, "version": 2}], "fromAt": 1799060526654, "retired": [], "clusterSelector": null, "replacementSeconds": 300}', 'COMPLETED', 1, 1, '{"gaps": 0, "same": 1, "added": 0, "later": 0, "sooner": 0, "changes": 14, "dropped": 0, "clusters": 2, "cutShort": 0, "incidents": [], "incidentCount": 0, "addedRecoveredUnaided": 0}', NULL, 'admin', '2027-01-04 11:02:10.871+00', '2027-01-04 11:02:11.655+00', '2027-01-04 11:02:11.659+00');
INSERT INTO public.revisions VALUES ('incidents', 0);
INSERT INTO public.revisions VALUES ('budgets', 1);
INSERT INTO public.revisions VALUES ('signals', 1);
INSERT INTO public.revisions VALUES ('rules', 5);
INSERT INTO public.revisions VALUES ('clusters', 7);
INSERT INTO public.rollout_clusters VALUES ('47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e', 2, '{"wave": 1, "state": "WAITING", "losing": [], "problem": null, "repairs": 0, "judgedAt": null, "clusterId": 2, "condemned": [], "undecided": [], "activatedAt": null, "clusterName": "two", "soakSinceAt": null, "machineCount": 3, "countedSinceAt": null, "troubleSinceAt": null, "previousVersions": [1]}');
INSERT INTO public.rollout_clusters VALUES ('47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e', 1, '{"wave": 0, "state": "ACTIVE", "losing": [], "problem": null, "repairs": 0, "judgedAt": 1799060532122, "clusterId": 1, "condemned": [], "undecided": [], "activatedAt": 1799060532078, "clusterName": "one", "soakSinceAt": 1799060532122, "machineCount": 3, "countedSinceAt": 1799060532078, "troubleSinceAt": null, "previousVersions": [1]}');
INSERT INTO public.rollout_policies VALUES ('47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e', 'workers', 2, '{2,1}', true);
INSERT INTO public.rollouts VALUES ('47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e', 'RUNNING', '{"id": "47292c08-4cf0-4d9a-9b8c-12b9fe4b1c1e", "plan": {"waves": [{"takes": {"kind": "size", "size": 1}, "manualGate": false, "soakSeconds": 3600}, {"takes": {"kind": "size", "size": "100%"}, "manualGate": false, "soakSeconds": 3600}], "maxRepairs": null, "manualGates": false, "soakSeconds": 3600, "autoRollback": true, "shadowSeconds": 0, "maxLosingRepairs": 0, "maxNewlyUnhealthy": 0, "unreachableSeconds": 300, "unreachableTolerance": "10%"}, "stop": null, "stage": {"kind": "soak", "wave": 0, "promoted": false}, "state": "RUNNING", "waves": [{"manualGate": false, "soakSeconds": 3600}, {"manualGate": false, "soakSeconds": 3600}], "endedAt": null, "message": "Wave 1 of 2 is soaking.", "policies": [{"name": "workers", "version": 2, "previousVersion": 1}], "startedAt": 1799060532066, "startedBy": "admin"}', 4, '2027-01-04 11:02:12.066+00', NULL, '2027-01-04 11:02:17.299+00', '2027-01-04 11:02:17.799+00');
INSERT INTO public.signals VALUES ('e52bd194-e365-4bbf-9825-893f36409cd3', 'geHtWOcQyGZYNgYonnbasp', 'admin', '47DEQpj8HBSa-_TImW-5JC', 'GpuHot', '{"node": "two-m1", "cluster": "two", "alertname": "GpuHot"}', '', 'two', 'two-m1', 2, '295c4c8c-feac-4d39-aa88-f98d44b67d50', NULL, 1799060526654, NULL, '2027-01-04 11:02:10.204+00', '2027-01-04 11:02:10.204+00', '2027-01-04 11:02:10.204+00', '2027-01-04 15:32:10.204+00', NULL, NULL, NULL, 1);
INSERT INTO public.write_probes VALUES (1, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    ');
INSERT INTO public.write_probes VALUES (2, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                    ');
SELECT pg_catalog.setval('public.audit_entries_id_seq', 15, true);
SELECT pg_catalog.setval('public.budget_spends_id_seq', 1, true);
SELECT pg_catalog.setval('public.census_reports_id_seq', 10, true);
SELECT pg_catalog.setval('public.clusters_id_seq', 2, true);
SELECT pg_catalog.setval('public.history_id_seq', 55, true);
SELECT pg_catalog.setval('public.policy_activations_id_seq', 2, true);
SELECT pg_catalog.setval('public.receiver_deliveries_id_seq', 4, true);
SELECT pg_catalog.setval('public.registrations_id_seq', 1, true);
SELECT pg_catalog.setval('public.write_probes_id_seq', 2, true);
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
ALTER TABLE ONLY public.census_reports
    ADD CONSTRAINT census_reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.cluster_censuses
    ADD CONSTRAINT cluster_censuses_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.cluster_modes
    ADD CONSTRAINT cluster_modes_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.cluster_statuses
    ADD CONSTRAINT cluster_statuses_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.coverage_days
    ADD CONSTRAINT coverage_days_pkey PRIMARY KEY (day, cluster_id);
ALTER TABLE ONLY public.event_log
    ADD CONSTRAINT event_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.factor_tallies
    ADD CONSTRAINT factor_tallies_pkey PRIMARY KEY (factor);
ALTER TABLE ONLY public.fault_backfills
    ADD CONSTRAINT fault_backfills_pkey PRIMARY KEY (cluster_id);
ALTER TABLE ONLY public.fault_labels
    ADD CONSTRAINT fault_labels_pkey PRIMARY KEY (cluster_id, hash);
ALTER TABLE ONLY public.faults
    ADD CONSTRAINT faults_pkey PRIMARY KEY (cluster_id, started_ms, machine_uid, cause);
ALTER TABLE ONLY public.firing_alerts
    ADD CONSTRAINT firing_alerts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20270103
    ADD CONSTRAINT history_20270103_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_20270104
    ADD CONSTRAINT history_20270104_pkey PRIMARY KEY (cluster_id, at, id);
ALTER TABLE ONLY public.history_digests
    ADD CONSTRAINT history_digests_pkey PRIMARY KEY (day, cluster_id, part);
ALTER TABLE ONLY public.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (actor, key);
ALTER TABLE ONLY public.incident_members
    ADD CONSTRAINT incident_members_pkey PRIMARY KEY (incident_id, cluster_id);
ALTER TABLE ONLY public.incidents
    ADD CONSTRAINT incidents_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.instructions
    ADD CONSTRAINT instructions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.issuer_keys
    ADD CONSTRAINT issuer_keys_pkey PRIMARY KEY (source);
ALTER TABLE ONLY public.key_check
    ADD CONSTRAINT key_check_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (cluster_id, uid);
ALTER TABLE ONLY public.manifest_records
    ADD CONSTRAINT manifest_records_pkey PRIMARY KEY (kind, name);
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
ALTER TABLE ONLY public.rollout_policies
    ADD CONSTRAINT rollout_policies_pkey PRIMARY KEY (rollout_id, policy_name);
ALTER TABLE ONLY public.rollouts
    ADD CONSTRAINT rollouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.signals
    ADD CONSTRAINT signals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.silenced_alerts
    ADD CONSTRAINT silenced_alerts_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.write_probes
    ADD CONSTRAINT write_probes_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX access_tokens_live_name_key ON public.access_tokens USING btree (name) WHERE (revoked_at IS NULL);
CREATE UNIQUE INDEX access_tokens_secret_hash_key ON public.access_tokens USING btree (secret_hash);
CREATE INDEX audit_entries_at_idx ON public.audit_entries USING btree (at);
CREATE INDEX audit_entries_cluster_id_id_idx ON public.audit_entries USING btree (cluster_id, id);
CREATE INDEX budget_spends_budget_name_spent_at_idx ON public.budget_spends USING btree (budget_name, spent_at);
CREATE INDEX cluster_censuses_with_faults ON public.cluster_censuses USING btree (cluster_id) WHERE has_faults;
CREATE INDEX clusters_name_idx ON public.clusters USING btree (name);
CREATE UNIQUE INDEX clusters_registration_id_uid_key ON public.clusters USING btree (registration_id, uid);
CREATE INDEX events_alert_key_idx ON public.events USING btree (alert_key, id DESC) WHERE (alert_key IS NOT NULL);
CREATE INDEX events_alerts_idx ON public.events USING btree (id) WHERE is_alert;
CREATE INDEX events_cluster_id_id_idx ON public.events USING btree (cluster_id, id);
CREATE INDEX events_machine_name_idx ON public.events USING btree (machine_name, id) WHERE (machine_name IS NOT NULL);
CREATE INDEX events_remediation_idx ON public.events USING btree (remediation_id, id) WHERE (remediation_id IS NOT NULL);
CREATE INDEX factor_tallies_suspect ON public.factor_tallies USING btree (factor) WHERE suspect;
CREATE INDEX faults_detected ON public.faults USING btree (started_ms) WHERE (detected_ms IS NOT NULL);
CREATE INDEX faults_ended_ms_idx ON public.faults USING btree (ended_ms);
CREATE INDEX faults_remembered ON public.faults USING btree (cluster_id, ended_ms) WHERE ((ended_ms IS NULL) OR condemned);
CREATE INDEX faults_repaired ON public.faults USING btree (started_ms) WHERE (repair_ids <> '{}'::uuid[]);
CREATE INDEX faults_replaced_by_others ON public.faults USING btree (started_ms) WHERE (outcome = 'REPLACED_BY_OTHERS'::text);
CREATE INDEX firing_alerts_cluster_id_idx ON public.firing_alerts USING btree (cluster_id);
CREATE UNIQUE INDEX firing_alerts_id_key ON public.firing_alerts USING btree (id);
CREATE INDEX firing_alerts_listed_idx ON public.firing_alerts USING btree (urgency, id) WHERE (listed_at IS NOT NULL);
CREATE INDEX firing_alerts_shares_idx ON public.firing_alerts USING btree (share_of, id) WHERE (share_of IS NOT NULL);
CREATE INDEX history_facts_idx ON ONLY public.history USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20270103_at_id_idx ON public.history_20270103 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_cluster_id_machine_uid_at_id_idx ON ONLY public.history USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20270103_cluster_id_machine_uid_at_id_idx ON public.history_20270103 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX history_20270104_at_id_idx ON public.history_20270104 USING btree (at, id) WHERE (kind = ANY (ARRAY['CLUSTER'::text, 'MACHINE'::text, 'NODE'::text]));
CREATE INDEX history_20270104_cluster_id_machine_uid_at_id_idx ON public.history_20270104 USING btree (cluster_id, machine_uid, at, id);
CREATE INDEX holds_expires_at_idx ON public.holds USING btree (expires_at);
CREATE INDEX holds_open_idx ON public.holds USING btree (cluster_id) WHERE (lifted_at IS NULL);
CREATE INDEX idempotency_keys_created_at_idx ON public.idempotency_keys USING btree (created_at);
CREATE UNIQUE INDEX incidents_open ON public.incidents USING btree (factor) WHERE (ended_at IS NULL);
CREATE INDEX incidents_started_at_id_idx ON public.incidents USING btree (started_at, id);
CREATE INDEX instructions_waiting_idx ON public.instructions USING btree (created_at) WHERE (taken_at IS NULL);
CREATE INDEX machines_gone_idx ON public.machines USING btree (gone_at) WHERE (gone_at IS NOT NULL);
CREATE INDEX machines_held_idx ON public.machines USING btree (cluster_id) WHERE ((gone_at IS NULL) AND (action = 'HOLD'::text));
CREATE INDEX machines_labels_idx ON public.machines USING gin (labels jsonb_path_ops) WHERE (gone_at IS NULL);
CREATE INDEX machines_name_idx ON public.machines USING btree (name);
CREATE INDEX machines_node_name_idx ON public.machines USING btree (node_name) WHERE (node_name IS NOT NULL);
CREATE INDEX machines_unchecked ON public.machines USING btree (state_rank, cluster_id, name, uid) WHERE ((gone_at IS NULL) AND (coverage = 'NONE'::text));
CREATE INDEX machines_worst_first_idx ON public.machines USING btree (state_rank, cluster_id, name, uid) INCLUDE (node_name) WHERE (gone_at IS NULL);
CREATE INDEX manifest_records_source_idx ON public.manifest_records USING btree (source);
CREATE INDEX policy_activations_policy_name_id_idx ON public.policy_activations USING btree (policy_name, id);
CREATE INDEX receiver_deliveries_ended_at_idx ON public.receiver_deliveries USING btree (ended_at);
CREATE INDEX receiver_deliveries_failed_idx ON public.receiver_deliveries USING btree (receiver_id, id) WHERE (state = 'FAILED'::text);
CREATE INDEX receiver_deliveries_receiver_id_id_idx ON public.receiver_deliveries USING btree (receiver_id, id);
CREATE INDEX receiver_deliveries_waiting_idx ON public.receiver_deliveries USING btree (receiver_id, id) WHERE (ended_at IS NULL);
CREATE UNIQUE INDEX receivers_name_key ON public.receivers USING btree (name);
CREATE UNIQUE INDEX registrations_live_name_key ON public.registrations USING btree (name) WHERE (removed_at IS NULL);
CREATE INDEX remediations_closed_at_id_idx ON public.remediations USING btree (closed_at, id);
CREATE INDEX remediations_cluster_id_machine_uid_idx ON public.remediations USING btree (cluster_id, machine_uid);
CREATE INDEX remediations_open_idx ON public.remediations USING btree (cluster_id) WHERE (closed_at IS NULL);
CREATE INDEX remediations_proposed_at_id_idx ON public.remediations USING btree (proposed_at, id);
CREATE INDEX rollout_policies_policy_name_idx ON public.rollout_policies USING btree (policy_name);
CREATE UNIQUE INDEX rollout_policies_under_way_idx ON public.rollout_policies USING btree (policy_name) WHERE under_way;
CREATE INDEX rollouts_due_idx ON public.rollouts USING btree (next_step_at) WHERE (next_step_at IS NOT NULL);
CREATE INDEX rollouts_started_at_id_idx ON public.rollouts USING btree (started_at, id);
CREATE INDEX signals_cluster_id_machine_uid_idx ON public.signals USING btree (cluster_id, machine_uid);
CREATE INDEX signals_expires_at_idx ON public.signals USING btree (expires_at);
CREATE INDEX signals_fingerprint_idx ON public.signals USING btree (fingerprint);
CREATE INDEX signals_revision_idx ON public.signals USING btree (revision);
CREATE INDEX signals_sender_group_hash_idx ON public.signals USING btree (sender, group_hash);
CREATE INDEX signals_since_at_id_idx ON public.signals USING btree (since_at, id);
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20270103_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20270103_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20270103_pkey;
ALTER INDEX public.history_facts_idx ATTACH PARTITION public.history_20270104_at_id_idx;
ALTER INDEX public.history_cluster_id_machine_uid_at_id_idx ATTACH PARTITION public.history_20270104_cluster_id_machine_uid_at_id_idx;
ALTER INDEX public.history_pkey ATTACH PARTITION public.history_20270104_pkey;
ALTER TABLE ONLY public.budget_spends
    ADD CONSTRAINT budget_spends_budget_name_fkey FOREIGN KEY (budget_name) REFERENCES public.budgets(name) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.cluster_statuses
    ADD CONSTRAINT cluster_statuses_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.clusters(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT clusters_registration_id_fkey FOREIGN KEY (registration_id) REFERENCES public.registrations(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.incident_members
    ADD CONSTRAINT incident_members_incident_id_fkey FOREIGN KEY (incident_id) REFERENCES public.incidents(id) ON UPDATE CASCADE ON DELETE CASCADE;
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
ALTER TABLE ONLY public.rollout_policies
    ADD CONSTRAINT rollout_policies_rollout_id_fkey FOREIGN KEY (rollout_id) REFERENCES public.rollouts(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.signals
    ADD CONSTRAINT signals_cluster_id_fkey FOREIGN KEY (cluster_id) REFERENCES public.clusters(id) ON UPDATE CASCADE ON DELETE CASCADE;
