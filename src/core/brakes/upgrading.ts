import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

/**
 * Holds a Machine that is being updated in place, alone or with its whole cluster. A rolling upgrade holds nothing: a
 * new Machine that fails in one must be repaired.
 */
export const upgradingBrake: Brake<"UPGRADING"> = {
  asked: ["start", "write"],
  codes: { UPGRADING: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check({ lifecycle, updateExpiresAt: untilAt, clusterUpgrade, plan }) {
    if (clusterUpgrade !== null && plan.settings.brakes.upgrading.enabled) {
      // An upgrade can take many hours, so no time limit fits. One that is stuck on this Machine needs a person.
      const alert = { ...ALERT_FOR_CLUSTER, afterSeconds: plan.settings.brakes.upgrading.expiresAfterSeconds };
      return { code: "UPGRADING", message: clusterUpgrade, untilAt: null, endsWhen: "The upgrade ends.", alert };
    }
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
