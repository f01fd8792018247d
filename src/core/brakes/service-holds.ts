import type { Brake } from "./brake.ts";

/** Trouble in Fleetmedic itself. It is alerted once for the whole fleet, and does not delay a cluster that is only observed. */
export const serviceHoldsBrake: Brake<"QUEUE_UNAVAILABLE"> = {
  asked: ["start", "write"],
  codes: {
    QUEUE_UNAVAILABLE: { override: "never", withdrawsMark: false, queues: true, lasts: "passing", preview: "held" },
  },
  check({ rules }) {
    if (rules.serviceHolds === undefined || rules.mode === "OBSERVE") return null;
    return rules.serviceHolds.map((hold) => ({ ...hold, alert: null }));
  },
};
