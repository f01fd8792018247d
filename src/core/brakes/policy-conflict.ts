import type { Braking, Situation } from "./brake.ts";

export function policyConflict({ plan }: Situation): Braking | null {
  if (plan.policies.length < 2) return null;
  const names = plan.policies.map(({ name }) => name);
  return {
    code: "POLICY_CONFLICT",
    message: `The policies ${names.join(" and ")} select it with the same priority.`,
    untilAt: null,
    endsWhen: "One of them is given a higher priority or a narrower selector.",
    alert: { group: names.join(), afterSeconds: 0 },
  };
}
