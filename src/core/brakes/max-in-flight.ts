import { traitsOf } from "../steps/index.ts";
import { counted } from "../words.ts";
import type { Braking, Situation } from "./brake.ts";

export function maxInFlight({ slots, observation, plan }: Situation): Braking | null {
  if (slots.taken < slots.limit || (slots.inherited && slots.limit > 0)) return null;
  const { pool } = observation.machine;
  const subject = pool === null ? "The Machines with no pool are at their" : `The pool ${pool} is at its`;
  return {
    code: "MAX_IN_FLIGHT",
    message: `${subject} limit of ${counted(slots.limit, "repair")} at a time.`,
    untilAt: null,
    endsWhen: "A replacement turns Ready, a repair ends, or maxInFlight is raised.",
    // Our own repairs free their slots by then. One that someone else started may never do so.
    alert: { group: pool ?? "", afterSeconds: slots.limit === 0 ? 0 : plan.settings.giveUpAfterSeconds },
  };
}

/** The pool's own controller knows nothing of our slots, and may begin a replacement between two of our steps. */
export function controllersTurn(situation: Situation): Braking | null {
  return traitsOf(situation.step).replaces && situation.slots.takenByController > 0 ? maxInFlight(situation) : null;
}
