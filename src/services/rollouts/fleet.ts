import type { Fleet } from "../../core/rollout/fleet.ts";
import type { Db } from "../../store/database.ts";
import { findVersions } from "../../store/policies.ts";
import { isDiscovering, loadRolloutTargets, type RolloutTarget } from "../../store/cluster-statuses.ts";

export interface StoredFleet extends Fleet {
  clusters: ReadonlyMap<number, RolloutTarget>;
}

/** `versions` are those needed besides the ones in force. */
export async function loadFleet(db: Db, policyName: string, versions: readonly number[]): Promise<StoredFleet> {
  // Asked first: the other way round, a cluster that appeared in between would be neither listed nor waited for.
  const discovering = await isDiscovering(db);
  const clusters = await loadRolloutTargets(db, policyName);
  const needed = new Set([...versions, ...clusters.flatMap(({ versionInForce }) => versionInForce ?? [])]);
  const stored = await findVersions(
    db,
    [...needed].map((version) => ({ name: policyName, version })),
  );
  return {
    clusters: new Map(clusters.map((cluster) => [cluster.id, cluster])),
    specs: new Map(stored.map(({ version, spec }) => [version, spec])),
    discovering,
  };
}
