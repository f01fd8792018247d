import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { PolicyVersion } from "../core/model/policy.ts";
import type { RealOutcome, ReplayFinding, ReplaySummary } from "../core/replay/model.ts";
import { NOTHING_FOUND } from "../core/replay/summary.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { fromJson, jsonText, toJson } from "./json.ts";
import { countRows, type Reader } from "./reader.ts";
import { clusterInScopeSql, type Scope } from "./scope.ts";
import { allOf, given, nameContains } from "./sql.ts";

export type ReplayState = "QUEUED" | "RUNNING" | "COMPLETED" | "CANCELLED" | "FAILED";

export interface ReplayRequest {
  drafts: PolicyVersion[];
  /** The policies that are supposed archived. */
  retired?: string[];
  fromAt: Instant;
  toAt: Instant;
  clusterSelector: LabelSelector | null;
  replacementSeconds: number;
  /** The scope of the caller who started the replay. */
  scope: Scope;
}

export interface StoredReplay {
  id: string;
  request: ReplayRequest;
  state: ReplayState;
  attempt: number;
  progress: number;
  summary: ReplaySummary;
  problem: string | null;
  startedBy: string;
  createdAt: Instant;
  endedAt: Instant | null;
}

export type Attempt = Pick<StoredReplay, "id" | "attempt">;

/** A running replay whose worker has been silent for this long is started again. */
const SILENCE_SECONDS = 30;
const KEPT_DAYS = 7;

const UNATTENDED = Prisma.sql`ended_at IS NULL
  AND (state = 'QUEUED' OR seen_at < now() - ${SILENCE_SECONDS}::int * interval '1 s')`;

export async function insertReplay(
  tx: Db,
  { id, request, startedBy, createdAt }: Pick<StoredReplay, "id" | "request" | "startedBy" | "createdAt">,
): Promise<void> {
  const json = { request: toJson(request), summary: toJson(NOTHING_FOUND) };
  await tx.replay.create({ data: { id, ...json, state: "QUEUED", startedBy, createdAt: new Date(createdAt) } });
}

async function findReplays(db: Db, where: Prisma.ReplayWhereInput): Promise<StoredReplay[]> {
  return (await db.replay.findMany({ where, omit: { seenAt: true } })).map((row) =>
    fromJson<StoredReplay>({ ...row, createdAt: row.createdAt.getTime(), endedAt: row.endedAt?.getTime() ?? null }),
  );
}

export async function findStoredReplay(db: Db, id: string): Promise<StoredReplay | null> {
  return (await findReplays(db, { id }))[0] ?? null;
}

export function listStoredReplays(db: Db): Promise<StoredReplay[]> {
  return findReplays(db, {});
}

export function countOpenReplays(db: Db, startedBy: string): Promise<number> {
  return db.replay.count({ where: { startedBy, endedAt: null } });
}

/** The oldest of the caller whose replays have gone longest without a worker, so that callers take turns. */
export async function nextReplay(db: Db): Promise<string | null> {
  const [next] = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM replays WHERE ${UNATTENDED}
    ORDER BY (SELECT max(seen_at) FROM replays theirs WHERE theirs.started_by = replays.started_by) NULLS FIRST, created_at
    LIMIT 1`;
  return next?.id ?? null;
}

export async function unattendedReplays(db: SqlDb): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`SELECT id FROM replays WHERE ${UNATTENDED} ORDER BY created_at`;
  return rows.map(({ id }) => id);
}

/** Begins a new attempt from the start, which shuts out any earlier one. Null if the replay needs no worker. */
export async function claimReplay(tx: Db, id: string): Promise<StoredReplay | null> {
  const claimed = await tx.$executeRaw`
    UPDATE replays SET state = 'RUNNING', attempt = attempt + 1, progress = 0, seen_at = now(),
      summary = ${jsonText(NOTHING_FOUND)}::jsonb
    WHERE id = ${id}::uuid AND ${UNATTENDED}`;
  if (claimed === 0) return null;
  await tx.replayFinding.deleteMany({ where: { replayId: id } });
  return findStoredReplay(tx, id);
}

export interface Checkpoint {
  progress: number;
  summary: ReplaySummary;
  findings: readonly ReplayFinding[];
}

/** False, with nothing written, if the replay was cancelled or another attempt has begun. */
export async function saveCheckpoint(
  tx: Db,
  { id, attempt }: Attempt,
  { progress, summary, findings }: Checkpoint,
): Promise<boolean> {
  const held = await tx.$executeRaw`
    UPDATE replays SET progress = ${progress}, summary = ${jsonText(summary)}::jsonb, seen_at = now()
    WHERE id = ${id}::uuid AND attempt = ${attempt} AND state = 'RUNNING'`;
  if (held === 0 || findings.length === 0) return held === 1;
  await tx.$executeRaw`
    INSERT INTO replay_findings (replay_id, position, kind, record)
    SELECT ${id}::uuid, place + (SELECT coalesce(max(position), 0) FROM replay_findings WHERE replay_id = ${id}::uuid),
      finding ->> 'kind', finding
    FROM jsonb_array_elements(${jsonText(findings)}::jsonb) WITH ORDINALITY AS given (finding, place)`;
  return true;
}

export async function endAttempt(
  db: Db,
  { id, attempt }: Attempt,
  end: { state: "COMPLETED" | "QUEUED" } | { state: "FAILED"; problem: string },
  now: Instant,
): Promise<void> {
  const data = { ...end, endedAt: end.state === "QUEUED" ? null : new Date(now) };
  await db.replay.updateMany({ where: { id, attempt, state: "RUNNING" }, data });
}

export async function markCancelled(tx: Db, id: string, now: Instant): Promise<boolean> {
  const { count } = await tx.replay.updateMany({
    where: { id, endedAt: null },
    data: { state: "CANCELLED", endedAt: new Date(now) },
  });
  return count === 1;
}

export async function pruneReplays(db: Db): Promise<void> {
  await db.$executeRaw`DELETE FROM replays WHERE ended_at < now() - ${KEPT_DAYS}::int * interval '1 day'`;
}

export interface FindingFilter {
  replayId: string;
  kinds: readonly ReplayFinding["kind"][];
  outcomes?: readonly RealOutcome[] | null;
  search?: string | null;
  scope: Scope;
}

function findingsSql({ replayId, kinds, outcomes, search, scope }: FindingFilter): Prisma.Sql {
  return Prisma.sql`replay_findings WHERE replay_id = ${replayId}::uuid AND kind = ANY(${kinds}::text[])
    AND ${allOf(
      clusterInScopeSql(scope, Prisma.sql`(record ->> 'clusterId')::int`),
      given(outcomes, (wanted) => Prisma.sql`record ->> 'outcome' = ANY(${wanted}::text[])`),
      given(search, (text) => nameContains("concat(record ->> 'clusterName', '/', record ->> 'machineName')", text)),
    )}`;
}

export async function listFindings<Finding extends ReplayFinding>(
  read: Reader,
  filter: FindingFilter,
  page: { after: number | null; limit: number },
): Promise<(Finding & { position: number })[]> {
  const rows = await read<{ position: number; record: Finding }>(Prisma.sql`
    SELECT position, record FROM ${findingsSql(filter)} AND position > ${page.after ?? 0}::int
    ORDER BY position LIMIT ${page.limit}::int`);
  return rows.map(({ position, record }) => ({ ...record, position }));
}

export function countFindings(read: Reader, filter: FindingFilter): Promise<number> {
  return countRows(read, findingsSql(filter));
}
