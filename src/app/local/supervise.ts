import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "../../config/logger.ts";
import type { Child } from "./child.ts";

const LONGEST_PAUSE_MS = 15_000;

/** Starts a server, and starts it again whenever it dies. Returns the function that stops it for good. */
export async function supervise(start: () => Promise<Child>, log: Logger): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const stopRequested = new Promise((resolve) => stopping.signal.addEventListener("abort", resolve));

  async function restart(): Promise<Child | null> {
    for (let pause = 250; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      await sleep(pause, undefined, { signal: stopping.signal }).catch(() => {});
      if (stopping.signal.aborted) return null;
      try {
        return await start();
      } catch (err) {
        log.error({ err }, "A local server does not start again");
      }
    }
  }

  async function keepRunning(first: Child): Promise<void> {
    for (let child: Child | null = first; child; child = await restart()) {
      await Promise.race([child.ended, stopRequested]);
      if (stopping.signal.aborted) return child.stop();
      log.warn({ output: child.tail() }, "A local server ended; starting it again");
    }
  }

  const running = keepRunning(await start());
  return () => {
    stopping.abort();
    return running;
  };
}
