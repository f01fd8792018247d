import { COVERAGE_KINDS } from "./coverage.ts";
import type { Counts } from "./model/record.ts";
import { MACHINE_STATES } from "./model/verdict.ts";

function countEach<Key extends string>(keys: readonly Key[], count: (key: Key) => number): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, count(key)])) as Record<Key, number>;
}

export function totalOf(counts: Counts): number {
  return MACHINE_STATES.reduce((sum, state) => sum + counts.byState[state], 0);
}

export function sumCounts(parts: Counts[]): Counts {
  const sum = (valueOf: (part: Counts) => number): number => parts.reduce((total, part) => total + valueOf(part), 0);
  return {
    byState: countEach(MACHINE_STATES, (state) => sum(({ byState }) => byState[state])),
    byCoverage: countEach(COVERAGE_KINDS, (kind) => sum(({ byCoverage }) => byCoverage[kind])),
    ready: sum(({ ready }) => ready),
    held: sum(({ held }) => held),
  };
}

/** What counts amount to when nobody has attended to their cluster. */
export function allUnknown(counts: Counts): Counts {
  const byState = countEach(MACHINE_STATES, (state) => (state === "UNKNOWN" ? totalOf(counts) : 0));
  return { ...counts, byState, ready: 0 };
}
