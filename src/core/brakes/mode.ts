import { ALERT_FOR_MACHINE, type Brake, type Braking, type Situation } from "./brake.ts";

export const AWAITING_APPROVAL = "AWAITING_APPROVAL";

export function mode({ rules, approved }: Pick<Situation, "rules" | "approved">): Braking | null {
  if (rules.mode === "OBSERVE") {
    return {
      code: "OBSERVE_ONLY",
      message: "The cluster is in observe mode.",
      untilAt: null,
      endsWhen: "The cluster is put in approve or enforce mode.",
      alert: ALERT_FOR_MACHINE,
    };
  }
  if (rules.mode === "ENFORCE" || approved) return null;
  return {
    code: AWAITING_APPROVAL,
    message: "The cluster is in approve mode.",
    untilAt: null,
    endsWhen: "A person approves or rejects the repair.",
    alert: null,
  };
}

/**
 * Words the holds of a Machine that has no proposal for anyone to approve. One whose repair was rejected or given up
 * will get none, so it awaits nothing.
 */
export function beforeProposal(holds: Braking[], { stop }: Pick<Situation, "stop">): Braking[] {
  return holds.flatMap((hold) => {
    if (hold.code !== AWAITING_APPROVAL) return hold;
    return stop === null ? { ...hold, endsWhen: "The other holds end, and a person approves the repair then." } : [];
  });
}

export const modeBrake: Brake<"OBSERVE_ONLY" | "AWAITING_APPROVAL"> = {
  asked: ["start", "write"],
  codes: {
    OBSERVE_ONLY: { override: "never", withdrawsMark: true, queues: false, lasts: "passing", preview: "repaired" },
    AWAITING_APPROVAL: { override: "admin", withdrawsMark: true, queues: true, lasts: "passing", preview: "repaired" },
  },
  check: mode,
};
