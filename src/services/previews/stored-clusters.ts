import { batchesByWeight } from "../../core/lists.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import type { ClusterStatus } from "../../core/rollout/cluster-status.ts";
import type { Db } from "../../store/database.ts";
import { loadRememberedTexts } from "../../store/remembered.ts";
import { readInTurn } from "../read-ahead.ts";

/** Small enough to be garbage again before a collection moves it to the old generation. */
const MACHINES_PER_BATCH = 250;

type Sized = Pick<ClusterStatus, "id" | "machineCount">;

/**
 * Yields the clusters a few at a time, each with its records as text. Postgres reads ahead meanwhile.
 * `policies`, if given, are all that they will be judged under.
 */
export async function* storedBatches<Cluster extends Sized>(
  db: Db,
  clusters: readonly Cluster[],
  policies?: readonly (PolicyVersion | null)[],
): AsyncGenerator<{ cluster: Cluster; records: string }[]> {
  // They can outweigh the Machines, and bear on a decision only through `repeats`.
  const withEndedFaults = policies?.some((policy) => policy?.spec.remediation?.repeats !== undefined) ?? true;
  const read = (batch: Cluster[]): Promise<Map<number, string>> => {
    const ids = batch.map(({ id }) => id);
    return loadRememberedTexts(db, ids, { withEndedFaults });
  };
  const batches = batchesByWeight(clusters, MACHINES_PER_BATCH, ({ machineCount }) => machineCount + 1);
  for await (const [batch, texts] of readInTurn(batches, read)) {
    yield batch.flatMap((cluster) => {
      const records = texts.get(cluster.id);
      return records === undefined ? [] : [{ cluster, records }];
    });
  }
}
