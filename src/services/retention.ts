import { batchesOf } from "../core/lists.ts";
import type { Instant } from "../core/model/basics.ts";
import type { Database } from "../store/database.ts";
import { DAY_MS, ensureHistoryPartitions } from "../store/history-partitions.ts";
import {
  carryStateInto,
  dropPartition,
  findClustersAliveAt,
  findPartitionsBefore,
} from "../store/retention/history.ts";
import { prunersFor } from "../store/retention/rows.ts";
import type { Backend } from "./context.ts";

const CLUSTERS_AT_ONCE = 25;

/** Returns how many days it dropped. None goes before every cluster's state has been carried past it. */
async function expireHistory(database: Database, firstDay: Instant, stopping?: AbortSignal): Promise<number> {
  const expired = await findPartitionsBefore(database, firstDay);
  if (expired.length === 0) return 0;
  await ensureHistoryPartitions(database, [firstDay]);
  const clusterIds = await findClustersAliveAt(database, firstDay);
  for (const batch of batchesOf(clusterIds, CLUSTERS_AT_ONCE)) {
    stopping?.throwIfAborted();
    await carryStateInto(database, firstDay, batch);
  }
  for (const partition of expired) {
    stopping?.throwIfAborted();
    await dropPartition(database, partition);
  }
  return expired.length;
}

/** Drops what has expired, in short steps that may be interrupted and repeated. Returns how much, by table. */
export async function enforceRetention(
  backend: Pick<Backend, "database" | "now" | "settings">,
  stopping?: AbortSignal,
): Promise<Record<string, number>> {
  const { historyDays, remediationDays, auditDays } = backend.settings.retention;
  const now = backend.now();
  const daysAgo = (days: number): Instant => now - days * DAY_MS;
  const firstDay = Math.floor(daysAgo(historyDays) / DAY_MS) * DAY_MS;
  const dropped: Record<string, number> = {};
  const note = (what: string, count: number): number => {
    if (count > 0) dropped[what] = (dropped[what] ?? 0) + count;
    return count;
  };

  note("history_days", await expireHistory(backend.database, firstDay, stopping));
  const cutoffs = {
    history: firstDay,
    remediations: daysAgo(remediationDays),
    audit: daysAgo(auditDays),
    requests: daysAgo(1),
  };
  for (const [table, prune] of prunersFor(cutoffs)) {
    while (note(table, await prune(backend.database)) > 0) stopping?.throwIfAborted();
  }
  return dropped;
}
