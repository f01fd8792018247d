// Cuts the reading of history into tasks that each fill a small part of a thread's heap.
import { batchesByWeight, groupBy } from "../../core/lists.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { Db } from "../../store/database.ts";
import { DAY_MS, listHistoryDays } from "../../store/history-partitions.ts";
import { countEntries } from "../../store/statistics/digests.ts";
import { countEntriesByMachine, type MachineKey } from "../../store/statistics/pasts.ts";
import type { Range } from "../../store/statistics/sample.ts";
import { readInTurn } from "../read-ahead.ts";

export interface ClusterBatch {
  clusterIds: number[];
  /** Their entries, of which a digested one counts for less. */
  weight: number;
  /** The first days of the range, for which each of the clusters has a current digest or no entry. */
  digested: Instant[];
}

const BATCH_WEIGHT = 15_000;
const DIGESTED_WEIGHT = 0.1;
/** For listing its Machines. */
const CLUSTER_WEIGHT = 50;

/** Those of the clusters that have entries on the days of the range. */
export async function batchesOfClusters(db: Db, clusterIds: readonly number[], range: Range): Promise<ClusterBatch[]> {
  const days = (await listHistoryDays(db)).filter((day) => day + DAY_MS > range.from && day <= range.to);
  const clusters = new Map<number, { id: number; weight: number; digestedDays: number }>();
  for await (const [day, counts] of readInTurn(days, (each) => countEntries(db, each, clusterIds))) {
    const index = days.indexOf(day);
    for (const [id, entries, isDigested] of counts) {
      const cluster = clusters.get(id) ?? { id, weight: 0, digestedDays: days.length };
      clusters.set(id, cluster);
      if (!isDigested) cluster.digestedDays = Math.min(cluster.digestedDays, index);
      cluster.weight += index < cluster.digestedDays ? entries * DIGESTED_WEIGHT : entries;
    }
  }
  const inOrder = [...clusters.values()].sort((a, b) => a.id - b.id);
  return [...groupBy(inOrder, ({ digestedDays }) => digestedDays)].flatMap(([digestedDays, alike]) =>
    splitClusters(alike, ({ weight }) => weight).map((batch) => ({
      clusterIds: batch.map(({ id }) => id),
      weight: batch.reduce((sum, { weight }) => sum + weight, 0),
      digested: days.slice(0, digestedDays),
    })),
  );
}

export function splitClusters<Cluster>(clusters: Cluster[], weightOf: (cluster: Cluster) => number): Cluster[][] {
  return batchesByWeight(clusters, BATCH_WEIGHT, (cluster) => weightOf(cluster) + CLUSTER_WEIGHT);
}

/** A batch of clusters is one task, unless a busy cluster has made it far too heavy. */
export async function splitMachines(
  db: Db,
  { clusterIds, weight, digested }: ClusterBatch,
  groups: { clusterId: number; uids: string[] }[],
  range: Range,
): Promise<MachineKey[][]> {
  const machines = groups.flatMap(({ clusterId, uids }) => uids.map((uid) => ({ clusterId, uid })));
  if (machines.length === 0) return [];
  if (weight <= 2 * BATCH_WEIGHT) return [machines];
  // No average would do: a few Machines that flap may have nearly all of the entries.
  const counts = await countEntriesByMachine(db, clusterIds, range, digested);
  const keyOf = ({ clusterId, uid }: MachineKey): string => `${clusterId}/${uid}`;
  const weights = new Map(
    counts.map((each) => [keyOf(each), each.undigested + (each.entries - each.undigested) * DIGESTED_WEIGHT]),
  );
  return batchesByWeight(machines, BATCH_WEIGHT, (machine) => weights.get(keyOf(machine)) ?? 0);
}
