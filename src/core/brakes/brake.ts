import type { AlertName } from "../alerts/table.ts";
import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { Incident } from "../model/incident.ts";
import type { Chain, Quorum, RepairSeries, Stop } from "../model/memory.ts";
import type { Offender } from "../model/fault.ts";
import type { Step } from "../steps/index.ts";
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
  /** A sentence on an upgrade of the whole cluster, if one is under way. */
  clusterUpgrade: string | null;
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
  /** The last that was known, if its Node is gone. */
  zone: string | null;
  zoneOutage: Outage | null;
  incident: Incident | null;
  /** An outage allows one repair of a deleted Node at a time, as a probe. This is whether another may start. */
  probe: "free" | "taken" | "failed";
  /** Null for a worker. */
  controlPlane: { initialised: boolean; quorums: Quorum[]; peers: Peer[]; otherRepair: boolean } | null;
  chain: Chain | null;
  stop: Stop | null;
  /** The repairs after which this fault came back, and whether the next would only do the same again. */
  relapse: { after: RepairSeries; repeats: boolean } | null;
  offender: Offender | null;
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
  name: AlertName;
  type: "MACHINE_HELD" | "RETRIES_EXHAUSTED";
}

/**
 * A hold, and the alert that tells a person of it. `alert` is null only for a hold that ends by the clock or that
 * another alert already reports. Messages hold no running counts, or each change would rewrite every held decision.
 */
export interface Braking extends Hold {
  alert: AlertRule | null;
}

/** What the rest of Fleetmedic may know of a hold code. */
export interface HoldTraits {
  /**
   * Who may override it in a request for a repair. `fleetAdmin` is for a hold that may span the fleet. `never` is for
   * one without which we would act blind, with nobody to follow up, or where we may not or cannot write.
   */
  override: "admin" | "fleetAdmin" | "never";
  /** It takes back a Replace mark that the owner has not yet acted on. The brake must be asked at "write" for that. */
  withdrawsMark: boolean;
  /** It only makes the repair wait its turn, so the repair is still put up for approval. */
  queues: boolean;
  /**
   * `long`: perhaps for months, so the Machine does not count as waiting for a budget. `always`: the same, and a repair
   * that it keeps from its next step has timed out, rather than been interrupted.
   */
  lasts: "passing" | "long" | "always";
  /** What previews and rollouts count a Machine under it as. `repaired` is for a hold that says nothing of the policy. */
  preview: "repaired" | "delayed" | "held";
  /** Resetting the Machine's chain ends it. */
  endsOnReset?: true;
}

/** Before a repair starts, or before each of its writes. */
export type BrakePhase = "start" | "write";

export interface Brake<Code extends string = never> {
  asked: readonly BrakePhase[];
  /** The hold codes that it introduces. It may also answer with the code of another brake. */
  codes: Record<Code, HoldTraits>;
  check(situation: Situation): Braking | Braking[] | null;
}

export const ALERT_FOR_MACHINE: AlertRule = { group: null, afterSeconds: 0, name: "MachineHeld", type: "MACHINE_HELD" };
export const ALERT_FOR_CLUSTER: AlertRule = { ...ALERT_FOR_MACHINE, group: "cluster" };
export const ALERT_FOR_EXHAUSTION: AlertRule = {
  ...ALERT_FOR_MACHINE,
  name: "RetriesExhausted",
  type: "RETRIES_EXHAUSTED",
};
