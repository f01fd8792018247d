import type { Instant, Labels, Mode } from "./basics.ts";
import type { Incident } from "./incident.ts";
import type { PolicyVersion } from "./policy.ts";
import type { Hold } from "./verdict.ts";

export type HoldTarget =
  | { kind: "fleet" }
  | { kind: "cluster"; clusterId: number }
  | { kind: "pool"; clusterId: number; pool: string }
  /** The name keeps it held if it is made again with a new UID. */
  | { kind: "machine"; clusterId: number; machineUid: string; machineName?: string };

export interface OperatorHold {
  id: string;
  target: HoldTarget;
  actor: string;
  reason: string;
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
