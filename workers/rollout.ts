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
  let stopped = false;
  let activeAt = -Infinity;
  const everyMs = (): number => (performance.now() - activeAt < IDLE_AFTER_MS ? LOOK_EVERY_MS : IDLE_LOOK_EVERY_MS);
  const stepping = repeat({ name: "stepping rollouts", everyMs, log: backend.log }, async () => {
    while (await stepDueRollout(backend)) {
      activeAt = performance.now();
      if (stopped) return;
    }
  });
  const pruning = repeat({ name: "pruning rollouts", everyMs: PRUNE_EVERY_MS, log: backend.log }, () =>
    forgetOldRollouts(backend),
  );
  const stopListening = backend.broker.wakeups.on("rollouts", () => void stepping.soon());
  return {
    async stop(): Promise<void> {
      stopped = true;
      stopListening();
      await Promise.all([stepping.stop(), pruning.stop()]);
    },
  };
}
