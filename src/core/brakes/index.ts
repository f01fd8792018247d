import { HOLD_CODES, type HoldCode } from "../model/verdict.ts";
import type { Brake, Braking, Situation } from "./brake.ts";
import { budget } from "./budget.ts";
import { replacementChain } from "./chain.ts";
import { controlPlane } from "./control-plane.ts";
import { joining, leaving, nodePairing } from "./lifecycle.ts";
import { incident } from "./incident.ts";
import { maintenance } from "./maintenance.ts";
import { controllersTurn, maxInFlight } from "./max-in-flight.ts";
import { mode } from "./mode.ts";
import { noOwner } from "./no-owner.ts";
import { nodeLease } from "./node-lease.ts";
import { operatorHolds } from "./operator-hold.ts";
import { clusterOutage, zoneOutage } from "./outage.ts";
import { isOverridden } from "./overrides.ts";
import { paused } from "./paused.ts";
import { policyConflict } from "./policy-conflict.ts";
import { preserved } from "./preserved.ts";
import { relapsed } from "./relapse.ts";
import { serviceHolds } from "./service-holds.ts";
import { staleData } from "./stale-data.ts";
import { stopped } from "./stopped.ts";
import { triggerIf } from "./trigger-if.ts";
import { upgrading } from "./upgrading.ts";

type Moment = "start" | "write";

/** In the order in which a decision lists them, with when each is asked: before a start, before a write, or both. */
const BRAKES: { brake: Brake; asked: Moment | "both" }[] = [
  { brake: staleData, asked: "both" },
  { brake: serviceHolds, asked: "both" },
  { brake: paused, asked: "both" },
  { brake: operatorHolds, asked: "both" },
  { brake: stopped, asked: "start" },
  { brake: maintenance, asked: "both" },
  { brake: policyConflict, asked: "both" },
  { brake: nodePairing, asked: "both" },
  { brake: triggerIf, asked: "both" },
  { brake: clusterOutage, asked: "both" },
  { brake: zoneOutage, asked: "both" },
  { brake: incident, asked: "both" },
  { brake: joining, asked: "start" },
  { brake: leaving, asked: "both" },
  { brake: upgrading, asked: "both" },
  { brake: controlPlane, asked: "both" },
  { brake: noOwner, asked: "both" },
  { brake: preserved, asked: "both" },
  { brake: nodeLease, asked: "start" },
  { brake: replacementChain, asked: "start" },
  { brake: relapsed, asked: "start" },
  { brake: maxInFlight, asked: "start" },
  { brake: controllersTurn, asked: "write" },
  { brake: budget, asked: "start" },
  { brake: mode, asked: "both" },
];

/** To override these would be to act blind, to act with nobody to follow up, or to write where we may not or cannot. */
const BINDING: readonly HoldCode[] = ["STALE_DATA", "NO_OWNER", "OBSERVE_ONLY", "QUEUE_UNAVAILABLE"];
export const OVERRIDABLE_HOLD_CODES: readonly HoldCode[] = HOLD_CODES.filter((code) => !BINDING.includes(code));

export function applyBrakes(situation: Situation, moment: Moment): Braking[] {
  const holds: Braking[] = [];
  for (const { brake, asked } of BRAKES) {
    const answer = asked === moment || asked === "both" ? brake(situation) : null;
    if (Array.isArray(answer)) holds.push(...answer);
    else if (answer !== null) holds.push(answer);
  }
  const { overridden } = situation;
  if (overridden.length === 0) return holds;
  return holds.filter((hold) => BINDING.includes(hold.code) || !isOverridden(hold, overridden));
}
