import type { Instant } from "../../core/model/basics.ts";
import { condemns, EFFECTS, type Effect } from "../../core/preview/lot.ts";
import { compare, inForce, type MachineChange } from "../../core/preview/shadow.ts";
import { compareNames } from "../../core/rollout/waves.ts";
import { loadFleetRules, rulesFor } from "../../store/rules.ts";
import { type ClusterStanding, loadStandings } from "../../store/standings.ts";
import { requireRole, type ServiceContext } from "../caller.ts";
import { type Page, type PageArguments, pageOfList } from "../paging.ts";
import type { ManifestInput } from "../policies/drafts.ts";
import { concerns, readDraftVersions, suppositionOf } from "./drafts.ts";
import { storedClusters } from "./stored-clusters.ts";

const LISTED_PER_CLUSTER = 100;
const LISTED_PER_PREVIEW = 10_000;

export interface PreviewCounts {
  machineCount: number;
  changedCount: number;
  newlyCondemnedCount: number;
  newlyRepairedCount: number;
  sparedCount: number;
}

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
  /** Those that change or could not be judged, the most condemned first. */
  clusters: ClusterPreview[];
}

export async function previewPolicies(context: ServiceContext, input: ManifestInput): Promise<Preview> {
  const scope = requireRole(context.caller, "OPERATOR");
  const after = suppositionOf(await readDraftVersions(context, input));
  const fleetRules = await loadFleetRules(context.database);
  const standings = await loadStandings(context.database, scope);
  const concerned = standings.filter((cluster) => concerns(after, cluster, rulesFor(fleetRules, cluster)));
  const reachable = concerned.filter(({ unreachable }) => unreachable === null);
  const judgedAt = context.now();
  const previews: ClusterPreview[] = concerned
    .filter(({ unreachable }) => unreachable !== null)
    .map((cluster) => ({ ...countsOf(cluster, 0, []), changes: [] }));
  const room = { harmful: LISTED_PER_PREVIEW, harmless: LISTED_PER_PREVIEW / 10 };
  for await (const [cluster, remembered] of storedClusters(context.database, reachable)) {
    const rules = rulesFor(fleetRules, cluster);
    const sides = { before: inForce(rules, after), after };
    const changes = compare({ kind: "stored", remembered }, rules, sides, context.now());
    previews.push({ ...countsOf(cluster, remembered.machines.length, changes), changes: listed(changes, room) });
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
    clusters: previews
      .filter(({ changedCount, problem }) => changedCount > 0 || problem !== null)
      .sort((a, b) => b.newlyCondemnedCount - a.newlyCondemnedCount || compareNames(a.clusterName, b.clusterName)),
  };
}

/** The cursor is a place in the list: a preview is of one moment, and the next request makes another. */
export function pageOfPreview({ clusters }: Preview, page: PageArguments): Promise<Page<ClusterPreview>> {
  const places = new Map(clusters.map((cluster, place) => [cluster, String(place).padStart(9, "0")]));
  return pageOfList(page, clusters, (cluster) => places.get(cluster) ?? "");
}

function countsOf(
  cluster: ClusterStanding,
  machineCount: number,
  changes: MachineChange[],
): Omit<ClusterPreview, "changes"> {
  const count = (test: (effect: Effect) => boolean): number => changes.filter(({ effect }) => test(effect)).length;
  return {
    clusterId: cluster.id,
    clusterName: cluster.name,
    problem: cluster.unreachable,
    machineCount,
    changedCount: changes.length,
    newlyCondemnedCount: count(condemns),
    newlyRepairedCount: count((effect) => effect === "NEWLY_REPAIRED"),
    sparedCount: count((effect) => effect === "SPARED"),
  };
}

/** The worst changes that there is room for. Harmless ones have their own share, so that they crowd out no others. */
function listed(changes: MachineChange[], room: Record<"harmful" | "harmless", number>): MachineChange[] {
  const shareOf = ({ effect }: MachineChange): keyof typeof room => (condemns(effect) ? "harmful" : "harmless");
  if (!changes.some((change) => room[shareOf(change)] > 0)) return [];
  return changes
    .toSorted((a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || compareNames(a.name, b.name))
    .slice(0, LISTED_PER_CLUSTER)
    .filter((change) => room[shareOf(change)]-- > 0);
}
