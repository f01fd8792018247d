import { createHash } from "node:crypto";

/**
 * Rendezvous hashing: each id goes to the worker that scores highest for it, so when a worker joins or leaves, only
 * the ids that it wins or held move.
 */
export function placeOver(workers: readonly string[]): (id: number) => string | undefined {
  const seeds = workers.map((worker) => ({ worker, seed: createHash("sha256").update(worker).digest().readInt32BE() }));
  return (id: number): string | undefined => {
    let best: string | undefined;
    let highest = -1;
    for (const { worker, seed } of seeds) {
      const score = scramble(seed ^ scramble(id));
      if (score > highest) [best, highest] = [worker, score];
    }
    return best;
  };
}

// MurmurHash3's finaliser.
function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
