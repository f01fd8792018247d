import { threadId } from "node:worker_threads";

export const MODULE = import.meta.url;

export function whichThread() {
  return threadId;
}

/** Counts itself in at index 0, and blocks its thread until index 1 is set. */
export function block(flags: Int32Array) {
  Atomics.add(flags, 0, 1);
  Atomics.wait(flags, 1, 0);
}

export function spin() {
  for (;;);
}

export function hoard() {
  for (const kept = []; ; ) kept.push(Array.from({ length: 10_000 }, (_, index) => ({ index })));
}
