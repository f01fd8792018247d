import { nextOpening } from "../maintenance-window.ts";
import { timeText } from "../words.ts";
import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

export const maintenanceBrake: Brake<"OUTSIDE_WINDOW"> = {
  asked: ["start", "write"],
  codes: {
    OUTSIDE_WINDOW: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "delayed" },
  },
  check({ plan, observation, now }) {
    const windows = plan.settings.maintenance;
    if (windows === null || (windows.exceptDeletedNodes && observation.node.kind === "deleted")) return null;
    const opensAt = nextOpening(windows, now);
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
