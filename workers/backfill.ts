import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { backfillFaults } from "../src/services/report/backfill.ts";

/** The first run does all that an upgrade has left. Later ones take up what a failure or another worker dropped. */
const EVERY_MS = 600_000;

export function startBackfillWorker(backend: Backend): { stop(): Promise<void> } {
  return repeat(
    { name: "finding faults in earlier history", everyMs: EVERY_MS, log: backend.log },
    async (stopping) => {
      while (!stopping.aborted && (await backfillFaults(backend)));
    },
  );
}
