import { FACTOR_TRAITS, factorOf, summaryOf } from "../incidents/factors.ts";
import type { Brake } from "./brake.ts";
import { holdFor } from "./outage.ts";

/** A fault that the Machine shares with other clusters holds it as an outage of its own cluster would. */
export const incidentBrake: Brake<"INCIDENT"> = {
  asked: ["start", "write"],
  codes: { INCIDENT: { override: "admin", withdrawsMark: true, queues: false, lasts: "passing", preview: "held" } },
  check(situation) {
    if (situation.incident === null) return null;
    const factor = factorOf(situation.incident.factor);
    const outage = { zone: null, sinceAt: situation.incident.startedAt, message: summaryOf(factor) };
    return holdFor("INCIDENT", outage, FACTOR_TRAITS[factor.kind].brake, situation);
  },
};
