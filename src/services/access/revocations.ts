import { createReader } from "../../store/reader.ts";
import { readTokens } from "../../store/tokens.ts";
import type { Caller } from "../caller.ts";
import type { Backend } from "../context.ts";
import { RequestError } from "../errors.ts";
import { type Repeater, repeat } from "../repeat.ts";

interface Watch {
  caller: Caller;
  onEnd: (error: RequestError) => void;
}

/** Bounds the delay for an expiry, and for a revocation whose wake-up was lost. */
const CHECK_MS = 1000;

/** Tells open streams when the token behind them is revoked or expires. */
export class Revocations {
  private readonly watches = new Set<Watch>();
  private readonly checking: Repeater;

  constructor(private readonly backend: Pick<Backend, "database" | "now" | "broker" | "log">) {
    const options = { name: "checking open streams' tokens", everyMs: CHECK_MS, log: backend.log };
    this.checking = repeat({ ...options, wakeOn: [backend.broker.wakeups, "access"] }, () => this.check());
  }

  /** Returns the way to stop watching. */
  watch(caller: Caller, onEnd: Watch["onEnd"]): () => void {
    const watch = { caller, onEnd };
    this.watches.add(watch);
    return () => this.watches.delete(watch);
  }

  stop(): Promise<void> {
    return this.checking.stop();
  }

  private async check(): Promise<void> {
    const now = this.backend.now();
    this.endWhere(({ expiresAt }) => expiresAt !== null && expiresAt <= now, "The token has expired.");
    const ids = [...new Set([...this.watches].flatMap(({ caller }) => caller.tokenId ?? []))];
    if (ids.length === 0) return;
    const tokens = await readTokens(createReader(this.backend.database), { ids, includeEnded: true });
    const ended = new Set(ids);
    for (const { id, revokedAt } of tokens) if (revokedAt === null) ended.delete(id);
    this.endWhere(({ tokenId }) => tokenId !== null && ended.has(tokenId), "The token was revoked.");
  }

  private endWhere(hasEnded: (caller: Caller) => boolean, message: string): void {
    for (const watch of this.watches) {
      if (!hasEnded(watch.caller)) continue;
      this.watches.delete(watch);
      watch.onEnd(new RequestError("UNAUTHENTICATED", message));
    }
  }
}
