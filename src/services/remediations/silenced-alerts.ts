import { raise } from "../../core/alerts/raise.ts";
import { findUnexplainedAlerts } from "../../store/alerts/silence.ts";
import { inTransaction } from "../../store/database.ts";
import { appendEvents, fleetEvent, lockEventLog } from "../../store/event-log.ts";
import type { Backend } from "../context.ts";

const AT_ONCE = 500;

/** Raises again each silenced alert that no hold explains any longer, so that what is still wrong is told. */
export async function tellUnexplainedAlerts({
  database,
  broker,
  now,
}: Pick<Backend, "database" | "broker" | "now">): Promise<void> {
  if ((await findUnexplainedAlerts(database, 1)).length === 0) return;
  await inTransaction(database, async (tx) => {
    // Or an alert could be resolved between the read and the append, and then fire for good.
    await lockEventLog(tx);
    const events = (await findUnexplainedAlerts(tx, AT_ONCE)).map(({ key, name, machineUid, facts, ...same }) =>
      fleetEvent({
        ...same,
        ...raise(name, key),
        type: facts.type,
        occurredAt: now(),
        message: `${same.message} A hold silenced this alert until now.`,
        machine: machineUid === null ? null : { uid: machineUid, name: facts.machine ?? machineUid },
      }),
    );
    await appendEvents(tx, events);
  });
  broker.wakeups.send("events");
}
