import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { forgetOldReplays, REPLAY_QUEUE, type ReplayJob, requeueReplays } from "../src/services/replays/queue.ts";
import { runNextReplay } from "../src/services/replays/run.ts";

const REQUEUE_EVERY_MS = 5000;
const PRUNE_EVERY_MS = 3_600_000;

export function startReplayWorker(backend: Backend): { stop(): Promise<void> } {
  const options = { name: "queueing replays", everyMs: REQUEUE_EVERY_MS, log: backend.log };
  const requeueing = repeat(options, () => requeueReplays(backend));
  const handle = (): Promise<void> => runNextReplay(backend, requeueing.stopping);
  // One at a time: a replay holds its clusters' Machines in memory twice, and shares the process with live judging.
  const consumer = backend.broker.consume<ReplayJob>(REPLAY_QUEUE, handle, { concurrency: 1 });
  const pruning = repeat({ name: "pruning replays", everyMs: PRUNE_EVERY_MS, log: backend.log }, () =>
    forgetOldReplays(backend),
  );
  return { stop: () => Promise.all([requeueing.stop(), pruning.stop()]).then(() => consumer.stop()) };
}
