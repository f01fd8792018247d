import { startNativeDelivery } from "../src/controller/delivery/schedule.ts";
import { startController } from "../src/controller/index.ts";
import type { Backend } from "../src/services/context.ts";
import { startPostgresMonitor } from "../src/services/health/postgres-alert.ts";
import { startBackfillWorker } from "./backfill.ts";
import { startHoldWorker } from "./holds.ts";
import { startNotifier } from "../src/services/receivers/notifier.ts";
import { startReplayWorker } from "./replay.ts";
import { startRetentionWorker } from "./retention.ts";
import { startRolloutWorker } from "./rollout.ts";

const WORKERS = [
  startController,
  startPostgresMonitor,
  startRolloutWorker,
  startReplayWorker,
  startNativeDelivery,
  startHoldWorker,
  startNotifier,
  startRetentionWorker,
  startBackfillWorker,
];

export function startWorkers(backend: Backend): { stop(): Promise<void> } {
  const workers = WORKERS.map((start) => start(backend));
  return {
    async stop(): Promise<void> {
      for (const outcome of await Promise.allSettled(workers.map((worker) => worker.stop()))) {
        if (outcome.status === "rejected") backend.log.warn({ err: outcome.reason }, "a worker did not stop cleanly");
      }
    },
  };
}
