import { type Job, Worker } from "bullmq";
import type { Logger } from "pino";
import { type JobQueue, openJobQueue } from "./job-queue.ts";
import { openRedis } from "./redis.ts";
import { createWakeups, type Wakeups } from "./wakeups.ts";

export type { JobQueue };

export interface Consumer {
  /** Takes no more jobs, and waits for the handlers that are running. */
  stop(): Promise<void>;
}

/** Everything that we ask of Redis. A queue named `kind.owner` belongs to one worker. */
export interface Broker {
  wakeups: Wakeups;
  queue<T>(name: string): JobQueue<T>;
  /** Deletes a queue and all that it holds. */
  dropQueue(name: string): Promise<void>;
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters
  consume<T>(name: string, handler: (data: T) => Promise<void>, options: { concurrency: number }): Consumer;
  /** Why Redis cannot be used now; null if it can. */
  problem(): string | null;
  /** The waiting jobs of the queues that this process uses, by kind. */
  depths(): Promise<Map<string, number>>;
  close(): Promise<void>;
}

/** A Redis that hangs must count as down, or a mark would wait for it to be taken back. */
const HUNG_MS = 3000;
/** BullMQ blocks on a connection for up to 10 s. */
const CONSUMER_HUNG_MS = 20_000;

export function openBroker(url: string, installationId: string, log: Logger): Broker {
  const prefix = `fleetmedic:${installationId}`;
  const producer = openRedis(url, { enableOfflineQueue: false, commandTimeout: HUNG_MS, socketTimeout: HUNG_MS });
  const subscriber = openRedis(url, { enableOfflineQueue: true });
  const queues = new Map<string, JobQueue<unknown>>();
  let failure: string | null = null;
  producer.on("ready", () => {
    if (failure !== null) log.info("Redis is back");
    failure = null;
  });
  producer.on("error", (error: Error) => {
    if (failure === null) log.warn({ err: error }, "Redis is unreachable; repairs and polls wait for it");
    failure = error.message || error.name;
  });

  function queue<T>(name: string): JobQueue<T> {
    const opened = queues.get(name) ?? openJobQueue(name, producer, prefix);
    queues.set(name, opened);
    return opened;
  }

  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters
  function consume<T>(name: string, handler: (data: T) => Promise<void>, options: { concurrency: number }): Consumer {
    queue(name);
    const connection = openRedis(url, { enableOfflineQueue: true, socketTimeout: CONSUMER_HUNG_MS });
    const running = new Set<Promise<void>>();
    let stopped = false;
    async function handle(job: Job<T>): Promise<void> {
      if (stopped) return;
      const run = handler(job.data).catch((error: unknown) => log.warn({ err: error, queue: name }, "a job failed"));
      running.add(run);
      await run;
      running.delete(run);
    }
    const worker = new Worker<T>(name, handle, { ...options, connection, prefix, runRetryDelay: 500 });
    worker.on("error", (error) => log.debug({ err: error, queue: name }, "a queue's connection failed"));
    return {
      async stop(): Promise<void> {
        stopped = true;
        await Promise.all(running);
        // A graceful close waits for Redis, which may be gone.
        await worker.close(true);
        connection.disconnect();
      },
    };
  }

  return {
    wakeups: createWakeups(producer, subscriber, `${prefix}:wakeups`),
    queue,
    async dropQueue(name: string): Promise<void> {
      const dropped = queue(name);
      queues.delete(name);
      await dropped.destroy().finally(() => dropped.close());
    },
    consume,
    problem: (): string | null =>
      producer.status === "ready" ? null : `Redis is unreachable: ${failure ?? "not connected yet"}`,
    async depths(): Promise<Map<string, number>> {
      const depths = new Map<string, number>();
      for (const [name, opened] of queues) {
        const [kind = name] = name.split(".");
        depths.set(kind, (depths.get(kind) ?? 0) + (await opened.depth()));
      }
      return depths;
    },
    async close(): Promise<void> {
      await Promise.allSettled([...queues.values()].map((opened) => opened.close()));
      producer.disconnect();
      subscriber.disconnect();
    },
  };
}
