import { setMaxListeners } from "node:events";
import type { Backend } from "../src/services/context.ts";
import { findReceiverWork, serveReceiver } from "../src/services/receivers/deliver.ts";
import { repeat } from "../src/services/repeat.ts";

const SWEEP_MS = 3000;
/** While there is no receiver. A new one sends a wake-up. */
const IDLE_SWEEP_MS = 15_000;
// A round is mostly waiting, and a receiver that hangs must not hold up the others.
const CONCURRENCY = 32;

/** A job names a receiver. What it is owed is in Postgres, so a lost job only waits for the next sweep. */
export function startNotifyWorker(backend: Backend): { stop(): Promise<void> } {
  const { broker, log } = backend;
  const queue = broker.queue<string>("notify");
  const stopping = new AbortController();
  setMaxListeners(CONCURRENCY, stopping.signal);
  const unqueued = new Map<string, Promise<unknown>>();
  let hasReceivers = false;

  async function handle(id: string): Promise<void> {
    const delayMs = await serveReceiver(backend, id, stopping.signal);
    if (delayMs !== null) await enqueue(id, delayMs);
  }

  /** Receivers must hear that Redis is in trouble, so they are then served here. Each one's lease keeps its order. */
  async function enqueue(id: string, delayMs = 0): Promise<void> {
    if (broker.problem() === null) return await queue.add(id, id, { delayMs });
    if (delayMs > 0 || unqueued.has(id) || unqueued.size >= CONCURRENCY || stopping.signal.aborted) return;
    const round = serveReceiver(backend, id, stopping.signal)
      .then((pause) => void (pause === 0 && sweeping.soon()))
      .catch((error: unknown) => log.warn({ err: error }, "serving a receiver failed"))
      .finally(() => unqueued.delete(id));
    unqueued.set(id, round);
  }

  async function sweep(): Promise<void> {
    const receivers = await findReceiverWork(backend);
    hasReceivers = receivers.length > 0;
    for (const { id, due } of receivers) if (due) await enqueue(id);
  }

  const consumer = broker.consume("notify", handle, { concurrency: CONCURRENCY });
  const everyMs = (): number => (hasReceivers || broker.problem() ? SWEEP_MS : IDLE_SWEEP_MS);
  const sweeping = repeat({ name: "looking for alerts to deliver", everyMs, log }, sweep);
  const subscriptions = [
    broker.wakeups.on("workers", () => void sweeping.soon()),
    broker.wakeups.on("events", () => void (hasReceivers && sweeping.soon())),
  ];
  return {
    async stop(): Promise<void> {
      for (const unsubscribe of subscriptions) unsubscribe();
      stopping.abort();
      await sweeping.stop();
      await Promise.all([consumer.stop(), ...unqueued.values()]);
    },
  };
}
