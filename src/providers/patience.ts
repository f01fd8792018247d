import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { isKubeError, type KubeErrorKind } from "../kube/errors.ts";

const DEFAULT_PAUSE_MS = 500;

/**
 * Tries again, within one allowance of time, while a server says that it is busy. A healthy API server answers 429
 * to the first list of a custom resource, while it fills its cache.
 */
export class Patience {
  readonly #endsAt: number;
  readonly #kinds: KubeErrorKind[];

  constructor(allowanceMs: number, ...kinds: KubeErrorKind[]) {
    this.#endsAt = performance.now() + allowanceMs;
    this.#kinds = kinds;
  }

  async try<Result>(request: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        if (!isKubeError(error, ...this.#kinds)) throw error;
        const pauseMs = error.retryAfterMs ?? DEFAULT_PAUSE_MS;
        if (performance.now() + pauseMs > this.#endsAt) throw error;
        await sleep(pauseMs);
      }
    }
  }
}
