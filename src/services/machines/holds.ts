import { operatorHolds } from "../../core/brakes/operator-hold.ts";
import { type HoldView, readHolds } from "../../store/operator-holds.ts";
import { loadHoldsInForce, rulesFor } from "../../store/rules.ts";
import { type ReadContext, readerOf, requireRole } from "../caller.ts";
import type { MachineView } from "./read.ts";

export type HoldFinder = (machine: MachineView) => HoldView[];

/** Asks the brake itself which holds cover a Machine, since a decision lists holds only where a repair is wanted. */
export async function readHoldFinder(context: ReadContext): Promise<HoldFinder> {
  const visible = await readHolds(readerOf(context), requireRole(context.caller, "VIEWER"), {});
  const holds = visible.length > 0 ? await loadHoldsInForce(context.database) : [];
  const fleet = { holds, active: [], pins: new Map(), trippedBudgets: [] };
  return ({ cluster, observation, zone, goneAt }) => {
    if (goneAt !== null) return [];
    const holding = operatorHolds({ rules: rulesFor(fleet, cluster), observation, zone, now: context.now() });
    return visible.filter(({ id }) => holding.some(({ subject }) => subject === id));
  };
}
