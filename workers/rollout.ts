import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { forgetOldRollouts, stepDueRollout } from "../src/services/rollouts/step.ts";

const LOOK_EVERY_MS = 500;
/** While no rollout runs. A new one sends a wake-up, so this matters only if that is lost. */
const IDLE_LOOK_EVERY_MS = 5000;
/** Longer than a running rollout waits between two steps. */
const IDLE_AFTER_MS = 45_000;
const PRUNE_EVERY_MS = 3_600_000;

/** Takes its work straight from Postgres, so a rollout goes on, and can halt, while Redis is down. */
export function startRolloutWorker(backend: Backend): { stop(): Promise<void> } {
  const { broker, log } = backend;
  let activeAt = -Infinity;
  const everyMs = (): number => (performance.now() - activeAt < IDLE_AFTER_MS ? LOOK_EVERY_MS : IDLE_LOOK_EVERY_MS);
  async function step(stopping: AbortSignal): Promise<void> {
    while (!stopping.aborted && (await stepDueRollout(backend))) activeAt = performance.now();
  }
  const stepping = repeat({ name: "stepping rollouts", everyMs, wakeOn: [broker.wakeups, "rollouts"], log }, step);
  const pruning = repeat({ name: "pruning rollouts", everyMs: PRUNE_EVERY_MS, log }, () => forgetOldRollouts(backend));
  return {
    async stop(): Promise<void> {
      await Promise.all([stepping.stop(), pruning.stop()]);
    },
  };
}
