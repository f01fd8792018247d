import type { Outage } from "../model/record.ts";
import type { Brake, Braking, HoldTraits, Situation } from "./brake.ts";

const ENDS = "The outage ends, and then its timeouts run afresh.";

const TRAITS: HoldTraits = { override: "admin", withdrawsMark: true, queues: false, lasts: "passing", preview: "held" };

export const clusterOutageBrake: Brake<"CLUSTER_OUTAGE"> = {
  asked: ["start", "write"],
  codes: { CLUSTER_OUTAGE: TRAITS },
  check: (situation) => holdFor("CLUSTER_OUTAGE", situation.clusterOutage, "clusterOutage", situation),
};

export const zoneOutageBrake: Brake<"ZONE_OUTAGE"> = {
  asked: ["start", "write"],
  codes: { ZONE_OUTAGE: TRAITS },
  check: (situation) => holdFor("ZONE_OUTAGE", situation.zoneOutage, "zoneOutage", situation),
};

export function holdFor(
  code: Braking["code"],
  outage: Outage | null,
  settings: "clusterOutage" | "zoneOutage",
  { plan, observation, probe, now }: Situation,
): Braking | null {
  if (outage === null) return null;
  const hold = { code, message: outage.message, untilAt: null, endsWhen: ENDS, alert: null };
  if (observation.node.kind !== "deleted") return hold;
  // A deleted Node will not come back, so a real loss must not be held for ever.
  const untilAt = outage.sinceAt + plan.settings.brakes[settings].deletedNodesAfterSeconds * 1000;
  if (now < untilAt) return { ...hold, untilAt, endsWhen: "Deleted Nodes are then repaired one at a time." };
  if (probe === "taken") return { ...hold, endsWhen: "The deleted Node now under repair has a Ready replacement." };
  if (probe === "free") return null;
  return { ...hold, endsWhen: "The last replacement turns Ready, a chain is reset, or the outage ends." };
}
