import type { Braking, Situation } from "./brake.ts";

/** Only an update of this very Machine holds it: a new Machine that fails in a rolling upgrade must be repaired. */
export function upgrading({ lifecycle, updateExpiresAt: untilAt }: Situation): Braking | null {
  if (lifecycle.phase !== "UPDATING") return null;
  return {
    code: "UPGRADING",
    message: lifecycle.message,
    untilAt,
    endsWhen: "The update ends, or this hold expires.",
    alert: null,
  };
}
