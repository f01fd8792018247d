import { freezePeriod } from "../freeze.ts";
import { lockedLimits } from "../policy/locks.ts";
import { sentence, timeText } from "../words.ts";
import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

export const freezeBrake: Brake<"FROZEN"> = {
  asked: ["start", "write"],
  codes: { FROZEN: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "delayed" } },
  check({ plan, observation, now }) {
    const [longest] = [plan, ...lockedLimits(plan.locks, "freezes")]
      .flatMap(({ settings }) => settings.freezes ?? [])
      .filter(({ exceptDeletedNodes }) => !(exceptDeletedNodes && observation.node.kind === "deleted"))
      .map((freeze) => ({ reason: freeze.reason, ...freezePeriod(freeze) }))
      .filter(({ fromAt, untilAt }) => fromAt <= now && now < untilAt)
      .toSorted((a, b) => b.untilAt - a.untilAt);
    if (longest === undefined) return null;
    const { reason, untilAt } = longest;
    return {
      code: "FROZEN",
      message: sentence(`Repairs are frozen until ${timeText(untilAt)}${reason ? `: ${reason}` : ""}`),
      untilAt,
      endsWhen: "The freeze ends, or is taken out of the policy.",
      // A freeze can last for weeks, and someone may want to repair by hand meanwhile.
      alert: ALERT_FOR_CLUSTER,
    };
  },
};
