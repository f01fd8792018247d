import type { Instant } from "../../core/model/basics.ts";
import type { MachineChange } from "../../core/preview/shadow.ts";
import { compareNames } from "../../core/rollout/waves.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { type StoredStatus, loadClusterStatuses } from "../../store/cluster-statuses.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { type Page, type PageArguments, pageOfList } from "../paging.ts";
import { requestThreads } from "../threads/pool.ts";
import { concerns, type DraftsInput, readDraftVersions, suppositionOf } from "./drafts.ts";
import { countsOf, JUDGE_BATCH, type PreviewCounts, type Room } from "./judge-batch.ts";
import { storedBatches } from "./stored-clusters.ts";

const LISTED_PER_PREVIEW = 10_000;

export interface ClusterPreview extends PreviewCounts {
  clusterId: number;
  clusterName: string;
  problem: string | null;
  changes: MachineChange[];
}

export interface Preview extends PreviewCounts {
  judgedAt: Instant;
  clusterCount: number;
  unreachableCount: number;
  /** The clusters that change or could not be judged, the most condemned first. */
  clusters: ClusterPreview[];
}

export async function previewPolicies(context: ReadContext, input: DraftsInput): Promise<Preview> {
  const scope = requireRole(context.caller, "VIEWER");
  const after = suppositionOf(await readDraftVersions(context, input));
  const fleetRules = await loadFleetRules(context.database);
  const standings = await loadClusterStatuses(context.database, scope);
  const concerned = standings.filter((cluster) => concerns(after, cluster, rulesFor(fleetRules, cluster)));
  const reachable = concerned.filter(({ unreachable }) => unreachable === null);
  const judgedAt = context.now();
  const previews: ClusterPreview[] = concerned
    .filter(({ unreachable }) => unreachable !== null)
    .map((cluster) => ({ ...headingOf(cluster), ...countsOf(0, []), changes: [] }));
  let room: Room = { harmful: LISTED_PER_PREVIEW, harmless: LISTED_PER_PREVIEW / 10 };
  const policies = [...after.values(), ...reachable.flatMap((cluster) => rulesFor(fleetRules, cluster).policies)];
  for await (const batch of storedBatches(context.database, reachable, policies)) {
    const clusters = batch.map(({ cluster, records }) => ({
      id: cluster.id,
      records,
      rules: rulesFor(fleetRules, cluster),
    }));
    const judged = await requestThreads.run(context.caller.name, JUDGE_BATCH, {
      clusters,
      after,
      now: context.now(),
      room,
    });
    ({ room } = judged);
    for (const { cluster } of batch) {
      const found = judged.byCluster.get(cluster.id);
      if (found) previews.push({ ...headingOf(cluster), ...found });
    }
  }
  const total = (name: keyof PreviewCounts): number => previews.reduce((sum, preview) => sum + preview[name], 0);
  return {
    judgedAt,
    clusterCount: concerned.length,
    unreachableCount: concerned.length - reachable.length,
    machineCount: total("machineCount"),
    changedCount: total("changedCount"),
    newlyCondemnedCount: total("newlyCondemnedCount"),
    newlyRepairedCount: total("newlyRepairedCount"),
    sparedCount: total("sparedCount"),
    losingRepairsCount: total("losingRepairsCount"),
    newlyTiedCount: total("newlyTiedCount"),
    rulesLostCount: total("rulesLostCount"),
    repairLostCount: total("repairLostCount"),
    clusters: previews
      .filter(({ changedCount, problem }) => changedCount > 0 || problem !== null)
      .sort(
        (a, b) =>
          b.newlyCondemnedCount - a.newlyCondemnedCount ||
          b.losingRepairsCount - a.losingRepairsCount ||
          compareNames(a.clusterName, b.clusterName),
      ),
  };
}

/** The cursor is a place in the list: a preview is of one moment, and the next request makes another. */
export function pageOfPreview({ clusters }: Preview, page: PageArguments): Promise<Page<ClusterPreview>> {
  const places = new Map(clusters.map((cluster, place) => [cluster, String(place).padStart(9, "0")]));
  return pageOfList(page, clusters, (cluster) => places.get(cluster) ?? "");
}

function headingOf(cluster: StoredStatus): Pick<ClusterPreview, "clusterId" | "clusterName" | "problem"> {
  return { clusterId: cluster.id, clusterName: cluster.name, problem: cluster.unreachable };
}
