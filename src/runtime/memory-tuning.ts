import { getHeapStatistics, setFlagsFromString } from "node:v8";

// V8's defaults suit a short-lived program on a machine with memory to spare. A worker is long-lived and mostly idle.
const FLAGS = [
  // By default the heap may grow to four times what is live before it is collected.
  "--heap-growing-percent=30",
  // A full-sized young generation takes some 50 MiB, and saves little work while the heap is small.
  "--semi-space-growth-factor=1",
  // Optimising Prisma's WebAssembly query compiler takes some 40 MiB, and its results are cached anyway.
  "--liftoff-only",
];

/** Each collection of the young generation visits the old one's pages too, so past this there must be fewer. */
const LARGE_HEAP_BYTES = 256 * 2 ** 20;
const LOOK_EVERY_MS = 2000;

/** Call it before the service's modules are loaded. */
export function tuneMemory(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
  const timer = setInterval(() => {
    if (getHeapStatistics().used_heap_size < LARGE_HEAP_BYTES) return;
    setFlagsFromString("--semi-space-growth-factor=2");
    clearInterval(timer);
  }, LOOK_EVERY_MS).unref();
}
