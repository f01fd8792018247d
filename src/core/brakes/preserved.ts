import { sentence } from "../words.ts";
import { ALERT_FOR_MACHINE, type Brake } from "./brake.ts";

/** It holds past `untilAt` too: the provider's controller ends a preservation, not our clock. */
export const preservedBrake: Brake<"PRESERVED"> = {
  asked: ["start", "write"],
  codes: { PRESERVED: { override: "admin", withdrawsMark: false, queues: false, lasts: "long", preview: "held" } },
  check({ observation, now }) {
    const preservation = observation.machine.preserved;
    if (preservation === null) return null;
    const { reason, untilAt } = preservation;
    return {
      code: "PRESERVED",
      message: sentence(reason),
      untilAt: untilAt !== null && untilAt > now ? untilAt : null,
      endsWhen: "Its provider no longer wants it left alone.",
      alert: ALERT_FOR_MACHINE,
    };
  },
};
