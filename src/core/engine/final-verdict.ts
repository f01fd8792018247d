import type { Verdict } from "../model/verdict.ts";
import type { ClusterReader } from "./state.ts";
import { remember, type Tracked } from "./tracked.ts";

// Deleting a Machine drains and deletes its Node first, so no verdict from then on says why the Machine went.

/** To be called on each sighting, before the Machine is judged on it. */
export function noteFinalVerdict(state: ClusterReader, machine: Tracked): void {
  if (machine.observation.machine.deletingSince === null) remember(machine, "finalVerdict", undefined);
  else remember(machine, "finalVerdict", finalVerdict(state, machine));
}

/** The verdict that started its repair, else its last before its deletion began. */
export function finalVerdict(state: ClusterReader, machine: Tracked): Verdict {
  const known = machine.memory.finalVerdict ?? state.repairs.get(machine.uid)?.memory?.verdict;
  if (known !== undefined) return known;
  if (machine.record === null && machine.observation.machine.deletingSince === null)
    return { ...machine.verdict, sinceAt: state.now };
  if (machine.record?.observation.machine.deletingSince === null) return machine.verdict;
  const message = "Its deletion had begun before any verdict of it was kept.";
  return { state: "DELETING", reason: null, message, sinceAt: state.now, deadlineAt: null, checks: [] };
}
