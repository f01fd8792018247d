import { sourceText } from "../judge/plan.ts";
import type { Braking, Situation } from "./brake.ts";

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
    alert: { group: blockedCheck.key, afterSeconds: 0 },
  };
}
