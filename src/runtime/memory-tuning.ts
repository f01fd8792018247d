import { setFlagsFromString } from "node:v8";

// V8's defaults suit a short-lived program on a machine with memory to spare. A worker is long-lived and mostly idle.
const FLAGS = [
  // By default the heap may grow to four times what is live before it is collected.
  "--heap-growing-percent=30",
  // Optimising Prisma's WebAssembly query compiler takes some 40 MiB, and its results are cached anyway.
  "--liftoff-only",
];

/** Call it before the service's modules are loaded. */
export function tuneMemory(): void {
  for (const flag of FLAGS) setFlagsFromString(flag);
}
