import { batchesOf, groupBy } from "../../core/lists.ts";
import { displacedChecks, displacementText } from "../../core/guard/displaced.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { counted, listed } from "../../core/words.ts";
import { listClusterChecks } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { listMachineGroups } from "../../store/machine-groups.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { FLEET } from "../../store/scope.ts";
import { policyFinder } from "../policies/in-force.ts";

const CLUSTERS_PER_BATCH = 250;
const LISTED = 20;

/** Says what these clusters' checks repair for, and nothing will under guard. The caller must be allowed to see them. */
export async function outrankedWarnings(db: Db, clusterIds: number[]): Promise<string[]> {
  const find = policyFinder(await loadFleetRules(db));
  const found: { text: string; clusterName: string; count: number }[] = [];
  for (const batch of batchesOf(clusterIds, CLUSTERS_PER_BATCH)) {
    const clusters = (await listClusterChecks(db, [FLEET], batch))
      .map((cluster) => ({
        ...cluster,
        policies: find(cluster).map(({ policy }) => policy),
        standby: cluster.mirroredChecks.filter(({ paused, guarded }) => guarded ?? !paused),
      }))
      .filter(({ policies, standby }) => policies.length > 0 && standby.length > 0);
    if (clusters.length === 0) continue;
    const selecting = clusters.flatMap(({ policies, standby }) => [...policies.map(({ spec }) => spec), ...standby]);
    const labelKeys = new Set(selecting.flatMap(({ selector }) => labelKeysOf(selector ?? {})));
    const ids = clusters.map(({ id }) => id);
    const groupsOf = groupBy(await listMachineGroups(db, ids, [...labelKeys]), ({ clusterId }) => clusterId);
    for (const { id, name, policies, topology, standby } of clusters) {
      for (const group of groupsOf.get(id) ?? []) {
        const displaced = displacedChecks(policies, group, topology, standby);
        if (displaced) found.push({ text: displacementText(displaced), clusterName: name, count: group.count });
      }
    }
  }
  const lines = [...groupBy(found, ({ text }) => text)].map(([text, all]) => {
    const machineCount = all.reduce((sum, { count }) => sum + count, 0);
    const names = new Set(all.map(({ clusterName }) => clusterName));
    return `${text} (${counted(machineCount, "Machine")} in ${listed([...names], 10)})`;
  });
  return lines.length > LISTED ? [...lines.slice(0, LISTED), 'There are more: see "fleetmedic get advice".'] : lines;
}
