import type { Backend } from "../src/services/context.ts";
import { announceHolds } from "../src/services/remediations/hold-events.ts";
import { repeat } from "../src/services/repeat.ts";

const EVERY_MS = 2000;

export function startHoldWorker(backend: Backend): { stop(): Promise<void> } {
  const options = { name: "announcing the start and end of holds", everyMs: EVERY_MS, log: backend.log };
  return repeat(options, () => announceHolds(backend));
}
