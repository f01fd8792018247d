import { DEFAULT_SETTINGS, type RepairSettings } from "../policy/settings.ts";
import type { NodeTally, Workers } from "./tallies.ts";

// Policies may differ in what they call an outage. A threshold is kept as text, so that it can key a tally and be stored.

/** Null where the brake is off. */
export function thresholdOf({ enabled, percent, minNodes }: RepairSettings["brakes"]["clusterOutage"]): string | null {
  return enabled ? `${percent}%,${minNodes}` : null;
}

export function meetsThreshold(threshold: string, affected: number, nodes: number): boolean {
  if (affected * 100 < Number.parseFloat(threshold) * nodes) return false;
  return affected >= minNodesOf(threshold);
}

/**
 * Whether none of some Nodes is sound and at least two fail alike. They then share a cause, however few they are. A
 * policy that raises `minNodes` has said that so few are no outage.
 */
export function allFailAlike(threshold: string, { count, notReady, gone, byRule }: Workers): boolean {
  const sameRule = Math.max(0, ...byRule.values());
  if (notReady + gone + sameRule < count || Math.max(notReady, gone, sameRule) < 2) return false;
  return minNodesOf(threshold) <= Math.max(count, DEFAULT_SETTINGS.brakes.clusterOutage.minNodes);
}

function minNodesOf(threshold: string): number {
  return Number(threshold.slice(threshold.indexOf(",") + 1));
}

/** The Nodes that are down, and with them those that match the one most widely matched rule. */
export function affectedIn(scope: NodeTally): { count: number; rule: string | null } {
  let widest: [rule: string | null, count: number] = [null, 0];
  for (const each of scope.byRule) if (each[1] > widest[1]) widest = each;
  return { count: scope.down + widest[1], rule: widest[0] };
}
