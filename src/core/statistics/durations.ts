/** Seconds, shortest first. */
export type Durations = Float64Array;

export interface Bucket {
  fromSeconds: number;
  toSeconds: number | null;
  count: number;
}

/** The usual timeouts are among these, so that a timeout falls between two bars of a plot. */
export const DEFAULT_BOUNDS = [5, 10, 20, 30, 60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200, 21_600, 86_400];

export function sortedDurations(seconds: readonly number[]): Durations {
  return Float64Array.from(seconds).sort();
}

/** By nearest rank, so it is always a duration that was seen. */
export function percentile(durations: Durations, percent: number): number | null {
  return durations[Math.ceil((durations.length * percent) / 100) - 1] ?? null;
}

/** Of an even number of durations, the longer of the middle two. Nearest rank gives the shorter. */
export function highMedian(durations: Durations): number | null {
  return durations[durations.length >>> 1] ?? null;
}

/** Strictly longer, as a timeout fires. */
export function countLongerThan(durations: Durations, seconds: number): number {
  let [low, high] = [0, durations.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((durations[middle] ?? 0) > seconds) high = middle;
    else low = middle + 1;
  }
  return durations.length - low;
}

/** One bucket up to each of the rising bounds, and one for the rest. */
export function histogram(durations: Durations, bounds: readonly number[]): Bucket[] {
  return [...bounds, null].map((toSeconds, index) => {
    const from = bounds[index - 1];
    const above = from === undefined ? durations.length : countLongerThan(durations, from);
    const count = above - (toSeconds === null ? 0 : countLongerThan(durations, toSeconds));
    return { fromSeconds: from ?? 0, toSeconds, count };
  });
}
