import type { Counts } from "./model/record.ts";
import { MACHINE_STATES, type MachineState } from "./model/verdict.ts";

function countsOf(ofState: (state: MachineState) => number, ready: number, held: number): Counts {
  const byState = Object.fromEntries(MACHINE_STATES.map((state) => [state, ofState(state)]));
  return { byState: byState as Counts["byState"], ready, held };
}

export function totalOf(counts: Counts): number {
  return MACHINE_STATES.reduce((sum, state) => sum + counts.byState[state], 0);
}

export function sumCounts(parts: Counts[]): Counts {
  const sum = (valueOf: (part: Counts) => number): number => parts.reduce((total, part) => total + valueOf(part), 0);
  return countsOf(
    (state) => sum(({ byState }) => byState[state]),
    sum(({ ready }) => ready),
    sum(({ held }) => held),
  );
}

/** What counts amount to when nobody has attended to their cluster. */
export function allUnknown(counts: Counts): Counts {
  return countsOf((state) => (state === "UNKNOWN" ? totalOf(counts) : 0), 0, counts.held);
}
