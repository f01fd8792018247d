import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { Member, Rollout, RolloutPolicy, RolloutRecords, RolloutState } from "../core/rollout/model.ts";
import type { Assignment } from "../core/rollout/run.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { dateOf, fromJson, jsonText, toJson } from "./json.ts";
import { allOf, type Filter, given, instantOf, timestamp } from "./sql.ts";

export interface StoredRollout extends RolloutRecords {
  revision: number;
  steppedAt: Instant;
}

export interface RolloutHead {
  id: string;
  startedAt: Instant;
  /** The cluster selectors of every version that it moves a cluster to or from. */
  reach: LabelSelector[];
}

export type RolloutFilter = Filter<{ ids: string[]; policy: string; states: RolloutState[] }>;

/** One row for each of these policies that a rollout under way carries. */
export async function runningRollouts(
  db: Db,
  policyNames: string[],
): Promise<{ id: string; policyName: string; version: number }[]> {
  const rows = await db.rolloutPolicy.findMany({ where: { policyName: { in: policyNames }, underWay: true } });
  return rows.map(({ rolloutId, policyName, version }) => ({ id: rolloutId, policyName, version }));
}

/** One statement, so that each rollout and its members are from the same commit. */
export async function loadRollouts(db: Db, ids: readonly string[]): Promise<StoredRollout[]> {
  const rows = await db.$queryRaw<{ stored: string }[]>`
    SELECT json_build_object('rollout', r.record, 'revision', r.revision, 'steppedAt', ${instantOf("r.stepped_at")},
      'members', ARRAY(SELECT m.record FROM rollout_clusters m WHERE m.rollout_id = r.id ORDER BY m.cluster_id)
    )::text AS stored
    FROM unnest(${ids}::uuid[]) WITH ORDINALITY AS given (id, place) JOIN rollouts r USING (id) ORDER BY given.place`;
  return rows.map(({ stored }) => fromJson<StoredRollout>(JSON.parse(stored)));
}

/** Newest first. */
export function listRolloutHeads(db: Db, filter: RolloutFilter): Promise<RolloutHead[]> {
  return db.$queryRaw`
    SELECT r.id, ${instantOf("r.started_at")} AS "startedAt", (
      SELECT jsonb_agg(DISTINCT coalesce(v.spec -> 'clusterSelector', '{}')) FROM rollout_policies p
      JOIN policy_versions v ON v.policy_name = p.policy_name AND v.version = ANY(p.versions) WHERE p.rollout_id = r.id
    ) AS reach
    FROM rollouts r
    WHERE ${allOf(
      given(filter.ids, (ids) => Prisma.sql`r.id = ANY(${ids}::uuid[])`),
      given(
        filter.policy,
        (name) => Prisma.sql`r.id IN (SELECT rollout_id FROM rollout_policies WHERE policy_name = ${name})`,
      ),
      given(filter.states, (states) => Prisma.sql`r.state = ANY(${states}::text[])`),
    )}
    ORDER BY r.started_at DESC, r.id DESC`;
}

/** Returns its revision, which nobody else can change until the commit. */
export async function lockRollout(tx: Db, id: string): Promise<number | null> {
  const [row] = await tx.$queryRaw<{ revision: number }[]>`
    SELECT revision FROM rollouts WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return row?.revision ?? null;
}

/** By policy name, every version that the rollout moves a cluster to or from. */
export function versionsIn({ rollout, members }: RolloutRecords): Map<string, number[]> {
  return new Map(
    rollout.policies.map(({ name, version, previousVersion }, index) => {
      const earlier = members.map(({ previousVersions }) => previousVersions[index] ?? null);
      return [name, [...new Set([version, previousVersion, ...earlier])].filter((each) => each !== null)];
    }),
  );
}

export interface RolloutTimes {
  steppedAt: Instant;
  nextStepAt: Instant | null;
}

function datesOf({ steppedAt, nextStepAt }: RolloutTimes): { steppedAt: Date; nextStepAt: Date | null } {
  return { steppedAt: new Date(steppedAt), nextStepAt: dateOf(nextStepAt) };
}

export async function saveRollout(
  tx: Db,
  records: RolloutRecords,
  changedMembers: readonly Member[],
  times: RolloutTimes,
): Promise<void> {
  const { rollout } = records;
  const { id, state } = rollout;
  const endedAt = dateOf(rollout.endedAt);
  const data = { state, record: toJson(rollout), endedAt, ...datesOf(times) };
  const create = { ...data, id, revision: 1, startedAt: new Date(rollout.startedAt) };
  await tx.rollout.upsert({
    where: { id },
    create,
    update: { ...data, revision: { increment: 1 } },
    select: { id: true },
  });
  const versions = versionsIn(records);
  const policies = rollout.policies.map(({ name, version }) => ({ name, version, versions: versions.get(name) }));
  await tx.$executeRaw`
    INSERT INTO rollout_policies (rollout_id, policy_name, version, versions, under_way)
    SELECT ${id}::uuid, name, version, versions, ${endedAt === null}::boolean
    FROM jsonb_to_recordset(${jsonText(policies)}::jsonb) AS given (name text, version int, versions int[])
    ON CONFLICT (rollout_id, policy_name) DO UPDATE SET versions = excluded.versions, under_way = excluded.under_way`;
  if (changedMembers.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO rollout_clusters (rollout_id, cluster_id, record)
    SELECT ${rollout.id}::uuid, (member ->> 'clusterId')::int, member
    FROM jsonb_array_elements(${jsonText(changedMembers)}::jsonb) AS member
    ON CONFLICT (rollout_id, cluster_id) DO UPDATE SET record = excluded.record`;
}

/** For a step that changed nothing. It does nothing if somebody else has changed the rollout since it was read. */
export async function markStepped(db: Db, { rollout, revision }: StoredRollout, times: RolloutTimes): Promise<void> {
  await db.rollout.updateMany({ where: { id: rollout.id, revision }, data: datesOf(times) });
}

/** Keeps other workers off one due rollout for a while. That only saves work: the revision is what keeps steps safe. */
export async function claimDueRollout(db: SqlDb, now: Instant, untilAt: Instant): Promise<string | null> {
  const [row] = await db.$queryRaw<{ id: string }[]>`
    UPDATE rollouts SET next_step_at = ${timestamp(untilAt)} WHERE id = (
      SELECT id FROM rollouts WHERE next_step_at <= ${timestamp(now)}
      ORDER BY next_step_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
    ) RETURNING id`;
  return row?.id ?? null;
}

/** Puts each version in force in its cluster: by a pin, unless it is the policy's active one. */
export async function assignVersions(tx: Db, assignments: readonly Assignment[]): Promise<void> {
  await tx.$executeRaw`
    WITH given AS (
      SELECT a.*, a.version IS NOT DISTINCT FROM p.active_version AS is_active
      FROM jsonb_to_recordset(${jsonText(assignments)}::jsonb) AS a ("clusterId" int, name text, version int)
      JOIN policies p USING (name)
    ), unpinned AS (
      DELETE FROM policy_pins WHERE (policy_name, cluster_id) IN (SELECT name, "clusterId" FROM given WHERE is_active)
    )
    INSERT INTO policy_pins (policy_name, cluster_id, version)
    SELECT name, "clusterId", version FROM given WHERE NOT is_active
    ON CONFLICT (policy_name, cluster_id) DO UPDATE SET version = excluded.version`;
}

/** Which of its policies a completed rollout may still move clusters to. */
export interface Validity {
  /** Its policies, with those marked that have been edited or rolled out again. */
  policies: Rollout["policies"];
  /** A later rollout of one of the others is under way. */
  suspended: boolean;
}

export async function validityOf(db: Db, { id, state, policies }: Rollout): Promise<Validity> {
  if (state !== "COMPLETED") return { policies, suspended: false };
  const rows = await db.$queryRaw<{ name: string; replaced: boolean; waits: boolean }[]>`
    SELECT p.name, p.active_version IS DISTINCT FROM own.version OR EXISTS (
        SELECT FROM rollout_policies other JOIN rollouts later ON later.id = other.rollout_id
        WHERE other.policy_name = p.name AND later.state = 'COMPLETED' AND later.started_at > r.started_at
      ) AS replaced,
      EXISTS (SELECT FROM rollout_policies WHERE policy_name = p.name AND under_way) AS waits
    FROM rollouts r JOIN rollout_policies own ON own.rollout_id = r.id JOIN policies p ON p.name = own.policy_name
    WHERE r.id = ${id}::uuid`;
  const replaced = new Set(rows.filter((row) => row.replaced).map(({ name }) => name));
  const mark = (policy: RolloutPolicy): RolloutPolicy =>
    replaced.has(policy.name) ? { ...policy, replaced: true } : policy;
  const [first, ...rest] = policies;
  return { policies: [mark(first), ...rest.map(mark)], suspended: rows.some((row) => row.waits && !row.replaced) };
}

/** A rollout whose skipped clusters may still catch up is kept. */
export async function pruneRollouts(db: Db, endedBeforeAt: Instant): Promise<void> {
  await db.rollout.deleteMany({ where: { endedAt: { lt: new Date(endedBeforeAt) }, nextStepAt: null } });
}
