import { ALERT_FOR_CLUSTER, type Brake } from "./brake.ts";

export const policyConflictBrake: Brake<"POLICY_CONFLICT"> = {
  asked: ["start", "write"],
  codes: {
    POLICY_CONFLICT: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" },
  },
  check({ plan }) {
    if (plan.policies.length < 2) return null;
    const names = plan.policies.map(({ name }) => name);
    return {
      code: "POLICY_CONFLICT",
      message: `The policies ${names.join(" and ")} select it with the same priority.`,
      untilAt: null,
      endsWhen: "One of them is given a higher priority or a narrower selector.",
      alert: { ...ALERT_FOR_CLUSTER, name: "PolicyConflict", group: names.join() },
    };
  },
};
