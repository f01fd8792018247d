import { ALERT_FOR_MACHINE, type Braking, type Situation } from "./brake.ts";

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

export function nodeLease({ leaseHolder }: Situation): Braking | null {
  return leaseHolder === null ? null : leaseHold(leaseHolder);
}
