import { ALERT_FOR_EXHAUSTION, type Brake, type Braking, type Situation } from "./brake.ts";

/** Without this, a repair that was turned down or given up would start again at once. */
export function stopped({ stop }: Pick<Situation, "stop">): Braking | null {
  if (stop === null) return null;
  return {
    code: stop.kind === "declined" ? "HELD" : "RETRIES_EXHAUSTED",
    message: stop.message,
    untilAt: null,
    endsWhen: "The Machine recovers, its chain is reset, or a person requests its repair.",
    alert: stop.kind === "declined" ? null : { ...ALERT_FOR_EXHAUSTION, name: "RepairFailed" },
  };
}

export const stoppedBrake: Brake = { asked: ["start"], codes: {}, check: stopped };
