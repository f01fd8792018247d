import type { Instant, LabelSelector, Labels, Mode } from "./basics.ts";
import type { Incident } from "./incident.ts";
import type { PolicyVersion } from "./policy.ts";
import type { Hold } from "./verdict.ts";

export type HoldTarget =
  /** With a selector, only the clusters that match it. */
  | { kind: "fleet"; clusterSelector?: LabelSelector }
  | { kind: "cluster"; clusterId: number }
  | { kind: "pool"; clusterId: number; pool: string }
  /** The name keeps it held if it is made again with a new UID. */
  | { kind: "machine"; clusterId: number; machineUid: string; machineName?: string };

export interface OperatorHold {
  id: string;
  target: HoldTarget;
  actor: string;
  reason: string;
  /** Only the target's Machines in this zone. */
  zone?: string;
  /** Only the target's Machines with these labels. */
  selector?: LabelSelector;
  /** Set until its start has been announced, which makes the engine look at its repairs again. */
  startsAt?: Instant;
  expiresAt: Instant;
}

/** Everything that people have set and that bears on one cluster. */
export interface ClusterRules {
  /** A cluster that is being removed is given `OBSERVE`, which withdraws our marks. */
  mode: Mode;
  /** Built-in labels included. */
  labels: Labels;
  /** The version of each policy that is in force for this cluster, whether or not it selects the cluster. */
  policies: PolicyVersion[];
  holds: OperatorHold[];
  /** The tripped budgets that cover this cluster. */
  trippedBudgets: string[];
  /** All of the fleet's that are open, oldest first. Absent where nothing looks across clusters. */
  incidents?: Incident[];
  /** Trouble in Fleetmedic itself that keeps this cluster's worker from repairing. Only the live service has any. */
  serviceHolds?: Hold[];
}
