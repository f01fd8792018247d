import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { Incident } from "../model/incident.ts";
import type { Chain, Quorum, RepairSeries, Stop } from "../model/memory.ts";
import type { Step } from "../model/policy.ts";
import type { Outage } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Hold } from "../model/verdict.ts";
import type { Lifecycle } from "../judge/lifecycle.ts";
import type { Check, Plan } from "../judge/plan.ts";

/** Another control-plane or etcd Machine of the cluster. */
export interface Peer {
  /** Those towards whose size it counts: none until it has joined. */
  quorums: Quorum[];
  healthy: boolean;
  /** It is leaving or being updated, so it may go down at any moment. */
  disrupted: boolean;
}

/** All that the brakes may know about one Machine whose repair is wanted. */
export interface Situation {
  now: Instant;
  rules: ClusterRules;
  observation: Observation;
  lifecycle: Lifecycle;
  /** When an update stops excusing it; null if none does. */
  updateExpiresAt: Instant | null;
  /** For a new Machine, when the others of its batch time out, if together they would make an outage. */
  batchDueAt: Instant | null;
  plan: Plan;
  /** The write that would come next. */
  step: Step;
  /** A person approved or requested the repair. */
  approved: boolean;
  /** Since when the repair has been wanted. */
  wantedAt: Instant;
  fresh: boolean;
  paused: boolean;
  /** The check whose `triggerIf` forbids repairs at present. */
  blockedCheck: Check | null;
  /** Those that cover the Machine and meet its policy's thresholds. */
  clusterOutage: Outage | null;
  zoneOutage: Outage | null;
  incident: Incident | null;
  /** The one repair at a time that an outage allows, for deleted Nodes. */
  probe: "free" | "taken" | "failed";
  /** Null for a worker. */
  controlPlane: { initialised: boolean; quorums: Quorum[]; peers: Peer[]; otherRepair: boolean } | null;
  chain: Chain | null;
  stop: Stop | null;
  /** The repairs after which this fault came back, and whether the next would only do the same again. */
  relapse: { after: RepairSeries; repeats: boolean } | null;
  leaseHolder: string | null;
  /** The holds that an admin has overridden, as `holdKey` names them. */
  overridden: readonly string[];
  /** Its pool's slots. `taken` leaves out one that it inherits. */
  slots: { limit: number; taken: number; takenByController: number; inherited: boolean };
  /** What the budgets last answered for this cluster. */
  budgetHolds: Hold[];
}

export interface AlertRule {
  /** Machines of one cluster that are held with the same code and group share an alert. Null: one for each. */
  group: string | null;
  afterSeconds: number;
}

/**
 * A hold, and the alert that tells a person of it. `alert` is null only for a hold that ends by the clock or that
 * another alert already reports. Messages hold no running counts, or each change would rewrite every held decision.
 */
export interface Braking extends Hold {
  alert: AlertRule | null;
}

export type Brake = (situation: Situation) => Braking | Braking[] | null;

export const ALERT_FOR_MACHINE: AlertRule = { group: null, afterSeconds: 0 };
export const ALERT_FOR_CLUSTER: AlertRule = { group: "cluster", afterSeconds: 0 };
