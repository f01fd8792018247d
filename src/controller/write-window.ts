/** How long one check of the lease and the decision covers a write. */
export const WRITE_WINDOW_SECONDS = 5;
const WINDOW_MS = WRITE_WINDOW_SECONDS * 1000;
/** Leaves the next check 3 s. */
const RECHECK_AFTER_MS = 2000;
/** Enough for the few requests of one write, each of which an API server ends after 34 s. */
const LONGEST_WRITE_MS = 150_000;

export interface WriteWindow {
  /** When the check that allowed the write began, by `performance.now()`. */
  checkedAt: number;
  /** Repeats that check. `ended` aborts once the answer is of no more use. */
  recheck(ended: AbortSignal): Promise<boolean>;
}

/** Measured rather than left to a timer, which a process that was frozen has yet to run. */
export function windowLeftMs(checkedAt: number): number {
  return checkedAt + WINDOW_MS - performance.now();
}

/**
 * Runs a write for as long as a recent check allows it. Kubernetes cannot check a fencing number, but it gives up on a
 * request whose connection closes. So a write that waits, as for an admission webhook, is checked again and again, and
 * its signal aborts as soon as a check fails or is overdue.
 */
export async function withinWriteWindow<Result>(
  window: WriteWindow,
  write: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  let timers: NodeJS.Timeout[] = [];

  function end(): void {
    for (const timer of timers) clearTimeout(timer);
    ending.abort();
  }
  function allowFrom(checkedAt: number): void {
    if (ending.signal.aborted || windowLeftMs(checkedAt) <= 0) return end();
    for (const timer of timers) clearTimeout(timer);
    const recheckInMs = Math.max(0, checkedAt + RECHECK_AFTER_MS - performance.now());
    timers = [setTimeout(end, windowLeftMs(checkedAt)), setTimeout(recheck, recheckInMs)];
  }
  function recheck(): void {
    const checkedAt = performance.now();
    if (checkedAt - window.checkedAt >= LONGEST_WRITE_MS) return end();
    window.recheck(ending.signal).then((allowed) => (allowed ? allowFrom(checkedAt) : end()), end);
  }

  allowFrom(window.checkedAt);
  try {
    return await write(ending.signal);
  } finally {
    end();
  }
}
