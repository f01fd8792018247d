import { traitsOf } from "../steps/index.ts";
import { counted } from "../words.ts";
import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

export const maxInFlightBrake: Brake<"MAX_IN_FLIGHT"> = {
  asked: ["start"],
  codes: {
    MAX_IN_FLIGHT: { override: "admin", withdrawsMark: false, queues: true, lasts: "passing", preview: "delayed" },
  },
  check({ slots, observation, plan }) {
    if (slots.taken < slots.limit || (slots.inherited && slots.limit > 0)) return null;
    const { pool } = observation.machine;
    const subject = pool === null ? "The Machines with no pool are at their" : `The pool ${pool} is at its`;
    // Our own repairs free their slots by then. One that someone else started may never do so.
    const afterSeconds = slots.limit === 0 ? 0 : plan.settings.giveUpAfterSeconds;
    return {
      code: "MAX_IN_FLIGHT",
      message: `${subject} limit of ${counted(slots.limit, "repair")} at a time.`,
      untilAt: null,
      endsWhen: "A replacement turns Ready, a repair ends, or maxInFlight is raised.",
      alert: { ...ALERT_FOR_CLUSTER, group: pool ?? "", afterSeconds },
    };
  },
};

/** The pool's own controller knows nothing of our slots, and may begin a replacement between two of our steps. */
export const controllersTurnBrake: Brake = {
  asked: ["write"],
  codes: {},
  check(situation) {
    return traitsOf(situation.step).replaces && situation.slots.takenByController > 0
      ? maxInFlightBrake.check(situation)
      : null;
  },
};
