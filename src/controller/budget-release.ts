import { mayRelease, releaseEvent } from "../core/budget/index.ts";
import { loadBudgetAccounts, loadBudgetWaiting, lockBudgets, setTripped } from "../store/budget-ledger.ts";
import { inTransaction } from "../store/database.ts";
import { appendEvents } from "../store/event-log.ts";
import type { Backend } from "../services/context.ts";

type Dependencies = Pick<Backend, "database" | "broker" | "now">;

/** Ends the trip of each budget whose waiting Machines fit it again. Any worker may run this at any time. */
export async function releaseBudgetsThatFit(dependencies: Dependencies): Promise<void> {
  const released = await inTransaction(dependencies.database, async (tx) => {
    await lockBudgets(tx);
    const now = dependencies.now();
    const names: string[] = [];
    for (const account of await loadBudgetAccounts(tx, now)) {
      if (account.trippedAt === null) continue;
      if (mayRelease(account, await loadBudgetWaiting(tx, account.name), now)) names.push(account.name);
    }
    if (names.length === 0) return false;
    await setTripped(tx, names, null);
    await appendEvents(
      tx,
      names.map((name) => releaseEvent(name, `Budget ${name} is released: the Machines that wait for it fit.`, now)),
    );
    return true;
  });
  if (!released) return;
  dependencies.broker.wakeups.send("workers");
  dependencies.broker.wakeups.send("events");
}
