import { setTimeout as sleep } from "node:timers/promises";
import { isKubeError, type KubeErrorKind } from "../kube/errors.ts";

const DEFAULT_PAUSE_MS = 500;

/**
 * Tries again after these kinds of error, until `endsAt` by `performance.now()`. A healthy API server answers 429 to
 * the first list of a custom resource, while it fills its cache.
 */
export async function retryUntil<T>(endsAt: number, kinds: KubeErrorKind[], request: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!isKubeError(error, ...kinds)) throw error;
      const pauseMs = error.retryAfterMs ?? DEFAULT_PAUSE_MS;
      if (performance.now() + pauseMs > endsAt) throw error;
      await sleep(pauseMs);
    }
  }
}
