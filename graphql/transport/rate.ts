import { RequestError } from "../../src/services/errors.ts";

const MINUTE_MS = 60_000;

/** A rate for each key. A minute's requests may come at once, and are then earned back evenly. */
export class Rate {
  private readonly buckets = new Map<string, { left: number; filledAt: number }>();
  private sweptAt = performance.now();

  constructor(
    private readonly perMinute: number,
    private readonly what: string,
  ) {}

  /** Throws if the key has nothing left. */
  check(key: string): void {
    const left = this.leftFor(key, performance.now());
    if (left >= 1) return;
    const retryAfterSeconds = Math.ceil(((1 - left) * 60) / this.perMinute);
    const message = `Over the rate limit of ${this.perMinute} ${this.what}. Try again in ${retryAfterSeconds} s.`;
    throw new RequestError("RATE_LIMITED", message, { limit: "rate", retryAfterSeconds });
  }

  spend(key: string): void {
    this.check(key);
    this.charge(key, 1);
  }

  /** May leave the key in debt, which it must earn back first. */
  charge(key: string, amount: number): void {
    const now = performance.now();
    this.sweep(now);
    this.buckets.set(key, { left: this.leftFor(key, now) - amount, filledAt: now });
  }

  private leftFor(key: string, now: number): number {
    const { left, filledAt } = this.buckets.get(key) ?? { left: this.perMinute, filledAt: now };
    return Math.min(this.perMinute, left + ((now - filledAt) * this.perMinute) / MINUTE_MS);
  }

  /** A bucket that is full is the same as none. */
  private sweep(now: number): void {
    if (now - this.sweptAt < MINUTE_MS) return;
    this.sweptAt = now;
    for (const key of this.buckets.keys()) if (this.leftFor(key, now) >= this.perMinute) this.buckets.delete(key);
  }
}
