import type { KubeClient } from "../../kube/client.ts";
import type { Intervals } from "../contract.ts";

export const DEFAULT_INTERVALS: Intervals = {
  discoveryMs: 60_000,
  credentialsMs: 180_000,
  recheckMs: 10_000,
  silenceMs: 300_000,
};

/** Spreads out the timers of clusters that connected together. */
export function jittered(ms: number): number {
  return ms * (0.75 + Math.random() / 2);
}

/** Reloads a client's credentials before they expire. Returns the way to stop. */
export function keepCredentialsFresh(client: KubeClient, { credentialsMs }: Intervals): () => void {
  // After a failure the old credentials stay in use, and requests say so if they no longer work.
  const timer = setInterval(() => void client.refresh().catch(() => false), jittered(credentialsMs)).unref();
  return () => clearInterval(timer);
}

/** Runs `work` one at a time. Each call is answered by a run that began after it, shared with other waiting calls. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () => {
    next ??= running.then(() => {
      const run = work();
      running = run.catch(() => undefined);
      next = null;
      return run;
    });
    return next;
  };
}
