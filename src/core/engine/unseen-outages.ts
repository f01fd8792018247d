import { findCondition } from "../judge/match.ts";
import { quorumsOf } from "../judge/quorum.ts";
import { groupBy } from "../lists.ts";
import type { Condition, Observation } from "../model/facts.ts";
import { restartTimeouts } from "./lifecycle.ts";
import { thresholdFor } from "./outages.ts";
import type { ClusterContext } from "./state.ts";
import { allFailAlike, meetsThreshold } from "./thresholds.ts";
import { type Tracked, zoneOf } from "./tracked.ts";

interface Changes {
  nodes: number;
  changed: number;
}

/**
 * For a cluster that has just been listed after a gap in our view. If enough of its workers, or of one zone's Nodes,
 * changed in the gap to make an outage, those of them that have yet to recover get the fresh timeout that its end gives.
 */
export function excuseUnseenOutage(state: ClusterContext): void {
  const machines = [...state.machines.values()];
  const workers = machines.filter(({ observation }) => quorumsOf(observation).length === 0);
  const ofWorkers = changesAmong(workers);
  const byZone = new Map([...groupBy(machines, zoneOf)].map(([zone, members]) => [zone, changesAmong(members)]));
  // A Node turns Unknown when it cannot reach its API server, as we could not. A lone worker has no others to show it.
  const loneWorker = state.cluster.memory.unreachableAnnounced && workers.length === 1 ? workers[0] : undefined;
  for (const machine of machines) {
    const status = readyOf(machine.observation)?.status;
    const mayBeHit = status === "Unknown" || (status === "False" && hasChanged(machine));
    if (!mayBeHit || machine.memory.condemnedAt !== undefined) continue;
    const zone = zoneOf(machine);
    const threshold = thresholdFor(state, machine, null);
    if (
      wasOutage(threshold, ofWorkers) ||
      (zone !== null && byZone.size > 1 && wasOutage(thresholdFor(state, machine, zone), byZone.get(zone))) ||
      (threshold !== null && machine === loneWorker && status === "Unknown")
    )
      restartTimeouts(state, machine);
  }
}

function wasOutage(threshold: string | null, changes: Changes | undefined): boolean {
  if (threshold === null || changes === undefined) return false;
  const { nodes, changed } = changes;
  const tally = { count: nodes, notReady: changed, gone: 0, byRule: new Map<string, number>() };
  return allFailAlike(threshold, tally) || meetsThreshold(threshold, changed, nodes);
}

function changesAmong(machines: readonly Tracked[]): Changes {
  return { nodes: machines.length, changed: machines.filter(hasChanged).length };
}

function hasChanged({ observation, record }: Tracked): boolean {
  return record !== null && readyOf(observation)?.lastTransitionAt !== readyOf(record.observation)?.lastTransitionAt;
}

function readyOf({ node }: Observation): Condition | undefined {
  return node.kind === "present" ? findCondition(node.facts.conditions, "Ready") : undefined;
}
