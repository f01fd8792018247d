import { traitsOf } from "../steps/index.ts";
import { sentence } from "../words.ts";
import { ALERT_FOR_MACHINE, type Brake } from "./brake.ts";

export const noOwnerBrake: Brake<"NO_OWNER"> = {
  asked: ["start", "write"],
  codes: { NO_OWNER: { override: "never", withdrawsMark: false, queues: false, lasts: "always", preview: "held" } },
  check({ step, observation }) {
    const { repairer } = observation.machine;
    if (!traitsOf(step).replaces || repairer.kind === "owner") return null;
    return {
      code: "NO_OWNER",
      message: sentence(repairer.description),
      untilAt: null,
      endsWhen: "A person repairs it, or its policy is given steps other than Replace.",
      alert: { ...ALERT_FOR_MACHINE, name: "Unrepairable" },
    };
  },
};
