import { performance } from "node:perf_hooks";
import { abortedError } from "./errors.ts";

export interface Pace {
  slots: number;
  /**
   * A holder loses its slot once the process has had this much spare time in which no work ended: it hangs. While work
   * does end, the other side is only slow, and more at once would make it slower.
   */
  idleMs: number;
  /** And after this long in any case. */
  holdMs: number;
}

/**
 * What many clusters depend on goes before any one of them. Work that has failed before goes last, so that broken
 * clusters never stand in front of healthy ones.
 */
export type Priority = "shared" | "first" | "retry";

interface Slot {
  takenAt: number;
  idleAt: number;
}

const idleTime = (): number => performance.eventLoopUtilization().idle;

/**
 * Starts work no faster than the process finishes it. Unlike a semaphore it cannot be clogged: work that hangs goes
 * on without its slot.
 */
export class Pacer {
  readonly #pace: Pace;
  readonly #held = new Set<Slot>();
  readonly #waiting: Record<Priority, Set<() => void>> = { shared: new Set(), first: new Set(), retry: new Set() };
  #lastEndIdleAt = -Infinity;
  #timer: NodeJS.Timeout | null = null;

  constructor(pace: Pace) {
    this.#pace = pace;
  }

  /** Resolves to the function that gives the slot back, which may be called more than once. */
  enter(signal?: AbortSignal, turn: Priority = "first"): Promise<() => void> {
    if (signal?.aborted) return Promise.reject(abortedError());
    if (this.#held.size < this.#pace.slots) return Promise.resolve(this.#take());
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting[turn].delete(admit);
        reject(abortedError());
      };
      const admit = (): void => {
        signal?.removeEventListener("abort", leave);
        resolve(this.#take());
      };
      signal?.addEventListener("abort", leave, { once: true });
      this.#waiting[turn].add(admit);
      this.#timer ??= setInterval(() => this.#reclaim(), this.#pace.idleMs / 4);
    });
  }

  #take(): () => void {
    const slot = { takenAt: performance.now(), idleAt: idleTime() };
    this.#held.add(slot);
    return () => {
      if (!this.#held.delete(slot)) return;
      this.#lastEndIdleAt = idleTime();
      this.#admit();
    };
  }

  #reclaim(): void {
    const takenBefore = performance.now() - this.#pace.holdMs;
    const idleBefore = idleTime() - this.#pace.idleMs;
    for (const slot of this.#held) {
      const hangs = Math.max(slot.idleAt, this.#lastEndIdleAt) < idleBefore;
      if (hangs || slot.takenAt < takenBefore) this.#held.delete(slot);
    }
    this.#admit();
  }

  #admit(): void {
    for (const queue of [this.#waiting.shared, this.#waiting.first, this.#waiting.retry]) {
      for (const admit of queue) {
        if (this.#held.size >= this.#pace.slots) return;
        queue.delete(admit);
        admit();
      }
    }
    if (this.#timer) clearInterval(this.#timer);
    this.#timer = null;
  }
}
