export interface Throttle {
  /** Asks for a run. Any number of requests before it starts make one run. */
  soon(): void;
  /** As `soon`, but cuts the next rest short: for what a person has just done. */
  now(): void;
  stop(): void;
}

const MIN_REST_MS = 1000;
const MAX_REST_MS = 15_000;
/** A slow answer means a busy service, so the rest grows with it. */
const REST_FACTOR = 3;

/** Runs `work`, which must not throw, never twice at once and with a rest after each run. No request is lost. */
export function throttle(work: () => Promise<void>): Throttle {
  let state: "idle" | "busy" | "stopped" = "idle";
  let wanted = false;
  let urgent = false;
  let wake = (): void => {};

  async function drain(): Promise<void> {
    state = "busy";
    while (wanted) {
      wanted = false;
      urgent = false;
      const start = performance.now();
      await work();
      const rest = Math.min(Math.max(MIN_REST_MS, (performance.now() - start) * REST_FACTOR), MAX_REST_MS);
      if (urgent) continue;
      await new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, rest);
      });
    }
    if (state === "busy") state = "idle";
  }

  function soon(): void {
    if (state === "stopped") return;
    wanted = true;
    if (state === "idle") void drain();
  }

  return {
    soon,
    now(): void {
      urgent = true;
      wake();
      soon();
    },
    stop(): void {
      state = "stopped";
      wanted = false;
    },
  };
}
