import { ALERT_FOR_CLUSTER, type Brake, type Braking, type Situation } from "./brake.ts";

export function paused(situation: Pick<Situation, "paused">): Braking | null {
  if (!situation.paused) return null;
  return {
    code: "PAUSED",
    message: "The cluster or its check is paused.",
    untilAt: null,
    endsWhen: "The cluster and its check are unpaused.",
    alert: ALERT_FOR_CLUSTER,
  };
}

export const pausedBrake: Brake<"PAUSED"> = {
  asked: ["start", "write"],
  codes: { PAUSED: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check: paused,
};
