import type { Settings } from "../../src/config/settings.ts";
import { bearerSecret } from "../../src/services/access/authenticate.ts";
import { hashSecret } from "../../src/services/access/tokens.ts";
import type { Caller } from "../../src/services/caller.ts";
import { RequestError } from "../../src/services/errors.ts";
import { Rate } from "./rate.ts";

export interface Credentials {
  authorization: unknown;
  /** The peer's own address: a forwarding header could say anything. */
  address: string;
}

const MAX_KNOWN_TOKENS = 10_000;

/**
 * Limits the requests without a valid token from each address, and past the limit refuses before any lookup. Behind a
 * proxy all share one address, so the admin token and those that were valid at their last use are still checked.
 */
export class FailedSignInLimiter {
  private readonly failures: Rate;
  private readonly adminHash: string | null;
  /** Hashes, least recently used first. */
  private readonly knownTokens = new Set<string>();

  constructor({ limits, adminToken }: Settings) {
    this.failures = new Rate(limits.requestsPerMinute, "requests a minute without a valid token from one address");
    this.adminHash = adminToken === null ? null : hashSecret(adminToken);
  }

  async screen({ authorization, address }: Credentials, identify: () => Promise<Caller>): Promise<Caller> {
    const hash = hashSecret(bearerSecret(authorization) ?? "");
    if (hash !== this.adminHash && !this.knownTokens.has(hash)) this.failures.check(address);
    try {
      const caller = await identify();
      this.remember(hash);
      return caller;
    } catch (error) {
      // An outage of Postgres or of the issuer says nothing about the token.
      if (error instanceof RequestError && (error.code === "UNAUTHENTICATED" || error.code === "FORBIDDEN")) {
        this.knownTokens.delete(hash);
        this.failures.spend(address);
      }
      throw error;
    }
  }

  private remember(hash: string): void {
    this.knownTokens.delete(hash);
    this.knownTokens.add(hash);
    const [oldest = hash] = this.knownTokens;
    if (this.knownTokens.size > MAX_KNOWN_TOKENS) this.knownTokens.delete(oldest);
  }
}
