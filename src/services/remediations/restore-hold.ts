import type { Logger } from "pino";
import { appendAudit } from "../../store/audit.ts";
import { type Database, inTransaction } from "../../store/database.ts";
import { RESTORE_ACTOR } from "../../store/dumps.ts";
import { appendEvents } from "../../store/event-log.ts";
import { lockActiveHoldBy } from "../../store/operator-holds.ts";
import { holdEvent, nameTarget } from "./hold-events.ts";

/** `restore` writes its hold alone, into a database that may not be migrated yet. The first start raises its alert. */
export function announceRestore(database: Database, log: Logger): Promise<void> {
  return inTransaction(database, async (tx) => {
    const hold = await lockActiveHoldBy(tx, RESTORE_ACTOR);
    if (hold === null) return;
    const { actor, reason, createdAt: at } = hold;
    const message = `Repairs of the whole fleet are held. ${reason}`;
    log.warn(message);
    if (await tx.auditEntry.findFirst({ where: { actor, at: new Date(at) }, select: { id: true } })) return;
    const naming = await nameTarget(tx, null, hold);
    const event = holdEvent("HOLD_PLACED", hold, naming, { message, at, alert: "SafetyHold" });
    await appendAudit(tx, [
      { at, actor, action: "holdPlace", subject: naming.subject, reason, details: event.details },
    ]);
    await appendEvents(tx, [event]);
  });
}
