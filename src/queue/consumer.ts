import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import type { Logger } from "pino";
import { type Diagnosis, diagnose } from "./diagnosis.ts";
import { type JobQueue, NotConnected } from "./job-queue.ts";
import type { RedisConnection } from "./redis.ts";

export interface Consumer {
  /** Sends a job that does nothing through this consumer's queue. Null once a job comes back; else why none did. */
  probe(stopping: AbortSignal): Promise<Diagnosis | null>;
  /** Takes no more jobs, and waits for the handlers that are running. */
  stop(): Promise<void>;
}

export interface ConsumerOptions {
  name: string;
  prefix: string;
  concurrency: number;
  queue: JobQueue<unknown>;
  connection: RedisConnection;
  log: Logger;
}

/** How long an idle consumer blocks on Redis before it asks again. A new job ends the wait at once. */
const IDLE_SECONDS = 10;
const PROBE = "probe";
// Counted in tries and not by the clock, so that a process that was busy or frozen does not blame Redis.
const PROBE_TRIES = 8;
const PROBE_TRY_MS = 500;
const NOTHING_CAME_BACK: Diagnosis = { cause: "stalled", message: "Redis accepts jobs, but none comes back." };

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function startConsumer<T>(options: ConsumerOptions, handler: (data: T) => Promise<void>): Consumer {
  const { name, prefix, concurrency, queue, connection, log } = options;
  const running = new Set<Promise<void>>();
  let stopped = false;
  let onArrival: (() => void) | undefined;

  async function handle({ data }: Job<T>): Promise<void> {
    onArrival?.();
    if (stopped || data === PROBE) return;
    const run = handler(data).catch((error: unknown) => log.warn({ err: error, queue: name }, "a job failed"));
    running.add(run);
    await run;
    running.delete(run);
  }

  async function probe(stopping: AbortSignal): Promise<Diagnosis | null> {
    const arrived = new Promise<boolean>((resolve) => (onArrival = () => resolve(true)));
    let failure: Diagnosis | null = null;
    for (let tries = 0; tries < PROBE_TRIES && !stopping.aborted; tries++) {
      const error: unknown = await queue.add(PROBE, PROBE).catch((refusal: unknown) => refusal);
      // A refusal may close the connection, and says more than that it is closed.
      if (!(failure && error instanceof NotConnected)) failure = error === undefined ? null : diagnose(error);
      const wait = sleep(PROBE_TRY_MS, false);
      // A full Redis still hands out the jobs that it has, so an arrival counts only if the probe was accepted.
      if (failure !== null) await wait;
      // While every slot is busy with a job that did come, the probe can only wait.
      else if (running.size >= concurrency || (await Promise.race([arrived, wait]))) return null;
    }
    return failure ?? NOTHING_CAME_BACK;
  }

  const worker = new Worker<T>(name, handle, {
    concurrency,
    connection,
    prefix,
    runRetryDelay: 500,
    drainDelay: IDLE_SECONDS,
  });
  worker.on("error", (error) => log.debug({ err: error, queue: name }, "a queue's connection failed"));
  return {
    probe,
    async stop(): Promise<void> {
      stopped = true;
      await Promise.all(running);
      // A graceful close waits for Redis, which may be gone.
      await worker.close(true);
      connection.disconnect();
    },
  };
}
