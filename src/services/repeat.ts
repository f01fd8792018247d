import type { Logger } from "pino";

export interface Repeater {
  /** Runs the work once more without waiting for the interval. Resolves after a run that began after this call. */
  soon(): Promise<void>;
  /** Resolves when the run under way, if any, has ended. */
  stop(): Promise<void>;
}

export interface RepeatOptions {
  name: string;
  /** A function is asked after each run. */
  everyMs: number | (() => number);
  log: Logger;
}

/** Runs `work` now and then at intervals, never overlapping. A failure is logged once, until it changes or clears. */
export function repeat(options: RepeatOptions, work: () => Promise<void>): Repeater {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | null = null;
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let lastFailure: string | null = null;

  async function run(): Promise<void> {
    next = null;
    clearTimeout(timer);
    if (stopped) return;
    try {
      await work();
      lastFailure = null;
    } catch (error) {
      if (String(error) !== lastFailure) options.log.warn({ err: error }, `${options.name} failed and will be retried`);
      lastFailure = String(error);
    }
    const { everyMs } = options;
    if (!stopped) timer = setTimeout(() => void soon(), typeof everyMs === "number" ? everyMs : everyMs());
  }

  function soon(): Promise<void> {
    if (next) return next;
    next = running.then(run);
    running = next;
    return next;
  }

  void soon();
  return {
    soon,
    stop: (): Promise<void> => {
      stopped = true;
      clearTimeout(timer);
      return running;
    },
  };
}
