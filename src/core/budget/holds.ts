import type { Instant } from "../model/basics.ts";
import type { Hold } from "../model/verdict.ts";

export function trippedHold(name: string): Hold {
  return {
    code: "BUDGET",
    subject: name,
    message: `The budget ${name} has run out and is tripped.`,
    untilAt: null,
    endsWhen: "The budget is reset, or the Machines that wait for it fit it again.",
  };
}

export function slowedHold(name: string, share: number, untilAt: Instant): Hold {
  return {
    code: "BUDGET",
    subject: name,
    message: `This cluster has spent its share (${share}) of the budget ${name}.`,
    untilAt,
    endsWhen: "An earlier repair leaves the budget's window.",
  };
}
