import { setMaxListeners } from "node:events";
import type { Backend } from "../context.ts";
import { type Dependencies, findReceiverWork, serveReceiver } from "./deliver.ts";
import { repeat } from "../repeat.ts";

const SWEEP_MS = 3000;
/** While there is no receiver. A new one sends a wake-up. */
const IDLE_SWEEP_MS = 15_000;
// A round is mostly waiting, and a receiver that hangs must not hold up the others.
const CONCURRENCY = 32;

/** A job names a receiver. What it is owed is in Postgres, so a lost job only waits for the next sweep. */
export function startNotifier(backend: Dependencies & Pick<Backend, "broker">): { stop(): Promise<void> } {
  const { broker, log } = backend;
  const queue = broker.queue<string>("notify");
  const unqueued = new Map<string, Promise<unknown>>();
  let hasReceivers = false;

  async function handle(id: string): Promise<void> {
    const delayMs = await serveReceiver(backend, id, sweeping.stopping);
    if (delayMs !== null) await enqueue(id, delayMs);
  }

  /** Receivers must hear that Redis is in trouble, so they are then served here. Each one's lease keeps its order. */
  async function enqueue(id: string, delayMs = 0): Promise<void> {
    if (broker.problem() === null) return await queue.add(id, id, { delayMs });
    if (delayMs > 0 || unqueued.has(id) || unqueued.size >= CONCURRENCY || sweeping.stopping.aborted) return;
    const round = serveReceiver(backend, id, sweeping.stopping)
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
  const sweeping = repeat(
    { name: "looking for alerts to deliver", everyMs, wakeOn: [broker.wakeups, "workers"], log },
    sweep,
  );
  setMaxListeners(CONCURRENCY, sweeping.stopping);
  const stopListening = broker.wakeups.on("events", () => void (hasReceivers && sweeping.soon()));
  return {
    async stop(): Promise<void> {
      stopListening();
      await sweeping.stop();
      await Promise.all([consumer.stop(), ...unqueued.values()]);
    },
  };
}
