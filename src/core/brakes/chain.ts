import type { Instant } from "../model/basics.ts";
import type { Chain } from "../model/memory.ts";
import type { RepairSettings } from "../policy/settings.ts";
import { ALERT_FOR_EXHAUSTION, type Brake } from "./brake.ts";

const MAX_BACKOFF_SECONDS = 3600;

/** A replacement that served for long enough fails for reasons of its own, and starts a new chain. */
export function liveChain(chain: Chain | undefined, settings: RepairSettings, wantedAt: Instant): Chain | null {
  if (chain === undefined) return null;
  const served = chain.readyAt !== null && wantedAt - chain.readyAt >= settings.brakes.chain.resetAfterSeconds * 1000;
  return served ? null : chain;
}

export function backoffEndsAt(wantedAt: Instant, backoffSeconds: number, retries: number): Instant {
  return wantedAt + Math.min(backoffSeconds * 2 ** (retries - 1), Math.max(backoffSeconds, MAX_BACKOFF_SECONDS)) * 1000;
}

export const replacementChainBrake: Brake<"BACKING_OFF" | "RETRIES_EXHAUSTED"> = {
  asked: ["start"],
  codes: {
    BACKING_OFF: {
      override: "admin",
      withdrawsMark: false,
      queues: false,
      lasts: "passing",
      preview: "delayed",
      endsOnReset: true,
    },
    RETRIES_EXHAUSTED: {
      override: "admin",
      withdrawsMark: false,
      queues: false,
      lasts: "long",
      preview: "held",
      endsOnReset: true,
    },
  },
  check({ plan, chain, observation, wantedAt, now }) {
    const { enabled, retryLimit, backoffSeconds } = plan.settings.brakes.chain;
    if (!enabled || chain === null) return null;
    const retries = chain.names.length;
    const path = [...chain.names, observation.machine.name].join(" -> ");
    if (retries > retryLimit) {
      return {
        code: "RETRIES_EXHAUSTED",
        message: `Each replacement has failed in turn (${path}), so this one is kept for diagnosis.`,
        untilAt: null,
        endsWhen: "A person mends the cause and resets the chain.",
        alert: ALERT_FOR_EXHAUSTION,
      };
    }
    const untilAt = backoffEndsAt(wantedAt, backoffSeconds, retries);
    if (now >= untilAt) return null;
    return {
      code: "BACKING_OFF",
      message: `It is itself a replacement (${path}); retry ${retries} of ${retryLimit} must wait.`,
      untilAt,
      endsWhen: "The delay passes, or the chain is reset.",
      alert: null,
    };
  },
};
