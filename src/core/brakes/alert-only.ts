import { ALERT_FOR_MACHINE, type Braking } from "./brake.ts";

export const ALERT_ONLY: Braking = {
  code: "ALERT_ONLY",
  message: "Only rules that are marked alertOnly, or flagged as mistaken, have fired.",
  untilAt: null,
  endsWhen: "The fault clears, or a person requests a repair.",
  alert: ALERT_FOR_MACHINE,
};
