import type { Backend } from "../src/services/context.ts";
import { DeliverySchedule } from "../src/controller/delivery/schedule.ts";
import { repeat } from "../src/services/repeat.ts";

const LOOK_EVERY_MS = 1000;
/** While nothing is delivered natively. A change of that sends a wake-up. */
const IDLE_LOOK_EVERY_MS = 5000;

export function startDeliverWorker(backend: Backend): { stop(): Promise<void> } {
  const schedule = new DeliverySchedule(backend);
  const everyMs = (): number => (schedule.idle ? IDLE_LOOK_EVERY_MS : LOOK_EVERY_MS);
  const options = { name: "scheduling native delivery", everyMs, log: backend.log };
  const looking = repeat(options, () => schedule.startDuePasses());
  const stopListening = backend.broker.wakeups.on("workers", () => void looking.soon());
  return {
    async stop(): Promise<void> {
      stopListening();
      await looking.stop();
      await schedule.stop();
    },
  };
}
