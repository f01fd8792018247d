import { ALERT_FOR_MACHINE, type Brake, type Braking } from "./brake.ts";

export const ALERT_ONLY: Braking = {
  code: "ALERT_ONLY",
  message: "Only rules that are marked alertOnly, or flagged as mistaken, have fired.",
  untilAt: null,
  endsWhen: "The fault clears, or a person requests a repair.",
  alert: ALERT_FOR_MACHINE,
};

/** Never asked, since no repair is wanted when only such rules have fired. */
export const alertOnlyBrake: Brake<"ALERT_ONLY"> = {
  asked: [],
  codes: { ALERT_ONLY: { override: "admin", withdrawsMark: false, queues: false, lasts: "passing", preview: "held" } },
  check: () => ALERT_ONLY,
};
