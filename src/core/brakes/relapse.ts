import { counted } from "../words.ts";
import { ALERT_FOR_EXHAUSTION, ALERT_FOR_MACHINE, type Brake } from "./brake.ts";
import { backoffEndsAt } from "./chain.ts";

/** Holds the repair of a fault that has come back soon after its last, unless there is something new to try. */
export const relapsedBrake: Brake = {
  asked: ["start"],
  codes: {},
  check({ relapse, plan, wantedAt, now }) {
    if (relapse === null) return null;
    const { retryLimit, backoffSeconds } = plan.settings.brakes.chain;
    const { requests, flaps } = relapse.after;
    const lead = relapse.repeats
      ? `The fault has come back after ${counted(requests, "repair")}, and there is no further step to take`
      : `The fault has cleared by itself and come back ${counted(flaps, "time")}`;
    if (relapse.repeats && requests > retryLimit) {
      const endsWhen = "A person mends the cause and resets the chain.";
      return { code: "RETRIES_EXHAUSTED", message: `${lead}.`, untilAt: null, endsWhen, alert: ALERT_FOR_EXHAUSTION };
    }
    // A fault that has cleared by itself once is not yet flapping.
    const retries = relapse.repeats ? requests : flaps - 1;
    const untilAt = backoffEndsAt(wantedAt, backoffSeconds, retries);
    if (retries < 1 || now >= untilAt) return null;
    return {
      code: "BACKING_OFF",
      message: `${lead}, so the next repair must wait.`,
      untilAt,
      endsWhen: "The fault outlasts the delay, or the chain is reset.",
      alert: relapse.repeats ? ALERT_FOR_MACHINE : null,
    };
  },
};
