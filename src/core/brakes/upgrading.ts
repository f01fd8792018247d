import type { Braking, Situation } from "./brake.ts";

/** Only an update of this very Machine holds it: a new Machine that fails in a rolling upgrade must be repaired. */
export function upgrading({ plan, observation, now }: Situation): Braking | null {
  const { enabled, expiresAfterSeconds } = plan.settings.brakes.upgrading;
  const sinceAt = observation.machine.updatingInPlaceSince;
  if (!enabled || sinceAt === null) return null;
  const untilAt = sinceAt + expiresAfterSeconds * 1000;
  if (now >= untilAt) return null;
  return {
    code: "UPGRADING",
    message: "The Machine is being updated in place.",
    untilAt,
    endsWhen: "The update ends, or this hold expires.",
    alert: null,
  };
}
