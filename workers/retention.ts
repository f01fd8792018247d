import type { Backend } from "../src/services/context.ts";
import { repeat } from "../src/services/repeat.ts";
import { recordCoverage } from "../src/services/report/coverage.ts";
import { enforceRetention } from "../src/services/retention.ts";
import { digestHistory } from "../src/services/statistics/digest.ts";

const EVERY_MS = 3_600_000;
const RESEED_MS = 10_000;
const KEY = "retention";

/** One schedule for all workers, so that one of them does the work each hour. */
export function startRetentionWorker(backend: Backend): { stop(): Promise<void> } {
  const { broker, log } = backend;
  const queue = broker.queue<null>("retention");

  async function handle(): Promise<void> {
    try {
      await recordCoverage(backend);
      const dropped = await enforceRetention(backend, seeding.stopping);
      if (Object.keys(dropped).length > 0) log.info({ dropped }, "dropped what had expired");
      await digestHistory(backend, seeding.stopping);
    } catch (error) {
      if (!seeding.stopping.aborted) throw error;
    }
  }

  async function reseed(): Promise<void> {
    if (!broker.problem() && !(await queue.schedules()).has(KEY)) await queue.schedule(KEY, EVERY_MS, null);
  }

  const consumer = broker.consume("retention", handle, { concurrency: 1 });
  const seeding = repeat({ name: "scheduling retention", everyMs: RESEED_MS, log }, reseed);
  return { stop: () => seeding.stop().then(() => consumer.stop()) };
}
