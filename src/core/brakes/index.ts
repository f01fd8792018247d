import { HOLD_CODES, type HoldCode } from "../model/verdict.ts";
import type { Brake, Braking, Situation } from "./brake.ts";
import { budget } from "./budget.ts";
import { replacementChain } from "./chain.ts";
import { controlPlane } from "./control-plane.ts";
import { maintenance } from "./maintenance.ts";
import { controllersTurn, maxInFlight } from "./max-in-flight.ts";
import { mode } from "./mode.ts";
import { noOwner } from "./no-owner.ts";
import { operatorHolds } from "./operator-hold.ts";
import { clusterOutage, zoneOutage } from "./outage.ts";
import { paused } from "./paused.ts";
import { policyConflict } from "./policy-conflict.ts";
import { preserved } from "./preserved.ts";
import { staleData } from "./stale-data.ts";
import { stopped } from "./stopped.ts";
import { triggerIf } from "./trigger-if.ts";
import { upgrading } from "./upgrading.ts";

type Moment = "start" | "write";

/** In the order in which a decision lists them, with when each is asked: before a start, before a write, or both. */
const BRAKES: [Brake, Moment | "both"][] = [
  [staleData, "both"],
  [paused, "both"],
  [operatorHolds, "both"],
  [stopped, "start"],
  [maintenance, "both"],
  [policyConflict, "both"],
  [triggerIf, "both"],
  [clusterOutage, "both"],
  [zoneOutage, "both"],
  [upgrading, "both"],
  [controlPlane, "both"],
  [noOwner, "both"],
  [preserved, "both"],
  [replacementChain, "start"],
  [maxInFlight, "start"],
  [controllersTurn, "write"],
  [budget, "start"],
  [mode, "both"],
];

/** To override these would be to act blind, to act with nobody to follow up, or to write in observe mode. */
const BINDING: readonly HoldCode[] = ["STALE_DATA", "NO_OWNER", "OBSERVE_ONLY"];
export const OVERRIDABLE_HOLD_CODES: readonly HoldCode[] = HOLD_CODES.filter((code) => !BINDING.includes(code));

export function applyBrakes(situation: Situation, moment: Moment, overrides: readonly HoldCode[]): Braking[] {
  return BRAKES.filter(([, asked]) => asked === moment || asked === "both")
    .flatMap(([brake]) => brake(situation) ?? [])
    .filter(({ code }) => BINDING.includes(code) || !overrides.includes(code));
}
