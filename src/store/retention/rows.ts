import type { Instant } from "../../core/model/basics.ts";
import { type Database, type Db, inTransaction, Prisma } from "../database.ts";
import { timestamp } from "../sql.ts";

/** What is older than these has expired. */
export interface Cutoffs {
  history: Instant;
  remediations: Instant;
  audit: Instant;
  /** For what matters only while a request is under way or may be repeated. */
  requests: Instant;
}

/** Deletes some expired rows in one short transaction, and returns how many. */
export type Prune = (database: Database) => Promise<number>;

const ROWS_AT_ONCE = 2000;

/**
 * The log loses only its start, and only what every receiver has been through. The mark that makes a cursor count as
 * expired moves in the same transaction, and last, as it shares its row with the lock on appending.
 */
function pruneEvents(database: Database, cutoff: Instant): Promise<number> {
  return inTransaction(database, async (tx) => {
    const [dropped] = await tx.$queryRaw<[{ count: number; through: bigint | null }]>`
      WITH oldest AS (SELECT id, occurred_at FROM events ORDER BY id LIMIT ${ROWS_AT_ONCE}),
      deleted AS (
        DELETE FROM events WHERE id <= least(
          (SELECT coalesce(max(id), 0) FROM oldest),
          (SELECT min(id) - 1 FROM oldest WHERE occurred_at >= ${timestamp(cutoff)}),
          (SELECT min(routed_through) FROM receivers)
        ) RETURNING id
      )
      SELECT count(*)::int AS count, max(id) AS through FROM deleted`;
    if (dropped.through !== null) {
      await tx.$executeRaw`UPDATE event_log SET expired_through = greatest(expired_through, ${dropped.through})`;
    }
    return dropped.count;
  });
}

function pruneRows(db: Db, table: string, expired: Prisma.Sql): Promise<number> {
  const name = Prisma.raw(table);
  return db.$executeRaw`
    DELETE FROM ${name} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${name} t WHERE ${expired} LIMIT ${ROWS_AT_ONCE}))`;
}

/** In order: a row stays for as long as one that is kept longer refers to it. */
function expiredRows(cutoffs: Cutoffs): Record<string, Prisma.Sql> {
  const history = timestamp(cutoffs.history);
  return {
    remediations: Prisma.sql`closed_at < ${timestamp(cutoffs.remediations)}`,
    faults: Prisma.sql`ended_ms < ${cutoffs.remediations}::float8`,
    fault_labels: Prisma.sql`NOT EXISTS (SELECT FROM faults f WHERE (f.cluster_id, f.labels_hash) = (t.cluster_id, t.hash))`,
    coverage_days: Prisma.sql`day < ${timestamp(cutoffs.remediations)}`,
    // They outlast their day, since statistics that began before it was dropped count on them.
    history_digests: Prisma.sql`day < ${history} - interval '24 hours'`,
    machines: Prisma.sql`gone_at < ${history}
      AND NOT EXISTS (SELECT FROM remediations r WHERE (r.cluster_id, r.machine_uid) = (t.cluster_id, t.uid))
      AND NOT EXISTS (
        SELECT FROM holds h WHERE (h.cluster_id, h.machine_uid) = (t.cluster_id, t.uid) AND h.lifted_at IS NULL
      )`,
    // A cluster that a person excluded is remembered, or discovery would bring it back.
    clusters: Prisma.sql`removed_at < ${history}
      AND NOT (excluded AND EXISTS (SELECT FROM registrations r WHERE r.id = t.registration_id AND r.removed_at IS NULL))
      AND NOT EXISTS (SELECT FROM machines WHERE cluster_id = t.id)
      AND NOT EXISTS (SELECT FROM faults WHERE cluster_id = t.id)
      AND NOT EXISTS (SELECT FROM coverage_days WHERE cluster_id = t.id)
      AND t.id NOT IN (SELECT cluster_id FROM incident_members)
      AND NOT EXISTS (SELECT FROM remediations WHERE cluster_id = t.id)`,
    registrations: Prisma.sql`removed_at < ${history} AND NOT EXISTS (SELECT FROM clusters WHERE registration_id = t.id)`,
    // A replay from the start of history needs the spends that were still in their window then.
    budget_spends: Prisma.sql`spent_at < ${history}::timestamptz
      - (SELECT coalesce(max((spec->>'windowSeconds')::float8), 0) + 86400 FROM budgets) * interval '1 s'`,
    incidents: Prisma.sql`ended_at < ${timestamp(cutoffs.remediations)}`,
    holds: Prisma.sql`least(lifted_at, expires_at) < ${history}`,
    receiver_deliveries: Prisma.sql`ended_at < ${history}`,
    // Removing a cluster resolves the alerts that it finds in the log, which one that is older than the log escapes.
    receiver_alerts: Prisma.sql`event->>'clusterId' IS NOT NULL AND (event->>'id')::bigint <= (SELECT expired_through FROM event_log)
      AND NOT EXISTS (SELECT FROM clusters c WHERE c.id = (event->>'clusterId')::int AND c.removed_at IS NULL)`,
    audit_entries: Prisma.sql`at < ${timestamp(cutoffs.audit)}`,
    signals: Prisma.sql`expires_at < ${timestamp(cutoffs.requests)}`,
    instructions: Prisma.sql`taken_at < ${timestamp(cutoffs.requests)}`,
    idempotency_keys: Prisma.sql`created_at < ${timestamp(cutoffs.requests)}`,
  };
}

/** By table, in the order in which they are to be pruned. */
export function prunersFor(cutoffs: Cutoffs): [table: string, prune: Prune][] {
  return [
    ["events", (database) => pruneEvents(database, cutoffs.history)],
    ...Object.entries(expiredRows(cutoffs)).map(([table, expired]): [string, Prune] => [
      table,
      (database) => pruneRows(database, table, expired),
    ]),
  ];
}
