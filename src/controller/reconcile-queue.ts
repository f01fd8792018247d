import { setImmediate as nextTick } from "node:timers/promises";
import type { ClusterSession } from "./session.ts";

// Keeps a transaction short, so that a repair is never far behind a fleet's first sync.
const BATCH_WEIGHT = 400;
const LIGHT_WEIGHT = 4;
/** Awaited sessions go first: in a burst, a write's live read would grow too old behind thousands of clusters. */
const PRECEDENCE: ((session: ClusterSession) => boolean)[] = [
  (session) => session.isAwaited,
  (session) => session.weight <= LIGHT_WEIGHT,
  () => true,
];

/** The sessions that need a turn. Like client-go's workqueue, it hands no session out again until it is `done`. */
export class ReconcileQueue {
  private readonly waiting = new Set<ClusterSession>();
  private readonly taken = new Set<ClusterSession>();
  /** The batches under way, each with those who wait for its end. */
  private readonly batches = new Map<ClusterSession[], (() => void)[]>();
  private readonly idleTakers: (() => void)[] = [];
  private closed = false;

  add(session: ClusterSession): void {
    this.waiting.add(session);
    if (!this.taken.has(session)) this.idleTakers.pop()?.();
  }

  /** Waits for the next batch, which always begins on a later tick. Null once the queue is closed and empty. */
  async take(): Promise<ClusterSession[] | null> {
    for (;;) {
      await nextTick();
      const batch = this.takeBatch();
      if (batch.length > 0) {
        this.batches.set(batch, []);
        return batch;
      }
      if (this.closed) return null;
      await new Promise<void>((resolve) => this.idleTakers.push(resolve));
    }
  }

  done(batch: ClusterSession[]): void {
    for (const session of batch) this.taken.delete(session);
    for (const resolve of this.batches.get(batch) ?? []) resolve();
    this.batches.delete(batch);
  }

  /** Resolves when the batches now under way are done. */
  async batchesDone(): Promise<void> {
    await Promise.all([...this.batches.values()].map((waiters) => new Promise<void>((done) => waiters.push(done))));
  }

  close(): void {
    this.closed = true;
    for (const resolve of this.idleTakers.splice(0)) resolve();
  }

  private takeBatch(): ClusterSession[] {
    const batch: ClusterSession[] = [];
    let weight = 0;
    for (const isNext of PRECEDENCE) {
      for (const session of this.waiting) {
        // The oldest always comes, so that those with precedence cannot starve it.
        const fits = batch.length === 0 || (!session.failedLastTurn && isNext(session));
        if (!fits || this.taken.has(session)) continue;
        this.waiting.delete(session);
        this.taken.add(session);
        batch.push(session);
        weight += Math.max(session.weight, LIGHT_WEIGHT);
        if (weight >= BATCH_WEIGHT || session.failedLastTurn) return batch;
      }
    }
    return batch;
  }
}
