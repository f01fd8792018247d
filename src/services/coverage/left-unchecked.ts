import { coverageTest } from "../../core/coverage.ts";
import { batchesOf, groupBy } from "../../core/lists.ts";
import type { MirroredCheck } from "../../core/model/facts.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import { labelKeysOf } from "../../core/selector.ts";
import { counted, listed } from "../../core/words.ts";
import { type ClusterChecks, listClusterChecks, listClusterOutlines } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { listMachineGroups } from "../../store/machine-groups.ts";
import type { Scope } from "../../store/scope.ts";
import { type PolicyRules, policyFinder } from "../policies/in-force.ts";

const CLUSTERS_PER_BATCH = 250;

export interface CoverageChange {
  before: PolicyRules;
  /** `rulesAfter` gives these for policies that are replaced or archived. */
  after: PolicyRules;
  /** Absent: every cluster in scope. */
  clusterIds?: readonly number[];
  /** Where the change also touches a cluster's own checks: what they will be. */
  ownChecksAfter?: (checks: MirroredCheck[]) => MirroredCheck[];
}

/** The Machines of one cluster that something checks now, and nothing would after a change. */
export interface CoverageLoss {
  clusterId: number;
  clusterName: string;
  machineCount: number;
  pools: string[];
  /** How many of the cluster's Machines would still be checked. */
  stillCheckedCount: number;
}

type Side = Pick<ClusterChecks, "mirroredChecks" | "topology"> & { policies: PolicyVersion[] };

/** Which Machines a change would leave unchecked, by cluster name. It only reads, so it serves dry runs too. */
export async function leftUnchecked(db: Db, scope: Scope, change: CoverageChange): Promise<CoverageLoss[]> {
  const [findBefore, findAfter] = [policyFinder(change.before), policyFinder(change.after)];
  const ids = change.clusterIds ?? (await listClusterOutlines(db, [scope])).map(({ id }) => id);
  const losses: CoverageLoss[] = [];
  for (const batch of batchesOf([...ids], CLUSTERS_PER_BATCH)) {
    const clusters = (await listClusterChecks(db, [scope], batch)).flatMap((cluster) => {
      const { topology, mirroredChecks } = cluster;
      const before = { topology, mirroredChecks, policies: findBefore(cluster).map(({ policy }) => policy) };
      const after = {
        topology,
        mirroredChecks: change.ownChecksAfter?.(mirroredChecks) ?? mirroredChecks,
        policies: findAfter(cluster).map(({ policy }) => policy),
      };
      const keepsAll = !change.ownChecksAfter && before.policies.every((policy) => after.policies.includes(policy));
      return keepsAll ? [] : [{ cluster, before, after }];
    });
    losses.push(...(await lossesIn(db, clusters)));
  }
  return losses.toSorted((a, b) => a.clusterName.localeCompare(b.clusterName) || a.clusterId - b.clusterId);
}

/** Such as "eu-1: nothing would check 5 Machines (in md-0); 3 would still be checked." */
export function lossText({ clusterName, machineCount, pools, stillCheckedCount }: CoverageLoss): string {
  const machines = counted(machineCount, "Machine");
  if (stillCheckedCount === 0) return `${clusterName}: no check would be left for its ${machines}.`;
  const where = pools.length > 0 ? ` (in ${listed(pools)})` : "";
  return `${clusterName}: nothing would check ${machines}${where}; ${stillCheckedCount} would still be checked.`;
}

async function lossesIn(
  db: Db,
  clusters: { cluster: ClusterChecks; before: Side; after: Side }[],
): Promise<CoverageLoss[]> {
  if (clusters.length === 0) return [];
  const labelKeys = new Set(clusters.flatMap(({ before, after }) => [...labelKeysIn(before), ...labelKeysIn(after)]));
  const ids = clusters.map(({ cluster }) => cluster.id);
  const groupsOf = groupBy(await listMachineGroups(db, ids, [...labelKeys]), ({ clusterId }) => clusterId);
  return clusters.flatMap(({ cluster, before, after }) => {
    const groups = groupsOf.get(cluster.id) ?? [];
    const wasChecked = coverageTest(before.policies, cluster.labels, before);
    const isChecked = coverageTest(after.policies, cluster.labels, after);
    const lost = groups.filter((group) => wasChecked(group) && !isChecked(group));
    if (lost.length === 0) return [];
    return {
      clusterId: cluster.id,
      clusterName: cluster.name,
      machineCount: sumOf(lost),
      pools: [...new Set(lost.flatMap(({ pool }) => pool ?? []))],
      stillCheckedCount: sumOf(groups.filter(isChecked)),
    };
  });
}

function labelKeysIn({ policies, mirroredChecks }: Side): string[] {
  return [...policies.map(({ spec }) => spec), ...mirroredChecks].flatMap(({ selector }) =>
    labelKeysOf(selector ?? {}),
  );
}

function sumOf(groups: { count: number }[]): number {
  return groups.reduce((sum, { count }) => sum + count, 0);
}
