import type { Instant, Labels } from "../model/basics.ts";
import type { Topology } from "../model/facts.ts";
import type { PolicySpec } from "../model/policy.ts";
import { selectsCluster } from "../policy/govern.ts";
import { matchesSelector } from "../selector.ts";
import type { NativeDeliveryState } from "./delivery.ts";

/** What the store knows of a cluster, short of its Machines. */
export interface ClusterStatus {
  id: number;
  name: string;
  labels: Labels;
  /** Unknown until the cluster has been read once. */
  topology: Topology | null | "unknown";
  machineCount: number;
  /** Why its stored Machines cannot be trusted now; null if they can. */
  unreachable: string | null;
}

/** Which of one policy's versions a cluster has. */
export interface PolicyStatus {
  versionInForce: number | null;
  judgedWith: { version: number; sinceAt: Instant } | null;
  delivery: {
    version: number | null;
    deliveredVersion: number | null;
    state: NativeDeliveryState;
    message: string;
    changedAt: Instant;
  } | null;
}

/** Errs towards yes for a cluster whose class is not known yet. */
export function maySelect(spec: PolicySpec | undefined, { labels, topology }: ClusterStatus): boolean {
  if (spec === undefined) return false;
  return topology === "unknown"
    ? matchesSelector(spec.clusterSelector, labels)
    : selectsCluster(spec, labels, topology);
}

export type Uptake = { kind: "done"; at: Instant } | { kind: "pending" | "refused"; problem: string };

/** Whether the version in force, whose spec is given, is the one that judges the cluster and that its enforcer has. */
export function uptakeOf(cluster: ClusterStatus, status: PolicyStatus, spec: PolicySpec | undefined): Uptake {
  const { versionInForce, judgedWith, delivery } = status;
  if (cluster.unreachable !== null) return { kind: "pending", problem: cluster.unreachable };
  const selected = maySelect(spec, cluster);
  if (judgedWith === null ? selected : judgedWith.version !== versionInForce) {
    return { kind: "pending", problem: "It has not judged with the version yet." };
  }
  const judgedAt = judgedWith?.sinceAt ?? 0;
  const wanted = selected && spec?.delivery === "Native" ? versionInForce : null;
  if (delivery === null && wanted === null) return { kind: "done", at: judgedAt };
  if (delivery?.version !== wanted) return { kind: "pending", problem: "Native delivery has not reached it yet." };
  switch (delivery.state) {
    case "DELIVERED":
    case "WITHHELD":
      return { kind: "done", at: Math.max(judgedAt, delivery.changedAt) };
    case "PENDING":
    case "FAILED":
      return { kind: "pending", problem: delivery.message };
    default:
      return { kind: "refused", problem: delivery.message };
  }
}

/** A cluster has taken up several policies once it has taken up the last of them. */
export function worstUptake(uptakes: readonly Uptake[]): Uptake {
  const unfinished = uptakes.find(({ kind }) => kind === "refused") ?? uptakes.find(({ kind }) => kind === "pending");
  return (
    unfinished ?? { kind: "done", at: Math.max(0, ...uptakes.map((each) => (each.kind === "done" ? each.at : 0))) }
  );
}
