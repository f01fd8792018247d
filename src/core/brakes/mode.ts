import { ALERT_FOR_MACHINE, type Braking, type Situation } from "./brake.ts";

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
    code: "AWAITING_APPROVAL",
    message: "The cluster is in approve mode.",
    untilAt: null,
    endsWhen: "A person approves or rejects the repair.",
    alert: null,
  };
}
