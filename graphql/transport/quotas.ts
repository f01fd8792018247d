import type { Settings } from "../../src/config/settings.ts";
import type { Caller } from "../../src/services/caller.ts";
import { RequestError } from "../../src/services/errors.ts";
import { Rate } from "./rate.ts";

/** Bodies are decoded on the thread that judges and repairs, and are held while they wait for their turn. */
const BYTES_PER_MINUTE = 64 * 2 ** 20;

/** What each caller has used of this process, over all transports together. */
export class Quotas {
  private readonly requests: Rate;
  private readonly bytes = new Rate(BYTES_PER_MINUTE, "bytes of requests a minute");
  private readonly held = new Map<string, number>();

  constructor(private readonly limits: Settings["limits"]) {
    this.requests = new Rate(limits.requestsPerMinute, "requests a minute");
  }

  spendRequest({ name }: Caller): void {
    this.bytes.check(name);
    this.requests.spend(name);
  }

  /** Counts against the caller's later requests. */
  chargeBytes({ name }: Caller, bytes: number): void {
    this.bytes.charge(name, bytes);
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
}
