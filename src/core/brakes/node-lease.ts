import { ALERT_FOR_MACHINE, type Brake, type Braking } from "./brake.ts";
import { holdKey } from "./overrides.ts";

export function leaseHold(holder: string): Braking {
  return {
    code: "PRESERVED",
    subject: `lease/${holder}`,
    message: `${holder} holds its Node's medik8s lease, as in maintenance or another repair.`,
    untilAt: null,
    endsWhen: "The lease is released or expires.",
    alert: ALERT_FOR_MACHINE,
  };
}

export const nodeLeaseBrake: Brake = {
  asked: ["start"],
  codes: {},
  check({ leaseHolder }) {
    return leaseHolder === null ? null : leaseHold(leaseHolder);
  },
};

export const overridesLease = (key: string): boolean => key.startsWith(holdKey(leaseHold("")));
