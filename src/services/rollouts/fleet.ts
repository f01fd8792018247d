import { groupBy } from "../../core/lists.ts";
import { type Fleet, statusOf } from "../../core/rollout/fleet.ts";
import type { Db } from "../../store/database.ts";
import { findVersions } from "../../store/policies.ts";
import { isDiscovering, loadRolloutTargets, type RolloutTarget } from "../../store/cluster-statuses.ts";

export interface StoredFleet extends Fleet {
  clusters: ReadonlyMap<number, RolloutTarget>;
}

/** `versions` are, by policy name, those needed besides the ones in force. */
export async function loadFleet(db: Db, versions: ReadonlyMap<string, readonly number[]>): Promise<StoredFleet> {
  // Asked first: the other way round, a cluster that appeared in between would be neither listed nor waited for.
  const discovering = await isDiscovering(db);
  const clusters = await loadRolloutTargets(db, [...versions.keys()]);
  const needed = [...versions].flatMap(([name, given]) => {
    const inForce = clusters.flatMap((cluster) => statusOf(cluster, name).versionInForce ?? []);
    return [...new Set([...given, ...inForce])].map((version) => ({ name, version }));
  });
  const stored = groupBy(await findVersions(db, needed), ({ name }) => name);
  return {
    clusters: new Map(clusters.map((cluster) => [cluster.id, cluster])),
    specs: new Map([...stored].map(([name, all]) => [name, new Map(all.map(({ version, spec }) => [version, spec]))])),
    discovering,
  };
}
