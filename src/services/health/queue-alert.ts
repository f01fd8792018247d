import { raise, resolve } from "../../core/alerts/raise.ts";
import { inTransaction } from "../../store/database.ts";
import { appendEvents, fleetEvent } from "../../store/event-log.ts";
import { recordWorkerProblem, updateQueueAlert } from "../../store/worker-problems.ts";
import type { Backend } from "../context.ts";

const ALERT_KEY = "service/redis";

/**
 * Records why a worker gets no jobs, or that it does. One alert stands for all workers: the first to report trouble
 * raises it, and it resolves when no live worker has any. Returns whether the report was stored.
 */
export async function reportQueueProblem(
  { database, broker, now }: Pick<Backend, "database" | "broker" | "now">,
  workerId: string,
  problem: string | null,
): Promise<boolean> {
  const stored = await recordWorkerProblem(database, workerId, problem);
  const changed = await inTransaction(database, async (tx) => {
    const change = await updateQueueAlert(tx);
    if (!change) return false;
    const { report } = change;
    const event = fleetEvent({
      type: report ? "SERVICE_IMPAIRED" : "SERVICE_RESTORED",
      ...(report ? raise("DependencyDown", ALERT_KEY) : resolve(ALERT_KEY)),
      occurredAt: now(),
      message: report
        ? `The worker on ${report.hostname} gets no jobs, so its repairs and polls wait. ${report.problem}`
        : "No live worker has trouble with Redis any longer.",
      details: { dependency: "redis" },
    });
    await appendEvents(tx, [event]);
    return true;
  });
  if (changed) broker.wakeups.send("events");
  return stored;
}
