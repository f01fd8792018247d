import { HOLD_CODES, type HoldCode } from "../model/verdict.ts";
import type { Brake, Braking, Situation } from "./brake.ts";
import { budget } from "./budget.ts";
import { replacementChain } from "./chain.ts";
import { controlPlane } from "./control-plane.ts";
import { maintenance } from "./maintenance.ts";
import { maxInFlight } from "./max-in-flight.ts";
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

/** In the order in which a decision lists them. Safety is asked before every write; pacing only before a start. */
const BRAKES: [Brake, "safety" | "pacing"][] = [
  [staleData, "safety"],
  [paused, "safety"],
  [operatorHolds, "safety"],
  [stopped, "pacing"],
  [maintenance, "safety"],
  [policyConflict, "safety"],
  [triggerIf, "safety"],
  [clusterOutage, "safety"],
  [zoneOutage, "safety"],
  [upgrading, "safety"],
  [controlPlane, "safety"],
  [noOwner, "safety"],
  [preserved, "safety"],
  [replacementChain, "pacing"],
  [maxInFlight, "pacing"],
  [budget, "pacing"],
  [mode, "safety"],
];

/** To override these would be to act blind, to act with nobody to follow up, or to write in observe mode. */
const BINDING: readonly HoldCode[] = ["STALE_DATA", "NO_OWNER", "OBSERVE_ONLY"];
export const OVERRIDABLE_HOLD_CODES: readonly HoldCode[] = HOLD_CODES.filter((code) => !BINDING.includes(code));

export function applyBrakes(
  situation: Situation,
  moment: "start" | "write",
  overrides: readonly HoldCode[],
): Braking[] {
  return BRAKES.filter(([, kind]) => moment === "start" || kind === "safety")
    .flatMap(([brake]) => brake(situation) ?? [])
    .filter(({ code }) => BINDING.includes(code) || !overrides.includes(code));
}
