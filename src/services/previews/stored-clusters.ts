import { setImmediate } from "node:timers/promises";
import type { Remembered } from "../../core/model/record.ts";
import type { Standing } from "../../core/rollout/standing.ts";
import type { Db } from "../../store/database.ts";
import { loadRememberedLazily } from "../../store/remembered.ts";
import { readAhead } from "../read-ahead.ts";

/** Small enough to be garbage again before a collection moves it to the old generation. */
const MACHINES_PER_BATCH = 250;
const BATCHES_AHEAD = 2;

function batchByMachines<Cluster extends Standing>(clusters: readonly Cluster[]): Cluster[][] {
  const batches: Cluster[][] = [];
  let room = 0;
  for (const cluster of clusters) {
    if (room <= 0) {
      batches.push([]);
      room = MACHINES_PER_BATCH;
    }
    batches.at(-1)?.push(cluster);
    room -= cluster.machineCount + 1;
  }
  return batches;
}

/** Yields each cluster with its records. Postgres reads ahead meanwhile, and the event loop turns between clusters. */
export async function* storedClusters<Cluster extends Standing>(
  db: Db,
  clusters: readonly Cluster[],
): AsyncGenerator<[Cluster, Remembered]> {
  const batches = batchByMachines(clusters);
  const read = (batch: Cluster[]): Promise<Map<number, () => Remembered>> => {
    const ids = batch.map(({ id }) => id);
    return readAhead(loadRememberedLazily(db, ids));
  };
  const ahead = batches.slice(0, BATCHES_AHEAD).map(read);
  for (const [index, batch] of batches.entries()) {
    const records = await ahead.shift();
    const next = batches[index + BATCHES_AHEAD];
    if (next) ahead.push(read(next));
    for (const cluster of batch) {
      const remembered = records?.get(cluster.id)?.();
      if (remembered) yield [cluster, remembered];
      await setImmediate();
    }
  }
}
