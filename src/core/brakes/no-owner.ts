import { traitsOf } from "../steps/index.ts";
import { sentence } from "../words.ts";
import { ALERT_FOR_MACHINE, type Braking, type Situation } from "./brake.ts";

export function noOwner({ step, observation }: Situation): Braking | null {
  const { repairer } = observation.machine;
  if (!traitsOf(step).replaces || repairer.kind === "owner") return null;
  return {
    code: "NO_OWNER",
    message: sentence(repairer.description),
    untilAt: null,
    endsWhen: "A person repairs it, or its policy is given steps other than Replace.",
    alert: ALERT_FOR_MACHINE,
  };
}
