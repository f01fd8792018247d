import type { Backend } from "../src/services/context.ts";
import { startWatchWorker } from "./watch.ts";

const WORKERS = [startWatchWorker];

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
