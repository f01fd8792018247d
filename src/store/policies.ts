import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { PolicySpec, PolicyVersion } from "../core/model/policy.ts";
import { writtenSpec } from "../core/policy/lineage.ts";
import { type Db, Prisma } from "./database.ts";
import { fromJson, jsonText, timestampText } from "./json.ts";
import { releasePolicies } from "./manifest-records.ts";

export interface VersionKey {
  name: string;
  version: number;
}

export interface VersionRecord extends PolicyVersion {
  author: string;
  note: string;
  createdAt: Instant;
}

export interface PolicyReach {
  name: string;
  /** The cluster selectors of its latest, active and pinned versions: all that an edit of it could touch. */
  reach: LabelSelector[];
}

export interface PolicyRecord extends PolicyReach {
  latest: VersionRecord;
  active: VersionRecord | null;
  pinned: boolean;
  createdAt: Instant;
  archivedAt: Instant | null;
}

export interface PolicyFilter {
  search?: string | null;
  archived?: boolean | null;
  clusterClass?: string | null;
}

const VERSION = Prisma.sql`json_build_object('name', v.policy_name, 'version', v.version, 'spec', v.spec,
  'author', v.author, 'note', v.note, 'createdAt', extract(epoch FROM v.created_at) * 1000)`;

const REACH = Prisma.sql`(
  SELECT jsonb_agg(DISTINCT coalesce(v.spec -> 'clusterSelector', '{}')) FROM policy_versions v
  WHERE v.policy_name = p.name AND v.version = ANY(
    ARRAY[p.latest_version, p.active_version] || ARRAY(SELECT DISTINCT version FROM policy_pins WHERE policy_name = p.name)
  ))`;

/** Serialises every edit of every policy until the commit. Take it before any other lock. */
export async function lockPolicies(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic policies'))`;
}

export async function findPolicies(db: Db, names: readonly string[]): Promise<PolicyRecord[]> {
  const rows = await db.$queryRaw<{ policy: unknown }[]>`
    SELECT json_build_object(
      'name', p.name,
      'reach', ${REACH},
      'latest', (SELECT ${VERSION} FROM policy_versions v WHERE v.policy_name = p.name AND v.version = p.latest_version),
      'active', (SELECT ${VERSION} FROM policy_versions v WHERE v.policy_name = p.name AND v.version = p.active_version),
      'pinned', EXISTS (SELECT FROM policy_pins WHERE policy_name = p.name),
      'createdAt', extract(epoch FROM p.created_at) * 1000,
      'archivedAt', extract(epoch FROM p.archived_at) * 1000
    ) AS policy
    FROM policies p WHERE p.name = ANY(${names}::text[]) ORDER BY p.name COLLATE "C"`;
  return rows.map((row) => fromJson<PolicyRecord>(row.policy));
}

export async function findPolicy(db: Db, name: string): Promise<PolicyRecord | null> {
  return (await findPolicies(db, [name]))[0] ?? null;
}

export function listPolicyReach(db: Db, { search, archived, clusterClass }: PolicyFilter): Promise<PolicyReach[]> {
  const terms = [Prisma.sql`TRUE`];
  if (search) terms.push(Prisma.sql`strpos(p.name, lower(${search}::text)) > 0`);
  if (typeof archived === "boolean") terms.push(Prisma.sql`(p.archived_at IS NOT NULL) = ${archived}::boolean`);
  if (clusterClass) terms.push(Prisma.sql`shown.spec -> 'clusterClass' ->> 'name' = ${clusterClass}::text`);
  return db.$queryRaw`
    SELECT p.name, ${REACH} AS reach
    FROM policies p
    JOIN policy_versions shown ON shown.policy_name = p.name AND shown.version = coalesce(p.active_version, p.latest_version)
    WHERE ${Prisma.join(terms, " AND ")} ORDER BY p.name COLLATE "C"`;
}

export async function findVersions(db: Db, keys: readonly VersionKey[]): Promise<VersionRecord[]> {
  const rows = await db.$queryRaw<{ version: unknown }[]>`
    SELECT ${VERSION} AS version
    FROM unnest(${keys.map((key) => key.name)}::text[], ${keys.map((key) => key.version)}::int[]) WITH ORDINALITY
      AS given (name, version, place)
    JOIN policy_versions v ON v.policy_name = given.name AND v.version = given.version ORDER BY given.place`;
  return rows.map((row) => fromJson<VersionRecord>(row.version));
}

/** What the clusters that a rollout left off the active version have instead. Null: no version at all. */
export async function findPinnedSpecs(db: Db, name: string): Promise<(PolicySpec | null)[]> {
  const rows = await db.$queryRaw<{ spec: PolicySpec | null }[]>`
    SELECT DISTINCT v.spec FROM policy_pins LEFT JOIN policy_versions v USING (policy_name, version)
    WHERE policy_name = ${name}`;
  return rows.map(({ spec }) => spec);
}

/** Every version of these policies, newest first, with just enough to say who may see it. */
export function listVersionSelectors(
  db: Db,
  names: readonly string[],
): Promise<(VersionKey & { clusterSelector: LabelSelector })[]> {
  return db.$queryRaw`
    SELECT policy_name AS name, version, coalesce(spec -> 'clusterSelector', '{}') AS "clusterSelector"
    FROM policy_versions WHERE policy_name = ANY(${names}::text[]) ORDER BY version DESC`;
}

/** The version last in force that was written otherwise than this. Numbers cannot tell: a failed rollout leaves one behind. */
export async function findPrecedingVersion(db: Db, { name, spec }: PolicyVersion): Promise<number | null> {
  const [row] = await db.$queryRaw<{ version: number }[]>`
    SELECT version FROM policy_activations a JOIN policy_versions v USING (policy_name, version)
    WHERE policy_name = ${name} AND coalesce(v.spec #> '{resolvedFrom,written}', v.spec) <> ${jsonText(writtenSpec(spec))}::jsonb
    ORDER BY a.id DESC LIMIT 1`;
  return row?.version ?? null;
}

/** Makes each the latest version of its policy, creating the policy if need be. None is put in force. */
export async function insertVersions(tx: Db, versions: readonly VersionRecord[]): Promise<void> {
  if (versions.length === 0) return;
  const rows = versions.map(({ createdAt, ...version }) => ({ ...version, at: timestampText(createdAt) }));
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${jsonText(rows)}::jsonb)
        AS given (name text, version int, spec jsonb, author text, note text, at timestamptz)
    ), heads AS (
      INSERT INTO policies (name, latest_version, created_at) SELECT name, version, at FROM given
      ON CONFLICT (name) DO UPDATE SET latest_version = excluded.latest_version
    )
    INSERT INTO policy_versions (policy_name, version, spec, author, note, created_at)
    SELECT name, version, spec, author, note, at FROM given`;
}

/** Puts each version in force on every cluster. A null version is in force on none. */
export async function activateVersions(
  tx: Db,
  keys: readonly { name: string; version: number | null }[],
): Promise<void> {
  await tx.$executeRaw`
    WITH given AS (
      SELECT * FROM jsonb_to_recordset(${jsonText(keys)}::jsonb) AS given (name text, version int)
    ), logged AS (
      INSERT INTO policy_activations (policy_name, version) SELECT name, version FROM given WHERE version IS NOT NULL
    )
    UPDATE policies p
    SET active_version = given.version, archived_at = CASE WHEN given.version IS NULL THEN p.archived_at END
    FROM given WHERE p.name = given.name`;
  await tx.policyPin.deleteMany({ where: { policyName: { in: keys.map(({ name }) => name) } } });
}

export async function archivePolicies(tx: Db, names: readonly string[], at: Instant): Promise<void> {
  await tx.policy.updateMany({ where: { name: { in: [...names] } }, data: { archivedAt: new Date(at) } });
  await releasePolicies(tx, names);
  const inForceNowhere = names.map((name) => ({ name, version: null }));
  await activateVersions(tx, inForceNowhere);
}
