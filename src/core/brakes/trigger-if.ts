import { sourceText } from "../judge/plan.ts";
import { ALERT_FOR_CLUSTER, type Brake, type Braking, type Situation } from "./brake.ts";

export function triggerIf({ blockedCheck }: Pick<Situation, "blockedCheck">): Braking | null {
  if (blockedCheck === null) return null;
  const { unhealthyInRange, unhealthyLessThanOrEqualTo } = blockedCheck.triggerIf ?? {};
  const breach = unhealthyInRange
    ? `outside the range ${unhealthyInRange}`
    : `above the limit of ${unhealthyLessThanOrEqualTo}`;
  return {
    code: "TRIGGER_IF",
    message: `The number of Machines that are not healthy is ${breach} that ${sourceText(blockedCheck.source)} sets.`,
    untilAt: null,
    endsWhen: "Enough Machines recover or are repaired by hand, or triggerIf is changed.",
    alert: { ...ALERT_FOR_CLUSTER, group: blockedCheck.key },
  };
}

export const triggerIfBrake: Brake<"TRIGGER_IF"> = {
  asked: ["start", "write"],
  codes: { TRIGGER_IF: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check: triggerIf,
};
