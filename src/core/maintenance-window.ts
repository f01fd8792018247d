import type { Instant } from "./model/basics.ts";
import { type Maintenance, WEEKDAYS } from "./model/policy.ts";

const MINUTE_MS = 60_000;
const DAY = 24 * 60;
const WEEK = 7 * DAY;

const formats = new Map<string, Intl.DateTimeFormat>();
/** Reading a zone's clock is slow, and every held Machine of a policy asks within the same minute. */
const lastAnswers = new WeakMap<Maintenance, { minuteAt: Instant; opensAt: Instant | null }>();

/**
 * The first moment, from `now` on, at which the zone's wall clock shows a time inside a window; null for never.
 * An hour that a daylight-saving change skips is thus never open, and one that it repeats is open twice.
 */
export function nextOpening(maintenance: Maintenance, now: Instant): Instant | null {
  const minuteAt = Math.floor(now / MINUTE_MS) * MINUTE_MS;
  let answer = lastAnswers.get(maintenance);
  if (answer?.minuteAt !== minuteAt) {
    answer = { minuteAt, opensAt: search(maintenance, minuteAt) };
    lastAnswers.set(maintenance, answer);
  }
  return answer.opensAt === null ? null : Math.max(now, answer.opensAt);
}

function search({ windows, timeZone = "UTC" }: Maintenance, fromAt: Instant): Instant | null {
  const spans = windows.flatMap(({ days, start, end }) =>
    (days ?? WEEKDAYS).map((day) => ({
      start: WEEKDAYS.indexOf(day) * DAY + minutesOf(start),
      length: modulo(minutesOf(end) - minutesOf(start), DAY) || DAY,
    })),
  );
  if (spans.length === 0) return null;
  for (let at = fromAt; ; ) {
    const wall = minuteOfWeek(timeZone, at);
    if (spans.some(({ start, length }) => modulo(wall - start, WEEK) < length)) return at;
    const wait = Math.min(...spans.map(({ start }) => modulo(start - wall, WEEK)));
    at += untilClockChange(timeZone, at, wall, wait) * MINUTE_MS;
  }
}

/** The minutes until the zone's clock is next changed, or `limit` if that is sooner. */
function untilClockChange(timeZone: string, at: Instant, wall: number, limit: number): number {
  const steady = (minutes: number): boolean =>
    minuteOfWeek(timeZone, at + minutes * MINUTE_MS) === (wall + minutes) % WEEK;
  if (steady(limit)) return limit;
  let [low, high] = [0, limit];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (steady(middle)) low = middle;
    else high = middle;
  }
  return high;
}

function minuteOfWeek(timeZone: string, at: Instant): number {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      weekday: "short",
      hour: "numeric",
      minute: "numeric",
      hourCycle: "h23",
    });
  formats.set(timeZone, format);
  const parts = Object.fromEntries(format.formatToParts(at).map(({ type, value }) => [type, value]));
  return WEEKDAYS.findIndex((day) => day === parts.weekday) * DAY + Number(parts.hour) * 60 + Number(parts.minute);
}

function minutesOf(time: string): number {
  const [hours, minutes] = time.split(":");
  return Number(hours) * 60 + Number(minutes);
}

function modulo(value: number, base: number): number {
  return ((value % base) + base) % base;
}
