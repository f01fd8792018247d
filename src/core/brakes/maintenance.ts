import { nextOpening } from "../maintenance-window.ts";
import { timeText } from "../words.ts";
import { ALERT_FOR_CLUSTER, type Braking, type Situation } from "./brake.ts";

export function maintenance({ plan, observation, now }: Situation): Braking | null {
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
}
