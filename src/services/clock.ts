import type { Instant } from "../core/model/basics.ts";

export interface Clock {
  /** Never goes back. */
  now: () => Instant;
  align(): Promise<void>;
}

/** A clock that runs on the monotonic timer and is moved only when the reference proves it wrong. */
export function createClock(readReference: () => Promise<Instant>): Clock {
  let offset = Date.now() - performance.now();
  let latest = 0;
  return {
    now: (): Instant => {
      latest = Math.max(latest, Math.floor(performance.now() + offset));
      return latest;
    },
    async align(): Promise<void> {
      const sent = performance.now();
      const reference = await readReference();
      // The reference was read at some moment between the two readings of ours.
      offset = Math.min(Math.max(offset, reference - performance.now()), reference + 1 - sent);
    },
  };
}
