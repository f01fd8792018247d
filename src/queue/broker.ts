import type { Logger } from "pino";
import { parseRedisUrl } from "../config/redis-url.ts";
import { type Consumer, startConsumer } from "./consumer.ts";
import { type Diagnosis, diagnose } from "./diagnosis.ts";
import { type JobQueue, openJobQueue } from "./job-queue.ts";
import { openRedis } from "./redis.ts";
import { createWakeups, type Wakeups } from "./wakeups.ts";

export type { Consumer, JobQueue };

/** Everything that we ask of Redis. A queue named `kind.owner` belongs to one worker. */
export interface Broker {
  wakeups: Wakeups;
  queue<T>(name: string): JobQueue<T>;
  /** Deletes a queue and all that it holds. */
  dropQueue(name: string): Promise<void>;
  // oxlint-disable-next-line typescript/no-unnecessary-type-parameters
  consume<T>(name: string, handler: (data: T) => Promise<void>, options: { concurrency: number }): Consumer;
  /** Sends a job through a consumer's queue. Null if one comes back; else why not, which stands until the next probe. */
  probe(consumer: Pick<Consumer, "probe">, stopping: AbortSignal): Promise<Diagnosis | null>;
  /** Why Redis cannot be used now, by its connection and the latest probe; null if it can. */
  diagnosis(): Diagnosis | null;
  /** The diagnosis in words. */
  problem(): string | null;
  /** The waiting jobs of the queues that this process uses, by kind. */
  depths(): Promise<Map<string, number>>;
  close(): Promise<void>;
}

/** A Redis that hangs must count as down, or a mark would wait for it to be taken back. */
const HUNG_MS = 3000;
/** BullMQ blocks on a connection for up to 10 s. */
const CONSUMER_HUNG_MS = 20_000;
const NOT_CONNECTED: Diagnosis = { cause: "unreachable", message: "Redis is unreachable: not connected yet" };
const NOT_PROBED: Diagnosis = { cause: "starting", message: "No job has come back from Redis yet." };

export function openBroker(url: string, installationId: string, log: Logger): Broker {
  const address = parseRedisUrl(url);
  // BullMQ's scripts touch many keys at once, and the braces keep those in one slot of a cluster.
  const prefix = `fleetmedic:{${installationId}}`;
  /** Stands until the next connection. While a Sentinel names a replica, ioredis makes none and reports no error. */
  let demotion: Diagnosis | null = null;
  const producer = openRedis(address, {
    enableOfflineQueue: false,
    commandTimeout: HUNG_MS,
    socketTimeout: HUNG_MS,
    onDemoted: (refusal) => (demotion = diagnose(refusal)),
  });
  const subscriber = openRedis(address, { enableOfflineQueue: true });
  const queues = new Map<string, JobQueue<unknown>>();
  let connectionFailure: Diagnosis | null = null;
  /** Undefined in a process that does not probe. */
  let probeFailure: Diagnosis | null | undefined;
  producer.on("ready", () => {
    if (connectionFailure !== null) log.info("Redis is back");
    connectionFailure = null;
    demotion = null;
  });
  producer.on("error", (error: Error) => {
    if (connectionFailure === null) log.warn({ err: error }, "Redis is unreachable; repairs and polls wait for it");
    connectionFailure = diagnose(error);
  });

  function queue<T>(name: string): JobQueue<T> {
    const opened = queues.get(name) ?? openJobQueue(name, producer, prefix);
    queues.set(name, opened);
    return opened;
  }

  function diagnosis(): Diagnosis | null {
    if (producer.status === "ready") return probeFailure ?? null;
    return connectionFailure ?? demotion ?? probeFailure ?? NOT_CONNECTED;
  }

  async function probe(consumer: Pick<Consumer, "probe">, stopping: AbortSignal): Promise<Diagnosis | null> {
    if (probeFailure === undefined) probeFailure = NOT_PROBED;
    const answer = await consumer.probe(stopping);
    const found = answer && (connectionFailure ?? demotion ?? answer);
    // The first wording of a cause is kept, since each new one would rewrite every held Machine's decision.
    if (stopping.aborted || found?.cause === probeFailure?.cause) return probeFailure;
    if (found) log.error({ cause: found.cause }, `Repairs and polls wait. ${found.message}`);
    else if (probeFailure !== NOT_PROBED) {
      log.info("jobs get through Redis again");
      // It sends nothing, so it would not notice that its server had vanished.
      subscriber.disconnect(true);
    }
    probeFailure = found;
    return found;
  }

  return {
    wakeups: createWakeups(producer, subscriber, `${prefix}:wakeups`),
    queue,
    async dropQueue(name: string): Promise<void> {
      const dropped = queue(name);
      queues.delete(name);
      await dropped.destroy().finally(() => dropped.close());
    },
    consume(name, handler, { concurrency }): Consumer {
      const connection = openRedis(address, { enableOfflineQueue: true, socketTimeout: CONSUMER_HUNG_MS });
      return startConsumer({ name, prefix, concurrency, queue: queue(name), connection, log }, handler);
    },
    probe,
    diagnosis,
    problem: (): string | null => diagnosis()?.message ?? null,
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
