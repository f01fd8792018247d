import type { Settings } from "../../src/runtime/settings.ts";
import type { Caller } from "../../src/services/caller.ts";
import { RequestError } from "../../src/services/errors.ts";

const MINUTE_MS = 60_000;

/** What each caller has used of this process, over all transports together. */
export class Quotas {
  private readonly buckets = new Map<string, { left: number; filledAt: number }>();
  private readonly held = new Map<string, number>();
  private sweptAt = performance.now();

  constructor(private readonly limits: Settings["limits"]) {}

  /** A minute's requests may come at once, and are then earned back evenly. */
  spendRequest({ name }: Caller): void {
    const rate = this.limits.requestsPerMinute;
    const now = performance.now();
    this.sweep(now);
    const bucket = this.buckets.get(name) ?? { left: rate, filledAt: now };
    const left = Math.min(rate, bucket.left + ((now - bucket.filledAt) * rate) / MINUTE_MS);
    if (left < 1) {
      const retryAfterSeconds = Math.ceil(((1 - left) * 60) / rate);
      const message = `Over the rate limit of ${rate} requests a minute. Try again in ${retryAfterSeconds} s.`;
      throw new RequestError("RATE_LIMITED", message, { limit: "rate", retryAfterSeconds });
    }
    this.buckets.set(name, { left: left - 1, filledAt: now });
  }

  /** Returns the way to give the place back, which may be called more than once. */
  hold({ name }: Caller, what: "subscriptions" | "sockets"): () => void {
    const key = `${what} ${name}`;
    const limit = this.limits.subscriptions;
    const count = this.held.get(key) ?? 0;
    // A socket more than subscriptions, so that the caller can be told on it why it may not subscribe.
    if (count >= (what === "sockets" ? limit + 1 : limit)) {
      throw new RequestError("RATE_LIMITED", `Over the limit of ${limit} open ${what}. Close one first.`, {
        limit: "subscriptions",
      });
    }
    this.held.set(key, count + 1);
    let released = false;
    return () => {
      if (released) return;
      released = true;
      const rest = (this.held.get(key) ?? 1) - 1;
      if (rest > 0) this.held.set(key, rest);
      else this.held.delete(key);
    };
  }

  /** A bucket that has rested for a minute is full, and so the same as none. */
  private sweep(now: number): void {
    if (now - this.sweptAt < MINUTE_MS) return;
    this.sweptAt = now;
    for (const [name, { filledAt }] of this.buckets) if (now - filledAt >= MINUTE_MS) this.buckets.delete(name);
  }
}
