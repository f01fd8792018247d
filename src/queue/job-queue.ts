import { Queue } from "bullmq";
import type { RedisConnection } from "./redis.ts";

/** Every method fails at once while Redis is down. Callers find their work again in Postgres. */
export interface JobQueue<T> {
  /** At most one job waits for each key. One added while its twin runs is run afterwards. */
  add(key: string, data: T, options?: { delayMs?: number }): Promise<void>;
  /** Runs a job now and then at intervals. */
  schedule(key: string, everyMs: number, data: T): Promise<void>;
  unschedule(key: string): Promise<void>;
  /** The interval of each schedule that Redis still has, by key. */
  schedules(): Promise<Map<string, number>>;
  /** Jobs that are due and not yet taken. */
  depth(): Promise<number>;
  destroy(): Promise<void>;
  close(): Promise<void>;
}

export class NotConnected extends Error {
  override message = "Redis is not connected";
}

export function openJobQueue(name: string, connection: RedisConnection, prefix: string): JobQueue<unknown> {
  let queue: Queue | undefined;
  // BullMQ waits for a first connection, and a Queue whose start-up failed stays failed, so it is made on first use.
  function open(): Queue {
    if (connection.status !== "ready") throw new NotConnected();
    queue ??= new Queue(name, {
      connection,
      prefix,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    }).on("error", () => {});
    return queue;
  }

  return {
    async add(key: string, data: unknown, { delayMs }: { delayMs?: number } = {}): Promise<void> {
      // A delayed job has an id of its own, or it would swallow an immediate one.
      const id = delayMs ? `${key}/later` : key;
      await open().add(name, data, { delay: delayMs ?? 0, deduplication: { id, keepLastIfActive: true } });
    },
    async schedule(key: string, everyMs: number, data: unknown): Promise<void> {
      await open().upsertJobScheduler(key, { every: everyMs }, { name, data });
    },
    async unschedule(key: string): Promise<void> {
      await open().removeJobScheduler(key);
    },
    async schedules(): Promise<Map<string, number>> {
      return new Map((await open().getJobSchedulers()).map(({ key, every }) => [key, Number(every)]));
    },
    depth: async (): Promise<number> => await open().getWaitingCount(),
    destroy: async (): Promise<void> => await open().obliterate({ force: true }),
    close: async (): Promise<void> => await queue?.close(),
  };
}
