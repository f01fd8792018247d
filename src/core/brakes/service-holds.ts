import type { Braking, Situation } from "./brake.ts";

/** Trouble in Fleetmedic itself. It is alerted once for the whole fleet, and does not delay a cluster that is only observed. */
export function serviceHolds({ rules }: Pick<Situation, "rules">): Braking[] | null {
  if (rules.serviceHolds === undefined || rules.mode === "OBSERVE") return null;
  return rules.serviceHolds.map((hold) => ({ ...hold, alert: null }));
}
