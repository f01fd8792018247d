import type { Logger } from "pino";
import type { Wakeups, WakeupTopic } from "../queue/wakeups.ts";

export interface Repeater {
  /** Runs the work once more without waiting for the interval. Resolves after a run that began after this call. */
  soon(): Promise<void>;
  /** Aborts when `stop` is called. */
  stopping: AbortSignal;
  /** Resolves when the run under way, if any, has ended. */
  stop(): Promise<void>;
}

export interface RepeatOptions {
  name: string;
  /** A function is asked after each run. */
  everyMs: number | (() => number);
  /** Each wake-up on this topic runs the work too. */
  wakeOn?: [Wakeups, WakeupTopic];
  log: Logger;
}

/** Runs `work` now and then at intervals, never overlapping. A failure is logged once, until it changes or clears. */
export function repeat(options: RepeatOptions, work: (stopping: AbortSignal) => void | Promise<void>): Repeater {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | null = null;
  let timer: NodeJS.Timeout | undefined;
  const stopping = new AbortController();
  let lastFailure: string | null = null;

  async function run(): Promise<void> {
    next = null;
    clearTimeout(timer);
    if (stopping.signal.aborted) return;
    try {
      await work(stopping.signal);
      lastFailure = null;
    } catch (error) {
      if (String(error) !== lastFailure) options.log.warn({ err: error }, `${options.name} failed and will be retried`);
      lastFailure = String(error);
    }
    const everyMs = typeof options.everyMs === "number" ? options.everyMs : options.everyMs();
    if (!stopping.signal.aborted) timer = setTimeout(() => void soon(), everyMs);
  }

  function soon(): Promise<void> {
    if (next) return next;
    next = running.then(run);
    running = next;
    return next;
  }

  const [wakeups, topic] = options.wakeOn ?? [];
  const stopListening = topic && wakeups?.on(topic, () => void soon());
  void soon();
  return {
    soon,
    stopping: stopping.signal,
    stop: (): Promise<void> => {
      stopping.abort();
      stopListening?.();
      clearTimeout(timer);
      return running;
    },
  };
}
