import type { Brake } from "./brake.ts";

/** Only an update of this very Machine holds it: a new Machine that fails in a rolling upgrade must be repaired. */
export const upgradingBrake: Brake<"UPGRADING"> = {
  asked: ["start", "write"],
  codes: { UPGRADING: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check({ lifecycle, updateExpiresAt: untilAt }) {
    if (lifecycle.phase !== "UPDATING") return null;
    return {
      code: "UPGRADING",
      message: lifecycle.message,
      untilAt,
      endsWhen: "The update ends, or this hold expires.",
      alert: null,
    };
  },
};
