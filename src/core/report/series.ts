import type { Instant } from "../model/basics.ts";

export interface TimeRange {
  sinceAt: Instant;
  untilAt: Instant;
}

export interface ReportBucket extends TimeRange {
  faults: number;
  lostSeconds: number;
}

/**
 * The faults that began in one bucket and whose lost time runs from one bucket to another, by their places. Each of the
 * two sums is of seconds from the start of the range.
 */
export interface BucketSums {
  began: number;
  firstLost: number | null;
  lastLost: number | null;
  count: number;
  lostFromSeconds: number | null;
  lostUntilSeconds: number | null;
}

const MOST_BUCKETS = 62;
const WIDTHS_IN_MINUTES = [1, 5, 15, 60, 360, 1440, 10_080, 43_200];
const WIDEST_IN_MINUTES = 131_040;

export function bucketSeconds({ sinceAt, untilAt }: TimeRange): number {
  const minutes = (untilAt - sinceAt) / 60_000;
  return (WIDTHS_IN_MINUTES.find((width) => minutes / width <= MOST_BUCKETS) ?? WIDEST_IN_MINUTES) * 60;
}

export function seriesOf(range: TimeRange, sums: readonly BucketSums[]): ReportBucket[] {
  const width = bucketSeconds(range);
  // A range given as "30 days ago" is a moment longer than that by the time it arrives, which must not add a bucket.
  const length = Math.max(1, Math.round((range.untilAt - range.sinceAt) / 1000 / width));
  const buckets = Array.from({ length }, (_, place) => {
    const sinceAt = range.sinceAt + place * width * 1000;
    return {
      sinceAt,
      untilAt: place === length - 1 ? range.untilAt : sinceAt + width * 1000,
      faults: 0,
      lostSeconds: 0,
    };
  });
  const bucketAt = (place: number): ReportBucket | undefined => buckets[Math.min(place, length - 1)];
  for (const { began, firstLost, lastLost, count, lostFromSeconds, lostUntilSeconds } of sums) {
    const first = bucketAt(began);
    if (first) first.faults += count;
    for (let place = firstLost ?? 0; place <= (lastLost ?? -1); place++) {
      const from = place === firstLost ? (lostFromSeconds ?? 0) : place * width * count;
      const until = place === lastLost ? (lostUntilSeconds ?? 0) : (place + 1) * width * count;
      const bucket = bucketAt(place);
      if (bucket) bucket.lostSeconds += until - from;
    }
  }
  return buckets;
}
