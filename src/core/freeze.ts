import type { Instant } from "./model/basics.ts";
import type { Freeze } from "./model/policy.ts";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** Reading a zone's clock is slow, and a policy's freezes never change. */
const periods = new WeakMap<Freeze, { fromAt: Instant; untilAt: Instant }>();

/** From the first moment of its first day until the first moment after its last. */
export function freezePeriod(freeze: Freeze): { fromAt: Instant; untilAt: Instant } {
  const { start, end = start, timeZone = "UTC" } = freeze;
  const period = periods.get(freeze) ?? {
    fromAt: dayBeginsAt(Date.parse(start), timeZone),
    untilAt: dayBeginsAt(Date.parse(end) + DAY_MS, timeZone),
  };
  periods.set(freeze, period);
  return period;
}

/** By search, since in some zones a change of the clocks skips midnight. `day` is that date's midnight in UTC. */
function dayBeginsAt(day: Instant, timeZone: string): Instant {
  const format = new Intl.DateTimeFormat("en-US", { timeZone });
  const hasBegun = (at: Instant): boolean => {
    const {
      year,
      month,
      day: date,
    } = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
    return Date.UTC(Number(year), Number(month) - 1, Number(date)) >= day;
  };
  let [before, after] = [(day - DAY_MS) / MINUTE_MS, (day + DAY_MS) / MINUTE_MS];
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (hasBegun(middle * MINUTE_MS)) after = middle;
    else before = middle;
  }
  return after * MINUTE_MS;
}
