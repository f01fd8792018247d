const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const STEPS = [
  1000,
  2000,
  5000,
  10_000,
  30_000,
  ...[1, 2, 5, 10, 15, 30, 60, 120, 240, 360, 720].map((n) => n * MINUTE),
  DAY,
];
const MAX_TICKS = 8;

export interface Axis {
  from: number;
  to: number;
}

interface AxisTimes {
  /** The start of the first span. */
  firstAt: number;
  untilAt: number;
  /** The moment that a reader most wants to see; null to show everything. */
  focusAt: number | null;
  deadlineAt: number | null;
}

/** Closes in on what matters, and reaches ahead to the deadline unless that would squeeze the past out of sight. */
export function axisOf({ firstAt, untilAt, focusAt, deadlineAt }: AxisTimes): Axis {
  const ahead = Math.max((deadlineAt ?? 0) - untilAt, 0);
  const lookBack = focusAt === null ? Infinity : Math.max(2 * (untilAt - focusAt), ahead / 2, MINUTE);
  const from = Math.min(Math.max(firstAt, untilAt - lookBack), untilAt - 1000);
  const near = deadlineAt !== null && deadlineAt > untilAt && deadlineAt - untilAt <= 3 * (untilAt - from);
  return { from, to: near ? deadlineAt : untilAt };
}

export function percentAt({ from, to }: Axis, at: number): number {
  return Math.min(Math.max((100 * (at - from)) / (to - from), 0), 100);
}

/** Round local times along the axis. */
export function ticksOf({ from, to }: Axis): { at: number; label: string }[] {
  const step = STEPS.find((size) => (to - from) / size <= MAX_TICKS) ?? DAY * Math.ceil((to - from) / DAY / MAX_TICKS);
  const zone = new Date(from).getTimezoneOffset() * MINUTE;
  const clock = {
    hour: "2-digit",
    minute: "2-digit",
    second: step < MINUTE ? "2-digit" : undefined,
    hourCycle: "h23",
  } as const;
  const format = new Intl.DateTimeFormat(undefined, step < DAY ? clock : { month: "short", day: "numeric" });
  const ticks = [];
  for (let at = Math.ceil((from - zone) / step) * step + zone; at <= to; at += step)
    ticks.push({ at, label: format.format(at) });
  return ticks;
}
