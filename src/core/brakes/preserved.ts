import { sentence } from "../words.ts";
import { ALERT_FOR_MACHINE, type Braking, type Situation } from "./brake.ts";

/** It holds past `untilAt` too: the provider's controller ends a preservation, not our clock. */
export function preserved({ observation, now }: Situation): Braking | null {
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
}
