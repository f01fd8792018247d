import type { PolicySpec } from "../model/policy.ts";
import { type ClusterPolicyStatus, type Uptake, uptakeOf } from "./cluster-status.ts";

/** The fleet as one step of a rollout sees it. */
export interface Fleet {
  /** Every cluster that has not been removed. */
  clusters: ReadonlyMap<number, ClusterPolicyStatus>;
  /** The policy's versions that are, were or will be in force in some cluster. */
  specs: ReadonlyMap<number, PolicySpec>;
  /** Something was registered a moment ago and has not been read yet. */
  discovering: boolean;
}

export function specOf(fleet: Fleet, version: number | null): PolicySpec | undefined {
  return version === null ? undefined : fleet.specs.get(version);
}

export function uptakeIn(fleet: Fleet, cluster: ClusterPolicyStatus): Uptake {
  return uptakeOf(cluster, specOf(fleet, cluster.versionInForce));
}

export function isReachable(fleet: Fleet, clusterId: number): boolean {
  return fleet.clusters.get(clusterId)?.unreachable === null;
}
