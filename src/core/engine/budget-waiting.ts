import { budget, isBudgetHold } from "../brakes/budget.ts";
import { holdTraits } from "../brakes/index.ts";
import type { ClusterContext, ClusterReader } from "./state.ts";
import { isHandedOverByOthers, ownVerdicts, remember, type Tracked } from "./tracked.ts";

/**
 * Notes which budgets a Machine waits for, since a tripped budget is released when those Machines fit it. Once it waits
 * it does so until its repair starts or its fault ends: no other hold, and no gap in our view, makes the fault smaller.
 */
export function noteBudgetWait(state: ClusterContext, machine: Tracked): void {
  const holding = budget(state)?.flatMap(({ subject }) => subject ?? []) ?? [];
  const waited = machine.memory.waitsForBudgets;
  if (holding.length === 0 && waited === undefined) return;
  const kept = waited !== undefined && stillNeedsRepair(state, machine) ? waited : [];
  const names = beginsToWait(state, machine) ? holding : holding.filter((name) => kept.includes(name));
  remember(machine, "waitsForBudgets", names.length > 0 ? [...new Set(names)] : undefined);
  if (names.length > 0) state.work.waiting.add(machine);
}

function beginsToWait(state: ClusterReader, { decision: { action, holds } }: Tracked): boolean {
  if (action !== "HOLD" || state.rules.mode === "OBSERVE") return false;
  return holds.some(isBudgetHold) && holds.every(({ code }) => holdTraits(code).lasts === "passing");
}

function stillNeedsRepair(state: ClusterReader, machine: Tracked): boolean {
  const repair = state.repairs.get(machine.uid);
  if (repair !== undefined) return repair.startedAt === null;
  if (machine.observation.machine.deletingSince !== null || isHandedOverByOthers(machine)) return false;
  // A timer counts too: the end of an outage starts the timers afresh.
  return ownVerdicts(machine).some(
    (check) => check.state === "UNKNOWN" || check.findings.some(({ alertOnly }) => !alertOnly),
  );
}
