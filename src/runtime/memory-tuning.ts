import { getHeapStatistics, setFlagsFromString } from "node:v8";

// V8's defaults suit a short-lived program on a machine with memory to spare. A worker is long-lived and mostly idle.

/** By default the heap may grow to four times what is live before it is collected. */
const GROWTH_PERCENT = 30;
const ROOM_BYTES = 120 * 2 ** 20;

function setGrowth(percent: number): void {
  setFlagsFromString(`--heap-growing-percent=${Math.round(percent)}`);
}

/** Call it before the service's modules are loaded. */
export function tuneMemory(): void {
  setGrowth(GROWTH_PERCENT);
  // The first sync would teach V8 that verdicts live long. It would then put a preview's straight into the old
  // generation, where they cost whole collections.
  setFlagsFromString("--no-allocation-site-pretenuring");
  // These tasks hurry V8 to mark the whole heap in half a second, and all else waits while it is behind. Without them
  // its own threads do the marking, and this one helps in proportion to what it allocates.
  setFlagsFromString("--no-incremental-marking-task");
  // Optimising Prisma's WebAssembly query compiler takes some 40 MiB, and its results are cached anyway.
  setFlagsFromString("--liftoff-only");
}

/** For work that turns over far more than a small heap holds, and would otherwise spend most of its CPU collecting. */
export async function withRoomToGrow(work: () => Promise<void>): Promise<void> {
  setGrowth(Math.max(GROWTH_PERCENT, (100 * ROOM_BYTES) / getHeapStatistics().used_heap_size));
  try {
    await work();
  } finally {
    setGrowth(GROWTH_PERCENT);
  }
}
