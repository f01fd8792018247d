import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { forgetOldRollouts, stepDueRollout } from "../src/services/rollouts/step.ts";

const LOOK_EVERY_MS = 500;
const PRUNE_EVERY_MS = 3_600_000;

/** Takes its work straight from Postgres, so a rollout goes on, and can halt, while Redis is down. */
export function startRolloutWorker(backend: Backend): { stop(): Promise<void> } {
  let stopped = false;
  const stepping = repeat({ name: "stepping rollouts", everyMs: LOOK_EVERY_MS, log: backend.log }, async () => {
    while (await stepDueRollout(backend)) if (stopped) return;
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
