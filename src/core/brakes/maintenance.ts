import { nextOpening } from "../maintenance-window.ts";
import { lockedLimits } from "../policy/locks.ts";
import { timeText } from "../words.ts";
import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

export const maintenanceBrake: Brake<"OUTSIDE_WINDOW"> = {
  asked: ["start", "write"],
  codes: {
    OUTSIDE_WINDOW: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "delayed" },
  },
  check({ plan, observation, now }) {
    const openings = [plan, ...lockedLimits(plan.locks, "maintenance")].map(({ settings: { maintenance } }) =>
      maintenance === null || (maintenance.exceptDeletedNodes && observation.node.kind === "deleted")
        ? now
        : nextOpening(maintenance, now),
    );
    // With a locked window beside the policy's own, both must be open. The later is when to look again.
    const opensAt = openings.includes(null) ? null : Math.max(...openings.map(Number));
    if (opensAt === now) return null;
    return {
      code: "OUTSIDE_WINDOW",
      message:
        opensAt === null
          ? "No maintenance window ever opens."
          : `The next maintenance window opens at ${timeText(opensAt)}.`,
      untilAt: opensAt,
      endsWhen: "A maintenance window opens.",
      alert: opensAt === null ? ALERT_FOR_CLUSTER : null,
    };
  },
};
