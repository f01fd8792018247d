import { faultsFromHistory } from "../../core/faults/from-history.ts";
import { faultKey } from "../../core/model/fault.ts";
import { writeChanges } from "../../store/changes.ts";
import { inTransaction } from "../../store/database.ts";
import { readPasts, recordBackfillProgress, takeBackfill } from "../../store/faults/backfill.ts";
import type { Backend } from "../context.ts";

const MACHINES_AT_ONCE = 20;
const NOTHING_ELSE = { cluster: null, machines: [], remediations: [], history: [], events: [], instructions: [] };

/** Finds the faults in some of the history that was stored before faults were. Returns whether there was any left. */
export function backfillFaults({ database }: Pick<Backend, "database">): Promise<boolean> {
  return inTransaction(database, async (tx) => {
    const backfill = await takeBackfill(tx);
    if (backfill === undefined) return false;
    const { clusterId, labels } = backfill;
    const pasts = await readPasts(tx, backfill, MACHINES_AT_ONCE);
    const found = pasts.flatMap(({ entries, repairs }) => faultsFromHistory(entries, repairs, labels));
    const faults = [...new Map(found.map((fault) => [faultKey(fault), fault])).values()];
    await writeChanges(tx, [{ clusterId, changes: { ...NOTHING_ELSE, faults } }]);
    await recordBackfillProgress(tx, clusterId, pasts[MACHINES_AT_ONCE - 1]?.uid ?? null);
    return true;
  });
}
