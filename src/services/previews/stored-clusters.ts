import type { ClusterStatus } from "../../core/rollout/cluster-status.ts";
import type { Db } from "../../store/database.ts";
import { loadRememberedTexts } from "../../store/remembered.ts";
import { readAhead } from "../read-ahead.ts";

/** Small enough to be garbage again before a collection moves it to the old generation. */
const MACHINES_PER_BATCH = 250;
const BATCHES_AHEAD = 2;

type Sized = Pick<ClusterStatus, "id" | "machineCount">;

function batchByMachines<Cluster extends Sized>(clusters: readonly Cluster[]): Cluster[][] {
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

/** Yields the clusters a few at a time, each with its records as text. Postgres reads ahead meanwhile. */
export async function* storedBatches<Cluster extends Sized>(
  db: Db,
  clusters: readonly Cluster[],
): AsyncGenerator<{ cluster: Cluster; records: string }[]> {
  const batches = batchByMachines(clusters);
  const read = (batch: Cluster[]): Promise<Map<number, string>> => {
    const ids = batch.map(({ id }) => id);
    return readAhead(loadRememberedTexts(db, ids));
  };
  const ahead = batches.slice(0, BATCHES_AHEAD).map(read);
  for (const [index, batch] of batches.entries()) {
    const texts = await ahead.shift();
    const next = batches[index + BATCHES_AHEAD];
    if (next) ahead.push(read(next));
    yield batch.flatMap((cluster) => {
      const records = texts?.get(cluster.id);
      return records === undefined ? [] : [{ cluster, records }];
    });
  }
}
