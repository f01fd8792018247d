import type { Census, Cohort, FactorKey } from "../model/incident.ts";
import { factorKey, factorsOf } from "./factors.ts";

/** The key of the tally of all Nodes. */
export const ALL_NODES: FactorKey = "all";

export const MOST = 0.6;
export const FEWEST_NODES = 3;

const COUNTS = [
  "nodes",
  "failed",
  "leftOutNodes",
  "leftOutFailed",
  "unseenFailed",
  "clusters",
  "failingClusters",
  "downClusters",
  "unseenClusters",
] as const;

/** How the Nodes with one factor fare, in one cluster or in the fleet. The fleet's is the sum of its clusters'. */
export interface Tally {
  /** In clusters that can be read. */
  nodes: number;
  failed: number;
  /** Those of `nodes` and `failed` whose cluster is down as a whole, and so says nothing of this factor. */
  leftOutNodes: number;
  leftOutFailed: number;
  /** Failed when their cluster could last be read. */
  unseenFailed: number;
  clusters: number;
  /** Those that are not left out, in which at least half of the factor's Nodes have failed. */
  failingClusters: number;
  /** Those that are down as a whole and have no Node without the factor, or whose management cluster is lost. */
  downClusters: number;
  /** Those with `unseenFailed`. */
  unseenClusters: number;
  /** By other factor, how many of `failed` have that one too. */
  overlap: Record<FactorKey, number>;
}

export function emptyTally(): Tally {
  return {
    nodes: 0,
    failed: 0,
    leftOutNodes: 0,
    leftOutFailed: 0,
    unseenFailed: 0,
    clusters: 0,
    failingClusters: 0,
    downClusters: 0,
    unseenClusters: 0,
    overlap: {},
  };
}

export function addTally(sum: Tally, part: Tally, sign: 1 | -1): void {
  for (const count of COUNTS) sum[count] += sign * part[count];
  for (const [key, failed] of Object.entries(part.overlap)) {
    sum.overlap[key] = (sum.overlap[key] ?? 0) + sign * failed;
    if (sum.overlap[key] === 0) Reflect.deleteProperty(sum.overlap, key);
  }
}

/** Whether the cluster with this tally has a share in an incident of the factor. */
export function takesPart({ failed, leftOutFailed, downClusters, unseenFailed }: Tally): boolean {
  return failed > leftOutFailed || downClusters > 0 || unseenFailed > 0;
}

/** One cluster's tallies. Where its view is not fresh, the census's cohorts are those last seen. */
export function talliesOf({ management, view, cohorts }: Census): Map<FactorKey, Tally> {
  const tallies = countNodes(cohorts ?? []);
  const all = { ...(tallies.get(ALL_NODES) ?? emptyTally()) };
  for (const [key, tally] of tallies) {
    if (view === "fresh") classifyCluster(tally, all);
    else if (tally.failed === 0 || isLeftOut(tally, all)) tallies.delete(key);
    else tallies.set(key, { ...emptyTally(), unseenFailed: tally.failed, unseenClusters: 1 });
  }
  if (management !== null) {
    const downClusters = Number(view === "managementLost");
    tallies.set(factorKey("MANAGEMENT_CLUSTER", management), { ...emptyTally(), clusters: 1, downClusters });
  }
  return tallies;
}

function countNodes(cohorts: readonly Cohort[]): Map<FactorKey, Tally> {
  const tallies = new Map<FactorKey, Tally>();
  for (const cohort of cohorts) {
    const factors = factorsOf(cohort);
    for (const key of [ALL_NODES, ...factors]) {
      const tally = tallies.get(key) ?? emptyTally();
      tallies.set(key, tally);
      tally.nodes += cohort.nodes;
      if (!cohort.failed) continue;
      tally.failed += cohort.nodes;
      if (key === ALL_NODES) continue;
      for (const other of factors) if (other !== key) tally.overlap[other] = (tally.overlap[other] ?? 0) + cohort.nodes;
    }
  }
  return tallies;
}

/** A cluster that has lost most of its Nodes still speaks for a factor if its Nodes without that factor are sound. */
function isLeftOut(tally: Tally, all: Tally): boolean {
  const isDown = all.failed >= FEWEST_NODES && all.failed >= MOST * all.nodes;
  return isDown && all.failed - tally.failed >= MOST * (all.nodes - tally.nodes);
}

function classifyCluster(tally: Tally, all: Tally): void {
  tally.clusters = 1;
  if (isLeftOut(tally, all)) {
    tally.leftOutNodes = tally.nodes;
    tally.leftOutFailed = tally.failed;
    tally.downClusters = Number(tally.nodes === all.nodes);
  } else {
    tally.failingClusters = Number(2 * tally.failed >= tally.nodes);
  }
}
