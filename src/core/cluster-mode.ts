import { type LabelSelector, type Labels, type Mode, MODES } from "./model/basics.ts";
import { matchesSelector } from "./selector.ts";

/** As manifests spell them, in the order of `MODES`. */
export const MODE_WORDS = ["Observe", "Approve", "Enforce"] as const;

export interface ClusterModeSpec {
  mode: (typeof MODE_WORDS)[number];
  clusterSelector?: LabelSelector;
  priority?: number;
}

/** Sets the mode of the clusters that it selects, up to the mode of their registration. */
export interface ClusterMode {
  name: string;
  spec: ClusterModeSpec;
}

export function modeOf({ mode }: ClusterModeSpec): Mode {
  return MODES[MODE_WORDS.indexOf(mode)] ?? "OBSERVE";
}

export function isAbove(mode: Mode, other: Mode): boolean {
  return MODES.indexOf(mode) > MODES.indexOf(other);
}

/** The first that selects a cluster decides: the highest priority, and among equals the mode that does least. */
export function byPrecedence(modes: readonly ClusterMode[]): ClusterMode[] {
  return modes.toSorted(
    (a, b) =>
      (b.spec.priority ?? 0) - (a.spec.priority ?? 0) ||
      MODE_WORDS.indexOf(a.spec.mode) - MODE_WORDS.indexOf(b.spec.mode) ||
      (a.name < b.name ? -1 : 1),
  );
}

/** `ranked` is in the order of `byPrecedence`. */
export function decidingMode(ranked: readonly ClusterMode[], labels: Labels): ClusterMode | null {
  return ranked.find(({ spec }) => matchesSelector(spec.clusterSelector, labels)) ?? null;
}

/**
 * The mode of a cluster that has none of its own. Its registration's is a ceiling: its credentials were tried for no
 * more, it is how a person stops a whole management cluster, and tenants may be able to edit a Cluster's labels.
 */
export function inheritedMode(registration: Mode, selecting: ClusterModeSpec | null): Mode {
  return selecting === null || isAbove(modeOf(selecting), registration) ? registration : modeOf(selecting);
}
