import type { Instant, Labels } from "../../core/model/basics.ts";
import type { Signal } from "../../core/model/signal.ts";
import { EXPIRED_SHOWN_MS } from "../../core/signals/node-alerts.ts";
import type { SignalProblem } from "../../core/signals/subject.ts";
import type { Db, Prisma } from "../database.ts";
import { fromJson, jsonText, timestampText } from "../json.ts";

export interface SignalRecord extends Omit<Signal, "predatesNode"> {
  fingerprint: string;
  sender: string;
  groupHash: string;
  clusterName: string | null;
  nodeName: string | null;
  clusterId: number | null;
  problem: SignalProblem | null;
}

type Row = Prisma.SignalGetPayload<object>;

function recordOf({ startsMs, endsMs, revision: _revision, ...row }: Row): SignalRecord {
  return {
    ...row,
    labels: fromJson<Labels>(row.labels),
    problem: fromJson<SignalProblem | null>(row.problem),
    startsAt: startsMs,
    endsAt: endsMs,
    receivedAt: row.receivedAt.getTime(),
    sinceAt: row.sinceAt.getTime(),
    reportedAt: row.reportedAt.getTime(),
    expiresAt: row.expiresAt.getTime(),
    resolvedAt: row.resolvedAt?.getTime() ?? null,
    confirmedAt: row.confirmedAt?.getTime() ?? null,
    notBeforeAt: row.notBeforeAt?.getTime() ?? null,
  };
}

function rowOf(record: SignalRecord, revision: bigint): object {
  const { id, fingerprint, sender, name, labels, summary, problem } = record;
  return {
    id,
    fingerprint,
    sender,
    group_hash: record.groupHash,
    name,
    labels,
    summary,
    cluster_name: record.clusterName,
    node_name: record.nodeName,
    cluster_id: record.clusterId,
    machine_uid: record.machineUid,
    problem,
    starts_ms: record.startsAt,
    ends_ms: record.endsAt,
    received_at: timestampText(record.receivedAt),
    since_at: timestampText(record.sinceAt),
    reported_at: timestampText(record.reportedAt),
    expires_at: timestampText(record.expiresAt),
    resolved_at: timestampText(record.resolvedAt),
    confirmed_at: timestampText(record.confirmedAt),
    not_before_at: timestampText(record.notBeforeAt),
    revision: Number(revision),
  };
}

/**
 * Begins a change to signals, and gives the revision to write with it. The lock lasts until the commit, so revisions
 * follow commit order, and a worker that has read up to one has missed nothing before it.
 */
export async function nextSignalRevision(tx: Db): Promise<bigint> {
  return (await tx.revision.update({ where: { topic: "signals" }, data: { value: { increment: 1 } } })).value;
}

export async function findSignals(db: Db, fingerprints: readonly string[]): Promise<SignalRecord[]> {
  return (await db.signal.findMany({ where: { fingerprint: { in: [...fingerprints] } } })).map(recordOf);
}

export async function saveSignals(tx: Db, records: readonly SignalRecord[], revision: bigint): Promise<void> {
  await tx.signal.deleteMany({ where: { id: { in: records.map(({ id }) => id) } } });
  // Prisma's client takes several times as long over thousands of rows, on the thread that also judges.
  const rows = jsonText(records.map((record) => rowOf(record, revision)));
  await tx.$executeRaw`INSERT INTO signals SELECT * FROM jsonb_populate_recordset(NULL::signals, ${rows}::jsonb)`;
}

/** Notes that a group's alerts which this revision has not reported may have ended unheard. */
export async function doubtUnreported(
  tx: Db,
  group: Pick<SignalRecord, "sender" | "groupHash">,
  revision: bigint,
  now: Instant,
): Promise<void> {
  const where = { ...group, revision: { lt: revision }, confirmedAt: null, expiresAt: { gt: new Date(now) } };
  await tx.signal.updateMany({ where, data: { confirmedAt: new Date(now), revision } });
}

/** For a sender that can no longer tell us of their ends. */
export async function expireSignalsOf(tx: Db, sender: string, now: Instant): Promise<void> {
  const revision = await nextSignalRevision(tx);
  const at = new Date(now);
  await tx.signal.updateMany({ where: { sender, expiresAt: { gt: at } }, data: { expiresAt: at, revision } });
}

export function countSignalsOf(db: Db, sender: string): Promise<number> {
  return db.signal.count({ where: { sender } });
}

/** By `clusterId/machineUid`, how many alerts those of the clusters' Nodes show that have any. */
export async function countByMachine(db: Db, clusterIds: number[], now: Instant): Promise<Map<string, number>> {
  const where = { clusterId: { in: clusterIds }, machineUid: { not: null }, ...stillShown(now) };
  const groups = await db.signal.groupBy({ by: ["clusterId", "machineUid"], where, _count: true });
  return new Map(groups.map(({ clusterId, machineUid, _count }) => [`${clusterId}/${machineUid}`, _count]));
}

function stillShown(now: Instant): Prisma.SignalWhereInput {
  return { resolvedAt: null, expiresAt: { gt: new Date(now - EXPIRED_SHOWN_MS) } };
}

export type ClusterSignal = Signal & { clusterId: number | null };

async function loadForEngines(db: Db, where: Prisma.SignalWhereInput): Promise<ClusterSignal[]> {
  const records = (await db.signal.findMany({ where })).map(recordOf);
  return records.map((record) => ({ ...record, predatesNode: record.problem === "PREDATES_NODE" }));
}

export function loadClusterSignals(db: Db, clusterIds: readonly number[], now: Instant): Promise<ClusterSignal[]> {
  return loadForEngines(db, { clusterId: { in: [...clusterIds] }, ...stillShown(now) });
}

/** Of one worker's clusters. */
export function loadChangedSignals(db: Db, ownerId: string, afterRevision: number): Promise<ClusterSignal[]> {
  return loadForEngines(db, { revision: { gt: afterRevision }, cluster: { ownerId } });
}
