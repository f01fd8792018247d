import type { Backend } from "../src/services/context.ts";
import { announceHolds } from "../src/services/remediations/hold-events.ts";
import { repeat } from "../src/services/repeat.ts";

const EVERY_MS = 2000;
/** While there is no hold. A new one sends a wake-up. */
const IDLE_EVERY_MS = 15_000;

export function startHoldWorker(backend: Backend): { stop(): Promise<void> } {
  const { broker, log } = backend;
  let hasHolds = true;
  const everyMs = (): number => (hasHolds || broker.problem() ? EVERY_MS : IDLE_EVERY_MS);
  const name = "announcing the start and end of holds";
  return repeat({ name, everyMs, wakeOn: [broker.wakeups, "workers"], log }, async () => {
    hasHolds = await announceHolds(backend);
  });
}
