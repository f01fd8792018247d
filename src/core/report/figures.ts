import type { RemediationState } from "../model/remediation.ts";

/** What a report adds up. Sums, unlike means, can be added again across groups. */
export const SUM_NAMES = [
  "faults",
  "ongoing",
  "detected",
  "detectSeconds",
  "recovered",
  "recoverSeconds",
  "lostSeconds",
  "heldThenRecovered",
  "replacedByOthers",
  "wouldHaveHeld",
  "sampledMachines",
  "coveredMachines",
] as const;
export type Sums = Record<(typeof SUM_NAMES)[number], number>;

export interface OutcomeCount {
  state: RemediationState;
  count: number;
}

export interface Figures extends Sums {
  repairsByOutcome: OutcomeCount[];
}

/** Null for the faults that have no value for the key. */
export type GroupKey = string | null;

export interface ReportRow {
  key: GroupKey;
  current: Figures;
  previous: Figures;
}

export function noFigures(): Figures {
  return { ...(Object.fromEntries(SUM_NAMES.map((name) => [name, 0])) as Sums), repairsByOutcome: [] };
}

export function addSums(figures: Figures, sums: Partial<Sums>): void {
  for (const name of SUM_NAMES) figures[name] += sums[name] ?? 0;
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

function isNotable({ faults, lostSeconds, sampledMachines, coveredMachines }: Figures): boolean {
  return faults > 0 || lostSeconds > 0 || coveredMachines < sampledMachines;
}

/** The groups with a fault, lost time or a gap in coverage in either range, those with most faults first. */
export function rowsOf(current: ReadonlyMap<GroupKey, Figures>, previous: ReadonlyMap<GroupKey, Figures>): ReportRow[] {
  const none = noFigures();
  return [...new Set([...current.keys(), ...previous.keys()])]
    .map((key) => ({ key, current: current.get(key) ?? none, previous: previous.get(key) ?? none }))
    .filter((row) => isNotable(row.current) || isNotable(row.previous))
    .sort(
      (a, b) =>
        b.current.faults - a.current.faults ||
        b.current.lostSeconds - a.current.lostSeconds ||
        ((a.key ?? "") < (b.key ?? "") ? -1 : 1),
    );
}
