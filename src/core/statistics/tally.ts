import type { Instant } from "../model/basics.ts";
import { type Durations, sortedDurations } from "./durations.ts";
import { type ConditionMatch, type Moment, matchLabel, type SpellOutcome, spellsOf } from "./spells.ts";

export interface ConditionStatistic extends ConditionMatch, Record<SpellOutcome, number> {
  count: number;
  machineCount: number;
  durations: Durations;
  clearedDurations: Durations;
}

/** The spells of one condition, so far. */
export interface SpellSum extends Record<SpellOutcome, number> {
  match: ConditionMatch;
  machineCount: number;
  seconds: number[];
  clearedSeconds: number[];
}

const COUNTS = ["cleared", "repaired", "interrupted", "ongoing", "machineCount"] as const;

export function matchKey(match: ConditionMatch): string {
  return `${match.on} ${matchLabel(match)}`;
}

/** Sums the spells that began at or after `from`, Machine by Machine. */
export class SpellTally {
  readonly #sums = new Map<string, SpellSum>();
  readonly #from: Instant;
  readonly #discover: boolean;

  /** With `discover`, any Node condition but Ready that is seen to be True is counted too. */
  constructor(matches: readonly ConditionMatch[], options: { from: Instant; discover: boolean }) {
    this.#from = options.from;
    this.#discover = options.discover;
    for (const match of matches) this.#track(match);
  }

  add(moments: readonly Moment[]): void {
    const types = new Set<string>();
    for (const moment of moments) {
      if (moment.kind !== "conditions") continue;
      for (const [type, status] of moment.readings) {
        types.add(type);
        if (this.#discover && moment.on === "NODE" && type !== "Ready" && status === "True") {
          this.#track({ on: "NODE", type, status, statusNot: null });
        }
      }
    }
    for (const sum of this.#sums.values()) if (types.has(sum.match.type)) this.#count(sum, moments);
  }

  sums(): SpellSum[] {
    return [...this.#sums.values()];
  }

  /** Takes in the sums of a tally of other Machines. */
  merge(others: readonly SpellSum[]): void {
    for (const other of others) {
      const sum = this.#track(other.match);
      for (const name of COUNTS) sum[name] += other[name];
      for (const seconds of other.seconds) sum.seconds.push(seconds);
      for (const seconds of other.clearedSeconds) sum.clearedSeconds.push(seconds);
    }
  }

  /** Most frequent first. */
  statistics(): ConditionStatistic[] {
    return this.sums()
      .map(({ match, seconds, clearedSeconds, ...counts }) => ({
        ...match,
        ...counts,
        count: counts.cleared + counts.repaired + counts.interrupted + counts.ongoing,
        durations: sortedDurations(seconds),
        clearedDurations: sortedDurations(clearedSeconds),
      }))
      .toSorted((a, b) => b.count - a.count || (matchKey(a) < matchKey(b) ? -1 : 1));
  }

  #track(match: ConditionMatch): SpellSum {
    const key = matchKey(match);
    const counts = { cleared: 0, repaired: 0, interrupted: 0, ongoing: 0, machineCount: 0 };
    const sum = this.#sums.get(key) ?? { match, ...counts, seconds: [], clearedSeconds: [] };
    this.#sums.set(key, sum);
    return sum;
  }

  #count(sum: SpellSum, moments: readonly Moment[]): void {
    const spells = spellsOf(moments, sum.match).filter(({ startAt }) => startAt >= this.#from);
    if (spells.length > 0) sum.machineCount++;
    for (const { startAt, endAt, outcome } of spells) {
      sum[outcome]++;
      if (endAt === null) continue;
      sum.seconds.push((endAt - startAt) / 1000);
      if (outcome === "cleared") sum.clearedSeconds.push((endAt - startAt) / 1000);
    }
  }
}
