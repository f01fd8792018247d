import type { Backend } from "../src/services/context.ts";
import { announceExpiredHolds } from "../src/services/remediations/hold-events.ts";
import { repeat } from "../src/services/repeat.ts";

const EVERY_MS = 2000;

export function startHoldWorker(backend: Backend): { stop(): Promise<void> } {
  const options = { name: "announcing expired holds", everyMs: EVERY_MS, log: backend.log };
  return repeat(options, () => announceExpiredHolds(backend));
}
