import { alertOnlyBrake } from "./alert-only.ts";
import type { Brake, Braking, HoldTraits, BrakePhase, Situation } from "./brake.ts";
import { budgetBrake } from "./budget.ts";
import { replacementChainBrake } from "./chain.ts";
import { controlPlaneBrake } from "./control-plane.ts";
import { freezeBrake } from "./freeze.ts";
import { incidentBrake } from "./incident.ts";
import { joiningBrake, leavingBrake, nodePairingBrake } from "./lifecycle.ts";
import { maintenanceBrake } from "./maintenance.ts";
import { controllersTurnBrake, maxInFlightBrake } from "./max-in-flight.ts";
import { modeBrake } from "./mode.ts";
import { noOwnerBrake } from "./no-owner.ts";
import { nodeLeaseBrake } from "./node-lease.ts";
import { operatorHoldsBrake } from "./operator-hold.ts";
import { clusterOutageBrake, zoneOutageBrake } from "./outage.ts";
import { isOverridden } from "./overrides.ts";
import { pausedBrake } from "./paused.ts";
import { policyConflictBrake } from "./policy-conflict.ts";
import { preservedBrake } from "./preserved.ts";
import { relapsedBrake } from "./relapse.ts";
import { repeatOffenderBrake } from "./repeat-offender.ts";
import { serviceHoldsBrake } from "./service-holds.ts";
import { staleDataBrake } from "./stale-data.ts";
import { stoppedBrake } from "./stopped.ts";
import { triggerIfBrake } from "./trigger-if.ts";
import { upgradingBrake } from "./upgrading.ts";

/** In the order in which a decision lists their holds. */
export const BRAKES = [
  staleDataBrake,
  serviceHoldsBrake,
  pausedBrake,
  operatorHoldsBrake,
  stoppedBrake,
  maintenanceBrake,
  freezeBrake,
  policyConflictBrake,
  nodePairingBrake,
  triggerIfBrake,
  clusterOutageBrake,
  zoneOutageBrake,
  incidentBrake,
  joiningBrake,
  leavingBrake,
  upgradingBrake,
  controlPlaneBrake,
  noOwnerBrake,
  preservedBrake,
  nodeLeaseBrake,
  replacementChainBrake,
  relapsedBrake,
  repeatOffenderBrake,
  maxInFlightBrake,
  controllersTurnBrake,
  budgetBrake,
  modeBrake,
  alertOnlyBrake,
] as const;

type CodeOf<B> = B extends { codes: infer Codes } ? keyof Codes : never;
export type HoldCode = CodeOf<(typeof BRAKES)[number]>;

const TRAITS = new Map(BRAKES.flatMap(({ codes }: Brake) => Object.entries<HoldTraits>(codes)));
/** For a code that a newer version has stored, as during an upgrade. */
const UNKNOWN: HoldTraits = {
  override: "never",
  withdrawsMark: false,
  queues: false,
  lasts: "passing",
  preview: "held",
};

export const holdTraits = (code: HoldCode): HoldTraits => TRAITS.get(code) ?? UNKNOWN;

export const HOLD_CODES = [...TRAITS.keys()] as readonly HoldCode[];
export const OVERRIDABLE_HOLD_CODES = HOLD_CODES.filter((code) => holdTraits(code).override !== "never");

export function applyBrakes(situation: Situation, moment: BrakePhase): Braking[] {
  const holds = BRAKES.flatMap((brake) => (brake.asked.includes(moment) ? (brake.check(situation) ?? []) : []));
  const { overridden } = situation;
  if (overridden.length === 0) return holds;
  return holds.filter((hold) => holdTraits(hold.code).override === "never" || !isOverridden(hold, overridden));
}
