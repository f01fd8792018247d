import type { Instant } from "../../core/model/basics.ts";
import { direct } from "../../store/direct.ts";
import { forgetRemoved } from "../../store/native-deliveries.ts";
import { registrationsToDeliverTo } from "../../store/native-leases.ts";
import { loadRevisions } from "../../store/revisions.ts";
import { repeat } from "../../services/repeat.ts";
import { type DeliveryDependencies, deliverTo, type PassResult } from "./run.ts";

/** After a settled pass, only drift can be news. */
const PAUSE_MS: Record<PassResult, number> = { settled: 15_000, failing: 3000, unfinished: 500 };
const CONCURRENT_PASSES = 8;
const LOOK_EVERY_MS = 1000;
/** While nothing is delivered natively. A change of that sends a wake-up. */
const IDLE_LOOK_EVERY_MS = 5000;

/** Passes over each management cluster when the rules or clusters change, and at intervals. A hung one delays no other. */
export function startNativeDelivery(dependencies: DeliveryDependencies): { stop(): Promise<void> } {
  const { database, broker, log, now } = dependencies;
  const last = new Map<number, { revisions: string; dueAt: Instant }>();
  const running = new Map<number, Promise<void>>();
  let isIdle = false;
  let tidiedAt = "";

  async function startDuePasses(stopping: AbortSignal): Promise<void> {
    const ids = await registrationsToDeliverTo(direct(database));
    isIdle = ids.length === 0;
    if (isIdle) return;
    const { rules, clusters } = await loadRevisions(database);
    const revisions = `${rules} ${clusters}`;
    if (tidiedAt !== revisions) await forgetRemoved(database);
    tidiedAt = revisions;
    const dueAt = (id: number): Instant => last.get(id)?.dueAt ?? 0;
    const due = ids.filter((id) => !running.has(id) && (last.get(id)?.revisions !== revisions || dueAt(id) <= now()));
    for (const id of due.sort((a, b) => dueAt(a) - dueAt(b)).slice(0, CONCURRENT_PASSES - running.size)) {
      running.set(id, pass(id, revisions, stopping));
    }
  }

  async function pass(id: number, revisions: string, stopping: AbortSignal): Promise<void> {
    const result = await deliverTo(dependencies, id, stopping).catch((error: unknown): PassResult => {
      log.warn({ err: error, registrationId: id }, "native delivery failed and will be retried");
      return "failing";
    });
    last.set(id, { revisions, dueAt: now() + PAUSE_MS[result] });
    running.delete(id);
  }

  const everyMs = (): number => (isIdle ? IDLE_LOOK_EVERY_MS : LOOK_EVERY_MS);
  const options = { name: "scheduling native delivery", everyMs, log };
  const looking = repeat({ ...options, wakeOn: [broker.wakeups, "workers"] }, startDuePasses);
  return {
    async stop(): Promise<void> {
      await looking.stop();
      await Promise.all(running.values());
    },
  };
}
