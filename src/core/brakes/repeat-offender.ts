import type { Offender } from "../model/fault.ts";
import { counted } from "../words.ts";
import { ALERT_FOR_EXHAUSTION, type Brake } from "./brake.ts";

export function offenceText({ host, repeats: { count, withinSeconds } }: Offender): string {
  return `Its host ${host} has failed at least ${counted(count, "time")} within ${withinSeconds} s.`;
}

/** Stops the repairs of a host that keeps failing, unless its policy has other steps for it. */
export const repeatOffenderBrake: Brake<"REPEAT_OFFENDER"> = {
  asked: ["start"],
  codes: {
    REPEAT_OFFENDER: {
      override: "admin",
      withdrawsMark: false,
      queues: false,
      lasts: "long",
      preview: "held",
      endsOnReset: true,
    },
  },
  check({ offender }) {
    if (offender === null || offender.repeats.steps !== undefined) return null;
    return {
      code: "REPEAT_OFFENDER",
      message: offenceText(offender),
      untilAt: null,
      endsWhen: "A person mends the host and resets the Machine's chain.",
      alert: { ...ALERT_FOR_EXHAUSTION, name: "RepeatOffender" },
    };
  },
};
