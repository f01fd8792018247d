import { scale } from "../limits.ts";
import { formatSelector, matchesSelector } from "../selector.ts";
import type { RolloutPlan, Wave, WaveRequest } from "./model.ts";
import type { ClusterStatus } from "./cluster-status.ts";

export type PlannedWaves =
  { kind: "planned"; waves: (Wave & { clusterIds: number[] })[] } | { kind: "impossible"; reason: string };

const names = new Intl.Collator("en", { numeric: true });

export function compareNames(a: string, b: string): number {
  return names.compare(a, b);
}

/** Shares the reachable ones of `clusters` out among waves, none of which is empty. */
export function planWaves(plan: RolloutPlan, clusters: readonly ClusterStatus[]): PlannedWaves {
  // A cluster with no Machines proves nothing, so it makes a poor first wave.
  let remaining = clusters
    .filter(({ unreachable }) => unreachable === null)
    .toSorted(
      (a, b) =>
        Number(a.machineCount === 0) - Number(b.machineCount === 0) || compareNames(a.name, b.name) || a.id - b.id,
    );
  const total = remaining.length;
  const rest: WaveRequest = { takes: { kind: "size", size: "100%" }, soakSeconds: plan.soakSeconds, manualGate: false };
  const waves: (Wave & { clusterIds: number[] })[] = [];
  for (const [index, { takes, soakSeconds, manualGate }] of [...plan.waves, rest].entries()) {
    const taken = new Set(
      takes.kind === "selector"
        ? remaining.filter(({ labels }) => matchesSelector(takes.selector, labels))
        : remaining.slice(0, Math.max(0, scale(takes.size, total, "up") - (total - remaining.length))),
    );
    if (takes.kind === "selector") {
      // Going on without it would make a later, larger wave the first.
      const isVoid =
        index === 0 ? taken.size === 0 : !clusters.some((each) => matchesSelector(takes.selector, each.labels));
      const reason = `Wave ${index + 1} (${formatSelector(takes.selector)}) selects no reachable cluster of the policy.`;
      if (isVoid) return { kind: "impossible", reason };
    }
    remaining = remaining.filter((cluster) => !taken.has(cluster));
    const last = waves.at(-1);
    if (taken.size > 0) waves.push({ soakSeconds, manualGate, clusterIds: [...taken].map(({ id }) => id) });
    else if (last) last.manualGate ||= manualGate;
  }
  for (const wave of waves.slice(0, -1)) wave.manualGate ||= plan.manualGates;
  return { kind: "planned", waves };
}
