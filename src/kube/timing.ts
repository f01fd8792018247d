import { performance } from "node:perf_hooks";
import type { KubeError } from "./errors.ts";

export interface Timing {
  /** The longest that a watch is asked to last. */
  watchSeconds: number;
  /** A watch that is silent for this long has outlived its end, and its connection is dropped. */
  silenceMs: number;
  /** The view is lost after this long without contact, whatever is still being tried. */
  staleMs: number;
  /** The view is lost when failures keep the watch closed for this long. */
  graceMs: number;
  firstRetryMs: number;
  longestRetryMs: number;
}

export const DEFAULT_TIMING: Timing = {
  watchSeconds: 24,
  silenceMs: 27_000,
  staleMs: 28_000,
  graceMs: 3000,
  firstRetryMs: 100,
  longestRetryMs: 15_000,
};

/** Exponential back-off with jitter, over one run of failures. */
export class RetrySchedule {
  readonly #timing: Timing;
  #failures = 0;
  #since = 0;

  constructor(timing: Timing) {
    this.#timing = timing;
  }

  /** `overdue`: the next attempt comes too late for the view to pass as current until then. */
  failed(error: KubeError): { delayMs: number; overdue: boolean } {
    const { firstRetryMs, longestRetryMs, graceMs, staleMs } = this.#timing;
    const now = performance.now();
    if (this.#failures === 0) this.#since = now;
    const ceiling = Math.min(firstRetryMs * 2 ** this.#failures++, longestRetryMs);
    const delayMs = (error.retryAfterMs ?? 0) + ceiling * (0.5 + Math.random() / 2);
    // A server that asks us to wait is there, and keeps the events for us: listing anew would only add to its load.
    const limitMs = error.retryable && error.retryAfterMs !== null ? Math.max(graceMs, staleMs) : graceMs;
    return { delayMs, overdue: now + delayMs - this.#since > limitMs };
  }

  recovered(): void {
    this.#failures = 0;
  }
}
