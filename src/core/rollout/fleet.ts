import type { PolicySpec } from "../model/policy.ts";
import { type ClusterStatus, type PolicyStatus, type Uptake, uptakeOf } from "./cluster-status.ts";

export interface FleetCluster extends ClusterStatus {
  /** By name, for the rollout's policies. */
  policies: ReadonlyMap<string, PolicyStatus>;
}

/** The fleet as one step of a rollout sees it. */
export interface Fleet {
  /** Every cluster that has not been removed. */
  clusters: ReadonlyMap<number, FleetCluster>;
  /** By policy name and then number, the versions that are, were or will be in force in some cluster. */
  specs: ReadonlyMap<string, ReadonlyMap<number, PolicySpec>>;
  /** Something was registered a moment ago and has not been read yet. */
  discovering: boolean;
}

export function specOf(fleet: Fleet, name: string, version: number | null): PolicySpec | undefined {
  return version === null ? undefined : fleet.specs.get(name)?.get(version);
}

export function statusOf(cluster: FleetCluster, name: string): PolicyStatus {
  return cluster.policies.get(name) ?? { versionInForce: null, judgedWith: null, delivery: null };
}

export function uptakeIn(fleet: Fleet, cluster: FleetCluster, name: string): Uptake {
  const status = statusOf(cluster, name);
  return uptakeOf(cluster, status, specOf(fleet, name, status.versionInForce));
}

export function isReachable(fleet: Fleet, clusterId: number): boolean {
  return fleet.clusters.get(clusterId)?.unreachable === null;
}
