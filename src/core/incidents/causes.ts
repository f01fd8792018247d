import { FACTOR_KINDS, type FactorKey } from "../model/incident.ts";
import { FACTOR_TRAITS, factorOf } from "./factors.ts";
import { FEWEST_NODES, MOST, type Tally } from "./tally.ts";

// The tests that say which factors are to blame for what the fleet's tallies show.

export const FEWEST_CLUSTERS = 2;
const FEWEST_WHOLE_CLUSTERS = 3;
const NEARLY_ALL = 0.9;
/** Nodes are sound below this share. It lies well under `MOST`, so that a slow recovery ends an incident only once. */
const SOUND = 0.3;

export interface Suspect {
  key: FactorKey;
  tally: Tally;
  /** Its incident, if it has one. */
  incident: "none" | "unannounced" | "announced";
}

/** Whether a tally could start an incident. No other need be looked at. */
export function isSuspect({ failingClusters, downClusters }: Tally): boolean {
  return failingClusters >= FEWEST_CLUSTERS || downClusters > 0;
}

/** The factors that have an incident now. One that only repeats what better ones explain has none. */
export function findCauses(suspects: readonly Suspect[], all: Tally): FactorKey[] {
  const causes: FactorKey[] = [];
  const failing = suspects.filter((each) => (each.incident === "none" ? starts(each, all) : lasts(each)));
  for (const { key, tally, incident } of failing.sort(byPrecedence)) {
    const explained = causes.reduce((sum, cause) => sum + (tally.overlap[cause] ?? 0), 0);
    const rest = tally.failed - explained;
    const standsAlone = explained === 0 || (rest >= FEWEST_NODES && rest >= MOST * (tally.nodes - explained));
    if (standsAlone || incident === "announced") causes.push(key);
  }
  return causes;
}

function starts({ key, tally }: Suspect, all: Tally): boolean {
  const { kind } = factorOf(key);
  const { clusters, downClusters } = tally;
  if (kind === "MANAGEMENT_CLUSTER") return downClusters > 0 && clusters >= FEWEST_CLUSTERS;
  const othersAreSound = all.failed - tally.failed < SOUND * (all.nodes - tally.nodes);
  if (mostHaveFailed(tally, MOST)) return othersAreSound || !FACTOR_TRAITS[kind].needsContrast;
  // A cluster that is down as a whole has a fault of its own, unless nearly all like it are down and no others.
  return downClusters >= FEWEST_WHOLE_CLUSTERS && downClusters >= NEARLY_ALL * clusters && othersAreSound;
}

function lasts({ key, tally }: Suspect): boolean {
  const { clusters, downClusters, failingClusters, unseenClusters, unseenFailed } = tally;
  if (factorOf(key).kind === "MANAGEMENT_CLUSTER") return downClusters > 0;
  if (downClusters >= FEWEST_CLUSTERS && downClusters >= SOUND * clusters) return true;
  // Losing sight of most of an incident does not end it.
  if (unseenFailed > tally.nodes - tally.failed && unseenClusters + failingClusters >= FEWEST_CLUSTERS) return true;
  return mostHaveFailed(tally, SOUND);
}

function mostHaveFailed(tally: Tally, share: number): boolean {
  const failed = tally.failed - tally.leftOutFailed;
  const nodes = tally.nodes - tally.leftOutNodes;
  return tally.failingClusters >= FEWEST_CLUSTERS && failed >= FEWEST_NODES && failed >= share * nodes;
}

/**
 * An incident that people have been told of stays. Then come the factors that spare next to no Node, so that two lost
 * zones of three are not called a lost region, and among those the widest.
 */
function byPrecedence(a: Suspect, b: Suspect): number {
  const ranks = ({ key, tally, incident }: Suspect): number[] => [
    Number(incident === "announced"),
    Number(tally.failed >= NEARLY_ALL * tally.nodes),
    tally.failed,
    -FACTOR_KINDS.indexOf(factorOf(key).kind),
  ];
  const ofB = ranks(b);
  const differences = ranks(a).map((rank, place) => (ofB[place] ?? 0) - rank);
  return differences.find((difference) => difference !== 0) ?? (a.key < b.key ? -1 : 1);
}
